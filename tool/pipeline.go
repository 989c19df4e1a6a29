package tool

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/internal/suggest"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

// A pipeline is the passes that flags chose, and how they are to be run.
type pipeline struct {
	known   pass.Set
	steps   pass.Pipeline
	whole   pass.Pipeline // from --pass-pipeline
	manager pass.Manager
	bench   *workbench
	part    string // names the part of a split input in the status line

	verifyEach, reproduce, show, timing, statistics bool
}

const (
	headingManager = "Running passes"
	headingPasses  = "Passes"
)

func newPipeline(c *Call, printing *asm.PrintOptions) *pipeline {
	p := &pipeline{known: c.Tool.Passes, manager: pass.Manager{Log: c.Stderr, Passes: c.Tool.Passes}}
	p.manager.Dump.Format = func(op *mlir.Op) string {
		var text strings.Builder
		if printing.Print(&text, op) != nil && c.ctx.Err() == nil {
			return printing.String(op) // which falls back on the generic form
		}
		return text.String()
	}
	c.Flags(headingChecks).BoolVar(&p.verifyEach, "verify-each", true, "verify the IR after each pass")
	flags := c.Flags(headingManager)
	flags.Func("pass-pipeline", "run this `pipeline`, such as 'builtin.module(func.func(cse),symbol-dce)'", func(text string) (err error) {
		if p.whole != nil {
			return errors.New("there is a pipeline already")
		}
		p.whole, err = p.known.ParseAnchored(text)
		return err
	})
	flags.BoolVar(&p.show, "dump-pass-pipeline", false, "write the pipeline to standard error before it runs")
	flags.BoolVar(&p.timing, "mlir-timing", false, "write the time of each phase and pass to standard error")
	flags.BoolVar(&p.statistics, "mlir-pass-statistics", false, "write what the passes counted to standard error")
	flags.StringVar(&p.manager.Reproducer, "mlir-pass-pipeline-crash-reproducer", "",
		"if a pass fails, write the input and the pipeline to `file`")
	flags.BoolVar(&p.reproduce, "run-reproducer", false, "run the pipeline that the input holds, as a reproducer does")
	p.dumpFlags(c)
	p.bench = newWorkbench(c, p)
	passes := c.Flags(headingPasses)
	for _, each := range slices.Backward(p.known) {
		if passes.Lookup(each.Name) == nil {
			passes.Var(&passFlag{p, each}, each.Name, each.Doc)
		}
	}
	c.afterFlags = append(c.afterFlags, func() error {
		if p.whole != nil && p.steps != nil {
			return Usagef("--pass-pipeline cannot be mixed with flags for single passes, such as --%v", p.steps[0])
		}
		if p.timing || p.statistics {
			p.manager.Profile = new(pass.Profile)
		}
		p.manager.NoVerify = !p.verifyEach || c.parsing.NoVerify
		return nil
	})
	return p
}

func (p *pipeline) dumpFlags(c *Call) {
	flags, dump := c.Flags(headingManager), &p.manager.Dump
	var before, after []string
	flags.Func("mlir-print-ir-before", "write the IR to standard error before the passes in this `list`", p.collectNames(&before))
	flags.Func("mlir-print-ir-after", "write the IR after the passes in this `list`", p.collectNames(&after))
	beforeAll := flags.Bool("mlir-print-ir-before-all", false, "write the IR before each pass")
	afterAll := flags.Bool("mlir-print-ir-after-all", false, "write the IR after each pass")
	flags.BoolVar(&dump.OnlyChanged, "mlir-print-ir-after-change", false, "write the IR after a pass only if that changed it")
	flags.BoolVar(&dump.OnlyFailed, "mlir-print-ir-after-failure", false, "write the IR after a pass only if that failed")
	flags.BoolVar(&dump.WholeModule, "mlir-print-ir-module-scope", false, "write the whole module, not only the op that the pass runs on")
	var runs atomic.Int64
	dump.Before = func(each *pass.Pass) bool {
		if c.status != nil {
			c.Progress(fmt.Sprintf("%spass run %d: %s", p.part, runs.Add(1), each.Name))
		}
		return *beforeAll || slices.Contains(before, each.Name)
	}
	dump.After = func(each *pass.Pass) bool {
		return *afterAll || slices.Contains(after, each.Name) || after == nil && dump.OnlyChanged
	}
}

func (p *pipeline) collectNames(names *[]string) func(string) error {
	return func(list string) error {
		for name := range strings.SplitSeq(list, ",") {
			if p.known.Lookup(name) == nil {
				var all []string
				for _, each := range p.known {
					all = append(all, each.Name)
				}
				return fmt.Errorf("unknown pass '%s'%s", name, suggest.Hint(name, slices.Values(all)))
			}
			*names = append(*names, name)
		}
		return nil
	}
}

func (p *pipeline) run(ctx context.Context, root *mlir.Op) error {
	steps := slices.Concat(p.whole, p.steps)
	if p.reproduce {
		text, found := pass.ReproducerPipeline(root)
		if !found {
			return mlir.Errorf(root.Loc(), "the input is no reproducer: it holds no pipeline")
		}
		recorded, err := p.known.ParseAnchored(text)
		if err != nil {
			return mlir.Errorf(root.Loc(), "cannot read the reproducer's pipeline: %v", err)
		}
		steps = append(recorded, steps...)
	}
	if p.show {
		fmt.Fprintln(p.manager.Log, pass.Nest(root.Name(), steps...))
	}
	return p.manager.Run(ctx, root, steps...)
}

// leavesValid reports whether valid IR is known to be valid after a successful run.
func (p *pipeline) leavesValid() bool {
	return p.verifyEach || p.steps == nil && p.whole == nil && !p.reproduce
}

func (p *pipeline) report(w io.Writer, t *timer) {
	p.bench.report()
	if p.statistics {
		p.manager.Profile.WriteStatistics(w)
	}
	if p.timing {
		t.write(w, p.manager.Profile)
	}
}

// A passFlag adds its pass to the pipeline each time that it is given.
type passFlag struct {
	pipeline *pipeline
	pass     *pass.Pass
}

func (*passFlag) String() string   { return "" }
func (*passFlag) IsBoolFlag() bool { return true }

func (f *passFlag) Set(options string) (err error) {
	step := f.pass
	if options != "true" && options != "" {
		step, err = f.pipeline.known.Configure(step, options)
	}
	f.pipeline.steps = append(f.pipeline.steps, step)
	return err
}

func (f *passFlag) writeOptions(w io.Writer) {
	for _, option := range f.pass.Options {
		writeEntry(w, "    "+option.Name()+"="+option.Default(), option.Doc(), helpColumn)
	}
}
