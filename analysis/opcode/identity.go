package opcode

import (
	"math"

	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
)

// FloatIdentity returns the number of a format that FAdd, FMul, or a minimum or maximum combines with another to give that other.
// For MinNum and MaxNum it is a NaN. A format without NaN or infinity has its most distant number in their place.
func (c Code) FloatIdentity(f *apfloat.Format) apfloat.Float {
	negative := c == Maximum || c == MaxNum
	switch {
	case c == FAdd:
		return apfloat.FromFloat64(f, math.Copysign(0, -1))
	case c == FMul:
		return apfloat.FromFloat64(f, 1)
	case (c == MinNum || c == MaxNum) && f.HasNaN():
		return f.NaN()
	case f.HasInf():
		return f.Inf(negative)
	case negative && !f.HasSign():
		return f.Smallest(false)
	}
	return f.Largest(negative)
}

// IntIdentity is [Code.FloatIdentity] for Add, Mul, the bitwise codes, and the minima and maxima of integers.
func (c Code) IntIdentity(width int) apint.Int {
	switch c {
	case Mul:
		return apint.New(width, 1)
	case And, UMin:
		return apint.MaxUnsigned(width)
	case SMin:
		return apint.MaxSigned(width)
	case SMax:
		return apint.MinSigned(width)
	}
	return apint.New(width, 0)
}
