package gpu

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// The patterns end because each removes an op, or all uses of a value.

// onlyID knows the ID along an axis of size 1.
var onlyID = rewrite.On("gpu-launch-only-id", func(r *rewrite.Rewriter, op *LaunchOp) {
	var zero *mlir.Value
	for _, l := range []level{blocks, threads} {
		for i := range axes {
			if id := op.Body().Args()[l.ids+i]; !id.Unused() && mlir.IsInt(op.Op().OperandGroup(l.field + i)[0], 1) {
				if zero == nil {
					zero = arith.ConstantIndex(r.At(mlir.AtStart(op.Body().Entry())), 0)
				}
				r.ReplaceUses(id, zero)
			}
		}
	}
})

var repeatedBarrier = rewrite.On("gpu-repeated-barrier", func(r *rewrite.Rewriter, op *BarrierOp) {
	if mlir.Is[*BarrierOp](op.Op().Next()) {
		r.Erase(op)
	}
})

// idleWait drops a wait for nothing, one whose token is unused, and one that only passes a token on.
var idleWait = rewrite.On("gpu-idle-wait", func(r *rewrite.Rewriter, op *WaitOp) {
	dependencies, token := op.AsyncDependencies(), op.AsyncToken()
	pending := slices.DeleteFunc(slices.Clone(dependencies), func(v *mlir.Value) bool {
		wait, ok := mlir.As[*WaitOp](v)
		return ok && len(wait.AsyncDependencies()) == 0
	})
	switch {
	case len(pending) < len(dependencies):
		r.Modify(op, func() { op.Op().SetOperands(pending...) })
	case token == nil && len(dependencies) == 0, token != nil && token.Unused():
		r.Erase(op)
	case token != nil && len(dependencies) == 1 && dependencies[0] != token:
		r.Replace(op, dependencies[0])
	}
})

// sizeOfAllocation answers a memref.dim of a dynamic size with the operand that gave it.
var sizeOfAllocation = rewrite.On("gpu-size-of-allocation", func(r *rewrite.Rewriter, op *AllocOp) {
	shape := op.Memref().Type().(*mlir.MemRefType).Shape()
	for user := range op.Memref().Users() {
		if user.Def() != memref.DimDef {
			continue
		}
		sizes := op.DynamicSizes()
		for i, size := range shape {
			if size == mlir.Dynamic && mlir.IsInt(user.Operand(1), int64(i)) {
				r.Replace(user, sizes[0])
				return
			} else if size == mlir.Dynamic {
				sizes = sizes[1:]
			}
		}
	}
})

// Fold marks the op as uniform at the start of a launch.
func (op *AllReduceOp) Fold([]mlir.Attribute) mlir.FoldResult { return markUniform(op.Op()) }

// Fold drops a reduction over one lane, and marks the op as uniform at the start of a launch.
func (op *SubgroupReduceOp) Fold([]mlir.Attribute) mlir.FoldResult {
	if size, _ := op.ClusterSize(); size == 1 {
		return op.Value()
	}
	return markUniform(op.Op())
}

func markUniform(op *mlir.Op) mlir.FoldResult {
	if op.Prop(uniform.Name) != nil || !mlir.Is[*LaunchOp](op.Parent()) || !op.Block().IsEntry() {
		return nil
	}
	op.SetProp(uniform.Name, mlir.UnitValue)
	return mlir.InPlace
}
