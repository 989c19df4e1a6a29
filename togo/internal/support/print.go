package support

import (
	"fmt"
	"io"
	"math"
	"os"
	"strconv"
	"strings"
	"sync"
)

// Output gets what the program prints.
var Output io.Writer = os.Stdout

var printing sync.Mutex

func printText(text string) {
	printing.Lock()
	defer printing.Unlock()
	_, _ = io.WriteString(Output, text) // The program has no way to learn of an error.
}

func printValues(format string, values ...any) { printText(fmt.Sprintf(format, values...)) }

// shortFloat is C's %g.
func shortFloat(x float64) string { return formatFloat(x, 'g', 6, false) }

// formatFloat writes x as C does for a verb in lower case. With alternate, it keeps the point and trailing zeros.
func formatFloat(x float64, verb byte, precision int, alternate bool) string {
	switch {
	case math.Signbit(x):
		return "-" + formatFloat(math.Abs(x), verb, precision, alternate)
	case math.IsNaN(x):
		return "nan"
	case math.IsInf(x, 0):
		return "inf"
	case verb == 'a':
		return strings.NewReplacer("p+0", "p+", "p-0", "p-").Replace(strconv.FormatFloat(x, 'x', precision, 64))
	case precision < 0:
		precision = 6
	}
	style := verb
	if verb == 'g' {
		style, precision = 'e', max(precision, 1)-1
		_, tail, _ := strings.Cut(strconv.FormatFloat(x, 'e', precision, 64), "e")
		if exponent, _ := strconv.Atoi(tail); -4 <= exponent && exponent <= precision {
			style, precision = 'f', precision-exponent
		}
	}
	text := strconv.FormatFloat(x, style, precision, 64)
	digits, _, _ := strings.Cut(text, "e")
	exponent := text[len(digits):]
	if alternate && precision == 0 {
		digits += "."
	} else if !alternate && precision > 0 && verb == 'g' {
		digits = strings.TrimSuffix(strings.TrimRight(digits, "0"), ".")
	}
	return digits + exponent
}

// A conversionSpec is what follows a percent sign in a format. Its precision is negative if it has none.
type conversionSpec struct {
	flags, length    string
	width, precision int
	verb             byte
}

func (c conversionSpec) has(flag string) bool { return strings.Contains(c.flags, flag) }

func (c conversionSpec) pad(prefix, text string, withZeros bool) string {
	missing := max(c.width-len(prefix)-len(text), 0)
	switch {
	case c.has("-"):
		return prefix + text + strings.Repeat(" ", missing)
	case c.has("0") && withZeros:
		return prefix + strings.Repeat("0", missing) + text
	}
	return strings.Repeat(" ", missing) + prefix + text
}

func (c conversionSpec) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case c.has("+"):
		return "+"
	case c.has(" "):
		return " "
	}
	return ""
}

func (c conversionSpec) integer(n int64) string {
	spare := map[string]int{"": 32, "h": 48, "hh": 56}[c.length]
	magnitude, prefix := uint64(n)<<spare>>spare, ""
	n = n << spare >> spare
	if c.verb == 'd' || c.verb == 'i' {
		magnitude, prefix = uint64(max(n, -n)), c.sign(n < 0)
	}
	base := map[byte]int{'d': 10, 'i': 10, 'u': 10, 'o': 8, 'x': 16, 'b': 2}[c.verb|0x20]
	digits := strings.TrimLeft(strconv.FormatUint(magnitude, base), "0")
	least := c.precision
	if least < 0 {
		least = 1
	}
	if c.has("#") && base == 8 {
		least = max(least, len(digits)+1)
	} else if c.has("#") && base != 10 && magnitude != 0 {
		prefix = "0" + string(rune(c.verb))
	}
	if c.verb == 'X' {
		digits = strings.ToUpper(digits)
	}
	return c.pad(prefix, strings.Repeat("0", max(least-len(digits), 0))+digits, c.precision < 0)
}

func (c conversionSpec) convert(word int64) string {
	switch c.verb {
	case 'c':
		return c.pad("", string([]byte{byte(word)}), false)
	case 's':
		if c.length == "" {
			return c.pad("", string(bytesAt(Pointer(word), cStrnlen(Pointer(word), int64(c.precision)))), false)
		}
	case 'p':
		if word == 0 {
			return c.pad("", "(nil)", false)
		}
		return c.pad("0x", strconv.FormatUint(uint64(word), 16), true)
	case 'd', 'i', 'u', 'o', 'x', 'X', 'b', 'B':
		return c.integer(word)
	case 'f', 'F', 'e', 'E', 'g', 'G', 'a', 'A':
		x := math.Float64frombits(uint64(word))
		text := formatFloat(math.Abs(x), c.verb|0x20, c.precision, c.has("#"))
		if c.verb&0x20 == 0 {
			text = strings.ToUpper(text)
		}
		return c.pad(c.sign(word < 0), text, math.Abs(x) <= math.MaxFloat64)
	}
	panic("has a format with the conversion %" + c.length + string(rune(c.verb)))
}

// formatted returns what printf prints for some arguments, which take 8 bytes each.
func formatted(format, arguments Pointer) string {
	var text strings.Builder
	rest := string(textAt(format))
	next := func() int64 {
		arguments += 8
		return *at[int64](arguments - 8)
	}
	take := func(characters string) string {
		before := rest
		rest = strings.TrimLeft(rest, characters)
		return before[:len(before)-len(rest)]
	}
	amount := func() int {
		if take("*") != "" {
			return int(int32(next()))
		}
		n, _ := strconv.Atoi(take("0123456789"))
		return n
	}
	for {
		before, after, more := strings.Cut(rest, "%")
		text.WriteString(before)
		rest = after
		if !more {
			return text.String()
		}
		c := conversionSpec{flags: take("-+ #0'"), precision: -1}
		c.width = amount()
		if c.width < 0 {
			c.flags, c.width = c.flags+"-", -c.width
		}
		if take(".") != "" {
			c.precision = max(amount(), -1)
		}
		c.length = take("hlqjzt")
		c.verb, rest = rest[0], rest[1:]
		if c.verb == '%' {
			text.WriteByte('%')
		} else {
			text.WriteString(c.convert(next()))
		}
	}
}

// writeTo prints text on the stream that C's stdout or stderr holds, which are 1 and 2.
func writeTo(stream Pointer, text string) int64 {
	if stream == 2 {
		_, _ = os.Stderr.WriteString(text) // There is nowhere to report an error.
	} else {
		printText(text)
	}
	return int64(len(text))
}

// listed returns the arguments that are left in a va_list.
func listed(list Pointer) Pointer { return *at[Pointer](list + 8) }

func cFprintf(stream, format, arguments Pointer) int64 {
	return writeTo(stream, formatted(format, arguments))
}

func cSnprintf(to Pointer, size int64, format, arguments Pointer) int64 {
	text := formatted(format, arguments)
	if size != 0 {
		kept := min(uint64(len(text)), uint64(size-1))
		copy(bytesAt(to, int64(kept)+1), text[:kept]+"\x00")
	}
	return int64(len(text))
}

func cPrintf(format, arguments Pointer) int64      { return cFprintf(1, format, arguments) }
func cSprintf(to, format, arguments Pointer) int64 { return cSnprintf(to, -1, format, arguments) }
func cVprintf(format, list Pointer) int64          { return cPrintf(format, listed(list)) }
func cVfprintf(stream, format, list Pointer) int64 { return cFprintf(stream, format, listed(list)) }
func cVsprintf(to, format, list Pointer) int64     { return cSprintf(to, format, listed(list)) }

func cVsnprintf(to Pointer, size int64, format, list Pointer) int64 {
	return cSnprintf(to, size, format, listed(list))
}

func cFputc(c int64, stream Pointer) int64 {
	writeTo(stream, string([]byte{byte(c)}))
	return int64(byte(c))
}

func cFwrite(data Pointer, size, n int64, stream Pointer) int64 {
	return writeTo(stream, string(bytesAt(data, size*n))) / max(size, 1)
}

func cFputs(text, stream Pointer) int64 {
	writeTo(stream, string(textAt(text)))
	return 1
}

func cPutchar(c int64) int64   { return cFputc(c, 1) }
func cPuts(text Pointer) int64 { return writeTo(1, string(textAt(text))+"\n") }
func cFflush(Pointer) int64    { return 0 }

func cPrintI64(n int64)         { printText(strconv.FormatInt(n, 10)) }
func cPrintU64(n int64)         { printText(strconv.FormatUint(uint64(n), 10)) }
func cPrintF64(x float64)       { printText(shortFloat(x)) }
func cPrintString(text Pointer) { printText(string(textAt(text))) }
func cPrintOpen()               { printText("( ") }
func cPrintClose()              { printText(" )") }
func cPrintComma()              { printText(", ") }
func cPrintNewline()            { printText("\n") }
