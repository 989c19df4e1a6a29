package deriv

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// A pair is a complex number, which C passes as two floats and returns as a struct.
type pair struct{ re, im autodiff.Num }

func (z pair) mul(w pair) pair {
	return pair{z.re.Mul(w.re).Sub(z.im.Mul(w.im)), z.re.Mul(w.im).Add(z.im.Mul(w.re))}
}
func (z pair) conj() pair { return pair{z.re, z.im.Neg()} }
func (z pair) neg() pair  { return pair{z.re.Neg(), z.im.Neg()} }

func (z pair) inverse() pair {
	norm := z.re.Mul(z.re).Add(z.im.Mul(z.im))
	return pair{z.re.Div(norm), z.im.Div(norm).Neg()}
}

func (z pair) sin() pair {
	return pair{z.re.Apply(opcode.Sin).Mul(z.im.Apply(opcode.Cosh)), z.re.Apply(opcode.Cos).Mul(z.im.Apply(opcode.Sinh))}
}

func (z pair) cos() pair {
	return pair{z.re.Apply(opcode.Cos).Mul(z.im.Apply(opcode.Cosh)), z.re.Apply(opcode.Sin).Mul(z.im.Apply(opcode.Sinh)).Neg()}
}

// A complexFunction has the number of its arguments, and gives the derivative of its result y by each.
type complexFunction struct {
	args        int
	derivatives func(x []pair, y pair) []pair
}

var complexFunctions = map[string]complexFunction{
	"__muldc3": {2, func(x []pair, _ pair) []pair { return []pair{x[1], x[0]} }},
	"__divdc3": {2, func(x []pair, y pair) []pair { return []pair{x[1].inverse(), y.mul(x[1].inverse()).neg()} }},
	"cexp":     {1, func(_ []pair, y pair) []pair { return []pair{y} }},
	"clog":     {1, func(x []pair, _ pair) []pair { return []pair{x[0].inverse()} }},
	"csqrt":    {1, func(_ []pair, y pair) []pair { return []pair{pair{y.re.Scale(2), y.im.Scale(2)}.inverse()} }},
	"csin":     {1, func(x []pair, _ pair) []pair { return []pair{x[0].cos()} }},
	"ccos":     {1, func(x []pair, _ pair) []pair { return []pair{x[0].sin().neg()} }},
}

// holomorphic returns the rule of a call of a function on complex doubles, or nil.
func holomorphic(op *mlir.Op, name string) autodiff.Rule {
	f, ok := complexFunctions[name]
	if !ok || !mlir.HaveTypes(op.Operands(), slices.Repeat([]mlir.Type{mlir.F64}, 2*f.args)) ||
		!slices.Equal(partsOf(op.Result(0).Type()), []mlir.Type{mlir.F64, mlir.F64}) {
		return nil
	}
	return autodiff.Custom{Forward: f.forward, Reverse: f.reverse}
}

func unpack(s *autodiff.Sweep, v *mlir.Value) pair {
	return pair{s.Num(llvm.ExtractValue(s, v, 0)), s.Num(llvm.ExtractValue(s, v, 1))}
}

func (f complexFunction) partials(s *autodiff.Sweep, op *mlir.Op) []pair {
	x := make([]pair, f.args)
	for i := range x {
		x[i] = pair{s.Num(op.Operand(2 * i)), s.Num(op.Operand(2*i + 1))}
	}
	return f.derivatives(x, unpack(s, op.Result(0)))
}

func (f complexFunction) forward(s *autodiff.Sweep, op *mlir.Op) {
	zero := s.Num(s.Zero(mlir.F64))
	sum := pair{zero, zero}
	for i, partial := range f.partials(s, op) {
		if re, im := op.Operand(2*i), op.Operand(2*i+1); s.Active(re) || s.Active(im) {
			term := partial.mul(pair{s.Num(s.Shadow(re)), s.Num(s.Shadow(im))})
			sum = pair{sum.re.Add(term.re), sum.im.Add(term.im)}
		}
	}
	s.SetShadow(op.Result(0), aggregate(s.Builder, op.Result(0).Type(), sum.re.Value, sum.im.Value))
}

func (f complexFunction) reverse(s *autodiff.Sweep, op *mlir.Op) func() {
	return func() {
		d := unpack(s, s.Adjoint(op.Result(0)))
		for i, partial := range f.partials(s, op) {
			term := partial.conj().mul(d)
			s.Accumulate(op.Operand(2*i), term.re.Value)
			s.Accumulate(op.Operand(2*i+1), term.im.Value)
		}
	}
}
