package numeric

import (
	"math/bits"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
)

func widthOf(c *interp.Compiler, op *mlir.Op) int { return c.Width(op.Operand(0).Type()) }

func mask(width int) uint64 { return 1<<uint(width) - 1 }

// Partial returns the semantics of a function of two integers that gives poison where it reports false.
func Partial(apply func(x, y apint.Int) (apint.Int, bool)) Semantics {
	return func(c *interp.Compiler, op *mlir.Op) interp.Step {
		width := widthOf(c, op)
		return c.Binary(op, func(x, y interp.Value) interp.Value {
			if z, ok := apply(x.WideInt(width), y.WideInt(width)); ok {
				return interp.WideInt(z)
			}
			return interp.Poison
		})
	}
}

// Int2 returns the semantics of a function of two integers.
func Int2(apply func(x, y apint.Int) apint.Int) Semantics {
	return Partial(func(x, y apint.Int) (apint.Int, bool) { return apply(x, y), true })
}

// Int1 returns the semantics of a function of an integer.
func Int1(apply func(x apint.Int) apint.Int) Semantics {
	return func(c *interp.Compiler, op *mlir.Op) interp.Step {
		width := widthOf(c, op)
		return c.Unary(op, func(x interp.Value) interp.Value { return interp.WideInt(apply(x.WideInt(width))) })
	}
}

// Count returns the function that gives a count of an integer's bits as an integer of the same width.
func Count(count func(apint.Int) int) func(apint.Int) apint.Int {
	return func(x apint.Int) apint.Int { return apint.New(x.Width(), int64(count(x))) }
}

// wrapping is for any width and flags. The callers have quicker code for the common ones.
func wrapping(c *interp.Compiler, op *mlir.Op, signed, unsigned func(x, y apint.Int) (apint.Int, bool)) interp.Step {
	nsw, nuw := overflowFlags(op)
	return Partial(func(x, y apint.Int) (apint.Int, bool) {
		z, signedOverflow := signed(x, y)
		_, unsignedOverflow := unsigned(x, y)
		return z, (!nsw || !signedOverflow) && (!nuw || !unsignedOverflow)
	})(c, op)
}

// flagMasks returns the sign bit for each of nsw and nuw that op has, and otherwise zero.
func flagMasks(op *mlir.Op, width int) (signed, unsigned uint64) {
	nsw, nuw := overflowFlags(op)
	return interp.Bool(nsw).Bits() << uint(width-1), interp.Bool(nuw).Bits() << uint(width-1)
}

func isNative(width int) bool { return 0 < width && width <= 64 }

// Add adds integers.
func Add(c *interp.Compiler, op *mlir.Op) interp.Step {
	width := widthOf(c, op)
	if !isNative(width) {
		return wrapping(c, op, apint.Int.SAddOverflow, apint.Int.UAddOverflow)
	}
	m := mask(width)
	nsw, nuw := flagMasks(op, width)
	return c.Binary(op, func(a, b interp.Value) interp.Value {
		x, y := a.Bits(), b.Bits()
		z := x + y
		if (x^z)&(y^z)&nsw|(x&y|(x|y)&^z)&nuw != 0 {
			return interp.Poison
		}
		return interp.Bits(z & m)
	})
}

// Sub subtracts integers.
func Sub(c *interp.Compiler, op *mlir.Op) interp.Step {
	width := widthOf(c, op)
	if !isNative(width) {
		return wrapping(c, op, apint.Int.SSubOverflow, apint.Int.USubOverflow)
	}
	m := mask(width)
	nsw, nuw := flagMasks(op, width)
	return c.Binary(op, func(a, b interp.Value) interp.Value {
		x, y := a.Bits(), b.Bits()
		z := x - y
		if (x^y)&(x^z)&nsw != 0 || nuw != 0 && x < y {
			return interp.Poison
		}
		return interp.Bits(z & m)
	})
}

// Mul multiplies integers.
func Mul(c *interp.Compiler, op *mlir.Op) interp.Step {
	width := widthOf(c, op)
	if !isNative(width) {
		return wrapping(c, op, apint.Int.SMulOverflow, apint.Int.UMulOverflow)
	}
	m := mask(width)
	nsw, nuw := overflowFlags(op)
	return c.Binary(op, func(x, y interp.Value) interp.Value {
		high, low := bits.Mul64(x.Bits(), y.Bits())
		z := interp.Bits(low & m)
		if nuw && (high != 0 || low > m) || nsw && !isSignedProduct(x.Int(width), y.Int(width), z.Int(width)) {
			return interp.Poison
		}
		return z
	})
}

func isSignedProduct(x, y, z int64) bool {
	high, low := bits.Mul64(uint64(x), uint64(y))
	return int64(low) == z && int64(high)-x>>63&y-y>>63&x == z>>63
}

// And keeps the bits that both integers have.
func And(c *interp.Compiler, op *mlir.Op) interp.Step {
	if widthOf(c, op) > 64 {
		return Int2(apint.Int.And)(c, op)
	}
	return c.Binary(op, func(x, y interp.Value) interp.Value { return interp.Bits(x.Bits() & y.Bits()) })
}

// Or keeps the bits that either integer has.
func Or(c *interp.Compiler, op *mlir.Op) interp.Step {
	if disjoint := op.Prop("isDisjoint") != nil; disjoint || widthOf(c, op) > 64 {
		return Partial(func(x, y apint.Int) (apint.Int, bool) { return x.Or(y), !disjoint || x.And(y).IsZero() })(c, op)
	}
	return c.Binary(op, func(x, y interp.Value) interp.Value { return interp.Bits(x.Bits() | y.Bits()) })
}

// Xor keeps the bits that just one integer has.
func Xor(c *interp.Compiler, op *mlir.Op) interp.Step {
	if widthOf(c, op) > 64 {
		return Int2(apint.Int.Xor)(c, op)
	}
	return c.Binary(op, func(x, y interp.Value) interp.Value { return interp.Bits(x.Bits() ^ y.Bits()) })
}

// Shift returns the semantics of a shift, which gives poison for an amount of the width or more, and where it reports false.
func Shift(shift func(x apint.Int, n uint) (apint.Int, bool)) Semantics {
	return Partial(func(x, n apint.Int) (apint.Int, bool) {
		if !n.IsUint64() || n.Uint64() >= uint64(x.Width()) {
			return x, false
		}
		return shift(x, uint(n.Uint64()))
	})
}

// Shl shifts an integer left.
func Shl(c *interp.Compiler, op *mlir.Op) interp.Step {
	width := widthOf(c, op)
	nsw, nuw := overflowFlags(op)
	if width > 64 {
		return Shift(func(x apint.Int, n uint) (apint.Int, bool) {
			z := x.Shl(n)
			return z, (!nsw || z.AShr(n) == x) && (!nuw || z.LShr(n) == x)
		})(c, op)
	}
	m := mask(width)
	return c.Binary(op, func(x, y interp.Value) interp.Value {
		n := y.Bits()
		z := interp.Bits(x.Bits() << n & m)
		if n >= uint64(width) || nsw && z.Int(width)>>n != x.Int(width) || nuw && z.Bits()>>n != x.Bits() {
			return interp.Poison
		}
		return z
	})
}

// LShr shifts an integer right, filling with zeros.
func LShr(c *interp.Compiler, op *mlir.Op) interp.Step { return shiftRight(c, op, false) }

// AShr shifts an integer right, filling with its sign.
func AShr(c *interp.Compiler, op *mlir.Op) interp.Step { return shiftRight(c, op, true) }

func shiftRight(c *interp.Compiler, op *mlir.Op, signed bool) interp.Step {
	width, exact := widthOf(c, op), op.Prop("isExact") != nil
	if width > 64 {
		return Shift(func(x apint.Int, n uint) (apint.Int, bool) {
			z := x.LShr(n)
			if signed {
				z = x.AShr(n)
			}
			return z, !exact || z.Shl(n) == x
		})(c, op)
	}
	return c.Binary(op, func(x, y interp.Value) interp.Value {
		switch n := y.Bits(); {
		case n >= uint64(width) || exact && x.Bits()&(1<<n-1) != 0:
			return interp.Poison
		case signed:
			return interp.Int(width, x.Int(width)>>n)
		default:
			return interp.Bits(x.Bits() >> n)
		}
	})
}

// Division returns the semantics of a division or remainder, whose divisor must not be zero or poison.
// With overflows, the lowest signed number must not be divided by -1 either.
func Division(divide func(x, y apint.Int) apint.Int, overflows bool) Semantics {
	return func(c *interp.Compiler, op *mlir.Op) interp.Step {
		width, exact := widthOf(c, op), op.Prop("isExact") != nil
		return c.Elementwise(op, func(f *interp.Frame, args []interp.Value) interp.Value {
			x, y := args[0].WideInt(width), args[1].WideInt(width)
			switch {
			case args[1].IsPoison():
				f.Failf(interp.Undefined, "divides by poison")
			case y.IsZero():
				f.Failf(interp.Undefined, "divides by zero")
			case args[0].IsPoison() && overflows && y.IsAllOnes():
				f.Failf(interp.Undefined, "may overflow: it divides poison by -1")
			case args[0].IsPoison():
				return interp.Poison
			case overflows && y.IsAllOnes() && x.IsMinSigned():
				f.Failf(interp.Undefined, "overflows: it divides %s by -1", x)
			}
			z := divide(x, y)
			if exact && z.Mul(y) != x {
				return interp.Poison
			}
			return interp.WideInt(z)
		})
	}
}

// Compare compares integers or pointers by a predicate that is numbered as arith's are.
func Compare(c *interp.Compiler, op *mlir.Op) interp.Step {
	width, predicate := widthOf(c, op), arith.IntPredicate(mlir.EnumValue(op.PropAt(0)))
	if !isNative(width) {
		return c.Binary(op, func(x, y interp.Value) interp.Value {
			return interp.Bool(predicate.Holds(x.WideInt(width), y.WideInt(width)))
		})
	}
	zero, one := apint.New(8, 0), apint.New(8, 1)
	below := interp.Bool(predicate.Holds(zero, one))
	equal := interp.Bool(predicate.Holds(one, one))
	above := interp.Bool(predicate.Holds(one, zero))
	var sign uint64
	if arith.IntSLT <= predicate && predicate <= arith.IntSGE {
		sign = 1 << uint(width-1)
	}
	return c.Binary(op, func(a, b interp.Value) interp.Value {
		switch x, y := a.Bits()^sign, b.Bits()^sign; {
		case x < y:
			return below
		case x > y:
			return above
		}
		return equal
	})
}
