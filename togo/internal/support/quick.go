package support

import "math"

// The functions of this file have about 67 bits. That settles the rounding of nearly all results, several times as fast.

// settled returns a rounded, and whether all numbers within some error of it round alike.
func (a floatPair) settled(within float64) (float64, bool) {
	above := a.hi + (a.lo + within)
	return above, above == a.hi+(a.lo-within)
}

// rootsOfTwo has 2 to the power of i/256.
var rootsOfTwo = func() (table [256]floatPair) {
	for i := range table {
		e, n := pairLn2.mul(pairOf(float64(i) / 256)).exp()
		table[i] = e.offset(1).shift(n)
	}
	return table
}()

// quickExp has a relative error of 2^-69, for a between -650 and 650.
func quickExp(a floatPair) floatPair {
	k := math.RoundToEven(a.hi * (256 / math.Ln2))
	r := pairOfSum(math.FMA(-k, pairLn2.hi/256, a.hi), a.lo-k*(pairLn2.lo/256))
	x, root := r.hi, rootsOfTwo[int(k)&255]
	tail := r.lo + x*x*(1.0/2+x*(1.0/6+x*(1.0/24+x*(1.0/120+x*(1.0/720)))))
	product := pairOfProduct(root.hi, x)
	sum := pairOfSum(root.hi, product.hi)
	sum = pairOfSum(sum.hi, sum.lo+product.lo+root.lo*(1+x)+root.hi*tail)
	factor := math.Float64frombits(uint64(int(k)>>8+1023) << 52)
	return floatPair{sum.hi * factor, sum.lo * factor}
}

// quickLog has an absolute error of 2^-68, for x between 1e-280 and 1e280.
func quickLog(x float64) floatPair {
	first := math.Log(x)
	nearOne := quickExp(pairOf(-first)).mul(pairOf(x))
	return pairOfSum(first, nearOne.hi-1+nearOne.lo)
}

// sines has the sine of i/1024 of a turn.
var sines = func() (table [1024]floatPair) {
	for i := range 129 {
		sin, cos := floatPair{halfPiParts[0], halfPiParts[1]}.mul(pairOf(float64(i) / 256)).sinCos()
		table[i], table[256-i], table[256+i], table[512-i] = sin, cos, cos, sin
	}
	for i, sin := range table[:512] {
		table[512+i] = floatPair{-sin.hi, -sin.lo}
	}
	return table
}()

// quickSine returns the sine of x plus some 1024ths of a turn, and whether that is settled. The size of x is below 1e5.
func quickSine(x float64, more int) (float64, bool) {
	k := math.RoundToEven(x * (512 / math.Pi))
	r := pairOfSum(math.FMA(-k, halfPiParts[0]/256, x), -k*(halfPiParts[1]/256))
	sin, cos := sines[(int(k)+more)&1023], sines[(int(k)+more+256)&1023]
	square := r.hi * r.hi
	sinTail := r.lo - r.hi*square*(1.0/6-square*(1.0/120-square*(1.0/5040)))
	cosTail := -r.hi*r.lo - square*(1.0/2-square*(1.0/24-square*(1.0/720)))
	product := pairOfProduct(cos.hi, r.hi)
	sum := pairOfSum(sin.hi, product.hi)
	sum.lo += product.lo + sin.lo + cos.lo*r.hi + (cos.hi*sinTail + sin.hi*cosTail)
	return sum.settled(0x1p-66*math.Abs(sum.hi) + 0x1p-100*math.Abs(x))
}
