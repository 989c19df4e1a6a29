package interp

import (
	"math"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
)

func isHostFloat(t mlir.Type) bool { return t == mlir.F32 || t == mlir.F64 }

// floats is f32 or f64. Both compute in a float64, which has enough bits for an f32 result to round as if only once.
type floats struct {
	single bool
	// largest is infinity, unless the operation promises that there is none.
	largest float64
}

func floatsOf(t mlir.Type, o opcode.Operation) floats {
	if o.Flags&opcode.NoInfs != 0 {
		return floats{t == mlir.F32, math.MaxFloat64}
	}
	return floats{t == mlir.F32, math.Inf(1)}
}

// takes reports false for a NaN, on which hosts disagree, and for an infinity that is poison.
func (t floats) takes(x float64) bool { return math.Abs(x) <= t.largest }

func (t floats) number(bits uint64) float64 {
	if t.single {
		return float64(Bits(bits).Float32())
	}
	return math.Float64frombits(bits)
}

func (t floats) rounded(x float64) float64 {
	if t.single {
		return float64(float32(x))
	}
	return float64(x) // The conversion keeps Go from fusing a product with a sum.
}

func (t floats) bits(x float64) uint64 {
	if t.single {
		return Float32(float32(x)).bits
	}
	return math.Float64bits(x)
}

func (t floats) result(x float64) (uint64, bool) { return t.bits(x), t.takes(t.rounded(x)) }

// number32 and number64 are [floats.result] for an operation that allows infinities.
func number32(x float32) (uint64, bool) { return Float32(x).bits, x <= float32(math.Inf(1)) }

func number64(x float64) (uint64, bool) { return Float64(x).bits, x <= math.Inf(1) }

// floatArithmetic need not look at an operand that would leave a NaN or an infinity in the result.
func floatArithmetic(o opcode.Operation, t, to floats) native {
	switch o.Code {
	case opcode.FAdd:
		return func(x, y, _ uint64) (uint64, bool) { return t.result(t.number(x) + t.number(y)) }
	case opcode.FSub:
		return func(x, y, _ uint64) (uint64, bool) { return t.result(t.number(x) - t.number(y)) }
	case opcode.FMul:
		return func(x, y, _ uint64) (uint64, bool) { return t.result(t.number(x) * t.number(y)) }
	case opcode.FDiv:
		return func(x, y, _ uint64) (uint64, bool) {
			z, ok := t.result(t.number(x) / t.number(y))
			return z, ok && t.takes(t.number(y))
		}
	case opcode.FMulAdd:
		return func(x, y, z uint64) (uint64, bool) { return t.result(t.rounded(t.number(x)*t.number(y)) + t.number(z)) }
	case opcode.FNeg:
		return func(x, _, _ uint64) (uint64, bool) { return t.result(-t.number(x)) }
	case opcode.FAbs:
		return func(x, _, _ uint64) (uint64, bool) { return t.result(math.Abs(t.number(x))) }
	case opcode.Sqrt:
		return func(x, _, _ uint64) (uint64, bool) { return t.result(math.Sqrt(t.number(x))) }
	case opcode.Minimum, opcode.MinNum, opcode.Maximum, opcode.MaxNum:
		return floatExtreme(t, o.Code == opcode.Minimum || o.Code == opcode.MinNum)
	case opcode.FPExt, opcode.FPTrunc:
		if o.Rounding == apfloat.NearestEven {
			return func(x, _, _ uint64) (uint64, bool) { return to.result(t.number(x)) }
		}
	}
	return nil
}

// floatExtreme leaves zeros of different signs to the exact kernel.
func floatExtreme(t floats, least bool) native {
	return func(x, y, _ uint64) (uint64, bool) {
		a, b := t.number(x), t.number(y)
		ok := t.takes(a) && t.takes(b) && (a != b || x == y)
		if (a < b) == least {
			return x, ok
		}
		return y, ok
	}
}

// exactIntegers is the magnitude up to which a float64 holds every integer.
const exactIntegers = 1 << 53

func floatToInteger(o opcode.Operation, t floats, to *integers) native {
	switch o.Code {
	case opcode.FCmp:
		return func(x, y, _ uint64) (uint64, bool) {
			a, b, outcome := t.number(x), t.number(y), opcode.Equal
			if a < b {
				outcome = opcode.Less
			} else if a > b {
				outcome = opcode.Greater
			}
			return Bool(o.Predicate&outcome != 0).bits, t.takes(a) && t.takes(b)
		}
	case opcode.FPToSI, opcode.FPToUI:
		end := float64(min(to.sign, exactIntegers))
		start := 0.0
		if o.Code == opcode.FPToSI {
			start = -end
		}
		return func(x, _, _ uint64) (uint64, bool) {
			a := t.number(x)
			return uint64(int64(a)) & to.mask, start <= a && a < end
		}
	}
	return nil
}

func integerToFloat(code opcode.Code, from *integers, to floats) native {
	if code != opcode.SIToFP && code != opcode.UIToFP {
		return nil
	}
	start := int64(0)
	if code == opcode.SIToFP && !from.has(opcode.NonNegative) {
		start = -exactIntegers
	}
	return func(x, _, _ uint64) (uint64, bool) {
		n := from.signed(x)
		return to.bits(float64(n)), start <= n && n <= exactIntegers
	}
}
