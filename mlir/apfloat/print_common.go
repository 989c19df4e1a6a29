package apfloat

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// Large constants are mostly f32 and f64 values of modest size. This file
// prints those as appendGeneral does, but in single words and with few branches.

// wordPowersOfTen holds 10^n at index n.
var wordPowersOfTen = [...]uint64{
	1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9,
	1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
}

// appendCommon appends x if it is an f32 or f64 from 2^-9 up to 2^16, the range
// in which its full form is plain and has a point.
func (x Float) appendCommon(dst []byte) ([]byte, bool) {
	v, precision := math.Float64frombits(x.bits.lo), 2+digitsIn(53)
	if x.format == F32 {
		v, precision = float64(math.Float32frombits(uint32(x.bits.lo))), 2+digitsIn(24)
	} else if x.format != F64 {
		return dst, false
	}
	pattern := math.Float64bits(v)
	exp := int(pattern>>52&0x7FF) - 1023
	if exp < -9 || exp >= 16 {
		return dst, false
	}
	significand := pattern&(1<<52-1) | 1<<52
	zeros := bits.TrailingZeros64(significand)
	zeros = min(zeros, 52-exp) // a whole number keeps its trailing zeros
	e := commonExpansion{scaled: significand >> (zeros & 63), places: 52 - exp - zeros}
	p := &powersOfFive()[e.places-minPow5]
	top, rest := bits.Mul64(significand<<11, p.significand.hi)
	if top == 1<<63-1 && rest != 0 {
		return dst, false // the bits left out may carry, and make it longer
	}
	e.length = 53 - zeros + p.exp + 127 + int(top>>63)

	// The digits are written zero-padded to end at end, then moved apart.
	const end = 24
	var text [end + 8]byte
	var first, last int
	if value, places := e.round(shortDigits); x.readsBack(value, -places) {
		length := decimalLength(value)
		digits := eightDigits(value)>>(uint(64-8*length)&63) | asciiZeros
		binary.LittleEndian.PutUint64(text[2:], digits)
		first, last = 1, 13
		lead := length - 1 - places
		text[1], text[2] = byte(digits), '.'
		text[9], text[10], text[11], text[12] = 'e', byte('+'+('-'-'+')*count(lead < 0)), '0', byte('0'+max(lead, -lead))
	} else {
		value, places := e.round(precision)
		first = end - max(decimalLength(value), places+1) - 1
		binary.LittleEndian.PutUint64(text[0:], asciiZeros|value/1e16%10<<56|value/1e17<<48)
		binary.LittleEndian.PutUint64(text[8:], asciiZeros|eightDigits(value/1e8%1e8))
		binary.LittleEndian.PutUint64(text[16:], asciiZeros|eightDigits(value%1e8))
		point := end - places - 1
		for i := first; i < point; i++ {
			text[i] = text[i+1]
		}
		text[point] = '.'
		for last = end; text[last-1] == '0'; {
			last--
		}
		if last == point+1 || first == 0 {
			return dst, false
		}
	}
	text[first-1] = '-'
	return append(dst, text[first-int(pattern>>63):last]...), true
}

// A commonExpansion is an [expansion] of scaled / 2^places.
type commonExpansion struct {
	scaled         uint64
	places, length int
}

// round is [expansion.word], with the result value / 10^places.
func (e commonExpansion) round(precision int) (value uint64, places int) {
	cut := digitsIn(max(e.length-bitsIn(precision), 0))
	places = e.places - cut
	p := &powersOfFive()[places-minPow5]
	hi, lo := bits.Mul64(e.scaled, p.significand.hi>>(uint(-p.exp-64)&63))
	value = hi<<1<<(uint(63-cut)&63) | lo>>(uint(cut)&63)
	limit := wordPowersOfTen[precision]
	if value >= 10*limit {
		value, places = value/10, places-1
	}
	long := count(value >= limit)
	return value + ((value+5)/10-value)*uint64(long), places - long
}

// decimalLength returns the number of digits in v > 0.
func decimalLength(v uint64) int {
	n := bits.Len64(v) * 1233 >> 12 // 1233/4096 is just below log10(2)
	return n + count(v >= wordPowersOfTen[n])
}

const asciiZeros = 0x3030303030303030

// eightDigits returns the digits of v < 10^8, one a byte, with the first in the
// lowest. Each step divides all the lanes of the word at once.
func eightDigits(v uint64) uint64 {
	quads := v/1e4 | v%1e4<<32
	hundreds := quads * 10486 >> 20 & 0x7F0000007F
	pairs := hundreds | (quads-100*hundreds)<<16
	tens := pairs * 103 >> 10 & 0xF000F000F000F
	return tens | (pairs-10*tens)<<8
}
