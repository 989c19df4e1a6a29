package coretollvm

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/lower/tollvm"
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
			withCode(arith.Dialect, func(code opcode.Code) bool { return isRoundingDivision(code) || isExtreme(code) })...)
	},
}

// SmallFloats is expand-small-float-casts, which MLIR does not have.
var SmallFloats = &pass.Pass{
	Name: "expand-small-float-casts",
	Doc:  "turns scaling casts, and casts from and to floats of at most 8 bits, into arithmetic that LLVM has.",
	Run:  func(r *pass.Run) error { return expand(r, func(f *apfloat.Format) bool { return f.Width() <= 8 }) },
}

var prepareSmallFloats = pass.Prepare(arith.Dialect, pass.Preparation{
	Pass: SmallFloats,
	If: func(op *mlir.Op) bool {
		return op.Def() == arith.ScalingExtFDef || op.Def() == arith.ScalingTruncFDef || hasSmallFloats(op)
	},
	Before: map[*mlir.Dialect]string{memref.Dialect: "expand-strided-metadata also merges the constants that it repeats"},
})

var hasSmallFloats = tollvm.HasType(func(t mlir.Type) bool {
	elem, ok := mlir.ElemType(t).(*mlir.FloatType)
	return ok && elem.Width() <= 8
})

// expand removes the given ops, the scaling casts, and the casts whose narrower float passes a test.
func expand(r *pass.Run, isExpanded func(*apfloat.Format) bool, ops ...*mlir.OpDef) error {
	patterns := []*rewrite.Pattern{expandScalingExtF, expandScalingTruncF, expandExtF, expandTruncF}
	illegal := []mlir.Definition{arith.ScalingExtFDef, arith.ScalingTruncFDef}
	for _, def := range ops {
		patterns, illegal = append(patterns, expandInArith.For(def)), append(illegal, def)
	}
	return r.Convert(convert.Conversion{
		Patterns: convert.Plain(patterns...),
		Target: convert.Target{
			Illegal: illegal,
			Legal:   []mlir.Definition{arith.Dialect},
			Check: func(op *mlir.Op) convert.Legality {
				switch op.Def() {
				case arith.ExtFDef:
					return convert.LegalIf(!isExpanded(mlir.FloatFormat(op.Operand(0).Type())))
				case arith.TruncFDef:
					return convert.LegalIf(!isExpanded(mlir.FloatFormat(op.Result(0).Type())))
				}
				return convert.Unknown
			},
		},
	})
}

var inArith = opcode.In(arith.Dialect)

// expandInArith replaces an op with its formula.
var expandInArith = rewrite.On("arith-expand", func(r *rewrite.Rewriter, op *mlir.Op) {
	results, err := inArith.Expand(r.Builder, op)
	if err != nil {
		r.Decline(err.Error())
		return
	}
	r.Replace(op, results...)
})

func isRoundingDivision(code opcode.Code) bool {
	return code == opcode.SCeilDiv || code == opcode.UCeilDiv || code == opcode.SFloorDiv
}

func isExtreme(code opcode.Code) bool {
	return slices.Contains([]opcode.Code{
		opcode.SMax, opcode.UMax, opcode.SMin, opcode.UMin, opcode.Maximum, opcode.Minimum, opcode.MaxNum, opcode.MinNum,
	}, code)
}

var expandScalingExtF = rewrite.On("arith-expand-scaling-extf", func(r *rewrite.Rewriter, op *arith.ScalingExtFOp) {
	result := mlir.ElemType(op.Out().Type())
	work := result
	if !holdsScales(mlir.FloatFormat(op.Out().Type())) {
		work = mlir.F32
	}
	scale := convertTo(r, work, exponentOf(r, op.Scale()))
	r.Replace(op, convertTo(r, result, arith.MulF(r, convertTo(r, work, op.In()), scale, arith.FastMathOf(op))))
})

var expandScalingTruncF = rewrite.On("arith-expand-scaling-truncf", func(r *rewrite.Rewriter, op *arith.ScalingTruncFOp) {
	// The quotient must not be rounded on the way, unless it is far outside the range of the result.
	from, to, work := mlir.FloatFormat(op.In().Type()), mlir.FloatFormat(op.Out().Type()), mlir.ElemType(op.In().Type())
	harmless := holdsScales(from) && from.MaxExponent() > to.MaxExponent() && opcode.RoundingOf(op) == apfloat.NearestEven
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
	if mlir.FloatFormat(scale.Type()) == apfloat.F8E8M0FNU {
		return scale
	}
	if mlir.FloatFormat(scale.Type()).Width() <= 8 {
		scale = convertTo(b, mlir.F32, scale)
	}
	negated := arith.NegF(b, scale)
	size := arith.Select(b, arith.CmpF(b, scale, negated, arith.FloatOLT), negated, scale)
	return arith.TruncF(b, b.Context().WithElem(scale.Type(), mlir.F8E8M0FNU), size, arith.RoundingTowardZero)
}
