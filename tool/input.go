package tool

import (
	"io"
	"os"
	"strings"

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
	c.afterFlags = append(c.afterFlags, func() error {
		if *unregistered {
			c.plugins = append(c.plugins, mlir.AllowUnregistered)
		}
		c.plugins = append(c.plugins, mlir.OpaqueDialects(opaque...))
		return nil
	})
}

// NewContext returns a context with the tool's plugins, those that flags chose, and then the given ones.
// Its warnings and remarks go to [Call.Report].
func (c *Call) NewContext(plugins ...mlir.Plugin) *mlir.Context {
	report := mlir.OnDiagnostic(func(d *mlir.Diagnostic) { c.Report(d) })
	return mlir.NewContext(c.Tool.Plugins, c.plugins, report, mlir.Plugins(plugins))
}

// An Input is the text of a file, under the name that messages give it.
type Input struct {
	Name string
	Text []byte
}

// Read returns the named file, or standard input if name is "" or "-". From then on, [Call.Report]
// shows its lines.
func (c *Call) Read(name string) (in Input, err error) {
	if name == "" || name == "-" {
		in.Name = "<stdin>"
		in.Text, err = io.ReadAll(c.Stdin)
	} else {
		in.Name = name
		in.Text, err = os.ReadFile(name)
	}
	c.collector.expectInput(len(in.Text))
	c.remember(in)
	return in, err
}

func (c *Call) remember(in Input) {
	if c.sources == nil {
		c.sources = map[string]*source{}
	}
	c.sources[in.Name] = &source{text: in.Text}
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
