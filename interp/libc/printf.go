package libc

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// A conversion is what follows a percent sign, with the text before that.
type conversion struct {
	before, flags, length string
	// precision is negative if there is none, and bits is the width of an integer argument.
	width, precision, bits int
	verb                   byte
	// These are positions among the arguments, from 1 on, or 0 for none.
	valueAt, widthAt, precisionAt int
}

func (v conversion) has(flag byte) bool { return strings.IndexByte(v.flags, flag) >= 0 }

// maxField is the greatest width, precision or position.
const maxField = 1 << 20

// Format returns what printf would print, for an op that prints as it does. Floats must be f64.
func Format(frame *interp.Frame, format string, args ...interp.Value) []byte {
	c := call{Frame: frame, args: args}
	text, _ := c.format(format, c.passed(0))
	return text
}

// format reports false, with the text so far, at a wide character that the C locale lacks.
func (c call) format(format string, fetch arguments) (out []byte, ok bool) {
	// A format may use its arguments in any order, but a va_list gives them only in one.
	p := formatParser{call: c, rest: format}
	conversions := p.conversions()
	args := make([]argument, 1+len(p.kinds))
	for i, k := range p.kinds {
		if k == unusedKind {
			c.Failf(interp.Undefined, "has a format that skips argument %d", i+1)
		}
		args[1+i] = fetch(i, k)
	}
	for _, v := range conversions {
		if v.widthAt != 0 {
			v.width = c.field(args[v.widthAt].Int(32))
		}
		if v.precisionAt != 0 {
			v.precision = c.field(max(args[v.precisionAt].Int(32), -1))
		}
		if v.width < 0 {
			v.flags, v.width = v.flags+"-", -v.width
		}
		out = append(out, v.before...)
		text, ok := c.convert(v, args[v.valueAt], len(out))
		if !ok {
			return out, false
		}
		c.Spend(int64(len(text)))
		out = append(out, text...)
	}
	return append(out, p.rest...), true
}

func (c call) field(n int64) int {
	if n > maxField || n < -maxField {
		c.Failf(interp.OverLimit, "formats a field of more than %d characters", maxField)
	}
	return int(n)
}

func (c call) convert(v conversion, arg argument, written int) (text string, ok bool) {
	limit := int64(v.precision)
	if limit < 0 {
		limit = math.MaxInt64
	}
	wide := v.length == "l"
	switch v.verb {
	case '%':
		return "%", true
	case 'n':
		c.Codec(c.Op().Context().IntType(v.bits)).Store(c.Frame, arg.Value, interp.Int(v.bits, int64(written)))
		return "", true
	case 'c':
		return v.pad("", string([]byte{byte(arg.Bits())}), false), !wide || uint32(arg.Bits()) < utf8.RuneSelf
	case 's':
		if wide {
			text, ok = c.wideString(arg.Value, limit)
			return v.pad("", text, false), ok
		}
		return v.pad("", string(c.ReadString(arg.Value, limit)), false), true
	case 'p':
		if arg.Bits() == 0 {
			return v.pad("", "(nil)", false), true
		}
		return v.integer(arg.Value), true
	case 'd', 'i', 'u', 'o', 'x', 'X', 'b', 'B':
		return v.integer(arg.Value), true
	}
	return v.float(arg.Float(arg.format)), true
}

// wideString reads a string of wchar_t, and reports whether it is all ASCII.
func (c call) wideString(pointer interp.Value, limit int64) (string, bool) {
	var text []byte
	for char := c.Codec(mlir.I32); int64(len(text)) < limit; pointer = pointer.Offset(char.Stride) {
		v := char.Load(c.Frame, pointer)
		c.refusePoison(v)
		if v.Bits() == 0 || v.Bits() >= utf8.RuneSelf {
			return string(text), v.Bits() == 0
		}
		text = append(text, byte(v.Bits()))
	}
	return string(text), true
}

// A formatParser finds the conversions of a format, and the kinds of the arguments that they use.
type formatParser struct {
	call
	rest  string
	kinds []kind
	// used counts the arguments that were taken in order.
	used int
}

// conversions leaves the text after the last one in p.rest.
func (p *formatParser) conversions() (list []conversion) {
	for {
		before, rest, more := strings.Cut(p.rest, "%")
		if !more {
			return list
		}
		p.rest = rest
		list = append(list, p.conversion(before))
	}
}

const decimalDigits = "0123456789"

// takeAll reads as many of the given characters as come next.
func (p *formatParser) takeAll(characters string) string {
	rest := strings.TrimLeft(p.rest, characters)
	taken := p.rest[:len(p.rest)-len(rest)]
	p.rest = rest
	return taken
}

func (p *formatParser) take(prefix string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, prefix)
	return found
}

func (p *formatParser) number() int {
	n, _ := strconv.ParseInt(p.takeAll(decimalDigits), 10, 64) // too large a number saturates
	return p.field(n)
}

// position reads the like of "2$", or returns 0.
func (p *formatParser) position() int {
	start := p.rest
	if n := p.number(); n > 0 && p.take("$") {
		return n
	}
	p.rest = start
	return 0
}

// use notes the kind of the argument at a position, or of the next one for 0, and returns its position.
func (p *formatParser) use(position int, k kind) int {
	if position == 0 {
		p.used++
		position = p.used
	}
	p.kinds = append(p.kinds, make([]kind, max(position-len(p.kinds), 0))...)
	p.kinds[position-1] = k
	return position
}

// amount reads a width or a precision: a number, or the position of the argument that has it.
func (p *formatParser) amount() (n, at int) {
	if p.take("*") {
		return 0, p.use(p.position(), intKind)
	}
	return p.number(), 0
}

func (p *formatParser) conversion(before string) conversion {
	position := p.position()
	v := conversion{before: before, flags: p.takeAll("-+ #0'I"), precision: -1}
	v.width, v.widthAt = p.amount()
	if p.take(".") {
		v.precision, v.precisionAt = p.amount()
	}
	v.length = p.takeAll("hlLqjzZt")
	if p.rest == "" {
		p.Failf(interp.Undefined, "has a format that ends within a conversion")
	}
	v.verb, p.rest = p.rest[0], p.rest[1:]
	if v.verb == 'C' || v.verb == 'S' {
		v.verb, v.length = v.verb|0x20, "l"
	}
	v.bits = p.bitsOf(v.length)
	if v.verb != '%' {
		v.valueAt = p.use(position, p.kindOf(v))
	}
	return v
}

func (p *formatParser) bitsOf(length string) int {
	switch length {
	case "":
		return 32
	case "h":
		return 16
	case "hh":
		return 8
	case "l", "z", "Z", "t":
		index, _ := p.Machine().Layout().Of(mlir.Index)
		return int(index.Bits)
	}
	return 64
}

func (p *formatParser) kindOf(v conversion) kind {
	switch v.verb {
	case 's', 'p', 'n':
		return pointerKind
	case 'c':
		return intKind
	case 'd', 'i', 'u', 'o', 'x', 'X', 'b', 'B':
		if v.bits > 32 {
			return longKind
		}
		return intKind
	case 'f', 'F', 'e', 'E', 'g', 'G', 'a', 'A':
		if v.length == "L" || v.length == "ll" || v.length == "q" {
			return longDoubleKind
		}
		return doubleKind
	}
	p.Failf(interp.Unsupported, "has a format with the conversion %q", v.verb)
	return unusedKind
}
