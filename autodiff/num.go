package autodiff

import (
	"math"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
)

// A Num is a value in a rule. Its methods build arithmetic in whatever dialect the function is in.
type Num struct {
	Value *mlir.Value
	// Sweep builds any other op.
	Sweep *Sweep
}

// derivativeFlags let sums and products of derivatives be reordered, but keep infinities and NaNs.
const derivativeFlags = opcode.Reassociate | opcode.AllowContract | opcode.NoSignedZeros | opcode.AllowReciprocal

// Apply returns the operation on x and the other operands, such as x.Apply(opcode.Cos).
// An optimiser may reorder sums and products, but not differences and quotients: with those a formula keeps its steps in range.
func (x Num) Apply(code opcode.Code, others ...Num) Num {
	flags := derivativeFlags
	if code == opcode.FSub || code == opcode.FNeg || code == opcode.FDiv {
		flags = opcode.AllowContract
	}
	return x.compute(opcode.Operation{Code: code, Flags: flags}, x.Value.Type(), others...)
}

// timesInverse is [Num.Div] where 1/y is the derivative itself, and so may be computed first.
func (x Num) timesInverse(y Num) Num {
	return x.compute(opcode.Operation{Code: opcode.FDiv, Flags: opcode.AllowReciprocal}, x.Value.Type(), y)
}

func (x Num) compute(op opcode.Operation, t mlir.Type, others ...Num) Num {
	args := []*mlir.Value{x.Value}
	for _, other := range others {
		args = append(args, other.Value)
	}
	return x.Sweep.Num(x.Sweep.compute(op, t, args...))
}

// Const returns a number of the same type as x.
func (x Num) Const(value float64) Num {
	return x.Sweep.Num(x.Sweep.constantLike(x.Value, value))
}

// Add returns x + y.
func (x Num) Add(y Num) Num { return x.Apply(opcode.FAdd, y) }

// Sub returns x - y.
func (x Num) Sub(y Num) Num { return x.Apply(opcode.FSub, y) }

// Mul returns x * y.
func (x Num) Mul(y Num) Num { return x.Apply(opcode.FMul, y) }

// Div returns x / y.
func (x Num) Div(y Num) Num { return x.Apply(opcode.FDiv, y) }

// Neg returns -x.
func (x Num) Neg() Num { return x.Apply(opcode.FNeg) }

// Plus returns x + c.
func (x Num) Plus(c float64) Num { return x.Add(x.Const(c)) }

// Scale returns x * c.
func (x Num) Scale(c float64) Num { return x.Mul(x.Const(c)) }

// Compare returns whether the predicate holds between x and y.
func (x Num) Compare(p opcode.Predicate, y Num) Num {
	op := opcode.Operation{Code: opcode.FCmp, Predicate: p}
	if KindOf(x.Value.Type()) == 0 {
		op.Code = opcode.ICmp
	}
	return x.compute(op, x.Sweep.Context().WithElem(x.Value.Type(), mlir.I1), y)
}

// Select returns then where x is true, and elsewhere otherwise.
func (x Num) Select(then, otherwise Num) Num {
	return x.compute(opcode.Operation{Code: opcode.Select}, then.Value.Type(), then, otherwise)
}

// If returns x where the condition is true, and elsewhere zero.
func (x Num) If(condition Num) Num { return condition.Select(x, x.Const(0)) }

// Unless returns x where the condition is false, and elsewhere zero.
func (x Num) Unless(condition Num) Num { return condition.Select(x.Const(0), x) }

// Convert returns x as type t, by a cast such as [opcode.SIToFP].
func (x Num) Convert(cast opcode.Code, t mlir.Type) Num {
	if x.Value.Type() == t {
		return x
	}
	return x.compute(opcode.Operation{Code: cast}, t)
}

// Normalize divides x and y by the larger of their magnitudes, which it returns too. The sum of their squares is then in range.
func (x Num) Normalize(y Num) (u, v, scale Num) {
	a, b := x.abs(), y.abs()
	scale = a.Compare(opcode.Greater, b).Select(a, b)
	return x.Div(scale), y.Div(scale), scale
}

func (x Num) isZero() Num   { return x.Compare(opcode.Equal, x.Const(0)) }
func (x Num) abs() Num      { return x.Apply(opcode.FAbs) }
func (x Num) sign() Num     { return x.Const(1).Apply(opcode.CopySign, x) }
func (x Num) infinity() Num { return x.Const(math.Inf(1)) }

// format returns that of the floats in x, or that of a float64 for a type of a dialect's own.
func (x Num) format() *apfloat.Format {
	if t, ok := mlir.ElemType(x.Value.Type()).(*mlir.FloatType); ok {
		return t.Format()
	}
	return apfloat.F64
}

// exact is [Num.Const] for a number that has more digits than a float64.
func (x Num) exact(c apfloat.Float) Num {
	head := c.Float64()
	if x.format().Precision() <= apfloat.F64.Precision() {
		return x.Const(head)
	}
	tail, _ := c.Sub(apfloat.FromFloat64(c.Format(), head), apfloat.NearestEven)
	return x.Const(head).Sub(x.Const(-tail.Float64()))
}
