package libc

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir/apfloat"
)

// pad fills a field. Zeros, where they are allowed, go between the prefix and the digits.
func (v conversion) pad(prefix, digits string, zeros bool) string {
	if 'A' <= v.verb && v.verb <= 'Z' {
		prefix, digits = strings.ToUpper(prefix), strings.ToUpper(digits)
	}
	n := max(v.width-len(prefix)-len(digits), 0)
	switch {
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
		prefix = v.sign(signed < 0)
		if signed < 0 {
			n = uint64(-signed)
		}
	case 'o':
		base = 8
	case 'x', 'X':
		base = 16
		if v.has('#') && n != 0 {
			prefix = "0x"
		}
	case 'b', 'B':
		base = 2
		if v.has('#') && n != 0 {
			prefix = "0b"
		}
	case 'p':
		n, prefix, base = arg.Bits(), v.sign(false)+"0x", 16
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

func (v conversion) float(x float) string {
	prefix, verb, precision := v.sign(x.IsNegative()), v.verb|0x20, v.precision
	switch x = x.Abs(); {
	case x.IsNaN():
		return v.pad(prefix, "nan", false)
	case x.IsInf():
		return v.pad(prefix, "inf", false)
	case verb == 'a':
		return v.pad(prefix+"0x", v.hexadecimal(x), true)
	case precision < 0:
		precision = 6
	}
	trim := verb == 'g' && !v.has('#')
	if verb == 'g' {
		verb, precision = general(x, max(precision, 1))
	}
	digits, exponent, scientific := strings.Cut(decimal(x, verb, precision), "e")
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

func decimal(x float, verb byte, precision int) string {
	if x.Format().Width() > 64 {
		return x.Big().Text(verb, precision)
	}
	return strconv.FormatFloat(x.Float64(), verb, precision, 64)
}

// general returns the form that %g stands for with a number of significant digits.
func general(x float, significant int) (verb byte, precision int) {
	_, text, _ := strings.Cut(decimal(x, 'e', significant-1), "e")
	if exponent, _ := strconv.Atoi(text); -4 <= exponent && exponent < significant {
		return 'f', significant - 1 - exponent
	}
	return 'e', significant - 1
}

// hexadecimal lays out %a as glibc does: the digits are the format's significand as it is stored, aligned at its low end.
// So a subnormal starts with 0, an f80 with up to f, and rounding may give a 2.
func (v conversion) hexadecimal(x float) string {
	f := x.Format()
	stored := (f.Precision() - 1) / 4
	_, top := x.Frexp()
	exponent := max(top-1, f.MinExponent()) - (f.Precision()-1)%4
	if x.IsZero() {
		exponent = 0
	}
	places := stored
	if v.precision >= 0 {
		places = min(v.precision, stored)
	}
	scaled := x.Big()
	n, _ := rounded(apfloat.FromBig(apfloat.F128, scaled.SetMantExp(scaled, 4*places-exponent), nearest)).ToInt(128, false, nearest)
	digits := fmt.Sprintf("%0*x", places+1, n.Big(false))
	if len(digits) > places+1 {
		digits, exponent = digits[:places+1], exponent+4
	}
	fraction := digits[1:] + strings.Repeat("0", max(v.precision-stored, 0))
	if v.precision < 0 {
		fraction = strings.TrimRight(fraction, "0")
	}
	if fraction != "" || v.has('#') {
		fraction = "." + fraction
	}
	return fmt.Sprintf("%c%sp%+d", digits[0], fraction, exponent)
}
