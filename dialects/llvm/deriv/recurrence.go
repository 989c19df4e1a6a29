package deriv

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// A loop that steps a small state, such as that of an integrator, waits for one long chain of arithmetic. LLVM packs
// that into vectors all the same, as it prices throughput, and the shuffles between the steps make the chain longer.

const (
	// maxState bounds the floats that such a loop carries, with the sums of their adjoints.
	maxState = 16
	// minChain is the length from which a chain is no plain reduction, which is better off with vectors.
	minChain = 12
	// opsPerLink is how many independent ops a processor gets through while it waits for one.
	opsPerLink = 10
)

// keepScalar stops LLVM from vectorizing a function that has nothing to gain from it, as all its loops wait for such chains.
func (t *target) keepScalar(fn *mlir.Op) {
	all := loops.Find(fn).All()
	gains := func(l *loops.Loop) bool { return len(l.Children) == 0 && !waitsForChain(l) }
	if !t.hosted() || len(all) == 0 || slices.ContainsFunc(all, gains) || t.callsOwnCode(fn) {
		return
	}
	attrs := slices.Clone(mlir.Cast[*mlir.ArrayAttr](fn.Prop("passthrough")).Elems())
	fn.SetProp("passthrough", t.ctx.ArrayAttr(append(attrs, t.ctx.StringAttr("noimplicitfloat"))...))
	fn.SetProp("no_inline", mlir.UnitValue) // or its caller would inherit that
}

// callsOwnCode reports whether fn may take in other loops by inlining.
func (t *target) callsOwnCode(fn *mlir.Op) bool {
	for op := range fn.Walk() {
		if !mlir.Is[mlir.Call](op) {
			continue
		}
		name := calleeName(op)
		if t.libraryName(op) == "" && !strings.HasPrefix(name, tapePrefix) && !strings.HasPrefix(name, stopName) {
			return true
		}
	}
	return false
}

// waitsForChain reports whether an iteration takes as long as the steps from one of its floats to that float's next value.
func waitsForChain(l *loops.Loop) bool {
	state := slices.DeleteFunc(slices.Clone(l.Header.Args()), func(v *mlir.Value) bool { return !isReal(v) })
	if len(l.Latches) != 1 || len(state) > maxState {
		return false
	}
	branch := l.Latches[0].Last()
	passed, known := branch.SuccessorArgs(slices.Index(branch.Successors(), l.Header))
	if !known {
		return false
	}
	work, longest := 0, 0
	for b := range l.Blocks() {
		for op := range b.Ops() {
			work += links(op)
		}
	}
	for _, v := range state {
		c := chain{loop: l, lengths: map[*mlir.Value]int{v: 0}}
		longest = max(longest, c.lengthTo(passed[v.Index()]))
	}
	return longest >= minChain && work <= opsPerLink*longest
}

// links returns the number of additions and multiplications that op stands for.
func links(op *mlir.Op) int {
	switch opcode.Of(op).Code {
	case opcode.FAdd, opcode.FSub, opcode.FMul, opcode.FMA, opcode.FDiv:
		return 1
	case opcode.FMulAdd:
		return 2
	}
	return 0
}

// A chain measures the longest ways from one value to others in an iteration.
type chain struct {
	loop    *loops.Loop
	lengths map[*mlir.Value]int
}

// lengthTo returns the links on the way to v, or -1 if there is none.
func (c chain) lengthTo(v *mlir.Value) int {
	if length, known := c.lengths[v]; known {
		return length
	}
	length := -1
	if op := v.Op(); op != nil && c.loop.Contains(op.Block()) && op.Def() != llvm.LoadDef {
		for _, operand := range op.Operands() {
			if before := c.lengthTo(operand); before >= 0 {
				length = max(length, before+linksFrom(op, operand))
			}
		}
	}
	c.lengths[v] = length
	return length
}

// linksFrom is links for the way through one operand. A run of additions that may be reordered counts once, as it may be a reduction.
func linksFrom(op *mlir.Op, operand *mlir.Value) int {
	o := opcode.Of(op)
	switch {
	case o.Code == opcode.FMulAdd && operand == op.Operand(2):
		return 1
	case o.Code == opcode.FAdd && o.Flags&opcode.Reassociate != 0 && opcode.Of(operand).Code == opcode.FAdd:
		return 0
	}
	return links(op)
}
