package apfloat

import "math/big"

// Scale returns x * 2^n, as C's ldexp does.
func (x Float) Scale(n int, mode RoundingMode) (Float, Status) {
	switch {
	case x.IsNaN():
		return propagateNaN(x, x)
	case x.IsInf() || x.IsZero():
		return x, OK
	}
	// A greater step takes every value beyond every format.
	const farthest = 1 << 16
	significand, exp := x.decode()
	return x.format.round(x.IsNegative(), significand, exp+min(max(n, -farthest), farthest), mode)
}

// Frexp splits x into a power of two and a fraction whose magnitude is at least 1/2 and below 1.
// A zero, an infinity or a NaN is its own fraction, with the exponent 0.
func (x Float) Frexp() (fraction Float, exp int) {
	if x.IsFinite() && !x.IsZero() {
		significand, low := x.decode()
		exp = low + significand.bitLen()
	}
	fraction, _ = x.Scale(-exp, NearestEven)
	return fraction, exp
}

// Modf splits x into a whole number and a fraction, both with its sign.
func (x Float) Modf() (whole, fraction Float) {
	whole, _ = x.RoundToIntegral(TowardZero)
	if x.IsInf() {
		return whole, x.format.Zero(x.IsNegative())
	}
	fraction, _ = x.Sub(whole, NearestEven)
	return whole, fraction.CopySign(x)
}

// Big returns the exact value of x, or nil for a NaN.
func (x Float) Big() *big.Float {
	if x.IsNaN() {
		return nil
	}
	v := new(big.Float).SetPrec(uint(x.format.precision))
	if x.IsInf() {
		return v.SetInf(x.IsNegative())
	}
	significand, exp := x.decode()
	v.SetMantExp(v.SetInt(significand.big()), exp)
	if x.IsNegative() {
		v.Neg(v)
	}
	return v
}

// FromBig returns v rounded to f.
func FromBig(f *Format, v *big.Float, mode RoundingMode) (Float, Status) {
	if v.IsInf() || v.Sign() == 0 {
		special, _ := v.Float64()
		return fromFloat64(special).Convert(f, mode)
	}
	exp := v.MantExp(nil) - int(v.MinPrec())
	significand, _ := new(big.Float).SetMantExp(v, -exp).Int(nil)
	return f.roundBig(significand, exp, false, mode)
}
