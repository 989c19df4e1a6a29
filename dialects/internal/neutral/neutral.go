// Package neutral finds the float that a reduction starts from.
package neutral

import (
	"math"

	"github.com/gomlir/gomlir/mlir/apfloat"
)

// Float returns the number of a format that is neutral where x is so for a float64. For the least or greatest of
// some numbers, x is the infinity that changes nothing. If they skip NaNs, the result is a NaN where the format has one.
func Float(f *apfloat.Format, x float64, skipsNaN bool) apfloat.Float {
	switch {
	case skipsNaN && f.HasNaN():
		return f.NaN()
	case !math.IsInf(x, 0) || f.HasInf():
		return apfloat.FromFloat64(f, x)
	case x < 0 && !f.HasSign():
		return f.Smallest(false)
	}
	return f.Largest(x < 0)
}
