package tool

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/asm/irdiff"
	"github.com/gomlir/gomlir/internal/cancel"
	"github.com/gomlir/gomlir/mlir"
)

var diffCommand = &Command{
	Name:    "diff",
	Args:    "A B",
	Summary: "shows the ops in which two files differ",
	Doc: `Names of values and blocks, aliases, comments, and custom against generic form do not count. It exits
with 0 only if the two are equal. They need not verify, and may hold unknown dialects in generic form.`,
	Define: func(c *Call) func(context.Context) error {
		var options irdiff.Options
		c.Flags("Flags").BoolVar(&options.Locations, "locations", false, "compare locations too; an op without one has its line and column")
		c.DialectFlags()
		return func(ctx context.Context) error { return c.diff(ctx, options) }
	},
}

func (c *Call) diff(ctx context.Context, options irdiff.Options) error {
	if len(c.Args) != 2 || c.Args[0] == "-" && c.Args[1] == "-" {
		return Usagef("needs two files, of which one may be -")
	}
	var sides [2]diffSide
	c.collector.expectTwice()
	for i := range sides { // Both are read first, since making room for one would scan the IR of the other.
		var err error
		if sides[i].Input, err = c.Read(c.Args[i]); err != nil {
			return err
		}
	}
	for i := range sides {
		if err := sides[i].parse(c); err != nil {
			return err
		}
		if options.Locations {
			if err := sides[i].forgetFileName(); err != nil {
				return err
			}
		}
	}
	w, err := c.Create("")
	if err != nil {
		return err
	}
	changes, err := options.CompareContext(ctx, sides[0].root, sides[1].root)
	if err != nil {
		return err
	}
	for _, change := range changes {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		a, before := sides[0].Written(change.A)
		b, after := sides[1].Written(change.B)
		fmt.Fprintf(w, "%s:%d %s:%d: %s\n", printable(a.File), a.Line, printable(b.File), b.Line, printable(change.Summary()))
		writeMarked(w, "-", when(change.Kind != irdiff.Added, before), a.Col)
		writeMarked(w, "+", when(change.Kind != irdiff.Removed, after), b.Col)
	}
	if changes != nil {
		return ErrReported
	}
	return nil
}

type diffSide struct {
	asm.Keeper
	Input
	root *mlir.Op
}

func (s *diffSide) parse(c *Call) (err error) {
	s.root, err = s.Parse(c.NewContext(mlir.AllowUnregistered), asm.ParseOptions{NoVerify: true, Keep: &s.Keeper})
	return err
}

// forgetFileName takes the file's own name out of locations, since that is no difference.
func (s *diffSide) forgetFileName() error {
	ir := s.root.Context()
	anonymous := func(loc mlir.Location) mlir.Location {
		if at, _ := loc.Position(); loc == ir.FileLoc(s.Name, at.Line, at.Col) {
			return ir.FileLoc("", at.Line, at.Col)
		}
		return loc
	}
	poller := cancel.Of(s.root)
	for op := range s.root.Walk() {
		if poller.Cancelled() {
			return poller.Err()
		}
		op.SetLoc(anonymous(op.Loc()))
		for _, region := range op.Regions() {
			for b := range region.Blocks() {
				for _, arg := range b.Args() {
					arg.SetLoc(anonymous(arg.Loc()))
				}
			}
		}
	}
	return nil
}

// writeMarked writes the first lines of an op that starts at a column.
func writeMarked(w io.Writer, mark, text string, col int) {
	const mostLines, longestLine = 6, 300
	shown := 0
	for line := range strings.Lines(strings.TrimSpace(text)) {
		shown++
		if shown > mostLines {
			fmt.Fprintln(w, mark, "...")
			return
		}
		line = strings.TrimRight(line[min(col-1, len(line)-len(strings.TrimLeft(line, " \t"))):], "\n")
		if len(line) > longestLine {
			line = line[:longestLine] + "..."
		}
		fmt.Fprintln(w, mark, printable(line))
	}
}
