package apfloat

import (
	"strconv"
)

// shortDigits is the number of significant digits that MLIR tries first.
const shortDigits = 6

// String returns the text of [Float.AppendText].
func (x Float) String() string {
	if x.format == nil {
		return "<nil>"
	}
	text, _ := x.AppendText(nil)
	return string(text)
}

// AppendText appends x as MLIR prints it, and reports whether that is a bit
// pattern. The text is the first of these that applies:
//
//	1.500000e+00  six significant digits, if they read back as x
//	3.14159274    all the digits that the format needs, if they have a point
//	0x7FC00000    the bits: infinities, NaNs and some large whole numbers
func (x Float) AppendText(dst []byte) (out []byte, hex bool) {
	if out, ok := x.appendCommon(dst); ok {
		return out, false
	}
	return x.appendGeneral(dst)
}

func (x Float) appendGeneral(dst []byte) (out []byte, hex bool) {
	if !x.IsFinite() {
		return x.appendHex(dst), true
	}
	start := len(dst)
	if x.IsNegative() {
		dst = append(dst, '-')
	}
	significand, exp := x.decode()
	if significand.isZero() {
		return append(dst, "0.000000e+00"...), false
	}
	var buffer [48]byte
	e := expand(significand, exp)
	short, exp := e.word(shortDigits)
	if x.readsBack(short, exp) {
		return appendShort(dst, strconv.AppendUint(buffer[:0], short, 10), exp), false
	}
	precision := 2 + digitsIn(x.format.precision)
	digits, exp := e.digits(buffer[:0], precision)
	if out, ok := appendFull(dst, digits, exp, precision); ok {
		return out, false
	}
	return x.appendHex(dst[:start]), true
}

// readsBack reports whether value * 10^exp rounds to the magnitude of x.
func (x Float) readsBack(value uint64, exp int) bool {
	if v, ok := nativeDecimal(value, int64(exp)); ok {
		// Rounding twice is harmless unless the first lands halfway between
		// two float32 values.
		const extraBits = 53 - 24
		switch wide := fromFloat64(v).bits.lo; {
		case x.format == F64:
			return wide == x.bits.lo&^(1<<63)
		case x.format == F32 && wide%(1<<extraBits) != 1<<(extraBits-1):
			return fromFloat32(float32(v)).bits.lo == x.bits.lo&^(1<<31)
		}
	}
	return x.format.roundWord(x.IsNegative(), value, exp) == x
}

// appendShort appends digits * 10^exp in the form 1.500000e+00.
func appendShort(dst, digits []byte, exp int) []byte {
	exp += len(digits) - 1
	digits = append(digits, "000000"...)
	dst = append(dst, digits[0], '.')
	dst = append(dst, digits[1:shortDigits+1]...)
	return appendExponent(append(dst, 'e'), exp, true)
}

// appendFull appends digits * 10^exp in plain or scientific notation. It
// reports false for a whole number that would be plain, and so have no point.
func appendFull(dst, digits []byte, exp, precision int) ([]byte, bool) {
	const maxPadding = 3
	whole := len(digits) + exp
	switch {
	case exp >= 0 && exp <= maxPadding && whole <= precision:
		return dst, false
	case exp < 0 && whole > 0:
		dst = append(append(dst, digits[:whole]...), '.')
		return append(dst, digits[whole:]...), true
	case exp < 0 && -whole < maxPadding:
		dst = append(dst, "0.00"[:2-whole]...)
		return append(dst, digits...), true
	}
	dst = append(append(dst, digits[0], '.'), digits[1:]...)
	if len(digits) == 1 {
		dst = append(dst, '0')
	}
	return appendExponent(append(dst, 'E'), whole-1, false), true
}

func appendExponent(dst []byte, exp int, twoDigits bool) []byte {
	sign := byte('+')
	if exp < 0 {
		sign, exp = '-', -exp
	}
	if twoDigits && exp < 10 {
		return append(dst, sign, '0', byte('0'+exp))
	}
	return strconv.AppendInt(append(dst, sign), int64(exp), 10)
}

func (x Float) appendHex(dst []byte) []byte {
	dst = append(dst, "0x"...)
	for shift := max(x.bits.bitLen()-1, 0) &^ 3; shift >= 0; shift -= 4 {
		dst = append(dst, "0123456789ABCDEF"[x.bits.shr(shift).lo&15])
	}
	return dst
}
