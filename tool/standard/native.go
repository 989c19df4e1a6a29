package standard

import (
	"context"
	"go/token"
	"io"

	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/lower"
	"github.com/gomlir/gomlir/lower/native"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/togo"
	"github.com/gomlir/gomlir/tool"
)

func goFlags(c *tool.Call) *togo.Options {
	options, flags := &togo.Options{Generator: "gomlir translate --mlir-to-go"}, c.Flags("Go")
	flags.StringVar(&options.Package, "go-package", "", "the `name` in the package clause")
	flags.StringVar(&options.Prefix, "go-prefix", "", "start private names with this `word`, so that several files can share a package")
	flags.BoolVar(&options.NoLines, "go-no-lines", false, "leave out the //line comments that lead back to the input")
	flags.BoolVar(&options.QuickMath, "go-quick-math", false, "use package math for exp, sin and their kin: faster, less accurate")
	return options
}

func translateToGo(ctx context.Context, c *tool.Call, name string, options togo.Options, open func() (io.Writer, error)) error {
	switch {
	case !token.IsIdentifier(options.Package) || options.Package == "_":
		return tool.Usagef("--mlir-to-go needs --go-package with the name of a Go package")
	case !token.IsIdentifier(options.Prefix + "X"):
		return tool.Usagef("--go-prefix needs what can start a name in Go")
	}
	in, err := c.Read(name)
	if err != nil {
		return err
	}
	module, err := togo.Parse(c.NewContext(), in.Name, in.Text)
	if err != nil {
		return err
	}
	c.Progress("printing")
	source, err := lower.ToGo(ctx, module, options)
	if err != nil {
		return err
	}
	w, err := open()
	if err != nil {
		return err
	}
	_, err = w.Write(source)
	return err
}

func nativeCaller(ctx context.Context, c *tool.Call, module *mlir.Op) caller {
	return func(m *interp.Machine, fn mlir.Function, args []any) ([]interp.Typed, error) {
		name, _ := mlir.SymbolNameOf(fn)
		c.Progress("compiling @" + name)
		program, err := native.Build(ctx, module, name)
		if err != nil {
			return nil, err
		}
		if takesCommandLine(fn) {
			args = []any{len(c.Args), c.Args}
		}
		c.Progress("running @" + name)
		return program.Call(ctx, m, name, args...)
	}
}
