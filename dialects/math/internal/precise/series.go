package precise

import (
	"math"
	"math/big"
	"sync"
)

// A number is an immutable float of many bits. A result has the precision of the receiver.
type number struct{ f *big.Float }

// workingBits leaves some 70 bits to spare when an argument of 2^-60 cancels against 1.
const workingBits = 192

// longBits is enough to reduce the largest float64 by pi, and to tell erf from 1.
const longBits = 1100 + workingBits

func numberOf(x float64) number { return number{big.NewFloat(x).SetPrec(workingBits)} }

func (x number) blank() *big.Float         { return new(big.Float).SetPrec(x.f.Prec()) }
func (x number) withBits(n uint) number    { return number{new(big.Float).SetPrec(n).Set(x.f)} }
func (x number) constant(c float64) number { return number{x.blank().SetFloat64(c)} }
func (x number) add(y number) number       { return number{x.blank().Add(x.f, y.f)} }
func (x number) sub(y number) number       { return number{x.blank().Sub(x.f, y.f)} }
func (x number) mul(y number) number       { return number{x.blank().Mul(x.f, y.f)} }
func (x number) div(y number) number       { return number{x.blank().Quo(x.f, y.f)} }
func (x number) plus(c float64) number     { return x.add(number{big.NewFloat(c)}) }
func (x number) over(n int) number         { return x.div(number{big.NewFloat(float64(n))}) }
func (x number) scaled(power int) number   { return number{x.blank().SetMantExp(x.f, power)} }
func (x number) neg() number               { return number{x.blank().Neg(x.f)} }
func (x number) sqrt() number              { return number{x.blank().Sqrt(x.f)} }

func (x number) float() float64 {
	f, _ := x.f.Float64()
	return f
}

// series adds up terms, each made from the one before and its own position, until they no longer count.
func series(term number, next func(previous number, k int) number) number {
	total := term
	for k := 1; term.f.Sign() != 0 && term.f.MantExp(nil) > total.f.MantExp(nil)-int(total.f.Prec()); k++ {
		term = next(term, k)
		total = total.add(term)
	}
	return total
}

// oddSeries returns x + x*ratio/3 + x*ratio²/5 + ..., which is atanh or atan for a ratio of ±x².
func oddSeries(x, ratio number) number {
	power := x
	return series(x, func(_ number, k int) number {
		power = power.mul(ratio)
		return power.over(2*k + 1)
	})
}

var (
	pi   = sync.OnceValue(func() number { return atan(numberOf(1).withBits(longBits)).scaled(2) })
	ln2  = sync.OnceValue(func() number { return logNearOne(numberOf(2)) })
	ln10 = sync.OnceValue(func() number { return log(numberOf(10)) })
)

func exp(x number) number {
	halvings := max(0, x.f.MantExp(nil)+8)
	small := x.scaled(-halvings)
	power := series(x.constant(1), func(term number, k int) number { return term.mul(small).over(k) })
	for range halvings {
		power = power.mul(power)
	}
	return power
}

func logNearOne(x number) number {
	z := x.plus(-1).div(x.plus(1))
	return oddSeries(z, z.mul(z)).scaled(1)
}

func log(x number) number {
	power := x.mul(x).f.MantExp(nil) >> 1
	return logNearOne(x.scaled(-power)).add(ln2().mul(x.constant(float64(power))))
}

func atan(x number) number {
	const halvings = 3
	for range halvings {
		x = x.div(x.mul(x).plus(1).sqrt().plus(1))
	}
	return oddSeries(x, x.mul(x).neg()).scaled(halvings)
}

// sin returns the sine of x plus some quarter turns.
func sin(x number, quarters float64) number {
	halfTurns := x.withBits(longBits).div(pi()).plus(quarters / 2)
	whole, _ := halfTurns.plus(math.Copysign(0.5, halfTurns.float())).f.Int(nil)
	x = halfTurns.sub(number{new(big.Float).SetInt(whole)}).withBits(workingBits).mul(pi())
	if whole.Bit(0) == 1 {
		x = x.neg()
	}
	ratio := x.mul(x).neg()
	return series(x, func(term number, k int) number { return term.mul(ratio).over(2 * k * (2*k + 1)) })
}

func erf(x number) number {
	square := x.mul(x)
	total := series(x, func(term number, k int) number { return term.mul(square).scaled(1).over(2*k + 1) })
	return total.scaled(1).div(exp(square)).div(pi().withBits(x.f.Prec()).sqrt())
}
