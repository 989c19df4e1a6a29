package memreftollvm

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/mlir"
)

// arrayType returns the nested arrays that hold the elements of a static memref.
func (l lowering) arrayType(t *mlir.MemRefType) mlir.Type {
	array := l.types.Stored(t.Elem())
	for _, size := range slices.Backward(t.Shape()) {
		array = llvm.NewArrayType(l.Context(), size, array)
	}
	return array
}

func lowerGlobal(l lowering, op, _ *memref.GlobalOp) {
	ctx, t := l.Context(), op.Type().(*mlir.MemRefType)
	if l.Type(t) == nil || !t.IdentityLayout() {
		return
	}
	linkage := llvm.LinkagePrivate
	if mlir.VisibilityOf(op) == mlir.Public || op.InitialValue() == nil {
		linkage = llvm.LinkageExternal
	}
	value := l.types.Constant(op.InitialValue())
	_, uninitialized := value.(*mlir.UnitAttr)
	if elems, ok := value.(*mlir.DenseAttr); ok && t.Rank() == 0 {
		value = elems.At(ctx, 0)
	} else if uninitialized {
		value = nil
	}
	array, space := l.arrayType(t), l.types.Pointer(t).(*llvm.PtrType).AddressSpace()
	global := llvm.Global(l, op.SymName(), array, linkage, llvm.Initial(value), mlir.With("constant", mlir.UnitIf(op.Constant())),
		l.aligning(op, t), mlir.With("addr_space", ctx.IntAttr(mlir.I32, space)))
	if uninitialized {
		b := l.At(mlir.AtEnd(l.AddBlock(global.Op().Region(0))))
		llvm.Return(b, llvm.Undef(b, array))
	}
	l.Erase(op)
}

// notAllocated is the pointer to free of a global. It makes a mistaken free easy to spot.
const notAllocated = 0xdeadbeef

func lowerGetGlobal(l lowering, op, _ *memref.GetGlobalOp) {
	b, ok := l.buffer(op.Result(), nil)
	if !ok {
		return
	}
	l.sizeOf(l.elem(op.Result()), b.count) // Unused, but MLIR's output has it.
	pointer := l.types.Pointer(b.t)
	first := llvm.GEP(l, l.arrayType(b.t), llvm.AddressOf(l, pointer, op.Name()), slices.Repeat([]llvm.GEPArg{0}, 1+b.t.Rank())...)
	l.Replace(op, l.describe(b, llvm.IntToPtr(l, pointer, l.index(notAllocated)), first))
}
