package coretollvm

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// Arith gives convert-to-llvm the patterns for arith, and has lower-to-llvm run [SmallFloats].
var Arith mlir.Plugin = mlir.Plugins{tollvm.ExtendLocally(arith.Dialect, arithPatterns), prepareSmallFloats}

// ArithPass is convert-arith-to-llvm.
var ArithPass = tollvm.NewPass("convert-arith-to-llvm", "converts arithmetic on scalars and vectors to the LLVM dialect.", arithPatterns)

func arithPatterns() []*convert.Pattern {
	return slices.Concat(
		[]*convert.Pattern{lowerArithConstant, lowerAddWithCarry, lowerFloatCast},
		convert.Plain(expandInArith.For(withCode(arith.Dialect, isRoundingDivision)...)),
		byOpcode(withCode(arith.Dialect, anyCode)...),
		byOpcode(arith.MulSIExtendedDef, arith.MulUIExtendedDef))
}

var lowerArithConstant = convert.On("arith-constant-to-llvm", func(r *convert.Rewriter, op, _ *arith.ConstantOp) {
	if mlir.AnyRankedMemRef.Accepts(op.Result().Type()) {
		r.Decline("a constant memref has no storage: use memref.global")
	} else if t := r.Type(op.Result().Type()); t != nil {
		constant := llvm.Constant(r, t, tollvm.TypesOf(r).Constant(op.Value()))
		constant.Op().SetAttrs(op.Op().Attrs())
		r.Replace(op, constant)
	}
})

var lowerAddWithCarry = convert.On("arith-addui-extended-to-llvm", func(r *convert.Rewriter, op, in *arith.AddUIExtendedOp) {
	tollvm.ReplaceRows(r, op.Op(), in.Op(), func(types []mlir.Type, x []*mlir.Value) []*mlir.Value {
		pair := llvm.UAddWithOverflow(r, llvm.NewStructType(r.Context(), types...), x[0], x[1])
		return []*mlir.Value{llvm.ExtractValue(r, pair, 0), llvm.ExtractValue(r, pair, 1)}
	})
})

// lowerFloatCast keeps the flags of a cast as an attribute, as MLIR does. LLVM's casts of floats have none.
var lowerFloatCast = convert.On("arith-flagged-cast-to-llvm", func(r *convert.Rewriter, op, in *mlir.Op) {
	flags, def := op.Prop(arith.FastMathProp.Name), llvm.FPExtDef
	if op.Def() == arith.TruncFDef {
		def = llvm.FPTruncDef
	}
	if flags == nil || opcode.RoundingOf(op) != apfloat.NearestEven || !tollvm.KeepsFloats(r, op) ||
		tollvm.RoundsTwice(opcode.Of(op), op.Result(0).Type(), op.Operand(0).Type()) {
		return
	}
	attrs := r.Context().DictWith(op.Attrs(), arith.FastMathProp.Name, flags)
	tollvm.ReplaceRows(r, op, in, func(types []mlir.Type, x []*mlir.Value) []*mlir.Value {
		return r.Create(def, mlir.Parts{Operands: x, Results: types, Attrs: attrs}).Results()
	})
}).For(arith.ExtFDef, arith.TruncFDef)
