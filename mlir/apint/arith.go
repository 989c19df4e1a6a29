package apint

import (
	"math/big"
	"math/bits"
)

// Neg returns -x.
func (x Int) Neg() Int { return New(x.Width(), 0).Sub(x) }

// Abs returns the magnitude of the signed value of x. The most negative value
// is its own magnitude.
func (x Int) Abs() Int {
	if x.negative {
		return x.Neg()
	}
	return x
}

// Add returns x + y.
func (x Int) Add(y Int) Int {
	x.match(y)
	if x.narrow() {
		return New(x.Width(), x.low+y.low)
	}
	return x.apply((*big.Int).Add, y, true)
}

// Sub returns x - y.
func (x Int) Sub(y Int) Int {
	x.match(y)
	if x.narrow() {
		return New(x.Width(), x.low-y.low)
	}
	return x.apply((*big.Int).Sub, y, true)
}

// Mul returns x * y.
func (x Int) Mul(y Int) Int {
	x.match(y)
	if x.narrow() {
		return New(x.Width(), x.low*y.low)
	}
	return x.apply((*big.Int).Mul, y, true)
}

// SMulHigh returns the high half of the double-width signed product of x and y.
func (x Int) SMulHigh(y Int) Int {
	x.match(y)
	if x.narrow() {
		hi, lo := bits.Mul64(uint64(x.low), uint64(y.low))
		hi -= uint64(x.low>>63&y.low + y.low>>63&x.low)
		return NewUnsigned(x.Width(), hi<<(64-x.width)|lo>>x.width)
	}
	return x.wideMulHigh(y, true)
}

// UMulHigh returns the high half of the double-width unsigned product of x and y.
func (x Int) UMulHigh(y Int) Int {
	x.match(y)
	if x.narrow() {
		hi, lo := bits.Mul64(x.Uint64(), y.Uint64())
		return NewUnsigned(x.Width(), hi<<(64-x.width)|lo>>x.width)
	}
	return x.wideMulHigh(y, false)
}

func (x Int) wideMulHigh(y Int, signed bool) Int {
	product := new(big.Int).Mul(x.Big(signed), y.Big(signed))
	return FromBig(x.Width(), product.Rsh(product, uint(x.width)))
}

// SDiv returns the signed quotient x / y, rounded toward zero.
func (x Int) SDiv(y Int) Int {
	x.match(y)
	if x.narrow() {
		return New(x.Width(), x.low/y.low)
	}
	return x.apply((*big.Int).Quo, y, true)
}

// UDiv returns the unsigned quotient x / y, rounded down.
func (x Int) UDiv(y Int) Int {
	x.match(y)
	if x.narrow() {
		return NewUnsigned(x.Width(), x.Uint64()/y.Uint64())
	}
	return x.apply((*big.Int).Quo, y, false)
}

// SRem returns the remainder of [Int.SDiv], which has the sign of x.
func (x Int) SRem(y Int) Int {
	x.match(y)
	if x.narrow() {
		return New(x.Width(), x.low%y.low)
	}
	return x.apply((*big.Int).Rem, y, true)
}

// URem returns the remainder of [Int.UDiv].
func (x Int) URem(y Int) Int {
	x.match(y)
	if x.narrow() {
		return NewUnsigned(x.Width(), x.Uint64()%y.Uint64())
	}
	return x.apply((*big.Int).Rem, y, false)
}

// SFloorDiv returns the signed quotient x / y, rounded down.
func (x Int) SFloorDiv(y Int) Int {
	if x.negative != y.negative && !x.SRem(y).IsZero() {
		return x.SDiv(y).Sub(New(x.Width(), 1))
	}
	return x.SDiv(y)
}

// SCeilDiv returns the signed quotient x / y, rounded up.
func (x Int) SCeilDiv(y Int) Int {
	if x.negative == y.negative && !x.SRem(y).IsZero() {
		return x.SDiv(y).Add(New(x.Width(), 1))
	}
	return x.SDiv(y)
}

// UCeilDiv returns the unsigned quotient x / y, rounded up.
func (x Int) UCeilDiv(y Int) Int {
	if !x.URem(y).IsZero() {
		return x.UDiv(y).Add(New(x.Width(), 1))
	}
	return x.UDiv(y)
}
