// Package apmath has the elementary and special functions of real and complex numbers, in every format of package apfloat.
//
// A result, or each part of a complex one, is the exact value rounded to the nearest float, so every machine computes the
// same bits. A value within 2^-100 of a last place from a tie may be rounded as the tie is.
//
// Zeros, infinities and NaNs follow Annexes F and G of the C standard. A NaN result is the first operand that is one,
// made quiet, or else the format's positive NaN.
//
// The operands of a function must have one format.
package apmath

// Each function is written once, for any [number]. It is tried on pairs of float64, which nearly always decide the
// result, and then on wide numbers of ever more bits.

import (
	"slices"

	"github.com/gomlir/gomlir/mlir/apfloat"
)

// Float is a float of any format.
type Float = apfloat.Float

func unary(x Float, quick func(pair) pair, slow func(wide) wide) Float {
	if y, ok := quick(pairOf(x)).round(x.Format()); ok {
		return y
	}
	return refine(func(v []wide) []wide { return []wide{slow(v[0])} }, x)[0]
}

// binary rounds to the format of x. That of y may differ.
func binary(x, y Float, quick func(x, y pair) pair, slow func(x, y wide) wide) Float {
	if z, ok := quick(pairOf(x), pairOf(y)).round(x.Format()); ok {
		return z
	}
	return refine(func(v []wide) []wide { return []wide{slow(v[0], v[1])} }, x, y)[0]
}

// maxBits ends the search for the sign of a result that is exactly zero.
// It is twice what any other result of 64 bits needs.
const maxBits = 4096

// refine computes f of the operands with more and more bits, until it is known how each of its results rounds.
func refine(f func(operands []wide) []wide, operands ...Float) []Float {
	format, values := operands[0].Format(), make([]wide, len(operands))
	// The product of two operands is exact from the start.
	bits := uint(128)
	if 2*format.Precision() > int(bits) {
		bits *= 2
	}
	for ; ; bits *= 2 {
		for i, x := range operands {
			values[i] = newWide(bits, x.Big(), exact)
		}
		var results []Float
		approximations := f(values)
		for _, y := range approximations {
			switch rounded, ok := y.round(format); {
			case y.mid == nil:
				results = append(results, nanOf(operands...))
			case ok:
				results = append(results, rounded)
			case bits >= maxBits && y.radius < -maxBits/4:
				results = append(results, format.Zero(false))
			case bits >= maxBits:
				results = append(results, format.NaN())
			}
		}
		if len(results) == len(approximations) {
			return results
		}
	}
}

func nanOf(operands ...Float) Float {
	if i := slices.IndexFunc(operands, Float.IsNaN); i >= 0 {
		return operands[i].Maximum(operands[i])
	}
	return operands[0].Format().NaN()
}
