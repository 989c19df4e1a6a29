package autodiff

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// A compiler may join an access to an iteration's own memory and one to lasting memory, by choosing between their
// addresses. A journal must hold only the lasting memory, so a flag follows the same choices.

// refersToLasting builds whether a pointer refers to memory that outlives the iteration.
// It reports false if the pointer comes from anything but selects, branches and offsets.
func (r *replay) refersToLasting(pointer *mlir.Value) (flag *mlir.Value, known bool) {
	if flag := r.lastingFlags[pointer]; flag != nil {
		return flag, true
	}
	refs := r.p.of(pointer).refs
	temporary := slices.ContainsFunc(refs, func(each ref) bool { return r.isTemporary(each.object) })
	lasting := slices.ContainsFunc(refs, func(each ref) bool { return !r.isTemporary(each.object) })
	switch op := pointer.Op(); {
	case !temporary || !lasting:
		return r.flag(lasting), true
	case op == nil:
		return r.passFlag(pointer)
	case opcode.Of(op).Code == opcode.Select:
		then, thenKnown := r.refersToLasting(op.Operand(1))
		otherwise, otherwiseKnown := r.refersToLasting(op.Operand(2))
		b := r.f.builderAt(mlir.Before(op), op.Loc())
		r.lastingFlags[pointer] = r.f.target.Compute(b, opcode.Operation{Code: opcode.Select}, mlir.I1, op.Operand(0), then, otherwise)
		return r.lastingFlags[pointer], thenKnown && otherwiseKnown
	case r.onlyComputes(op) && r.onlyFirstPoints(op):
		return r.refersToLasting(op.Operand(0))
	}
	return r.flag(true), false
}

func (r *replay) onlyFirstPoints(op *mlir.Op) bool {
	points := func(v *mlir.Value) bool { return len(r.p.of(v).refs) > 0 }
	x := op.Operands()
	return len(x) > 0 && points(x[0]) && x[0].Type() == op.Result(0).Type() && !slices.ContainsFunc(x[1:], points)
}

// flag builds a constant that the whole iteration can use.
func (r *replay) flag(set bool) *mlir.Value {
	value := 0.0
	if set {
		value = 1
	}
	return r.f.target.Constant(r.f.builderAt(mlir.AtStart(r.loop.Header), r.f.checkpoints[r.loop.Header]), mlir.I1, value)
}

// passFlag gives the block of an argument another one, for the flag.
func (r *replay) passFlag(arg *mlir.Value) (flag *mlir.Value, known bool) {
	b := arg.Block()
	if !r.isInner(arg) || b.Region() != r.f.body() {
		return r.flag(true), false
	}
	flag, known = b.AddArg(mlir.I1, arg.Loc()), true
	r.lastingFlags[arg] = flag
	// Each branch gets its operand first, as the search may come back to this block for another argument.
	before := slices.Collect(b.Predecessors())
	for _, from := range before {
		pass(from, r.flag(true))
	}
	for _, from := range before {
		branch := from.Last()
		start, _, _ := branch.SuccessorArgRange(0)
		passed, ok := r.refersToLasting(branch.Operand(start + arg.Index()))
		branch.SetOperand(start+flag.Index(), passed)
		known = known && ok
	}
	return flag, known
}
