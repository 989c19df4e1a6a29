package libc

import (
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
)

var readingFunctions = map[string]function{
	"strtod": {2, strtod}, "strtof": {2, strtod}, "strtold": {2, strtod}, "atof": {1, strtod},
	"nan": {1, taggedNaN}, "nanf": {1, taggedNaN}, "nanl": {1, taggedNaN},

	"strtol": strtol(true, false), "strtoll": strtol(true, false), "strtoimax": strtol(true, false),
	"strtoul": strtol(false, false), "strtoull": strtol(false, false), "strtoumax": strtol(false, false),
	"__isoc23_strtol": strtol(true, true), "__isoc23_strtoll": strtol(true, true),
	"__isoc23_strtoul": strtol(false, true), "__isoc23_strtoull": strtol(false, true),
	"atoi": {1, atoi}, "atol": {1, atoi}, "atoll": {1, atoi},
}

// A scanner reads the text of a call's first argument, no further than it must.
type scanner struct {
	call
	at int64
}

// peek returns the next character, in lower case.
func (s *scanner) peek() byte {
	char := s.Read(s.args[0].Offset(s.at), 1)[0]
	if 'A' <= char && char <= 'Z' {
		return char | 0x20
	}
	return char
}

// take reads a word if all of it comes next.
func (s *scanner) take(word string) bool {
	start := s.at
	for i := range len(word) {
		if s.peek() != word[i] {
			s.at = start
			return false
		}
		s.at++
	}
	return true
}

func (s *scanner) takeAll(characters string) string {
	var taken []byte
	for ; strings.IndexByte(characters, s.peek()) >= 0; s.at++ {
		taken = append(taken, s.peek())
	}
	s.Spend(int64(len(taken)))
	return string(taken)
}

const (
	allDigits = "0123456789abcdefghijklmnopqrstuvwxyz"
	spaces    = " \t\n\v\f\r"
)

func (s *scanner) sign() (negative bool) { return !s.take("+") && s.take("-") }

// finish stores where the number ended, if the call asks for that. Without a number, that is the start.
func (s *scanner) finish(found bool) {
	if !found {
		s.at = 0
	}
	if len(s.args) > 1 && s.args[1].Bits() != 0 {
		s.Codec(s.paramType(0)).Store(s.Frame, s.args[1], s.args[0].Offset(s.at))
	}
}

// prefixed reads the like of "0x" if a digit of the base follows.
func (s *scanner) prefixed(prefix string, base int) bool {
	start := s.at
	if s.take(prefix) && strings.IndexByte(allDigits[:base], s.peek()) >= 0 {
		return true
	}
	s.at = start
	return false
}

// magnitude reads digits in a base, or for 0 in the one that their prefix gives.
func (s *scanner) magnitude(base int, binaryPrefix bool) (n uint64, found, overflows bool) {
	switch {
	case (base == 0 || base == 16) && s.prefixed("0x", 16):
		base = 16
	case (base == 0 || base == 2) && binaryPrefix && s.prefixed("0b", 2):
		base = 2
	case base == 0 && s.peek() == '0':
		base = 8
	case base == 0:
		base = 10
	}
	digits := s.takeAll(allDigits[:base])
	for _, digit := range digits {
		high, low := bits.Mul64(n, uint64(base))
		n = low + uint64(strings.IndexRune(allDigits, digit))
		overflows = overflows || high != 0 || n < low
	}
	return n, digits != "", overflows
}

// integer reads a number for a type of the given width, and saturates.
func (s *scanner) integer(base, width int, signed, binaryPrefix bool) int64 {
	s.takeAll(spaces)
	negative := s.sign()
	n, found, overflows := s.magnitude(base, binaryPrefix)
	s.finish(found)
	limit := uint64(math.MaxUint64) >> (64 - min(width, 64))
	if signed {
		limit = limit/2 + interp.Bool(negative).Bits()
	}
	if overflows || n > limit {
		s.setErrno(rangeError)
		return int64(limit) // which for a negative number wraps to the least one
	}
	if negative {
		return -int64(n)
	}
	return int64(n)
}

func strtol(signed, binaryPrefix bool) function {
	return function{3, func(c call) interp.Value {
		base := c.args[2].Int(32)
		if base < 0 || base == 1 || base > int64(len(allDigits)) {
			c.setErrno(invalidArgument)
			return c.integer(0)
		}
		s := scanner{call: c}
		return c.integer(s.integer(int(base), c.resultWidth(), signed, binaryPrefix))
	}}
}

func atoi(c call) interp.Value {
	s := scanner{call: c}
	return c.integer(s.integer(10, 64, true, false))
}

func (c call) resultFormat() *apfloat.Format {
	t, ok := c.resultType().(*mlir.FloatType)
	if !ok {
		c.Failf(interp.Unsupported, "calls a function of the library that is not declared to return a float")
	}
	return t.Format()
}

func strtod(c call) interp.Value {
	s := scanner{call: c}
	s.takeAll(spaces)
	negative := s.sign()
	x, found := s.unsignedFloat(c.resultFormat())
	s.finish(found)
	if negative && found {
		x = x.Neg()
	}
	return interp.Float(x)
}

func (s *scanner) unsignedFloat(f *apfloat.Format) (x float, found bool) {
	switch {
	case s.take("infinity") || s.take("inf"):
		return f.Inf(false), true
	case s.take("nan"):
		end := s.at
		if s.take("(") {
			x = s.taggedNaN(f)
			if s.take(")") {
				return x, true
			}
		}
		s.at = end
		return f.NaN(), true
	}
	start := s.at
	if s.take("0x") {
		if digits, exponent := s.positional(16, "p", 4); digits != "" {
			return s.hexFloat(f, digits, exponent), true
		}
		s.at = start
	}
	digits, exponent := s.positional(10, "e", 1)
	if digits == "" {
		return f.Zero(false), false
	}
	return s.decimalFloat(f, digits, exponent), true
}

// positional reads digits, a point and an exponent, of which each digit is worth the given amount.
// The exponent that it returns is for the digits without the point.
func (s *scanner) positional(base int, marker string, worth int64) (digits string, exponent int64) {
	digits = s.takeAll(allDigits[:base])
	if s.take(".") {
		fraction := s.takeAll(allDigits[:base])
		digits, exponent = digits+fraction, -worth*int64(len(fraction))
	}
	end := s.at
	if s.take(marker) {
		negative := s.sign()
		if written := s.takeAll(decimalDigits); written != "" {
			n, _ := strconv.ParseInt(written, 10, 40) // too large a number saturates
			if negative {
				n = -n
			}
			return digits, exponent + n
		}
	}
	s.at = end
	return digits, exponent
}

func (s *scanner) hexFloat(f *apfloat.Format, digits string, exponent int64) float {
	n, _ := new(big.Int).SetString(digits, 16)
	// Beyond this, the number is out of every format's range.
	const farthest = 1 << 16
	v := new(big.Float).SetInt(n)
	top := min(max(int64(v.MantExp(v))+exponent, -farthest), farthest)
	x, status := apfloat.FromBig(f, v.SetMantExp(v, int(top)), nearest)
	if status&(apfloat.Overflow|apfloat.Underflow) != 0 {
		s.setErrno(rangeError)
	}
	return x
}

func (s *scanner) decimalFloat(f *apfloat.Format, digits string, exponent int64) float {
	text := digits + "e" + strconv.FormatInt(exponent, 10)
	x, _ := apfloat.Parse(f, text)
	if f == apfloat.F32 { // which Parse rounds twice
		v, _ := strconv.ParseFloat(text, 32)
		x = apfloat.FromFloat64(f, v)
	}
	if !x.IsNormal() && strings.Trim(digits, "0") != "" {
		s.setErrno(rangeError)
	}
	return x
}

// taggedNaN reads the letters and digits that describe a NaN. If they are a number, that is its payload.
func (s *scanner) taggedNaN(f *apfloat.Format) float {
	payload, _, _ := s.magnitude(0, false)
	if s.takeAll(allDigits+"_") != "" {
		payload = 0
	}
	payload &= 1<<min(f.Precision()-2, 64) - 1
	return apfloat.FromBits(f, f.NaN().Bits().Or(apint.NewUnsigned(f.Width(), payload)))
}

func taggedNaN(c call) interp.Value {
	s := scanner{call: c}
	return interp.Float(s.taggedNaN(c.resultFormat()))
}
