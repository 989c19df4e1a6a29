package libc

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/interp"
)

// pad fills a field. Zeros, where they are allowed, go between the prefix and the digits.
func (v conversion) pad(prefix, digits string, zeros bool) string {
	if 'A' <= v.verb && v.verb <= 'Z' {
		prefix, digits = strings.ToUpper(prefix), strings.ToUpper(digits)
	}
	switch n := max(v.width-len(prefix)-len(digits), 0); {
	case v.has('-'):
		return prefix + digits + strings.Repeat(" ", n)
	case v.has('0') && zeros:
		return prefix + strings.Repeat("0", n) + digits
	default:
		return strings.Repeat(" ", n) + prefix + digits
	}
}

func (v conversion) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case v.has('+'):
		return "+"
	case v.has(' '):
		return " "
	}
	return ""
}

func (v conversion) integer(arg interp.Value) string {
	n, prefix, base := interp.Int(v.bits, int64(arg.Bits())).Bits(), "", 10
	switch v.verb {
	case 'd', 'i':
		signed := arg.Int(v.bits)
		if prefix = v.sign(signed < 0); signed < 0 {
			n = uint64(-signed)
		}
	case 'o':
		base = 8
	case 'x', 'X':
		if base = 16; v.has('#') && n != 0 {
			prefix = "0x"
		}
	}
	digits := strconv.FormatUint(n, base)
	if n == 0 && v.precision == 0 {
		digits = ""
	}
	digits = strings.Repeat("0", max(v.precision-len(digits), 0)) + digits
	if base == 8 && v.has('#') && !strings.HasPrefix(digits, "0") {
		digits = "0" + digits
	}
	return v.pad(prefix, digits, v.precision < 0)
}

func (v conversion) float(x float64) string {
	prefix, verb, precision := v.sign(math.Signbit(x)), v.verb|0x20, v.precision
	switch x = math.Abs(x); {
	case math.IsNaN(x):
		return v.pad(prefix, "nan", false)
	case math.IsInf(x, 0):
		return v.pad(prefix, "inf", false)
	case verb == 'a':
		digits, exponent, _ := strings.Cut(strconv.FormatFloat(x, 'x', precision, 64)[2:], "p")
		n, _ := strconv.Atoi(exponent)
		return v.pad(prefix+"0x", fmt.Sprintf("%sp%+d", digits, n), true)
	case precision < 0:
		precision = 6
	}
	trim := verb == 'g' && !v.has('#')
	if verb == 'g' {
		verb, precision = general(x, max(precision, 1))
	}
	digits, exponent, scientific := strings.Cut(strconv.FormatFloat(x, verb, precision, 64), "e")
	if trim && precision > 0 {
		digits = strings.TrimSuffix(strings.TrimRight(digits, "0"), ".")
	} else if v.has('#') && precision == 0 {
		digits += "."
	}
	if scientific {
		digits += "e" + exponent
	}
	return v.pad(prefix, digits, true)
}

// general returns the form that %g stands for with a number of significant digits.
func general(x float64, significant int) (verb byte, precision int) {
	_, text, _ := strings.Cut(strconv.FormatFloat(x, 'e', significant-1, 64), "e")
	if exponent, _ := strconv.Atoi(text); -4 <= exponent && exponent < significant {
		return 'f', significant - 1 - exponent
	}
	return 'e', significant - 1
}
