package apfloat

import (
	"math"
	"math/big"
	"strings"
)

// Parse reads a decimal literal such as "-1.5e-3": an optional minus, digits,
// an optional point with more digits, and an optional exponent. It takes time
// linear in the length of the literal.
//
// As in MLIR, a format of up to 64 bits is reached by rounding to a float64
// first, and a value that is too large gives [Format.Inf]. Wider formats are
// rounded once.
//
// Parse reports false for malformed text, for a negative number in a format
// without a sign, and for a number beyond float64 in a format without NaN.
func Parse(f *Format, decimal string) (Float, bool) {
	var l literal
	if !l.scan(decimal) {
		return Float{}, false
	}
	if f.width > 64 {
		return l.round(f), true
	}
	v, ok := l.nativeValue()
	if !ok {
		v = l.round(F64).Float64()
	}
	switch {
	case f == F32:
		return fromFloat32(float32(v)), true
	case !f.HasNaN() && fromFloat64(v).IsInf():
		return Float{}, false
	case !f.HasSign() && v < 0:
		// An overflow has lost its sign before the sign can matter.
		if x := FromFloat64(f, -v); x.IsNaN() {
			return x, true
		}
		return Float{}, false
	}
	return FromFloat64(f, v), true
}

// A literal is the value of its digits times 10^exp.
type literal struct {
	negative bool
	digits   string // perhaps with a point, which exp accounts for
	value    uint64 // of the digits, unless long is set
	long     bool
	exp      int64
}

func (l *literal) scan(text string) bool {
	l.negative = text != "" && text[0] == '-'
	text = text[count(l.negative):]
	var value uint64
	i := 0
	for ; i < len(text) && text[i]-'0' < 10; i++ {
		value = value*10 + uint64(text[i]-'0')
	}
	length := i
	if length == 0 {
		return false
	}
	if i < len(text) && text[i] == '.' {
		for i++; i < len(text) && text[i]-'0' < 10; i++ {
			value = value*10 + uint64(text[i]-'0')
		}
		l.exp = int64(length + 1 - i)
		length = i - 1
	}
	const wordDigits = 19
	l.digits, l.value, l.long = text[:i], value, length > wordDigits
	if i == len(text) {
		return true
	}
	exp, ok := scanExponent(text[i+1:])
	l.exp += exp
	return ok && text[i]|0x20 == 'e'
}

// scanExponent reads a signed integer, which saturates far beyond any that the
// digits of a literal could make up for.
func scanExponent(text string) (exp int64, ok bool) {
	sign := int64(1)
	if text != "" && (text[0] == '+' || text[0] == '-') {
		if text[0] == '-' {
			sign = -1
		}
		text = text[1:]
	}
	for i := range len(text) {
		if text[i]-'0' >= 10 {
			return 0, false
		}
		exp = min(exp*10+int64(text[i]-'0'), 1<<50)
	}
	return sign * exp, text != ""
}

// exactPowersOfTen are those that a float64 holds exactly.
var exactPowersOfTen = [...]float64{
	1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11,
	1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
}

// nativeValue returns the nearest float64 if it is the product or quotient of
// two exact ones.
func (l *literal) nativeValue() (float64, bool) {
	v, ok := nativeDecimal(l.value, l.exp)
	return math.Float64frombits(math.Float64bits(v) | uint64(count(l.negative))<<63), ok && !l.long
}

func nativeDecimal(value uint64, exp int64) (float64, bool) {
	switch {
	case value > 1<<53 || max(exp, -exp) >= int64(len(exactPowersOfTen)):
		return 0, false
	case exp < 0:
		return float64(int64(value)) / exactPowersOfTen[-exp], true
	}
	return float64(int64(value)) * exactPowersOfTen[exp], true
}

// round returns the value of f nearest to l.
func (l *literal) round(f *Format) Float {
	if !l.long && minPow5 <= l.exp && l.exp <= maxPow5 {
		return f.roundWord(l.negative, l.value, int(l.exp))
	}
	// No value of any format, and no point halfway between two, has this many
	// significant digits, or lies beyond this power of ten or its inverse.
	const maxDigits, maxScale = 12000, 5000

	padded := strings.TrimLeft(strings.Replace(l.digits, ".", "", 1), "0")
	digits, scale := strings.TrimRight(padded, "0"), l.exp+int64(len(padded))
	switch {
	case digits == "" || scale < -maxScale:
		return f.Zero(l.negative)
	case scale > maxScale:
		return f.Inf(l.negative)
	case len(digits) > maxDigits:
		digits = digits[:maxDigits] + "1"
	}
	value, _ := new(big.Int).SetString(digits, 10)
	return f.roundDecimal(l.negative, value, int(scale)-len(digits))
}

// roundWord is roundDecimal for a value that fits in a word.
func (f *Format) roundWord(negative bool, value uint64, exp int) Float {
	if value == 0 {
		return f.Zero(negative)
	}
	top, topExp, inexact, ok := mulPow5(value, exp)
	if !ok || f.width > 64 {
		return f.roundDecimal(negative, new(big.Int).SetUint64(value), exp)
	}
	if inexact {
		top |= 1
	}
	x, _ := f.round(negative, uint128{lo: top}, topExp+exp, NearestEven)
	return x
}

// roundDecimal returns the value of f nearest to the magnitude value * 10^exp,
// for value > 0. It overwrites value.
func (f *Format) roundDecimal(negative bool, value *big.Int, exp int) Float {
	if negative {
		value.Neg(value)
	}
	x, _ := f.roundQuotient(value.Mul(value, bigPow5(max(exp, 0))), bigPow5(max(-exp, 0)), exp, NearestEven)
	return x
}

// count returns 1 for true and 0 for false. Arithmetic on it replaces branches
// that the processor cannot predict, such as those on the signs of data.
func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
