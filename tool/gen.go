package tool

import (
	"context"
	"fmt"

	"github.com/gomlir/gomlir/internal/gen"
)

const headingFrom = "Starting from TableGen"

var genCommand = &Command{
	Name:    "gen",
	Args:    "[PACKAGE...]",
	Summary: "writes typed views for a dialect's definitions",
	Doc: `It reads the variables named like AddDef in each package's *_def.go files, writes a *_gen.go file
for each of those and definitions_gen.go for all, and removes the generated files that are left over.
A name that the package declares by hand is not generated. The default package is the current one.`,
	Define: func(c *Call) func(context.Context) error {
		check := c.Flags("Flags").Bool("check", false, "change nothing, and fail if a generated file is out of date")
		options := moduleFlags(c.Flags(headingFrom))
		from := c.Flags(headingFrom).String("from", "", "write a new package, in the folder given, from this `file` of llvm-tblgen --dump-json")
		return func(ctx context.Context) error {
			if *from != "" && *check {
				return Usagef("--from writes a package once, so there is nothing for --check")
			} else if *from != "" {
				return c.genFrom(ctx, *from, *options)
			}
			ctx = c.interruptible(ctx)
			if err := gen.Run(ctx, ".", c.Args, *check); err != nil && ctx.Err() != nil {
				return context.Cause(ctx)
			} else if err != nil {
				fmt.Fprintln(c.Stderr, err)
				return ErrReported
			}
			return nil
		}
	},
}
