package apmath

import (
	"math"
	"sync/atomic"
)

// A curve is a smooth function on a part of [-1, 1], with a height near 1 and a gentle slope, to which others are reduced.
// A wide number sums its series. A pair uses one of many polynomials, each fitted to the series when first needed.
type curve struct {
	quick  func(pair) pair
	slow   func(wide) wide
	pieces [2*piecesPerUnit + 1]atomic.Pointer[piece]
}

// A piece is a polynomial in the distance from a multiple of 1/piecesPerUnit, the constant term first.
// Only the first terms are large enough to need a low part.
type piece struct {
	hi [len(nodes)]float64
	lo [3]float64
}

const (
	piecesPerUnit = 64
	// pieceError bounds the relative error of a piece, and maxSlope the slope of any curve.
	pieceError = 0x1p-70
	maxSlope   = 2
)

// nodes holds the places, in 512ths of its width, where a piece meets its curve. They are nearly Chebyshev's.
var nodes = [...]float64{-253, 253, -40, 40, -181, 181, -116, 116, -228, 228}

// fit interpolates the curve around a center.
func (c *curve) fit(center float64) *piece {
	const step = 1.0 / (512 * piecesPerUnit)
	var terms [len(nodes)]pair
	for i, node := range nodes {
		terms[i] = c.quick(pair{hi: center + node*step})
	}
	// Newton's divided differences, and then his nested form multiplied out.
	for order := 1; order < len(nodes); order++ {
		for i := len(nodes) - 1; i >= order; i-- {
			terms[i] = terms[i].sub(terms[i-1]).over((nodes[i] - nodes[i-order]) * step)
		}
	}
	for from := len(nodes) - 2; from >= 0; from-- {
		for i := from; i < len(nodes)-1; i++ {
			terms[i] = terms[i].sub(terms[i+1].times(nodes[from] * step))
		}
	}
	p := new(piece)
	for i, term := range terms {
		p.hi[i] = term.near()
		if i < len(p.lo) {
			p.lo[i] = math.Ldexp(term.lo, term.exp)
		}
	}
	return p
}

func (x pair) along(c *curve) pair {
	if x.exp != 0 {
		if x = x.scale(0); x.exp < 0 {
			x = pair{err: 1 / moderate}
		}
	}
	if x.exp != 0 || !(x.size() <= 1+0.25/piecesPerUnit && x.err < 0x1p-20) {
		return unknown
	}
	index := int(x.hi*piecesPerUnit + (piecesPerUnit + 0.5))
	center := float64(index-piecesPerUnit) / piecesPerUnit
	p := c.pieces[index].Load()
	if p == nil {
		p = c.fit(center)
		c.pieces[index].Store(p)
	}
	h, a := x.hi-center, &p.hi
	hh := h * h
	tail := (a[3] + h*a[4]) + hh*((a[5]+h*a[6])+hh*((a[7]+h*a[8])+hh*a[9]))
	hi, lo := twoSum(a[2], float64(h*tail))
	lo += p.lo[2] + x.lo*tail
	for i := 1; i >= 0; i-- {
		product, rest := twoProduct(hi, h)
		rest += lo*h + hi*x.lo + p.lo[i]
		hi, lo = twoSum(a[i], product)
		lo += rest
	}
	hi, lo = orderedSum(hi, lo)
	return pair{hi: hi, lo: lo, err: hi*pieceError + x.err*maxSlope}
}
