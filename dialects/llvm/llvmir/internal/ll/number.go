package ll

import (
	"encoding/binary"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// maxDigits bounds integer literals, whose conversion is not linear.
const maxDigits = 100_000

// number converts the current token to a constant of type t.
func (p *parser) number(t *Type) *Value {
	if t.Kind == Integer {
		return p.integer(t)
	}
	if !t.IsFloat() {
		Fail(p.pos, "a number cannot have the type %v", t)
	}
	if len(p.text) > 3 && p.text[:2] == "0x" && p.text[2] > 'F' && p.text[2] < 'a' {
		return p.rawFloat(t)
	}
	var bits uint64
	var err error
	if digits, hex := strings.CutPrefix(p.text, "0x"); hex {
		bits, err = strconv.ParseUint(digits, 16, 64)
	} else {
		var f float64
		f, err = strconv.ParseFloat(p.text, 64)
		if !strings.Contains(p.text, ".") || strings.ContainsAny(p.text, "_xX") {
			err = strconv.ErrSyntax
		}
		bits = math.Float64bits(f)
	}
	if err != nil {
		p.expected("a floating-point number")
	}
	exact := true
	switch t.Kind {
	case Double:
	case Float:
		bits, exact = narrow(bits, 8, 23)
	case Half:
		bits, exact = narrow(bits, 5, 10)
	case BFloat:
		bits, exact = narrow(bits, 8, 7)
	default:
		Fail(p.pos, "a constant of type %v is written as its bits, after 0xK, 0xL or 0xM", t)
	}
	if !exact {
		Fail(p.pos, "%v cannot hold %s exactly", t, clip(p.text))
	}
	return p.scalar(Number, t, bits)
}

// integer converts the current token, wrapping it to the width of t as LLVM does.
func (p *parser) integer(t *Type) *Value {
	if t.N <= 64 {
		if n, err := strconv.ParseInt(p.text, 10, 64); err == nil {
			return p.scalar(Number, t, uint64(n)&(math.MaxUint64>>(64-t.N)))
		}
	}
	if len(p.text) > maxDigits {
		Fail(p.pos, "this integer is longer than the limit of %d digits", maxDigits)
	}
	digits, base := p.text, 10
	if p.kind == tokWord {
		digits, base = digits[3:], 16
	}
	n, ok := new(big.Int).SetString(digits, base)
	if !ok {
		p.expected("an integer")
	}
	power := func(bits int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(bits)) }
	if p.text[0] == 's' && n.Sign() != 0 {
		// The highest bit that is set is the sign.
		n.Sub(n, power(n.BitLen()))
	}
	mask := power(t.Bits())
	n.And(n, mask.Sub(mask, big.NewInt(1)))
	if t.N <= 64 {
		return p.scalar(Number, t, n.Uint64())
	}
	data := n.FillBytes(make([]byte, (t.N+7)/8))
	slices.Reverse(data)
	return p.wideNumber(t, data)
}

func (p *parser) wideNumber(t *Type, data []byte) *Value {
	return p.composite(Value{Kind: Number, Type: t, Data: string(data)})
}

var rawFloatKinds = map[byte]TypeKind{'H': Half, 'R': BFloat, 'K': X86FP80, 'L': FP128, 'M': PPCFP128}

// rawFloat converts a float that is written as a letter and its bits.
func (p *parser) rawFloat(t *Type) *Value {
	digits := p.text[3:]
	if rawFloatKinds[p.text[2]] != t.Kind {
		Fail(p.pos, "this constant cannot have the type %v", t)
	}
	word := func(digits string, bits int) uint64 {
		n, err := strconv.ParseUint(digits, 16, bits)
		if err != nil {
			p.expected("the bits of " + t.String())
		}
		return n
	}
	if t.Bits() == 16 {
		return p.scalar(Number, t, word(digits, 16))
	}
	// An 80-bit float starts with its high word, a 128-bit one with its low word.
	var low, high uint64
	if t.Kind == X86FP80 {
		cut := min(4, len(digits))
		high, low = word(digits[:cut], 16), word("0"+digits[cut:], 64)
	} else if len(digits) < 16 {
		high = word(digits, 64)
	} else {
		low, high = word(digits[:16], 64), word("0"+digits[16:], 64)
	}
	data := binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, low), high)
	return p.wideNumber(t, data[:t.Bits()/8])
}

// narrow converts the bits of a double to a smaller IEEE format, and reports
// whether that kept the value, or the payload of a NaN.
func narrow(double uint64, expBits, fracBits int) (uint64, bool) {
	sign := double >> 63 << (expBits + fracBits)
	exp, frac := int(double>>52&0x7ff), double&(1<<52-1)
	maxExp, shift := 1<<expBits-1, 52-fracBits
	switch biased := exp - 1023 + maxExp/2; {
	case exp == 0x7ff:
		exp = maxExp
	case exp == 0:
		return sign, frac == 0
	case biased >= maxExp:
		return 0, false
	case biased > 0:
		exp = biased
	default:
		exp, frac, shift = 0, frac|1<<52, shift+1-biased
	}
	return sign | uint64(exp)<<fracBits | frac>>shift, frac>>shift<<shift == frac
}
