package ranges

import (
	"math/bits"

	"github.com/gomlir/gomlir/analysis/opcode"
)

func (f Fact) not() Fact {
	unsigned := span[uint64]{f.mask() - f.unsigned.hi, f.mask() - f.unsigned.lo}
	return Fact{f.ones, f.zeros, unsigned, span[int64]{^f.signed.hi, ^f.signed.lo}, f.width, false}
}

func and(s site, x, y Fact) Fact {
	r := Any(s.width)
	r.unsigned.hi = min(x.unsigned.hi, y.unsigned.hi)
	return r.withBits(x.zeros|y.zeros, x.ones&y.ones)
}

func or(s site, x, y Fact) Fact {
	r := Any(s.width)
	if s.has(opcode.Disjoint) || x.zeros|y.zeros == r.mask() {
		r = add(site{flags: opcode.NoSignedWrap | opcode.NoUnsignedWrap, width: s.width}, x, y)
	}
	r.unsigned.lo = max(r.unsigned.lo, x.unsigned.lo, y.unsigned.lo)
	return r.withBits(x.zeros&y.zeros, x.ones|y.ones)
}

func xor(s site, x, y Fact) Fact {
	switch {
	case y.ones == y.mask():
		return x.not()
	case x.ones == x.mask():
		return y.not()
	}
	return withBits(s.width, x.zeros&y.zeros|x.ones&y.ones, x.zeros&y.ones|x.ones&y.zeros)
}

// shift joins the results for each amount that gives no poison.
func shift(by func(s site, x Fact, n int) Fact) rule {
	return binary(func(s site, x, amount Fact) Fact {
		r, all := Empty(s.width), Any(s.width)
		for n := amount.unsigned.lo; n <= min(amount.unsigned.hi, uint64(s.width-1)) && r != all; n++ {
			if amount.has(n) {
				r = r.Join(by(s, x, int(n)))
			}
		}
		return r
	})
}

func shiftLeft(s site, x Fact, n int) Fact {
	r := Any(s.width)
	// These are the numbers that lose no bits.
	unsigned, signed := span[uint64]{0, r.unsigned.hi >> n}, span[int64]{r.signed.lo >> n, r.signed.hi >> n}
	if s.has(opcode.NoUnsignedWrap) {
		x = x.withinUnsigned(unsigned.lo, unsigned.hi)
	}
	if s.has(opcode.NoSignedWrap) {
		x = x.withinSigned(signed.lo, signed.hi)
	}
	if x.empty {
		return x
	}
	if unsigned.join(x.unsigned) == unsigned {
		r.unsigned = span[uint64]{x.unsigned.lo << n, x.unsigned.hi << n}
	}
	if signed.join(x.signed) == signed {
		r.signed = span[int64]{x.signed.lo << n, x.signed.hi << n}
	}
	return r.withBits(x.zeros<<n|lowBits(n), x.ones<<n)
}

func shiftRight(s site, x Fact, n int) Fact {
	if n == 0 {
		return x
	}
	r := Any(s.width)
	r.unsigned = span[uint64]{x.unsigned.lo >> n, x.unsigned.hi >> n}
	return r.withBits(x.zeros>>n, x.ones>>n)
}

func shiftRightSigned(_ site, x Fact, n int) Fact {
	shifted := func(pattern uint64) uint64 { return uint64(x.extend(pattern)>>n) & x.mask() }
	unsigned, signed := span[uint64]{shifted(x.unsigned.lo), shifted(x.unsigned.hi)}, span[int64]{x.signed.lo >> n, x.signed.hi >> n}
	return Fact{shifted(x.zeros), shifted(x.ones), unsigned, signed, x.width, false}.tight()
}

func funnel(left bool) rule {
	return rule{"rrr", func(s site, high, low, amount Fact) Fact {
		if !amount.isConstant() {
			return Any(s.width)
		}
		n := int(amount.ones % uint64(s.width))
		if !left {
			n = s.width - n
		}
		return withBits(s.width, high.zeros<<n|low.zeros>>(s.width-n), high.ones<<n|low.ones>>(s.width-n))
	}}
}

func count(s site, least, most int) Fact { return unsignedRange(s.width, uint64(least), uint64(most)) }

func onesCount(s site, x Fact) Fact {
	return count(s, max(bits.OnesCount64(x.ones), int(min(x.unsigned.lo, 1))), s.width-bits.OnesCount64(x.zeros))
}

func leadingZeros(s site, x Fact) Fact {
	if s.has(opcode.NoEdgeCase) {
		x = x.nonZero()
	}
	if x.empty {
		return x
	}
	return count(s, s.width-bits.Len64(x.unsigned.hi), s.width-bits.Len64(x.unsigned.lo))
}

func trailingZeros(s site, x Fact) Fact {
	r := Empty(s.width)
	if x.has(0) && !s.has(opcode.NoEdgeCase) {
		r = count(s, s.width, s.width)
	}
	x = x.nonZero()
	if x.empty {
		return r
	}
	return r.Join(count(s, x.lowZeros(), min(bits.TrailingZeros64(x.ones), bits.Len64(x.unsigned.hi)-1)))
}

func reverseBits(s site, x Fact) Fact { return reverse(s, x, bits.Reverse64) }

func reverseBytes(s site, x Fact) Fact {
	if s.width%8 != 0 {
		return Any(s.width)
	}
	return reverse(s, x, bits.ReverseBytes64)
}

func reverse(s site, x Fact, all64 func(uint64) uint64) Fact {
	return withBits(s.width, all64(x.zeros)>>(64-s.width), all64(x.ones)>>(64-s.width))
}
