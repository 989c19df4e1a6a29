package apint

import (
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"
)

// String returns the signed value of x in decimal.
func (x Int) String() string { return string(x.AppendDecimal(nil, true)) }

// AppendDecimal appends the signed or unsigned value of x in decimal.
func (x Int) AppendDecimal(dst []byte, signed bool) []byte {
	switch {
	case signed && x.IsInt64():
		return strconv.AppendInt(dst, x.low, 10)
	case x.IsUint64():
		return strconv.AppendUint(dst, x.Uint64(), 10)
	}
	return x.Big(signed).Append(dst, 10)
}

// ParseUnsigned reads a magnitude in decimal or, after "0x", in hexadecimal.
// It reports false if text is anything else or does not fit in width bits.
// A literal far too long for the width is refused without being converted.
func ParseUnsigned(text string, width int) (Int, bool) {
	checkWidth(width)
	base := uint64(10)
	if digits, ok := strings.CutPrefix(text, "0x"); ok {
		text, base = digits, 16
	}
	if text == "" {
		return Int{}, false
	}
	var v uint64
	for i := range len(text) {
		digit := digitValue(text[i])
		if digit >= base {
			return Int{}, false
		}
		over, scaled := bits.Mul64(v, base)
		if v = scaled + digit; over != 0 || v < scaled {
			return parseWide(strings.TrimLeft(text, "0"), base, width)
		}
	}
	if bits.Len64(v) > width {
		return Int{}, false
	}
	return NewUnsigned(width, v), true
}

// parseWide reads digits that have no leading zero and overflow a uint64.
func parseWide(digits string, base uint64, width int) (Int, bool) {
	if float64(len(digits)-1)*math.Log2(float64(base)) > float64(width) {
		return Int{}, false
	}
	for i := range len(digits) {
		if digitValue(digits[i]) >= base {
			return Int{}, false
		}
	}
	parser := digitParser{base: int(base), powers: map[int]*big.Int{}}
	v := parser.parse(digits)
	if v.BitLen() > width {
		return Int{}, false
	}
	return FromBig(width, v), true
}

// A digitParser converts long literals by halves, since [big.Int.SetString]
// takes quadratic time.
type digitParser struct {
	base   int
	powers map[int]*big.Int // of base, by exponent
}

func (p digitParser) parse(digits string) *big.Int {
	const direct = 1024
	if len(digits) <= direct {
		v, _ := new(big.Int).SetString(digits, p.base)
		return v
	}
	half := len(digits) / 2
	high, low := p.parse(digits[:len(digits)-half]), p.parse(digits[len(digits)-half:])
	if p.base == 16 {
		return high.Or(high.Lsh(high, uint(4*half)), low)
	}
	if p.powers[half] == nil {
		p.powers[half] = new(big.Int).Exp(big.NewInt(int64(p.base)), big.NewInt(int64(half)), nil)
	}
	return high.Add(high.Mul(high, p.powers[half]), low)
}

// digitValue returns the value of a hexadecimal digit, or 16 if c is not one.
func digitValue(c byte) uint64 {
	switch {
	case c-'0' < 10:
		return uint64(c - '0')
	case (c|0x20)-'a' < 6:
		return uint64((c|0x20)-'a') + 10
	}
	return 16
}
