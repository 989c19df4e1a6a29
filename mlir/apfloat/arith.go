package apfloat

import "math/big"

// Add returns x + y.
func (x Float) Add(y Float, mode RoundingMode) (Float, Status) {
	x.match(y)
	if z, status, ok := nativeSum(x, y, 1, mode); ok {
		return z, status
	}
	return x.add(y, false, mode)
}

// Sub returns x - y.
func (x Float) Sub(y Float, mode RoundingMode) (Float, Status) {
	x.match(y)
	if z, status, ok := nativeSum(x, y, -1, mode); ok {
		return z, status
	}
	return x.add(y, true, mode)
}

func (x Float) add(y Float, subtract bool, mode RoundingMode) (Float, Status) {
	f, yNegative := x.format, y.IsNegative() != subtract
	switch {
	case x.IsNaN() || y.IsNaN():
		return propagateNaN(x, y)
	case x.IsInf() && y.IsInf() && x.IsNegative() != yNegative:
		return f.NaN(), Invalid
	case x.IsInf():
		return x, OK
	case y.IsInf():
		return f.Inf(yNegative), OK
	case x.IsZero() && y.IsZero() && x.IsNegative() == yNegative:
		return x, OK
	}
	a, aExp := x.exact()
	b, bExp := y.exact()
	if subtract {
		b.Neg(b)
	}
	return f.roundSum(a, aExp, b, bExp, mode)
}

// roundSum rounds a * 2^aExp + b * 2^bExp. It overwrites a and b.
func (f *Format) roundSum(a *big.Int, aExp int, b *big.Int, bExp int, mode RoundingMode) (Float, Status) {
	exp := min(aExp, bExp)
	a.Add(a.Lsh(a, uint(aExp-exp)), b.Lsh(b, uint(bExp-exp)))
	if a.Sign() == 0 {
		return f.exactZero(mode == TowardNegative)
	}
	return f.roundBig(a, exp, false, mode)
}

// Mul returns x * y.
func (x Float) Mul(y Float, mode RoundingMode) (Float, Status) {
	x.match(y)
	if z, status, ok := nativeProduct(x, y, mode); ok {
		return z, status
	}
	f, negative := x.format, x.IsNegative() != y.IsNegative()
	switch {
	case x.IsNaN() || y.IsNaN():
		return propagateNaN(x, y)
	case x.IsInf() && y.IsZero() || x.IsZero() && y.IsInf():
		return f.NaN(), Invalid
	case x.IsInf() || y.IsInf():
		return f.Inf(negative), OK
	case x.IsZero() || y.IsZero():
		return f.Zero(negative), OK
	}
	a, aExp := x.exact()
	b, bExp := y.exact()
	return f.roundBig(a.Mul(a, b), aExp+bExp, false, mode)
}

// Div returns x / y.
func (x Float) Div(y Float, mode RoundingMode) (Float, Status) {
	x.match(y)
	if z, status, ok := nativeQuotient(x, y, mode); ok {
		return z, status
	}
	f, negative := x.format, x.IsNegative() != y.IsNegative()
	switch {
	case x.IsNaN() || y.IsNaN():
		return propagateNaN(x, y)
	case x.IsInf() && y.IsInf() || x.IsZero() && y.IsZero():
		return f.NaN(), Invalid
	case x.IsInf():
		return f.Inf(negative), OK
	case y.IsZero():
		return f.Inf(negative), DivideByZero
	case x.IsZero() || y.IsInf():
		return f.Zero(negative), OK
	}
	a, aExp := x.exact()
	b, bExp := y.exact()
	return f.roundQuotient(a, b, aExp-bExp, mode)
}

// Mod returns the remainder of x / y with the sign of x, as C's fmod does.
// It needs no rounding.
func (x Float) Mod(y Float) (Float, Status) {
	x.match(y)
	switch {
	case x.IsNaN() || y.IsNaN():
		return propagateNaN(x, y)
	case x.IsInf() || y.IsZero():
		return x.format.NaN(), Invalid
	case y.IsInf():
		return x, OK
	}
	a, aExp := x.exact()
	b, bExp := y.exact()
	exp := min(aExp, bExp)
	a.Rem(a.Lsh(a, uint(aExp-exp)), b.Lsh(b, uint(bExp-exp)))
	if a.Sign() == 0 {
		return x.format.exactZero(x.IsNegative())
	}
	return x.format.roundBig(a, exp, false, NearestEven)
}

// FMA returns x * y + z, rounded once.
func (x Float) FMA(y, z Float, mode RoundingMode) (Float, Status) {
	x.match(y)
	x.match(z)
	if !x.IsFinite() || !y.IsFinite() || x.IsZero() || y.IsZero() {
		product, status := x.Mul(y, mode)
		if status != OK {
			return product, status
		}
		return product.Add(z, mode)
	}
	if !z.IsFinite() {
		return x.Add(z, mode) // any finite product gives the same
	}
	a, aExp := x.exact()
	b, bExp := y.exact()
	c, cExp := z.exact()
	return x.format.roundSum(a.Mul(a, b), aExp+bExp, c, cExp, mode)
}

// Sqrt returns the square root of x.
func (x Float) Sqrt(mode RoundingMode) (Float, Status) {
	if z, status, ok := nativeRoot(x, mode); ok {
		return z, status
	}
	switch {
	case x.IsNaN():
		return propagateNaN(x, x)
	case x.IsNegative() && !x.IsZero():
		return x.format.NaN(), Invalid
	case x.IsZero() || x.IsInf():
		return x, OK
	}
	square, exp := x.exact()
	shift := 2*(x.format.precision+2) + exp&1
	square.Lsh(square, uint(shift))
	root := new(big.Int).Sqrt(square)
	inexact := new(big.Int).Mul(root, root).Cmp(square) != 0
	return x.format.roundBig(root, (exp-shift)/2, inexact, mode)
}

// propagateNaN returns the result of an operation on x and y, one of them NaN.
func propagateNaN(x, y Float) (Float, Status) {
	status := OK
	if x.IsSignaling() || y.IsSignaling() {
		status = Invalid
	}
	if x.IsNaN() {
		return x.quiet(), status
	}
	return y.quiet(), status
}
