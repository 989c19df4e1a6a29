package complextostandard

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/complex"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/lower/internal/complexmath"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
)

// A builder is [complexmath.Floats] in the arith and math dialects.
type builder struct {
	to mlir.Creator
	// t is the type to compute in, and part that of the op's parts.
	t, part mlir.Type
	flags   arith.FastMath
}

func (b builder) Format() *apfloat.Format { return b.t.(*mlir.FloatType).Format() }

func (b builder) Exact(x apfloat.Float) *mlir.Value {
	return arith.Constant(b.to, b.to.Context().ExactFloatAttr(x))
}

func (b builder) Const(x float64) *mlir.Value            { return arith.ConstantFloat(b.to, b.t, x) }
func (b builder) Add(x, y *mlir.Value) *mlir.Value       { return arith.AddF(b.to, x, y, b.flags) }
func (b builder) Sub(x, y *mlir.Value) *mlir.Value       { return arith.SubF(b.to, x, y, b.flags) }
func (b builder) Mul(x, y *mlir.Value) *mlir.Value       { return arith.MulF(b.to, x, y, b.flags) }
func (b builder) Div(x, y *mlir.Value) *mlir.Value       { return arith.DivF(b.to, x, y, b.flags) }
func (b builder) Sqrt(x *mlir.Value) *mlir.Value         { return b.apply(math.SqrtDef, x) }
func (b builder) Neg(x *mlir.Value) *mlir.Value          { return arith.NegF(b.to, x) }
func (b builder) Abs(x *mlir.Value) *mlir.Value          { return math.AbsF(b.to, x) }
func (b builder) CopySign(x, y *mlir.Value) *mlir.Value  { return math.CopySign(b.to, x, y) }
func (b builder) And(x, y *mlir.Value) *mlir.Value       { return arith.AndI(b.to, x, y) }
func (b builder) Or(x, y *mlir.Value) *mlir.Value        { return arith.OrI(b.to, x, y) }
func (b builder) Select(c, x, y *mlir.Value) *mlir.Value { return arith.Select(b.to, c, x, y) }

func (b builder) Compare(x *mlir.Value, p arith.FloatPredicate, y *mlir.Value) *mlir.Value {
	return arith.CmpF(b.to, x, y, p)
}

// apply builds a function of the math dialect.
func (b builder) apply(def *mlir.OpDef, operands ...*mlir.Value) *mlir.Value {
	return b.to.Create(def, mlir.Parts{Operands: operands}, b.flags).Result(0)
}

func (b builder) equals(x *mlir.Value, c float64) *mlir.Value {
	return b.Compare(x, arith.FloatOEQ, b.Const(c))
}

func (b builder) half(x *mlir.Value) *mlir.Value  { return b.Mul(x, b.Const(0.5)) }
func (b builder) isNaN(x *mlir.Value) *mlir.Value { return b.Compare(x, arith.FloatUNO, x) }
func (b builder) isInf(x *mlir.Value) *mlir.Value { return complexmath.IsInf(b, x) }
func (b builder) isZero(z number) *mlir.Value     { return b.And(b.equals(z.Re, 0), b.equals(z.Im, 0)) }

func (b builder) choose(condition *mlir.Value, x, y number) number {
	return complexmath.Choose(b, condition, x, y)
}

// times is Mul, except that a zero wins over an infinity or a NaN.
func (b builder) times(x, y *mlir.Value) *mlir.Value { return b.zeroWins(x, y, b.Mul(x, y)) }

// zeroWins returns the zero that x times y would be if one of them is zero, and otherwise the product given.
func (b builder) zeroWins(x, y, product *mlir.Value) *mlir.Value {
	// The sign of a NaN differs between machines.
	signedZero := func(v *mlir.Value) *mlir.Value { return b.Select(b.isNaN(v), b.Const(0), b.CopySign(b.Const(0), v)) }
	return b.Select(b.Or(b.equals(x, 0), b.equals(y, 0)), b.Mul(signedZero(x), signedZero(y)), product)
}

// careful returns the builder for a formula whose steps pass through zeros, infinities and NaNs
// where the op's operands and result do not, and must keep their order.
func (b builder) careful() builder {
	b.t, b.flags = complexmath.WorkingType(b.t), b.flags&(arith.FastMathApproximate|arith.FastMathContract)
	return b
}

// convert changes a float to the type t.
func (b builder) convert(x *mlir.Value, t mlir.Type) *mlir.Value {
	switch {
	case x.Type() == t:
		return x
	case t == b.t:
		return arith.ExtF(b.to, t, x)
	}
	return arith.TruncF(b.to, t, x)
}

func (builder) number(re, im *mlir.Value) number { return number{Re: re, Im: im} }

func (b builder) split(z *mlir.Value) number {
	return b.number(b.convert(complex.Re(b.to, z), b.t), b.convert(complex.Im(b.to, z), b.t))
}

func (b builder) join(z number) *mlir.Value {
	return complex.Create(b.to, b.convert(z.Re, b.part), b.convert(z.Im, b.part))
}
