package standard

import (
	"strings"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
)

// numberBits reads a word as a number of type t, in any spelling that programs commonly print.
func numberBits(word span, t mlir.Type) (apint.Int, error) {
	digits, negative := strings.CutPrefix(word.text, "-")
	if !negative {
		digits = strings.TrimPrefix(digits, "+")
	}
	float, isFloat := t.(*mlir.FloatType)
	if !isFloat {
		return integerBits(word, digits, negative, t)
	}
	if strings.HasPrefix(word.text, "0x") {
		if bits, ok := apint.ParseUnsigned(word.text, float.Width()); ok {
			return bits, nil
		}
	}
	x, err := floatValue(word, digits, negative, float.Format())
	if err != nil {
		return apint.Int{}, err
	}
	return x.Bits(), nil
}

func floatValue(word span, digits string, negative bool, format *apfloat.Format) (x apfloat.Float, err error) {
	inRange := false
	switch {
	case strings.EqualFold(digits, "nan"):
		if inRange = format.HasNaN(); inRange {
			x = format.NaN()
		}
	case strings.EqualFold(digits, "inf"), strings.EqualFold(digits, "infinity"):
		x, inRange = format.Inf(false), format.HasInf()
	default:
		if len(digits) > 1 && digits[0] == '.' && isDigit(digits[1]) {
			digits = "0" + digits
		}
		x, inRange = apfloat.Parse(format, digits)
		if !inRange || !isDigit(digits[0]) {
			return x, word.errorf("%s is not a number of type %s", word.quoted(), format)
		}
		inRange = x.IsFinite()
	}
	if !inRange || negative && !format.HasSign() {
		return x, word.errorf("%s is out of range for %s", word.quoted(), format)
	}
	if negative {
		x = x.Neg()
	}
	return x, nil
}

// integerBits takes, for a signless type, whatever fits it as signed or as unsigned.
func integerBits(word span, digits string, negative bool, t mlir.Type) (apint.Int, error) {
	width, sign := mlir.BitWidth(t), mlir.Signed
	if integer, ok := t.(*mlir.IntegerType); ok {
		sign = integer.Signedness()
	}
	if width == 1 && (word.text == "true" || word.text == "false") {
		return apint.FromBool(word.text == "true"), nil
	}
	allowed := "0123456789"
	body, isHex := strings.CutPrefix(digits, "0x")
	if isHex {
		allowed += "abcdefABCDEF"
	}
	if body == "" || strings.Trim(body, allowed) != "" {
		return apint.Int{}, word.errorf("%s is not an integer", word.quoted())
	}
	n, fits := apint.ParseUnsigned(digits, width)
	if fits && negative && !n.IsZero() {
		n = n.Neg()
		fits = sign != mlir.Unsigned && n.IsNegative()
	} else if fits && sign == mlir.Signed {
		fits = !n.IsNegative()
	}
	if !fits {
		return n, word.errorf("%s is out of range for %s", word.quoted(), t)
	}
	return n, nil
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isNumberType(t mlir.Type) bool {
	switch t.(type) {
	case *mlir.IntegerType, *mlir.IndexType, *mlir.FloatType:
		return mlir.BitWidth(t) > 0
	}
	return false
}

func numberAttr(ctx *mlir.Context, word span, t mlir.Type) (mlir.Attribute, error) {
	bits, err := numberBits(word, t)
	if err != nil {
		return nil, err
	}
	if float, ok := t.(*mlir.FloatType); ok {
		return ctx.ExactFloatAttr(apfloat.FromBits(float.Format(), bits)), nil
	}
	return ctx.WideIntAttr(t, bits), nil
}
