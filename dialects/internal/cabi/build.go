package cabi

import (
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// Convert builds v as a type that is [Convertible] to its own.
func Convert(b *mlir.Builder, v *mlir.Value, t mlir.Type) *mlir.Value {
	switch narrower := mlir.BitWidth(t) < mlir.BitWidth(v.Type()); {
	case v.Type() == t:
		return v
	case llvm.PtrDef.Accepts(t):
		return llvm.AddrSpaceCast(b, t, v)
	case mlir.AnyFloat.Accepts(t) && narrower:
		return llvm.FPTrunc(b, t, v)
	case mlir.AnyFloat.Accepts(t):
		return llvm.FPExt(b, t, v)
	case narrower:
		return llvm.Trunc(b, t, v)
	case v.Type() == mlir.I1:
		return llvm.ZExt(b, t, v)
	}
	return llvm.SExt(b, t, v)
}

// Temporary builds memory for one t at the start of the function that b is in.
func Temporary(b *mlir.Builder, t mlir.Type) *mlir.Value {
	const alignment = 64 // as much as any vector register asks for
	entry := b.At(mlir.AtStart(b.Point.Block.Region().Entry()))
	space := mlir.IntValue(llvm.DataLayoutOf(entry.Point.Block.Parent()).Named("dlti.alloca_memory_space"))
	return llvm.AllocaIn(entry, space, t, llvm.ConstantInt(entry, mlir.I32, 1), llvm.Align(alignment))
}

// Address builds the address of the field in a struct.
func (f Field) Address(b *mlir.Builder, whole *mlir.Value) *mlir.Value {
	if f.Offset == 0 {
		return whole
	}
	return llvm.GEP(b, mlir.I8, whole, f.Offset)
}

// Store puts v in a field, and leaves alone any padding in it, where another field may lie.
func (l Layout) Store(b *mlir.Builder, v, whole *mlir.Value, f Field) {
	if !isAggregate(f.Type) {
		llvm.Store(b, Convert(b, v, f.Type), f.Address(b, whole), llvm.Align(1))
		return
	}
	for i, part := range l.Parts(f.Type) {
		l.Store(b, llvm.ExtractValue(b, v, int64(i)), whole, Field{f.Offset + part.Offset, part.Type})
	}
}

// Load reads a field as the type t.
func (Layout) Load(b *mlir.Builder, t mlir.Type, whole *mlir.Value, f Field) *mlir.Value {
	return Convert(b, llvm.Load(b, f.Type, f.Address(b, whole), llvm.Align(1)), t)
}

// Clear zeroes the t at an address.
func (l Layout) Clear(b *mlir.Builder, t mlir.Type, address *mlir.Value) {
	llvm.Memset(b, address, llvm.ConstantInt(b, mlir.I8, 0), llvm.ConstantInt(b, mlir.I64, l.Size(t)), false)
}

// Filled builds a t whose floats are all the given number, and whose other scalars are zero.
func (l Layout) Filled(b *mlir.Builder, t mlir.Type, number float64) *mlir.Value {
	if mlir.Like(mlir.AnyFloat).Accepts(t) {
		return llvm.ConstantFloat(b, t, number)
	}
	whole := llvm.Zero(b, t)
	if isAggregate(t) {
		for i, part := range l.Parts(t) {
			whole = llvm.InsertValue(b, whole, l.Filled(b, part.Type, number), int64(i))
		}
	}
	return whole
}

// Call calls fn as its definition expects to be called.
func Call(b mlir.Creator, fn *llvm.FuncOp, args []*mlir.Value) *llvm.CallOp {
	return llvm.Call(b, fn, args, mlir.With(mlir.ArgAttrsProp, fn.Op().Prop(mlir.ArgAttrsProp)))
}
