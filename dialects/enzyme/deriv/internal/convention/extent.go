package convention

import (
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// noteExtent tells the size of the variable that the shadow of the next argument lies in, if the argument lies in a global.
func (r *request) noteExtent(primal, shadow *mlir.Value) {
	// Two sweeps share a derivative, though only one of them may see the variables.
	if r.Mode == autodiff.Split || r.Width != 1 || shadow == nil || !mlir.Is[*llvm.AddressOfOp](baseOf(primal)) {
		return
	}
	if r.Extents == nil {
		r.Extents = map[int]int64{}
	}
	r.Extents[len(r.Args)] = r.variableSize(baseOf(shadow))
}

func baseOf(pointer *mlir.Value) *mlir.Value {
	for mlir.Is[*llvm.GEPOp](pointer) {
		pointer = pointer.Op().Operand(0)
	}
	return pointer
}

// variableSize returns the size of the variable that has an address, or 0 if that is not known.
func (r *request) variableSize(address *mlir.Value) int64 {
	if local, ok := mlir.As[*llvm.AllocaOp](address); ok {
		if count, ok := mlir.ConstInt(local.Op().Operand(0)); ok {
			return count.Int64() * r.layout.Size(local.ElemType())
		}
	}
	if named, ok := mlir.As[*llvm.AddressOfOp](address); ok {
		if global, ok := mlir.As[*llvm.GlobalOp](r.module.Symbols.Lookup(named.GlobalName())); ok {
			return r.layout.Size(global.GlobalType())
		}
	}
	return 0
}
