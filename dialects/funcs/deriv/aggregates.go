package deriv

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// A func.func may pass around the structs and arrays of the LLVM dialect, whose derivatives are those of their members.

func isAggregate(t mlir.Type) bool { return llvm.StructDef.Accepts(t) || llvm.ArrayDef.Accepts(t) }

// sumMembers adds the floats of two aggregates, or returns nil if some cannot be added.
func (t target) sumMembers(b *mlir.Builder, sum opcode.Operation, x, y *mlir.Value) *mlir.Value {
	for i := int64(0); ; i++ {
		member, err := llvm.ElemAt(x.Type(), i)
		if err != nil {
			return x
		}
		if autodiff.KindOf(member)&autodiff.Real == 0 {
			continue
		}
		both := t.Compute(b, sum, member, llvm.ExtractValue(b, x, i), llvm.ExtractValue(b, y, i))
		if both == nil {
			return nil
		}
		x = llvm.InsertValue(b, x, both, i)
	}
}
