package coretollvm

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// The options of [ExpandArith].
var (
	includeBF16   = pass.Bool("include-bf16", false, "also expand the casts from and to bf16")
	includeF4E2M1 = pass.Bool("include-f4e2m1", false, "also expand the casts from and to f4E2M1FN")
	includeF8E8M0 = pass.Bool("include-f8e8m0", false, "also expand the casts from and to f8E8M0FNU")
)

// ExpandArith is arith-expand.
var ExpandArith = &pass.Pass{
	Name:    "arith-expand",
	Doc:     "turns rounding divisions, minima, maxima and scaling casts into simpler arith ops.",
	Options: pass.Options{includeBF16, includeF4E2M1, includeF8E8M0},
	Run: func(r *pass.Run) error {
		included := map[*apfloat.Format]bool{
			apfloat.BF16: includeBF16.Get(r), apfloat.F4E2M1FN: includeF4E2M1.Get(r), apfloat.F8E8M0FNU: includeF8E8M0.Get(r),
		}
		return expand(r, func(f *apfloat.Format) bool { return included[f] },
			arith.CeilDivSIDef, arith.CeilDivUIDef, arith.FloorDivSIDef, arith.MaxSIDef, arith.MaxUIDef, arith.MinSIDef, arith.MinUIDef,
			arith.MaximumFDef, arith.MinimumFDef, arith.MaxNumFDef, arith.MinNumFDef)
	},
}

// SmallFloats is expand-small-float-casts, which MLIR does not have.
var SmallFloats = &pass.Pass{
	Name: "expand-small-float-casts",
	Doc:  "turns scaling casts, and casts from and to floats of at most 8 bits, into arithmetic that LLVM has.",
	Run:  func(r *pass.Run) error { return expand(r, func(f *apfloat.Format) bool { return f.Width() <= 8 }) },
}

// expand removes the given ops, the scaling casts, and the casts whose narrower float passes a test.
func expand(r *pass.Run, isExpanded func(*apfloat.Format) bool, ops ...mlir.Definition) error {
	return r.Convert(convert.Conversion{
		Patterns: convert.Plain(expandCeilDivS, expandCeilDivU, expandFloorDivS, expandIntExtreme, expandFloatExtreme,
			expandScalingExtF, expandScalingTruncF, expandExtF, expandTruncF),
		Target: convert.Target{
			Illegal: append(ops, arith.ScalingExtFDef, arith.ScalingTruncFDef),
			Legal:   []mlir.Definition{arith.Dialect},
			Check: func(op *mlir.Op) convert.Legality {
				switch op.Def() {
				case arith.ExtFDef:
					return convert.LegalIf(!isExpanded(formatOf(op.Operand(0))))
				case arith.TruncFDef:
					return convert.LegalIf(!isExpanded(formatOf(op.Result(0))))
				}
				return convert.Unknown
			},
		},
	})
}

var expandIntExtreme = rewrite.On("arith-expand-int-extreme", func(r *rewrite.Rewriter, op *mlir.Op) {
	better := map[*mlir.OpDef]arith.IntPredicate{
		arith.MaxSIDef: arith.IntSGT, arith.MaxUIDef: arith.IntUGT, arith.MinSIDef: arith.IntSLT, arith.MinUIDef: arith.IntULT,
	}[op.Def()]
	x, y := op.Operand(0), op.Operand(1)
	r.Replace(op, arith.Select(r, arith.CmpI(r, x, y, better), x, y))
}).For(arith.MaxSIDef, arith.MaxUIDef, arith.MinSIDef, arith.MinUIDef)

var expandFloatExtreme = rewrite.On("arith-expand-float-extreme", compareFloats).
	For(arith.MaximumFDef, arith.MinimumFDef, arith.MaxNumFDef, arith.MinNumFDef)

// expandF80Extreme spares LLVM two intrinsics that it cannot compile.
var expandF80Extreme = rewrite.On("arith-expand-f80-extreme", func(r *rewrite.Rewriter, op *mlir.Op) {
	if t := op.Result(0).Type(); mlir.ElemType(t) == mlir.F80 && !mlir.AnyTensor.Accepts(t) {
		compareFloats(r, op)
	}
}).For(arith.MaximumFDef, arith.MinimumFDef).WithBenefit(2)

func compareFloats(r *rewrite.Rewriter, op *mlir.Op) {
	x, y := op.Operand(0), op.Operand(1)
	better, ofEquals := arith.FloatULT, arith.OrI
	if op.Def() == arith.MaximumFDef || op.Def() == arith.MaxNumFDef {
		better, ofEquals = arith.FloatUGT, arith.AndI
	}
	// This is x if either is NaN.
	best := arith.Select(r, arith.CmpF(r, x, y, better), x, y)
	if op.Def() == arith.MaxNumFDef || op.Def() == arith.MinNumFDef {
		r.Replace(op, arith.Select(r, arith.CmpF(r, x, x, arith.FloatUNO), y, best))
		return
	}
	if formatOf(x).HasNegativeZero() && !arith.FastMathOf(op).Has(arith.FastMathNoSignedZeros) {
		// The two zeros are equal, and only their sign bits say which is the greater.
		both := arith.Bitcast(r, x.Type(), ofEquals(r, bitsOf(r, x), bitsOf(r, y)))
		best = arith.Select(r, arith.CmpF(r, x, y, arith.FloatOEQ), both, best)
	}
	r.Replace(op, arith.Select(r, arith.CmpF(r, y, y, arith.FloatUNO), y, best))
}

var expandScalingExtF = rewrite.On("arith-expand-scaling-extf", func(r *rewrite.Rewriter, op *arith.ScalingExtFOp) {
	result := mlir.ElemType(op.Out().Type())
	work := result
	if !holdsScales(formatOf(op.Out())) {
		work = mlir.F32
	}
	scale := convertTo(r, work, exponentOf(r, op.Scale()))
	r.Replace(op, convertTo(r, result, arith.MulF(r, convertTo(r, work, op.In()), scale, arith.FastMathOf(op))))
})

var expandScalingTruncF = rewrite.On("arith-expand-scaling-truncf", func(r *rewrite.Rewriter, op *arith.ScalingTruncFOp) {
	// The quotient must not be rounded on the way, unless it is far outside the range of the result.
	from, to, work := formatOf(op.In()), formatOf(op.Out()), mlir.ElemType(op.In().Type())
	harmless := holdsScales(from) && from.MaxExponent() > to.MaxExponent() && roundingOf(op.Op()) == arith.RoundingToNearestEven
	if !harmless && from.Width() < 64 {
		work = mlir.F64
	} else if !harmless {
		work = mlir.F128
	}
	scale := convertTo(r, work, exponentOf(r, op.Scale()))
	quotient := arith.DivF(r, convertTo(r, work, op.In()), scale, arith.FastMathOf(op))
	r.Replace(op, arith.TruncF(r, op.Out().Type(), quotient, mlir.With("roundingmode", op.Op().Prop("roundingmode"))))
})

func holdsScales(f *apfloat.Format) bool {
	return f.HasSign() && f.MaxExponent() >= apfloat.F8E8M0FNU.MaxExponent()
}

// exponentOf builds the power of two that is the exponent of a scale. Its sign and its fraction do not count.
func exponentOf(b mlir.Creator, scale *mlir.Value) *mlir.Value {
	if formatOf(scale) == apfloat.F8E8M0FNU {
		return scale
	}
	if formatOf(scale).Width() <= 8 {
		scale = convertTo(b, mlir.F32, scale)
	}
	negated := arith.NegF(b, scale)
	size := arith.Select(b, arith.CmpF(b, scale, negated, arith.FloatOLT), negated, scale)
	return arith.TruncF(b, b.Context().WithElem(scale.Type(), mlir.F8E8M0FNU), size, arith.RoundingTowardZero)
}
