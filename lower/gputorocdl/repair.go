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
		faulty = tollvm.RoundsTwice(opcode.Of(op), elem, op.Operand(0).Type())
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

func roundOnce(def *mlir.OpDef) *convert.Pattern {
	return tollvm.Elementwise(def, func(r *convert.Rewriter, _ *mlir.Op, t mlir.Type, x []*mlir.Value) *mlir.Value {
		return tollvm.IntToBF16(r, t, x[0], def == llvm.SIToFPDef)
	})
}

var fuseExactly = tollvm.Elementwise(llvm.FMADef, func(r *convert.Rewriter, _ *mlir.Op, _ mlir.Type, x []*mlir.Value) *mlir.Value {
	return tollvm.HalfFMA(r, x[0], x[1], x[2])
})

// multiplyBits avoids the upper half of a signed product of i1, which LLVM cannot select for vectors. It is zero.
var multiplyBits = convert.On("arith-multiply-bits", func(r *convert.Rewriter, op, _ *arith.MulSIExtendedOp) {
	if x, y := op.Op().Operand(0), op.Op().Operand(1); mlir.ElemType(x.Type()) == mlir.I1 {
		r.Replace(op, arith.AndI(r, x, y), arith.XOrI(r, x, x))
	}
}).WithBenefit(2)
