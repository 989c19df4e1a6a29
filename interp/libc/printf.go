package libc

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

var outputFunctions = map[string]function{
	"printf":   {1, func(c call) interp.Value { return c.integer(c.print(c.format(0))) }},
	"puts":     {1, func(c call) interp.Value { return c.integer(c.print(slices.Concat(c.text(0), []byte("\n")))) }},
	"fflush":   {0, func(call) interp.Value { return interp.Value{} }},
	"putchar":  {1, putchar},
	"sprintf":  {2, func(c call) interp.Value { return c.formatInto(c.format(1), math.MaxInt64) }},
	"snprintf": {3, func(c call) interp.Value { return c.formatInto(c.format(2), c.size(1)) }},
}

func (c call) print(text []byte) int64 {
	c.Print(text)
	return int64(len(text))
}

func putchar(c call) interp.Value {
	b := byte(c.args[0].Bits())
	c.Print([]byte{b})
	return c.integer(int64(b))
}

func (c call) formatInto(text []byte, room int64) interp.Value {
	if room > 0 {
		c.put(c.args[0], 0, text[:min(int64(len(text)), room-1)])
	}
	return c.integer(int64(len(text)))
}

// A conversion is what follows a percent sign.
type conversion struct {
	flags string
	// precision is negative if there is none, and bits is the width of an integer argument.
	width, precision, bits int
	verb                   byte
}

func (v conversion) has(flag byte) bool { return strings.IndexByte(v.flags, flag) >= 0 }

// maxField is the greatest width or precision.
const maxField = 1 << 20

type formatter struct {
	call
	// rest is the text of the format that has not been read, and the call's args the values that have not been used.
	rest string
}

// format returns the text for the format in argument i and the arguments after it.
func (c call) format(i int) []byte { return Format(c.Frame, string(c.text(i)), c.args[i+1:]...) }

// Format returns what printf would print, for an op that prints as it does. Floats must be f64.
func Format(frame *interp.Frame, format string, args ...interp.Value) (out []byte) {
	f := formatter{call{Frame: frame, args: args}, format}
	for {
		literal, rest, more := strings.Cut(f.rest, "%")
		if out, f.rest = append(out, literal...), rest; !more {
			return out
		}
		text := f.convert(f.conversion())
		f.Spend(int64(len(text)))
		out = append(out, text...)
	}
}

func (f *formatter) next() interp.Value {
	if len(f.args) == 0 {
		f.Failf(interp.Undefined, "passes too few arguments for its format")
	}
	arg := f.args[0]
	f.args = f.args[1:]
	return arg
}

// take reads as many of the given characters as come next.
func (f *formatter) take(characters string) string {
	rest := strings.TrimLeft(f.rest, characters)
	taken := f.rest[:len(f.rest)-len(rest)]
	f.rest = rest
	return taken
}

func (f *formatter) number() (n int) {
	if f.take("*") != "" {
		n = int(f.next().Int(32))
	} else {
		n, _ = strconv.Atoi(f.take("0123456789"))
	}
	if n > maxField || n < -maxField {
		f.Failf(interp.OverLimit, "formats a field of more than %d characters", maxField)
	}
	return n
}

func (f *formatter) conversion() conversion {
	v := conversion{flags: f.take("-+ #0"), width: f.number(), precision: -1, bits: 64}
	if v.width < 0 {
		v.flags, v.width = v.flags+"-", -v.width
	}
	if f.take(".") != "" {
		v.precision = f.number()
	}
	switch f.take("hlLjzt") {
	case "":
		v.bits = 32
	case "h":
		v.bits = 16
	case "hh":
		v.bits = 8
	case "L":
		f.Failf(interp.Unsupported, "formats a long double")
	case "l", "z", "t":
		index, _ := f.Machine().Layout().Of(mlir.Index)
		v.bits = int(index.Bits)
	}
	if f.rest == "" {
		f.Failf(interp.Undefined, "has a format that ends within a conversion")
	}
	v.verb, f.rest = f.rest[0], f.rest[1:]
	return v
}

func (f *formatter) convert(v conversion) string {
	switch v.verb {
	case '%':
		return "%"
	case 'c':
		return v.pad("", string([]byte{byte(f.next().Bits())}), false)
	case 's':
		limit := int64(v.precision)
		if limit < 0 {
			limit = math.MaxInt64
		}
		return v.pad("", string(f.ReadString(f.next(), limit)), false)
	case 'p':
		if address := f.next().Bits(); address != 0 {
			return v.pad("0x", strconv.FormatUint(address, 16), false)
		}
		return v.pad("", "(nil)", false)
	case 'd', 'i', 'u', 'o', 'x', 'X':
		return v.integer(f.next())
	case 'f', 'F', 'e', 'E', 'g', 'G', 'a', 'A':
		return v.float(f.next().Float64())
	}
	f.Failf(interp.Unsupported, "has a format with the conversion %q", v.verb)
	return ""
}
