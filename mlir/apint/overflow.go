package apint

// SAddOverflow returns x + y and whether the signed sum wrapped.
func (x Int) SAddOverflow(y Int) (Int, bool) {
	z := x.Add(y)
	return z, x.negative == y.negative && z.negative != x.negative
}

// UAddOverflow returns x + y and whether the unsigned sum wrapped.
func (x Int) UAddOverflow(y Int) (Int, bool) {
	z := x.Add(y)
	return z, z.UCmp(x) < 0
}

// SSubOverflow returns x - y and whether the signed difference wrapped.
func (x Int) SSubOverflow(y Int) (Int, bool) {
	z := x.Sub(y)
	return z, x.negative != y.negative && z.negative != x.negative
}

// USubOverflow returns x - y and whether the unsigned difference wrapped.
func (x Int) USubOverflow(y Int) (Int, bool) { return x.Sub(y), x.UCmp(y) < 0 }

// SMulOverflow returns x * y and whether the signed product wrapped.
func (x Int) SMulOverflow(y Int) (Int, bool) {
	z := x.Mul(y)
	return z, x.SMulHigh(y) != z.AShr(uint(z.width))
}

// UMulOverflow returns x * y and whether the unsigned product wrapped.
func (x Int) UMulOverflow(y Int) (Int, bool) { return x.Mul(y), !x.UMulHigh(y).IsZero() }

// SShlOverflow returns x << n and whether that changed the sign of x or lost a
// bit that differs from it.
func (x Int) SShlOverflow(n uint) (Int, bool) {
	z := x.Shl(n)
	return z, z.AShr(n) != x
}

// UShlOverflow returns x << n and whether a set bit was lost.
func (x Int) UShlOverflow(n uint) (Int, bool) {
	z := x.Shl(n)
	return z, z.LShr(n) != x
}

// SAddSat returns x + y clamped to the signed range.
func (x Int) SAddSat(y Int) Int {
	z, overflow := x.SAddOverflow(y)
	return z.clampSigned(overflow, x.negative)
}

// UAddSat returns x + y clamped to the unsigned range.
func (x Int) UAddSat(y Int) Int { return clampUnsigned(x.UAddOverflow(y)) }

// SSubSat returns x - y clamped to the signed range.
func (x Int) SSubSat(y Int) Int {
	z, overflow := x.SSubOverflow(y)
	return z.clampSigned(overflow, x.negative)
}

// USubSat returns x - y clamped to the unsigned range.
func (x Int) USubSat(y Int) Int { return x.UMax(y).Sub(y) }

// SMulSat returns x * y clamped to the signed range.
func (x Int) SMulSat(y Int) Int {
	z, overflow := x.SMulOverflow(y)
	return z.clampSigned(overflow, x.negative != y.negative)
}

// UMulSat returns x * y clamped to the unsigned range.
func (x Int) UMulSat(y Int) Int { return clampUnsigned(x.UMulOverflow(y)) }

// SShlSat returns x << n clamped to the signed range.
func (x Int) SShlSat(n uint) Int {
	z, overflow := x.SShlOverflow(n)
	return z.clampSigned(overflow, x.negative)
}

// UShlSat returns x << n clamped to the unsigned range.
func (x Int) UShlSat(n uint) Int { return clampUnsigned(x.UShlOverflow(n)) }

func (x Int) clampSigned(overflow, negative bool) Int {
	switch {
	case !overflow:
		return x
	case negative:
		return MinSigned(x.Width())
	}
	return MaxSigned(x.Width())
}

func clampUnsigned(x Int, overflow bool) Int { return choose(overflow, MaxUnsigned(x.Width()), x) }
