package apfloat

import (
	"math/big"
	"math/rand/v2"
	"strconv"
)

var modes = []RoundingMode{NearestEven, NearestAway, TowardZero, TowardPositive, TowardNegative}

// randomValue mixes uniform patterns with the values where rounding and
// printing change course: short significands, the ends of the range, whole
// numbers and the neighbours of short decimals.
func randomValue(r *rand.Rand, f *Format) Float {
	significand := uint128{r.Uint64(), r.Uint64()}.low(f.precision - 1).or(bit(f.precision - 1))
	exp := []int{f.minExp, f.maxExp, r.IntN(7) - 3, r.IntN(200) - 70, f.minExp + r.IntN(f.maxExp-f.minExp)}[r.IntN(5)]
	exp = min(max(exp, f.minExp), f.maxExp)
	n := r.IntN(f.precision)
	switch r.IntN(10) {
	case 0:
		return Float{f, uint128{r.Uint64(), r.Uint64()}.low(f.width)}.canonical()
	case 1:
		signaling := Float{f, f.Inf(false).bits.next().low(f.width)}
		special := []Float{f.Zero(false), f.Inf(false), f.NaN(), signaling, f.Largest(false), f.Smallest(false)}
		return special[r.IntN(len(special))].signed(r.IntN(2) == 0)
	case 2, 3:
		significand = significand.shr(n).shl(n)
	case 4:
		significand = significand.or(ones(n))
	case 5:
		significand, exp = significand.shr(n), f.minExp
	case 6, 7:
		digits := []string{"1", "999999", "9999995", strconv.Itoa(r.IntN(1e3)), strconv.Itoa(r.IntN(1e6))}[r.IntN(5)]
		x, _ := Parse(f, digits+"e"+strconv.Itoa(exp*3/10-len(digits)))
		x.bits.lo += uint64(r.IntN(3) - 1)
		return Float{f, x.bits.low(f.width)}.canonical()
	}
	return f.withSign(r.IntN(2) == 0, f.encode(exp, significand))
}

// sample returns every value of a format of up to 16 bits, or n of a wider one.
func sample(f *Format, n int) []Float {
	var values []Float
	if f.width <= 16 {
		for pattern := range uint64(1) << f.width {
			values = append(values, Float{f, uint128{lo: pattern}})
		}
		return values
	}
	r := rand.New(rand.NewPCG(1, uint64(f.width)))
	for range n {
		values = append(values, randomValue(r, f))
	}
	return values
}

// bigFloat returns the exact value of a finite x.
func bigFloat(x Float) *big.Float {
	v, exp := x.exact()
	z := new(big.Float).SetInt(v)
	return z.SetMantExp(z, exp)
}
