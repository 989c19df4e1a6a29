package tool

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/verify"
)

var optCommand = &Command{
	Name:    "opt",
	Args:    "[FILE]",
	Summary: "reads and verifies IR, runs passes on it and prints it",
	Doc: `It takes mlir-opt's flags, with one dash or two. Without a file, or with "-", it reads standard input.
Passes run in the order of their flags, and take options as in --canonicalize="max-iterations=1".`,
	Define: func(c *Call) func(context.Context) error { return newOpt(c).run },
}

// An opt is one run of the command.
type opt struct {
	*Call
	open         func() (io.Writer, error)
	printing     *asm.PrintOptions
	binary       *bytecodeOutput
	pipeline     *pipeline
	timer        timer
	split        optionalValue
	outputMarker string
	expectations optionalValue
	roundTrip    bool
	keeper       asm.Keeper // of the current part
	warned       bool

	showDialects, showOps bool
}

const headingChecks = "Checks"

func newOpt(c *Call) *opt {
	o := &opt{Call: c, open: c.OutputFlag(), split: optionalValue{usual: defaultMarker}, expectations: optionalValue{usual: allExpected}}
	files := c.Flags(headingFiles)
	files.Var(&o.split, "split-input-file", `work on each part between "`+defaultMarker+`" lines, or the marker given, on its own`)
	files.StringVar(&o.outputMarker, "output-split-marker", defaultMarker, "write this `line` between the parts")
	o.binary = c.bytecodeFlags()
	c.LoadFlags()
	c.Flags(headingDialects).BoolVar(&o.showDialects, "show-dialects", false, "list the dialects, and do nothing else")
	c.Flags(headingDialects).BoolVar(&o.showOps, "show-ops", false, "list the ops, and do nothing else")
	o.printing = c.PrintFlags()
	checks := c.Flags(headingChecks)
	checks.Var(&o.expectations, "verify-diagnostics", "match messages with the expected-error comments; =only-expected allows others")
	checks.BoolVar(&o.roundTrip, "verify-roundtrip", false, "check that the input reads back the same from both forms of text, and bytecode")
	o.pipeline = newPipeline(c, o.printing)
	o.keepFlags()
	return o
}

func (o *opt) run(ctx context.Context) error {
	name, err := o.OnlyArg()
	if err != nil {
		return err
	}
	if !slices.Contains([]string{"", allExpected, onlyExpected}, o.expectations.value) {
		return Usagef("--verify-diagnostics takes %s or %s, not %q", allExpected, onlyExpected, o.expectations.value)
	}
	if o.binary.wanted && o.split.value != "" {
		return Usagef("--emit-bytecode writes one module, and so does not go with --split-input-file")
	}
	w, err := o.open()
	if err != nil {
		return err
	}
	if o.showDialects || o.showOps || o.pipeline.bench.listPatterns {
		o.outputs.omission = "is only a list"
	}
	if o.showDialects || o.showOps {
		o.show(w)
		return nil
	}
	if o.pipeline.bench.listPatterns {
		listPatterns(w, o.NewContext())
		return nil
	}
	defer o.pipeline.report(o.Stderr, &o.timer)
	o.timer.start()
	in, err := o.Read(name)
	if err != nil {
		return err
	}
	between := ""
	for part := range chunks(in.Text, o.split.value) {
		io.WriteString(w, between)
		between = o.outputMarker + "\n"
		if o.split.value != "" {
			o.pipeline.part = "line " + strconv.Itoa(part.line) + ": "
		}
		failure := o.checked(ctx, w, in.Name, part)
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if failure != nil {
			o.Report(failure)
			err = ErrReported
		}
	}
	if o.pipeline.bench.check.fails() {
		return ErrReported
	}
	return err
}

func (o *opt) show(w io.Writer) {
	ir := o.NewContext()
	if o.showDialects {
		io.WriteString(w, "Available Dialects: ")
		for i, name := range ir.DialectNames() {
			io.WriteString(w, when(i > 0, ",")+name)
		}
		fmt.Fprintln(w)
		return
	}
	var names []string
	for _, dialect := range ir.DialectNames() {
		for info := range ir.Dialect(dialect).Ops() {
			names = append(names, info.Name())
		}
	}
	slices.Sort(names)
	for _, name := range names {
		fmt.Fprintln(w, name)
	}
}

// checked is process, with its diagnostics matched against the part's comments if that was asked for.
func (o *opt) checked(ctx context.Context, w io.Writer, name string, part chunk) error {
	if o.expectations.value == "" {
		return o.process(ctx, w, o.NewContext(), name, part)
	}
	var got mlir.Diagnostics
	ir := o.NewContext(mlir.OnDiagnostic(func(d *mlir.Diagnostic) { got = append(got, d) }))
	err := o.process(ctx, w, ir, name, part)
	if err != nil {
		o.outputs.omission = "leaves out the IR that has errors"
	}
	return unexpected(ir.FileLoc(name, 1, 1), part, append(got, mlir.DiagnosticsOf(err, nil)...), o.expectations.value == onlyExpected)
}

func (o *opt) process(ctx context.Context, w io.Writer, ir *mlir.Context, name string, part chunk) error {
	parsing := o.parsing
	parsing.FirstLine, parsing.NoVerify = part.line, true
	parsing.Keep = o.printing.Keep
	if o.expectations.value == "" { // tests are written for a parser that stops at the first error
		parsing.MaxErrors = mostSyntaxErrors
	}
	o.Progress(o.pipeline.part + "reading " + name)
	root, err := Input{name, part.aligned()}.Parse(ir, parsing)
	if warning := o.keeper.Warning(); err == nil && warning != nil && !o.warned {
		o.warned = true
		ir.Report(warning)
	}
	if err == nil && part.col > 1 && root.Loc() == ir.FileLoc(name, 0, 0) {
		root.SetLoc(root.Loc().At(part.line, part.col)) // an implicit module is at the marker before it
	}
	o.timer.lap(parsingPhase)
	if err == nil && !o.parsing.NoVerify {
		o.Progress(o.pipeline.part + "verifying")
		err = verify.Op(root)
	}
	if err == nil && o.roundTrip {
		err = o.checkRoundTrip(root)
	}
	o.timer.lap(verifyingPhase)
	if err == nil {
		err = o.pipeline.run(ctx, root)
	}
	o.timer.lap(passesPhase)
	if err != nil {
		return err
	}
	defer o.timer.lap(printingPhase)
	o.Progress(o.pipeline.part + "printing")
	return o.print(w, root)
}

func (o *opt) print(w io.Writer, root *mlir.Op) error {
	if o.binary.wanted {
		return o.emit(w, root)
	}
	printing := *o.printing
	printing.AssumeValid = printing.AssumeValid || !o.parsing.NoVerify && o.pipeline.leavesValid()
	err := printing.Print(w, root)
	if _, unwritable := io.WriteString(w, when(!printing.LocalScope && !o.keeper.Names, "\n")); unwritable != nil {
		return nil // The call's outputs keep that error, and report it once.
	}
	return err
}
