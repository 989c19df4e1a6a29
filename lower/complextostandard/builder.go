package complextostandard

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/complex"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/mlir"
)

// A builder is [complexmath.Floats] in the arith and math dialects.
type builder struct {
	to    mlir.Creator
	t     mlir.Type
	flags arith.FastMath
}

func (b builder) Const(x float64) *mlir.Value            { return arith.ConstantFloat(b.to, b.t, x) }
func (b builder) Add(x, y *mlir.Value) *mlir.Value       { return arith.AddF(b.to, x, y, b.flags) }
func (b builder) Sub(x, y *mlir.Value) *mlir.Value       { return arith.SubF(b.to, x, y, b.flags) }
func (b builder) Mul(x, y *mlir.Value) *mlir.Value       { return arith.MulF(b.to, x, y, b.flags) }
func (b builder) Div(x, y *mlir.Value) *mlir.Value       { return arith.DivF(b.to, x, y, b.flags) }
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
func (b builder) half(x *mlir.Value) *mlir.Value { return b.Mul(x, b.Const(0.5)) }
func (b builder) isZero(z number) *mlir.Value    { return b.And(b.equals(z.Re, 0), b.equals(z.Im, 0)) }

// times is Mul, except that a factor of zero wins over an infinite x.
func (b builder) times(x, factor *mlir.Value) *mlir.Value {
	return b.Select(b.equals(factor, 0), factor, b.Mul(x, factor))
}

// careful returns a builder for steps that meet NaN or infinity on the way to an ordinary result.
func (b builder) careful() builder {
	b.flags &^= arith.FastMathNoNaNs | arith.FastMathNoInfs
	return b
}

func (builder) number(re, im *mlir.Value) number { return number{Re: re, Im: im} }
func (b builder) split(z *mlir.Value) number {
	return b.number(complex.Re(b.to, z), complex.Im(b.to, z))
}
func (b builder) join(z number) *mlir.Value { return complex.Create(b.to, z.Re, z.Im) }
