package interp

import (
	"math/bits"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// A native computes on bits with the host's arithmetic, and ignores the operands that its operation does not take.
// It reports false to leave a case to the exact kernel: any that gives poison or a NaN, or that is undefined.
type native func(x, y, z uint64) (uint64, bool)

// nativeOf returns nil unless the operation is a common one, on numbers that the host has.
func nativeOf(o opcode.Operation, result, operand mlir.Type) native {
	switch {
	case isHostFloat(operand) && isHostFloat(result):
		return floatArithmetic(o, floatsOf(operand, o), floatsOf(result, o))
	case isHostFloat(operand) && isHostInteger(result):
		return floatToInteger(o, floatsOf(operand, o), integersOf(result, o))
	case isHostInteger(operand) && isHostFloat(result):
		return integerToFloat(o.Code, integersOf(operand, o), floatsOf(result, o))
	case !isHostInteger(operand) || !isHostInteger(result):
		return nil
	case o.Code.Divides():
		return integerDivision(o.Code, integersOf(operand, o))
	case o.Code.Arity() == 1:
		return integerCast(o.Code, integersOf(operand, o), integersOf(result, o))
	}
	return integerArithmetic(o.Code, integersOf(operand, o))
}

func isHostInteger(t mlir.Type) bool {
	width := mlir.BitWidth(t)
	return mlir.IsSignless(t) && 0 < width && width <= 64
}

// integers is a type of at most 64 bits, with what an operation on it promises or asks.
type integers struct {
	// mask has all the type's bits, and sign the highest.
	mask, sign uint64
	flags      opcode.Flags
	predicate  opcode.Predicate
}

func integersOf(t mlir.Type, o opcode.Operation) *integers {
	width := mlir.BitWidth(t)
	return &integers{Int(width, -1).bits, signBit(width), o.Flags, o.Predicate}
}

func signBit(width int) uint64 { return 1 << uint(min(width, 64)-1) }

func signExtend(x, sign uint64) int64 { return int64(x ^ sign - sign) }

func (t *integers) signed(x uint64) int64 { return signExtend(x, t.sign) }

func (t *integers) has(flag opcode.Flags) bool { return t.flags&flag != 0 }

// addPlainly takes only the sums that need no closer look: those that are small, or that may wrap.
func (t *integers) addPlainly(x, y uint64) (uint64, bool) {
	z := (x + y) & t.mask
	return z, x|y|z < t.sign || t.flags == 0
}

func (t *integers) add(x, y uint64) (uint64, bool) {
	z, _ := t.addPlainly(x, y)
	return z, ((x^z)&(y^z)&t.sign == 0 || !t.has(opcode.NoSignedWrap)) && (z >= x || !t.has(opcode.NoUnsignedWrap))
}

func (t *integers) subtract(x, y uint64) (uint64, bool) {
	z := (x - y) & t.mask
	return z, ((x^y)&(x^z)&t.sign == 0 || !t.has(opcode.NoSignedWrap)) && (x >= y || !t.has(opcode.NoUnsignedWrap))
}

// multiplyPlainly is [integers.addPlainly] for products.
func (t *integers) multiplyPlainly(x, y uint64) (uint64, bool) {
	high, low := bits.Mul64(x, y)
	return low & t.mask, t.flags == 0 || high == 0 && low < t.sign
}

func (t *integers) multiply(x, y uint64) (uint64, bool) {
	high, low := bits.Mul64(x, y)
	z := low & t.mask
	return z, (high == 0 && low == z || !t.has(opcode.NoUnsignedWrap)) &&
		(isSignedProduct(t.signed(x), t.signed(y), t.signed(z)) || !t.has(opcode.NoSignedWrap))
}

func isSignedProduct(x, y, z int64) bool {
	high, low := bits.Mul64(uint64(x), uint64(y))
	return int64(low) == z && int64(high)-x>>63&y-y>>63&x == z>>63
}

func (t *integers) compare(x, y uint64) uint64 {
	if t.predicate&opcode.Unsigned == 0 {
		x, y = x^t.sign, y^t.sign
	}
	outcome := opcode.Equal
	if x < y {
		outcome = opcode.Less
	}
	if x > y {
		outcome = opcode.Greater
	}
	return uint64(min(t.predicate&outcome, 1))
}

func integerArithmetic(code opcode.Code, t *integers) native {
	width := uint64(bits.Len64(t.mask))
	switch code {
	case opcode.Add:
		return func(x, y, _ uint64) (uint64, bool) { return t.add(x, y) }
	case opcode.Sub:
		return func(x, y, _ uint64) (uint64, bool) { return t.subtract(x, y) }
	case opcode.Mul:
		return func(x, y, _ uint64) (uint64, bool) { return t.multiply(x, y) }
	case opcode.And:
		return func(x, y, _ uint64) (uint64, bool) { return x & y, true }
	case opcode.Or:
		return func(x, y, _ uint64) (uint64, bool) { return x | y, x&y == 0 || !t.has(opcode.Disjoint) }
	case opcode.Xor:
		return func(x, y, _ uint64) (uint64, bool) { return x ^ y, true }
	case opcode.Shl:
		return func(x, n, _ uint64) (uint64, bool) {
			z := x << n & t.mask
			return z, n < width && (t.signed(z)>>n == t.signed(x) || !t.has(opcode.NoSignedWrap)) && (z>>n == x || !t.has(opcode.NoUnsignedWrap))
		}
	case opcode.LShr:
		return func(x, n, _ uint64) (uint64, bool) {
			return x >> n, n < width && (x>>n<<n == x || !t.has(opcode.Exact))
		}
	case opcode.AShr:
		return func(x, n, _ uint64) (uint64, bool) {
			return uint64(t.signed(x)>>n) & t.mask, n < width && (x>>n<<n == x || !t.has(opcode.Exact))
		}
	case opcode.SMin:
		return func(x, y, _ uint64) (uint64, bool) { return min(x^t.sign, y^t.sign) ^ t.sign, true }
	case opcode.SMax:
		return func(x, y, _ uint64) (uint64, bool) { return max(x^t.sign, y^t.sign) ^ t.sign, true }
	case opcode.UMin:
		return func(x, y, _ uint64) (uint64, bool) { return min(x, y), true }
	case opcode.UMax:
		return func(x, y, _ uint64) (uint64, bool) { return max(x, y), true }
	case opcode.ICmp:
		return func(x, y, _ uint64) (uint64, bool) { return t.compare(x, y), true }
	}
	return nil
}

func integerDivision(code opcode.Code, t *integers) native {
	wantsRemainder := code == opcode.URem || code == opcode.SRem
	pick := func(quotient, remainder uint64) (uint64, bool) {
		if wantsRemainder {
			return remainder & t.mask, !t.has(opcode.Exact)
		}
		return quotient & t.mask, remainder == 0 || !t.has(opcode.Exact)
	}
	switch code {
	case opcode.UDiv, opcode.URem:
		return func(x, y, _ uint64) (uint64, bool) {
			if y == 0 {
				return 0, false
			}
			return pick(x/y, x%y)
		}
	case opcode.SDiv, opcode.SRem:
		return func(x, y, _ uint64) (uint64, bool) {
			if y == 0 || y == t.mask {
				return 0, false
			}
			return pick(uint64(t.signed(x)/t.signed(y)), uint64(t.signed(x)%t.signed(y)))
		}
	}
	return nil
}

func integerCast(code opcode.Code, from, to *integers) native {
	switch code {
	case opcode.SExt:
		return func(x, _, _ uint64) (uint64, bool) { return uint64(from.signed(x)) & to.mask, true }
	case opcode.ZExt, opcode.Trunc:
		return func(x, _, _ uint64) (uint64, bool) {
			z := x & to.mask
			return z, (x < from.sign || !from.has(opcode.NonNegative)) && (z == x || !from.has(opcode.NoUnsignedWrap)) &&
				(to.signed(z) == from.signed(x) || !from.has(opcode.NoSignedWrap))
		}
	}
	return nil
}
