package tool

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/gomlir/gomlir/tool/internal/starter"
)

var newCommand = &Command{
	Name:    "new",
	Args:    "NAME",
	Summary: "writes a starter dialect, with its own opt and tests",
	Doc: `NAME is the new folder, whose last part names the dialect and its package. Outside a Go module, the
folder becomes one.`,
	Define: func(c *Call) func(context.Context) error {
		options := moduleFlags(c.Flags("Flags"))
		return func(ctx context.Context) error {
			if len(c.Args) != 1 {
				return Usagef("needs one name, not %d", len(c.Args))
			}
			dir := filepath.Clean(c.Args[0])
			name := filepath.Base(dir)
			if err := starter.CheckName(name); err != nil {
				return Usagef("%v", err)
			}
			if c.NewContext().Dialect(name) != nil {
				return Usagef("there is a dialect named %s already", name)
			}
			err := c.writePackage(ctx, *options, dir)
			if err == nil {
				fmt.Fprintf(c.Stdout, nextSteps, dir, name)
			}
			return err
		}
	},
}

func moduleFlags(flags *flag.FlagSet) *starter.Options {
	o := new(starter.Options)
	flags.StringVar(&o.Module, "module", "", "make the folder a module with this `path`, even inside another module")
	flags.StringVar(&o.Replace, "replace", "", "make the new module use the copy of gomlir in this `folder`")
	return o
}

func (c *Call) writePackage(ctx context.Context, o starter.Options, dir string) error {
	o.Dir, o.Version = dir, version()
	c.Progress("writing and compiling " + dir)
	ctx = c.interruptible(ctx)
	err := starter.Write(ctx, o)
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already", dir)
	}
	return err
}

const nextSteps = `Wrote the dialect %[2]s. Try it:

  cd %[1]s
  go test ./...
  go run ./cmd/%[2]s-opt --canonicalize testdata/canonicalize.mlir

Add ops to ops_def.go, and then run go generate.
`
