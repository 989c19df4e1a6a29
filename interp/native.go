package interp

import (
	"math"
	"math/bits"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// quickened returns a kernel that uses the machine's arithmetic for the commonest operations, and otherwise the exact one.
func quickened(o opcode.Operation, result, operand mlir.Type, exact kernel) kernel {
	var quick kernel
	switch width := mlir.BitWidth(operand); {
	case operand == mlir.F32 || operand == mlir.F64:
		quick = nativeFloats(o, operand == mlir.F32, exact)
	case !mlir.IsSignless(operand) || !mlir.IsSignless(result) || width == 0 || width > 64 || mlir.BitWidth(result) > 64:
	case exact.unary != nil:
		quick.unary = nativeCast(o, width, mlir.BitWidth(result))
	default:
		quick.binary = nativeIntegers(o, width)
	}
	if quick.unary == nil && quick.binary == nil {
		return exact
	}
	return quick
}

// nativeFloats leaves NaNs, on which machines disagree, to the exact kernel.
// A float64 has enough bits for an f32 result to round as if only once.
func nativeFloats(o opcode.Operation, single bool, exact kernel) kernel {
	var apply func(x, y float64) float64
	switch o.Code {
	case opcode.FAdd:
		apply = func(x, y float64) float64 { return x + y }
	case opcode.FSub:
		apply = func(x, y float64) float64 { return x - y }
	case opcode.FMul:
		apply = func(x, y float64) float64 { return x * y }
	case opcode.FDiv:
		apply = func(x, y float64) float64 { return x / y }
	}
	switch {
	case apply == nil || o.Flags&(opcode.NoNaNs|opcode.NoInfs) != 0:
		return kernel{}
	case single:
		return kernel{binary: func(x, y Value) Value {
			if z := apply(float64(x.Float32()), float64(y.Float32())); !math.IsNaN(z) {
				return Float32(float32(z))
			}
			return exact.binary(x, y)
		}}
	}
	return kernel{binary: func(x, y Value) Value {
		if z := apply(x.Float64(), y.Float64()); !math.IsNaN(z) {
			return Float64(z)
		}
		return exact.binary(x, y)
	}}
}

func nativeCast(o opcode.Operation, from, to int) func(Value) Value {
	switch {
	case o.Code == opcode.SExt:
		return func(x Value) Value { return Int(to, x.Int(from)) }
	case (o.Code == opcode.ZExt || o.Code == opcode.Trunc) && o.Flags == 0:
		return func(x Value) Value { return Int(to, int64(x.bits)) }
	}
	return nil
}

func nativeIntegers(o opcode.Operation, width int) func(x, y Value) Value {
	mask, sign := uint64(1)<<width-1, uint64(1)<<(width-1)
	// Each is the sign bit if the operation has that flag, and otherwise zero.
	nsw, nuw := Bool(o.Flags&opcode.NoSignedWrap != 0).bits*sign, Bool(o.Flags&opcode.NoUnsignedWrap != 0).bits*sign
	switch o.Code {
	case opcode.Add:
		return func(a, b Value) Value {
			x, y, z := a.bits, b.bits, a.bits+b.bits
			return poisonIf((x^z)&(y^z)&nsw|(x&y|(x|y)&^z)&nuw != 0, z&mask)
		}
	case opcode.Sub:
		return func(a, b Value) Value {
			x, y, z := a.bits, b.bits, a.bits-b.bits
			return poisonIf((x^y)&(x^z)&nsw != 0 || nuw != 0 && x < y, z&mask)
		}
	case opcode.Mul:
		return func(x, y Value) Value {
			high, low := bits.Mul64(x.bits, y.bits)
			wraps := nuw != 0 && (high != 0 || low > mask) || nsw != 0 && !isSignedProduct(x.Int(width), y.Int(width), Bits(low).Int(width))
			return poisonIf(wraps, low&mask)
		}
	case opcode.And:
		return func(x, y Value) Value { return Bits(x.bits & y.bits) }
	case opcode.Or:
		disjoint := o.Flags&opcode.Disjoint != 0
		return func(x, y Value) Value { return poisonIf(disjoint && x.bits&y.bits != 0, x.bits|y.bits) }
	case opcode.Xor:
		return func(x, y Value) Value { return Bits(x.bits ^ y.bits) }
	case opcode.Shl:
		return func(x, y Value) Value {
			n, z := y.bits, x.bits<<y.bits&mask
			return poisonIf(n >= uint64(width) || nsw != 0 && Bits(z).Int(width)>>n != x.Int(width) || nuw != 0 && z>>n != x.bits, z)
		}
	case opcode.LShr, opcode.AShr:
		return shiftRight(width, o.Code == opcode.AShr, o.Flags&opcode.Exact != 0)
	case opcode.SMin:
		return func(x, y Value) Value { return Bits(min(x.bits^sign, y.bits^sign) ^ sign) }
	case opcode.SMax:
		return func(x, y Value) Value { return Bits(max(x.bits^sign, y.bits^sign) ^ sign) }
	case opcode.UMin:
		return func(x, y Value) Value { return Bits(min(x.bits, y.bits)) }
	case opcode.UMax:
		return func(x, y Value) Value { return Bits(max(x.bits, y.bits)) }
	case opcode.ICmp:
		return comparison(o.Predicate, sign)
	}
	return nil
}

func poisonIf(spoilt bool, bits uint64) Value {
	if spoilt {
		return Poison
	}
	return Bits(bits)
}

func isSignedProduct(x, y, z int64) bool {
	high, low := bits.Mul64(uint64(x), uint64(y))
	return int64(low) == z && int64(high)-x>>63&y-y>>63&x == z>>63
}

func shiftRight(width int, signed, exact bool) func(x, y Value) Value {
	return func(x, y Value) Value {
		switch n := y.bits; {
		case n >= uint64(width) || exact && x.bits&(1<<n-1) != 0:
			return Poison
		case signed:
			return Int(width, x.Int(width)>>n)
		default:
			return Bits(x.bits >> n)
		}
	}
}

func comparison(p opcode.Predicate, sign uint64) func(x, y Value) Value {
	below, equal, above := Bool(p&opcode.Less != 0), Bool(p&opcode.Equal != 0), Bool(p&opcode.Greater != 0)
	if p&opcode.Unsigned != 0 {
		sign = 0
	}
	return func(a, b Value) Value {
		switch x, y := a.bits^sign, b.bits^sign; {
		case x < y:
			return below
		case x > y:
			return above
		}
		return equal
	}
}
