package tollvm

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// LLVM makes a bf16 by way of an f32, and so rounds twice, or calls a function that many runtime libraries lack.
// The functions here round to the odd one of the two neighbours first. That keeps what the second rounding needs to know.

const f32Precision = 24

// RoundsTwice reports whether LLVM may round twice in an operation with the given types of result and first operand.
func RoundsTwice(o opcode.Operation, result, operand mlir.Type) bool {
	if mlir.ElemType(result) != mlir.BF16 {
		return false
	}
	switch width := mlir.BitWidth(mlir.ElemType(operand)); o.Code {
	case opcode.FPTrunc:
		return width > 32
	case opcode.SIToFP, opcode.UIToFP:
		return width > f32Precision
	case opcode.FMA:
		return o.Flags&opcode.Approximate == 0
	}
	return false
}

// narrowFloat rounds a float once, to the nearest of a narrower type.
func narrowFloat(b mlir.Creator, t mlir.Type, x *mlir.Value) *mlir.Value {
	if !RoundsTwice(opcode.Operation{Code: opcode.FPTrunc}, t, x.Type()) {
		return llvm.FPTrunc(b, t, x)
	}
	single, ints := b.Context().WithElem(t, mlir.F32), b.Context().WithElem(t, mlir.I32)
	nearest := llvm.FPTrunc(b, single, x)
	exact, rounded := llvm.FAbs(b, x), llvm.FAbs(b, llvm.FPExt(b, x.Type(), nearest))
	inward := llvm.Sub(b, llvm.Bitcast(b, ints, nearest), llvm.ZExt(b, ints, llvm.FCmp(b, rounded, exact, llvm.FloatOGT)))
	odd := llvm.Or(b, inward, llvm.ZExt(b, ints, llvm.FCmp(b, rounded, exact, llvm.FloatONE)))
	return llvm.FPTrunc(b, t, llvm.Bitcast(b, single, odd))
}

// IntToBF16 converts an integer of over 24 bits. Those that an f32 cannot hold are gathered into the lowest one that it can.
func IntToBF16(b mlir.Creator, t mlir.Type, x *mlir.Value, signed bool) *mlir.Value {
	width := int64(mlir.BitWidth(mlir.ElemType(x.Type())))
	constant := func(n int64) *mlir.Value { return llvm.ConstantInt(b, x.Type(), n) }
	magnitude, convert := x, llvm.UIToFP
	if signed {
		magnitude, convert = llvm.Xor(b, x, llvm.AShr(b, x, constant(width-1))), llvm.SIToFP
	}
	spare := constant(width - f32Precision)
	lost := llvm.Sub(b, spare, llvm.UMin(b, llvm.Ctlz(b, magnitude, false), spare))
	mask := llvm.Sub(b, llvm.Shl(b, constant(1), lost), constant(1))
	carried := llvm.Add(b, llvm.And(b, x, mask), mask)
	exact := llvm.And(b, llvm.Or(b, x, carried), llvm.Xor(b, mask, constant(-1)))
	return llvm.FPTrunc(b, t, convert(b, b.Context().WithElem(t, mlir.F32), exact))
}

// HalfFMA computes x*y + z on floats of 16 bits. In f64 the product is exact, and the error of the sum can be found.
func HalfFMA(b mlir.Creator, x, y, z *mlir.Value) *mlir.Value {
	t := x.Type()
	wide, ints := b.Context().WithElem(t, mlir.F64), b.Context().WithElem(t, mlir.I64)
	product, addend := llvm.FMul(b, llvm.FPExt(b, wide, x), llvm.FPExt(b, wide, y)), llvm.FPExt(b, wide, z)
	sum := llvm.FAdd(b, product, addend)
	added := llvm.FSub(b, sum, product)
	lost := llvm.FAdd(b, llvm.FSub(b, product, llvm.FSub(b, sum, added)), llvm.FSub(b, addend, added))

	bits := llvm.Bitcast(b, ints, sum)
	overshot := llvm.LShr(b, llvm.Xor(b, bits, llvm.Bitcast(b, ints, lost)), llvm.ConstantInt(b, ints, 63))
	odd := llvm.Bitcast(b, wide, llvm.Or(b, llvm.Sub(b, bits, overshot), llvm.ConstantInt(b, ints, 1)))
	inexact := llvm.FCmp(b, lost, llvm.ConstantFloat(b, wide, 0), llvm.FloatONE)
	return narrowFloat(b, t, llvm.Select(b, inexact, odd, sum))
}
