package tool

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/reduce"
	"github.com/gomlir/gomlir/tool/internal/failure"
)

var reduceCommand = &Command{
	Name:    "reduce",
	Args:    "FILE --test COMMAND",
	Summary: "shrinks a module while a command still fails on it in the same way",
	Doc: `The shell runs COMMAND with the name of a candidate file in place of {}, or else at its end. It fails in the
same way if its exit status is the same, and so is its first error message, but for numbers and names of values.
Every candidate is valid IR. The file of -o always holds the best result so far; without -o, that is printed at
the end or on an interrupt.`,
	Define: func(c *Call) func(context.Context) error {
		r := &reduction{Call: c}
		flags := c.Flags("Reducing")
		flags.StringVar(&r.test.Command, "test", "", "the shell `command` that fails on the input")
		flags.DurationVar(&r.test.Timeout, "timeout", 0, "count a run of more than this `duration`, such as 5s, as a failure of its own kind")
		flags.Func("match", "in place of the first error message, require this `regexp` in the command's output", func(text string) (err error) {
			r.test.Match, err = regexp.Compile(text)
			return err
		})
		c.Flags(headingFiles).StringVar(&r.output, "o", "", "keep the best result in `file`")
		c.LoadFlags()
		r.printing = c.PrintFlags()
		return r.run
	},
}

// A reduction is one run of the command.
type reduction struct {
	*Call
	printing *asm.PrintOptions
	output   string
	test     failure.Test
	tests    int
}

func (r *reduction) run(ctx context.Context) error {
	name, err := r.OnlyArg()
	if err != nil {
		return err
	}
	if r.test.Command == "" {
		return Usagef("needs --test COMMAND")
	}
	root, err := r.Load(name)
	if err != nil {
		return err
	}
	ctx = r.interruptible(ctx)
	dir, err := os.MkdirTemp("", "gomlir-reduce")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	r.test.File = filepath.Join(dir, "candidate.mlir")
	best, err := r.shrink(ctx, root)
	if best != nil && !r.toFile() {
		io.WriteString(r.Stdout, r.printing.String(best))
	}
	return err
}

func (r *reduction) toFile() bool { return r.output != "" && r.output != "-" }

func (r *reduction) shrink(ctx context.Context, root *mlir.Op) (*mlir.Op, error) {
	start := time.Now()
	want, err := r.test.Run(ctx, r.printing.String(root))
	if err != nil {
		return nil, err
	}
	if err := r.test.Check(want); err != nil {
		return nil, err
	}
	if r.test.Timeout == 0 {
		// A candidate may well loop for ever.
		r.test.Timeout = 10*time.Since(start) + 5*time.Second
	}
	fmt.Fprintf(r.Stderr, "keeping this failure: %s\n", printable(want.String()))

	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	printing := *r.printing
	printing.AssumeValid = true
	reducer := reduce.Reducer{
		Test: func(candidate *mlir.Op) bool {
			r.tests++
			r.Progress(fmt.Sprintf("test %d", r.tests))
			got, err := r.test.Run(ctx, printing.String(candidate))
			if err != nil {
				fail(err)
			}
			return err == nil && got.Same(want)
		},
		Improved: func(best *mlir.Op) {
			if err := r.keep(best); err != nil {
				fail(err)
			}
		},
	}
	reducer.Improved(root)
	best := reducer.Run(ctx, root)
	if err := context.Cause(ctx); errors.Is(err, context.Canceled) || errors.Is(err, errInterrupted) {
		return best, errors.New("interrupted; the best result so far is kept")
	} else if err != nil {
		return best, err
	}
	fmt.Fprintf(r.Stderr, "done after %d tests\n", r.tests)
	return best, nil
}

func (r *reduction) keep(best *mlir.Op) error {
	if r.toFile() {
		if err := r.replaceFile(r.output, r.printing.String(best)); err != nil {
			return err
		}
	}
	ops := 0
	for range best.Walk() {
		ops++
	}
	fmt.Fprintf(r.Stderr, "%d ops after %d tests\n", ops, r.tests)
	return nil
}
