package checker

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
)

// mostTargets bounds the numbers that one value is aimed at.
const mostTargets = 96

// aimed returns variants of some inputs that bring the ops of fn to where their behaviour changes: to a constant that they compare
// with, to an overflow, or to a tie in rounding. It undoes the ops, from the last to the first. It returns no more than it is given.
func (s *source) aimed(fn *harness, inputs []input) (list []input) {
	targets := map[*mlir.Value][]apint.Int{}
	for _, op := range slices.Backward(slices.Collect(fn.body().Ops())) {
		if len(op.Results()) != 1 || widthOf(op.Result(0).Type()) == 0 {
			continue
		}
		wanted := append(targets[op.Result(0)], edges(op.Result(0).Type())...)
		for i, v := range op.Operands() {
			if widthOf(v.Type()) == 0 || mlir.ConstantOf(v) != nil {
				continue
			}
			for _, n := range causes(op, i, wanted) {
				if len(targets[v]) < mostTargets && !slices.Contains(targets[v], n) {
					targets[v] = append(targets[v], n)
				}
			}
		}
	}
	for i, arg := range fn.body().Args() {
		for _, n := range around(targets[arg]...) {
			in := inputs[s.IntN(len(inputs))]
			in.args = slices.Clone(in.args)
			in.args[i].value = in.note(arg.Type(), interp.WideInt(n))
			list = append(list, in)
		}
	}
	s.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	return list[:min(len(list), len(inputs))]
}

// around returns numbers with their neighbours, which for a float are those of its bits too.
func around(numbers ...apint.Int) (list []apint.Int) {
	for _, n := range numbers {
		one := apint.New(n.Width(), 1)
		list = append(list, n, n.Add(one), n.Sub(one))
	}
	return list
}

func edges(t mlir.Type) []apint.Int {
	if float, ok := t.(*mlir.FloatType); ok {
		return floats(float, 0)
	}
	return []apint.Int{apint.New(widthOf(t), 0), apint.MinSigned(widthOf(t)), apint.MaxSigned(widthOf(t)), apint.MaxUnsigned(widthOf(t))}
}

func floats(t *mlir.FloatType, numbers ...float64) (list []apint.Int) {
	for _, x := range numbers {
		list = append(list, apfloat.FromFloat64(t.Format(), x).Bits())
	}
	return list
}

// inverses has, for a code, the one that gets the first operand back from the result and any second operand.
var inverses = map[opcode.Code]opcode.Code{
	opcode.Add: opcode.Sub, opcode.Sub: opcode.Add, opcode.Xor: opcode.Xor, opcode.UDiv: opcode.Mul, opcode.SDiv: opcode.Mul,
	opcode.Shl: opcode.LShr, opcode.LShr: opcode.Shl, opcode.AShr: opcode.Shl,
	opcode.FAdd: opcode.FSub, opcode.FSub: opcode.FAdd, opcode.FMul: opcode.FDiv, opcode.FDiv: opcode.FMul, opcode.FNeg: opcode.FNeg,
	opcode.ZExt: opcode.Trunc, opcode.SExt: opcode.Trunc, opcode.Trunc: opcode.SExt, opcode.Bitcast: opcode.Bitcast,
	opcode.FPExt: opcode.FPTrunc, opcode.FPTrunc: opcode.FPExt,
	opcode.SIToFP: opcode.FPToSI, opcode.UIToFP: opcode.FPToUI, opcode.FPToSI: opcode.SIToFP, opcode.FPToUI: opcode.UIToFP,
}

// causes returns values of operand i for which op gives about one of the results, or is at an edge of its own.
func causes(op *mlir.Op, i int, results []apint.Int) (list []apint.Int) {
	code, from, to := opcode.Of(op).Code, op.Operand(i).Type(), op.Result(0).Type()
	var other apint.Int
	if len(op.Operands()) == 2 {
		other = bitsOf(op.Operand(1 - i))
	}
	list = edgesOfOperand(code, from, to, other)
	for _, result := range results {
		switch {
		case len(op.Operands()) == 1 && inverses[code] != "":
			list = append(list, evaluate(inverses[code], from, to, result)...)
		case from != to:
		case other.Width() == widthOf(to) && code == opcode.Mul:
			list = append(list, quotient(result, other))
		case other.Width() != widthOf(to) || inverses[code] == "":
			list = append(list, result)
		case i == 0 || op.Has(mlir.Commutative):
			list = append(list, evaluate(inverses[code], to, to, result, other)...)
		default:
			list = append(list, evaluate(code, to, to, other, result)...)
		}
	}
	return list
}

func edgesOfOperand(code opcode.Code, from, to mlir.Type, other apint.Int) []apint.Int {
	switch code {
	case opcode.FPTrunc, opcode.SIToFP, opcode.UIToFP:
		return midpoints(from, to.(*mlir.FloatType).Format().Precision())
	case opcode.Floor, opcode.Ceil, opcode.FTrunc, opcode.Round, opcode.RoundEven, opcode.Rint, opcode.NearbyInt, opcode.FPToSI, opcode.FPToUI:
		float := from.(*mlir.FloatType)
		whole := math.Ldexp(1, float.Format().Precision()-1) // From here on, floats are integers.
		return floats(float, 0.5, -0.5, 1, 1.5, 2.5, -2.5, whole, whole+1, whole+2)
	}
	if other.Width() != widthOf(from) {
		return nil
	}
	list := around(other)
	if code == opcode.UDiv || code == opcode.URem {
		// A division by multiplication errs first just below a large multiple.
		for _, rest := range evaluate(opcode.URem, from, from, apint.MaxUnsigned(other.Width()), other) {
			list = append(list, rest.Not())
		}
	}
	return list
}

// midpoints returns numbers of type t, small and large, that lie halfway between two floats of some precision.
func midpoints(t mlir.Type, precision int) (list []apint.Int) {
	const wide = 128
	for _, exponent := range []int{precision, 14, 30, 62} {
		for _, odd := range []int64{1, 3} {
			if exponent < precision {
				continue
			}
			n := apint.New(wide, 1).Shl(uint(precision)).Add(apint.New(wide, odd)).Shl(uint(exponent - precision))
			if float, ok := t.(*mlir.FloatType); ok {
				x, _ := apfloat.Parse(float.Format(), n.Big(false).String())
				list = append(list, x.Bits())
			} else if exponent < widthOf(t) {
				list = append(list, apint.FromBig(widthOf(t), n.Big(false)))
			}
		}
	}
	return list
}

// quotient returns a number whose product with factor wraps to the given one, if there is any.
func quotient(product, factor apint.Int) apint.Int {
	zeros := uint(min(factor.TrailingZeros(), factor.Width()-1))
	odd, two := factor.LShr(zeros), apint.New(factor.Width(), 2)
	// Each step of Newton's method doubles the bits in which the inverse is right.
	inverse := odd
	for right := 3; right < factor.Width(); right *= 2 {
		inverse = inverse.Mul(two.Sub(odd.Mul(inverse)))
	}
	return product.LShr(zeros).Mul(inverse)
}

// bitsOf returns a number without bits unless v is a constant.
func bitsOf(v *mlir.Value) apint.Int {
	if x, ok := mlir.ConstFloat(v); ok {
		return x.Bits()
	}
	n, _ := mlir.ConstInt(v)
	return n
}

// evaluate returns the result of an operation on one or two numbers of type t, or nothing.
func evaluate(code opcode.Code, result, t mlir.Type, args ...apint.Int) []apint.Int {
	f, ok := opcode.Operation{Code: code}.On(result, slices.Repeat([]mlir.Type{t}, len(args))...)
	if !ok {
		return nil
	}
	if n, outcome := f.At(args[0], args[len(args)-1], apint.Int{}); outcome == opcode.Defined {
		return []apint.Int{n}
	}
	return nil
}
