package llvmir

import (
	"fmt"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
)

// foldNumbers computes an op on constant scalars. An initializer needs this,
// because LLVM has constant expressions for only a few instructions.
func (x *Exporter) foldNumbers(op *mlir.Op, args []constValue) (c constValue, ok bool) {
	c.typ = op.Result(0).Type()
	a, okA := args[0].bits()
	b, okB := args[len(args)-1].bits()
	if !okA || !okB || len(args) > 2 || mlir.BitWidth(c.typ) == 0 {
		return c, false
	}
	if mlir.AnyFloat.Accepts(args[0].typ) && flushesDenormals(op.Parent()) {
		return c, false
	}
	var n apint.Int
	if len(args) == 1 {
		n, ok = x.foldUnary(op, a)
	} else if float, isFloat := args[0].typ.(*mlir.FloatType); isFloat {
		n, ok = foldFloats(op.Def(), apfloat.FromBits(float.Format(), a), b)
	} else {
		n, ok = foldInts(op, a, b)
	}
	if float, isFloat := c.typ.(*mlir.FloatType); ok && isFloat {
		c.attr = x.ctx.ExactFloatAttr(apfloat.FromBits(float.Format(), n))
	} else if ok {
		c.attr = x.ctx.WideIntAttr(c.typ, n)
	}
	return c, ok
}

// flushesDenormals reports whether a function may compute otherwise than IEEE 754 does on the smallest floats.
func flushesDenormals(fn *mlir.Op) bool {
	mode := mlir.StringValue(fn.Prop("denormal_fp_math")) + mlir.StringValue(fn.Prop("denormal_fp_math_f32"))
	return strings.Trim(strings.ReplaceAll(mode, "ieee", ""), ",") != ""
}

// foldPairOfDoubles returns a ppc_fp128 that is cast from its two halves.
func (x *Exporter) foldPairOfDoubles(t mlir.Type, pair constValue) (constValue, bool) {
	if !llvm.PPCFP128Def.Accepts(t) || pair.typ != x.ctx.VectorType([]int64{2}, mlir.F64) || pair.expr != "" {
		return pair, false
	}
	high, okHigh := x.part(pair, 0).bits()
	low, okLow := x.part(pair, 1).bits()
	if !okHigh || !okLow {
		return pair, false
	}
	return pairOfDoubles(t, high, low), true
}

func pairOfDoubles(t mlir.Type, high, low apint.Int) constValue {
	return constValue{typ: t, expr: fmt.Sprintf("0xM%016X%016X", high.Uint64(), low.Uint64())}
}

// splitIntoDoubles returns a float as a ppc_fp128, which is how MLIR 22 imports the value of such a global.
func (x *Exporter) splitIntoDoubles(t mlir.Type, whole apfloat.Float) constValue {
	wide, _ := whole.Convert(mlir.F128.Format(), apfloat.NearestEven)
	high, status := wide.Convert(mlir.F64.Format(), apfloat.NearestEven)
	if status == 0 || wide.IsNaN() {
		return pairOfDoubles(t, high.Bits(), apint.New(64, 0))
	}
	rounded, _ := high.Convert(mlir.F128.Format(), apfloat.NearestEven)
	rest, _ := wide.Sub(rounded, apfloat.NearestEven)
	low, status := rest.Convert(mlir.F64.Format(), apfloat.NearestEven)
	x.require(status == 0 && !high.IsInf(), "has a value that is not the sum of two doubles, as a ppc_fp128 must be")
	return pairOfDoubles(t, high.Bits(), low.Bits())
}

func (x *Exporter) foldUnary(op *mlir.Op, a apint.Int) (apint.Int, bool) {
	def, from, to := op.Def(), op.Operand(0).Type(), op.Result(0).Type()
	width := mlir.BitWidth(to)
	x.checkCast(op)
	float := func() apfloat.Float { return apfloat.FromBits(from.(*mlir.FloatType).Format(), a) }
	switch def {
	case llvm.BitcastDef, llvm.FreezeDef:
		return a, true
	case llvm.TruncDef:
		return a.Trunc(width), true
	case llvm.ZExtDef:
		return a.ZExt(width), true
	case llvm.SExtDef:
		return a.SExt(width), true
	case llvm.FNegDef:
		return float().Neg().Bits(), true
	case llvm.FPExtDef, llvm.FPTruncDef:
		converted, _ := float().Convert(to.(*mlir.FloatType).Format(), apfloat.NearestEven)
		return converted.Bits(), true
	case llvm.SIToFPDef, llvm.UIToFPDef:
		converted, _ := apfloat.FromInt(to.(*mlir.FloatType).Format(), a, def == llvm.SIToFPDef, apfloat.NearestEven)
		return converted.Bits(), true
	case llvm.FPToSIDef, llvm.FPToUIDef:
		converted, _ := float().ToInt(width, def == llvm.FPToSIDef, apfloat.TowardZero)
		return converted, true
	}
	return a, false
}

func foldFloats(def *mlir.OpDef, a apfloat.Float, other apint.Int) (apint.Int, bool) {
	var compute func(a, b apfloat.Float, mode apfloat.RoundingMode) (apfloat.Float, apfloat.Status)
	switch def {
	case llvm.FAddDef:
		compute = apfloat.Float.Add
	case llvm.FSubDef:
		compute = apfloat.Float.Sub
	case llvm.FMulDef:
		compute = apfloat.Float.Mul
	case llvm.FDivDef:
		compute = apfloat.Float.Div
	default:
		return other, false
	}
	result, _ := compute(a, apfloat.FromBits(a.Format(), other), apfloat.NearestEven)
	return result.Bits(), true
}

var (
	totalIntOps = map[*mlir.OpDef]func(a, b apint.Int) apint.Int{
		llvm.AddDef: apint.Int.Add, llvm.SubDef: apint.Int.Sub, llvm.MulDef: apint.Int.Mul,
		llvm.AndDef: apint.Int.And, llvm.OrDef: apint.Int.Or, llvm.XorDef: apint.Int.Xor,
	}
	dividingIntOps = map[*mlir.OpDef]func(a, b apint.Int) apint.Int{
		llvm.UDivDef: apint.Int.UDiv, llvm.SDivDef: apint.Int.SDiv, llvm.URemDef: apint.Int.URem, llvm.SRemDef: apint.Int.SRem,
	}
	shiftingIntOps = map[*mlir.OpDef]func(a apint.Int, by uint) apint.Int{
		llvm.ShlDef: apint.Int.Shl, llvm.LShrDef: apint.Int.LShr, llvm.AShrDef: apint.Int.AShr,
	}
)

func foldInts(op *mlir.Op, a, b apint.Int) (apint.Int, bool) {
	if compute := totalIntOps[op.Def()]; compute != nil {
		return compute(a, b), true
	}
	if divide := dividingIntOps[op.Def()]; divide != nil && !b.IsZero() {
		return divide(a, b), true
	}
	if shift := shiftingIntOps[op.Def()]; shift != nil && b.IsUint64() && b.Uint64() < uint64(a.Width()) {
		return shift(a, uint(b.Uint64())), true
	}
	if comparison, ok := mlir.As[*llvm.ICmpOp](op); ok {
		signed, unsigned := a.SCmp(b), a.UCmp(b)
		holds := [...]bool{
			llvm.IntEQ: signed == 0, llvm.IntNE: signed != 0,
			llvm.IntSLT: signed < 0, llvm.IntSLE: signed <= 0, llvm.IntSGT: signed > 0, llvm.IntSGE: signed >= 0,
			llvm.IntULT: unsigned < 0, llvm.IntULE: unsigned <= 0, llvm.IntUGT: unsigned > 0, llvm.IntUGE: unsigned >= 0,
		}
		return apint.FromBool(holds[comparison.Predicate()]), true
	}
	return a, false
}
