package gputorocdl

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/amdgpu/chipset"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// The elementary functions that LLVM cannot compile for AMD GPUs: in any type, and in f64.
// It does compile pow, but from a logarithm, which a negative base lacks.
var (
	missingFunctions = []*mlir.OpDef{
		llvm.TanDef, llvm.ASinDef, llvm.ACosDef, llvm.ATanDef, llvm.ATan2Def, llvm.SinhDef, llvm.CoshDef, llvm.TanhDef, llvm.PowDef,
	}
	missingInF64 = []*mlir.OpDef{
		llvm.SinDef, llvm.CosDef, llvm.ExpDef, llvm.Exp2Def, llvm.Exp10Def, llvm.LogDef, llvm.Log2Def, llvm.Log10Def,
	}
)

// legality marks the ops of the LLVM dialect that LLVM's backend cannot compile, or compiles to other values.
// Whether they stood in the input or a lowering made them, repairPatterns replace them.
func legality(op *mlir.Op, chip chipset.Version) convert.Legality {
	if len(op.Results()) != 1 {
		return convert.Unknown
	}
	var faulty bool
	switch def, elem := op.Def(), mlir.ElemType(op.Result(0).Type()); def {
	case llvm.PowIDef:
		faulty = true
	case llvm.FRemDef, llvm.FPToSIDef, llvm.FPToUIDef:
		faulty = mlir.ElemType(op.Operand(0).Type()) == mlir.BF16
	case llvm.MinimumDef, llvm.MaximumDef, llvm.ReduceFMinimumDef, llvm.ReduceFMaximumDef:
		faulty = elem == mlir.BF16
	case llvm.FMADef:
		narrow := elem == mlir.BF16 || elem == mlir.F16 && !chip.Has(chipset.Halves)
		faulty = narrow && opcode.FlagsOf(op)&opcode.Approximate == 0
	case llvm.SIToFPDef, llvm.UIToFPDef:
		faulty = elem == mlir.BF16 && mlir.BitWidth(mlir.ElemType(op.Operand(0).Type())) > f32Precision
	default:
		faulty = slices.Contains(missingFunctions, def) || elem == mlir.F64 && slices.Contains(missingInF64, def)
	}
	if faulty {
		return convert.Illegal
	}
	return convert.Unknown
}

func repairPatterns() []*convert.Pattern {
	patterns := []*convert.Pattern{
		integerPower(llvm.PowIDef), roundOnce(llvm.SIToFPDef), roundOnce(llvm.UIToFPDef), fuseExactly, multiplyBits,
	}
	for _, def := range []*mlir.OpDef{
		llvm.FRemDef, llvm.FPToSIDef, llvm.FPToUIDef, llvm.MinimumDef, llvm.MaximumDef, llvm.ReduceFMinimumDef, llvm.ReduceFMaximumDef,
	} {
		patterns = append(patterns, inF32(def))
	}
	for _, def := range slices.Concat(missingFunctions, missingInF64) {
		forF32, forF64 := ocmlNames(opcode.CodeOf(def))
		patterns = append(patterns, tollvm.Library(def, forF32, forF64))
	}
	return patterns
}

// inF32 computes an op on bf16 in f32. It suits those that round nothing.
func inF32(def *mlir.OpDef) *convert.Pattern {
	return tollvm.Elementwise(def, func(r *convert.Rewriter, _ *mlir.Op, t mlir.Type, operands []*mlir.Value) *mlir.Value {
		result := t
		for i, v := range operands {
			operands[i] = llvm.FPExt(r, r.Context().WithElem(v.Type(), mlir.F32), v)
		}
		if mlir.ElemType(t) == mlir.BF16 {
			result = r.Context().WithElem(t, mlir.F32)
		}
		v := r.Create(def, mlir.Parts{Operands: operands, Results: []mlir.Type{result}}).Result(0)
		return castFloat(r, t, v)
	})
}

const f32Precision = 24

// roundOnce converts an integer to bf16. LLVM goes by way of f32 and so rounds twice. Here the bits that f32
// cannot hold are first gathered into the lowest one that it can, which makes that step exact.
func roundOnce(def *mlir.OpDef) *convert.Pattern {
	return tollvm.Elementwise(def, func(r *convert.Rewriter, _ *mlir.Op, t mlir.Type, operands []*mlir.Value) *mlir.Value {
		x := operands[0]
		width := int64(mlir.BitWidth(mlir.ElemType(x.Type())))
		constant := func(n int64) *mlir.Value { return llvm.ConstantInt(r, x.Type(), n) }
		magnitude := x
		if def == llvm.SIToFPDef {
			magnitude = llvm.Xor(r, x, llvm.AShr(r, x, constant(width-1)))
		}
		spare := constant(width - f32Precision)
		lost := llvm.Sub(r, spare, llvm.UMin(r, llvm.Ctlz(r, magnitude, false), spare))
		mask := llvm.Sub(r, llvm.Shl(r, constant(1), lost), constant(1))
		carried := llvm.Add(r, llvm.And(r, x, mask), mask)
		exact := llvm.And(r, llvm.Or(r, x, carried), llvm.Xor(r, mask, constant(-1)))
		single := r.Create(def, mlir.Parts{Operands: []*mlir.Value{exact}, Results: []mlir.Type{r.Context().WithElem(t, mlir.F32)}})
		return llvm.FPTrunc(r, t, single.Result(0))
	})
}

// fuseExactly computes an fma of 16-bit floats, which LLVM would round to f32 first. In f64 the product is exact.
// If the sum is not, it is taken to the odd one of its two neighbours, which then rounds as the exact sum does.
var fuseExactly = tollvm.Elementwise(llvm.FMADef, func(r *convert.Rewriter, _ *mlir.Op, t mlir.Type, x []*mlir.Value) *mlir.Value {
	wide, ints := r.Context().WithElem(t, mlir.F64), r.Context().WithElem(t, mlir.I64)
	product, addend := llvm.FMul(r, llvm.FPExt(r, wide, x[0]), llvm.FPExt(r, wide, x[1])), llvm.FPExt(r, wide, x[2])
	sum := llvm.FAdd(r, product, addend)
	added := llvm.FSub(r, sum, product)
	lost := llvm.FAdd(r, llvm.FSub(r, product, llvm.FSub(r, sum, added)), llvm.FSub(r, addend, added))

	bits := llvm.Bitcast(r, ints, sum)
	overshot := llvm.LShr(r, llvm.Xor(r, bits, llvm.Bitcast(r, ints, lost)), llvm.ConstantInt(r, ints, 63))
	odd := llvm.Bitcast(r, wide, llvm.Or(r, llvm.Sub(r, bits, overshot), llvm.ConstantInt(r, ints, 1)))
	inexact := llvm.FCmp(r, lost, llvm.ConstantFloat(r, wide, 0), llvm.FloatONE)
	return llvm.FPTrunc(r, t, llvm.Select(r, inexact, odd, sum))
})

// multiplyBits avoids the upper half of a signed product of i1, which LLVM cannot select for vectors. It is zero.
var multiplyBits = convert.On("arith-multiply-bits", func(r *convert.Rewriter, op, _ *arith.MulSIExtendedOp) {
	if x, y := op.Op().Operand(0), op.Op().Operand(1); mlir.ElemType(x.Type()) == mlir.I1 {
		r.Replace(op, arith.AndI(r, x, y), arith.XOrI(r, x, x))
	}
}).WithBenefit(2)
