package pass

import (
	"fmt"
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

// Dump says when a [Manager] writes the IR to its log. The zero value never does.
type Dump struct {
	// Before and After, if set, choose the passes around which the IR is written.
	Before, After func(*Pass) bool
	// OnlyChanged leaves out the dump after a pass that changed nothing.
	OnlyChanged bool
	// OnlyFailed writes the IR after a pass that fails, and after no other.
	OnlyFailed bool
	// WholeModule writes the top-level op in place of the one that the pass runs on. Passes then run on
	// one goroutine.
	WholeModule bool
	// Format, if set, takes the place of [mlir.Op.String].
	Format func(*mlir.Op) string
}

// dumpBefore returns a copy of the op, if dumpAfter needs one.
func (j *job) dumpBefore(p *Pass) *mlir.Op {
	d := &j.Dump
	if d.Before != nil && d.Before(p) {
		j.dump("Before " + p.Name)
	}
	if d.OnlyChanged && d.After != nil && d.After(p) {
		return mlir.NewBuilder(j.op.Context()).Clone(j.op, nil)
	}
	return nil
}

func (j *job) dumpAfter(p *Pass, before *mlir.Op, failed bool) {
	d := &j.Dump
	chosen := d.After != nil && d.After(p)
	switch {
	case failed && (chosen || d.OnlyFailed):
		j.dump("After " + p.Name + " Failed")
	case chosen && !d.OnlyFailed && (before == nil || !mlir.Equivalence{}.Equal(before, j.op)):
		j.dump("After " + p.Name)
	}
}

func (j *job) dump(when string) {
	op, format := j.op, j.Dump.Format
	if j.Dump.WholeModule {
		when += " ('" + op.Name() + "' operation"
		if name, ok := mlir.SymbolNameOf(op); ok {
			when += ": " + op.Context().SymbolRefAttr(name).String()
		}
		when += ")"
		for op.Parent() != nil {
			op = op.Parent()
		}
	}
	if format == nil {
		format = (*mlir.Op).String
	}
	fmt.Fprintf(j.out, "// -----// IR Dump %s //----- //\n%s\n\n", when, strings.TrimRight(format(op), "\n"))
}
