package tool

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"io/fs"
	"os"
	"strings"
	"unsafe"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/asm/bytecode"
	"github.com/gomlir/gomlir/mlir"
)

const headingDialects = "Dialects"

// DialectFlags declares the flags that add to what [Call.NewContext] knows and allows.
func (c *Call) DialectFlags() {
	flags := c.Flags(headingDialects)
	unregistered := flags.Bool("allow-unregistered-dialect", false, "accept ops, types and attributes of unknown dialects, in generic form")
	var opaque []string
	flags.Func("opaque-dialects", "treat the dialects in this `list`, or all, as unknown, and accept them", func(list string) error {
		opaque = append(opaque, strings.Split(list, ",")...)
		return nil
	})
	c.dialectFileFlags(flags)
	c.afterFlags = append(c.afterFlags, func() error {
		if *unregistered {
			c.plugins = append(c.plugins, mlir.AllowUnregistered)
		}
		c.plugins = append(c.plugins, mlir.OpaqueDialects(opaque...))
		return nil
	})
}

// NewContext returns a context with the tool's plugins, those that flags chose, and then the given ones.
// Its warnings and remarks go to [Call.Report], and all work in it stops when the call is cancelled.
func (c *Call) NewContext(plugins ...mlir.Plugin) *mlir.Context {
	report := mlir.OnDiagnostic(func(d *mlir.Diagnostic) { c.Report(d) })
	ir := mlir.NewContext(c.Tool.Plugins, c.plugins, report, mlir.Plugins(plugins))
	ir.CancelOn(cmp.Or(c.ctx, context.Background()), nil)
	return ir
}

// An Input is the text or bytecode of a file, under the name that messages give it.
type Input struct {
	Name, Text string
}

// Parse reads the IR in an input that [Call.Read] gave, be it text or bytecode.
func (in Input) Parse(ir *mlir.Context, options asm.ParseOptions) (*mlir.Op, error) {
	options.Decoded = true
	return bytecode.Load(ir, in.Name, in.Text, options)
}

// Read returns the named file, or standard input if name is "" or "-", as [asm.Decode] gives it. From then
// on, [Call.Report] shows its lines.
func (c *Call) Read(name string) (Input, error) {
	in, err := c.readRaw(name)
	return c.decode(in), err
}

func (c *Call) readRaw(name string) (in Input, err error) {
	var data []byte
	if name == "" || name == "-" {
		in.Name = "<stdin>"
		data, err = c.readStdin(in.Name)
	} else {
		in.Name = name
		data, err = c.readFile(name)
	}
	in.Text = unsafe.String(unsafe.SliceData(data), len(data)) // nothing else has data, and files are large
	c.collector.expectInput(in.Text)
	c.Progress("reading " + in.Name)
	return in, err
}

func (c *Call) readStdin(name string) ([]byte, error) {
	if c.stdinFile == nil {
		return io.ReadAll(c.Stdin)
	}
	return c.readWhole(name, c.stdinFile)
}

func (c *Call) readFile(name string) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	c.noteInput(file.Stat())
	return c.readWhole(name, file)
}

// readWhole refuses a file that was written to meanwhile, as the text may then be part old and part new.
func (c *Call) readWhole(name string, file fs.File) ([]byte, error) {
	before, err := file.Stat()
	if err != nil || !before.Mode().IsRegular() {
		return io.ReadAll(file)
	}
	// Growing a buffer would double the memory.
	room := make([]byte, before.Size()+bytes.MinRead)
	if c.collector != nil && len(room) > smallestHugeInput && len(room) <= largestHugeInput {
		adviseHugePages(room)
	}
	buffer := bytes.NewBuffer(room[:0])
	if _, err := buffer.ReadFrom(file); err != nil {
		return nil, err
	}
	after, err := file.Stat()
	if err == nil && (after.Size() != before.Size() || !after.ModTime().Equal(before.ModTime())) {
		return nil, mlir.Errorf(c.NewContext().FileLoc(name, 1, 1), "the file changed while it was being read")
	}
	return buffer.Bytes(), nil
}

func (c *Call) decode(in Input) Input {
	in.Text = asm.Decode(in.Text)
	c.showLines(in, true)
	return in
}

// showLines lets messages quote an input. One that has not been decoded yet is when a message needs it.
func (c *Call) showLines(in Input, decoded bool) {
	if c.sources == nil {
		c.sources = map[string]*source{}
	}
	if !asm.IsBytecode(in.Text) {
		c.sources[in.Name] = &source{text: in.Text, decoded: decoded}
	}
}

// LoadFlags declares the flags that change how [Call.Load] reads IR, with those of [Call.DialectFlags].
func (c *Call) LoadFlags() {
	flags := c.Flags(headingFiles)
	flags.BoolVar(&c.parsing.NoVerify, "no-verify", false, "do not verify the IR")
	flags.BoolVar(&c.parsing.NoImplicitModule, "no-implicit-module", false, "take the one top-level op as it is, without a module around it")
	serial := flags.Bool("mlir-disable-threading", false, "work on one goroutine")
	c.afterFlags = append(c.afterFlags, func() error {
		if *serial {
			c.plugins = append(c.plugins, mlir.SingleThreaded)
		}
		return nil
	})
	c.DialectFlags()
}

// Load reads, parses and verifies a file, as [Call.Read] names it, in a new context.
func (c *Call) Load(name string) (*mlir.Op, error) {
	in, err := c.Read(name)
	if err != nil {
		return nil, err
	}
	defer c.Progress("")
	parsing := c.parsing
	parsing.MaxErrors = mostSyntaxErrors
	root, err := in.Parse(c.NewContext(), parsing)
	if err != nil {
		return nil, err
	}
	return root, nil
}

// OnlyArg returns the name of the one input: the only argument, or "-" if there is none.
func (c *Call) OnlyArg() (string, error) {
	switch len(c.Args) {
	case 0:
		return "-", nil
	case 1:
		return c.Args[0], nil
	}
	return "", Usagef("takes one input, not %d: %s", len(c.Args), strings.Join(c.Args, " "))
}
