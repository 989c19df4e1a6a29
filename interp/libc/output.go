package libc

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/interp"
)

func outputFunctions() map[string]function {
	all := map[string]function{
		"puts":    {1, func(c call) interp.Value { return c.integer(c.print(slices.Concat(c.text(0), []byte("\n")))) }},
		"putchar": {1, func(c call) interp.Value { return c.putByte(stream(c.Frame, "stdout")) }},
		"putc":    {2, fputc},
		"fputc":   {2, fputc},
		"fputs":   {2, fputs},
		"fwrite":  {4, fwrite},
		"fflush":  {0, func(call) interp.Value { return interp.Value{} }},
	}
	// Each printer has some arguments before its format, which say where the text goes.
	for name, printer := range map[string]struct {
		before  int
		deliver func(c call, text []byte)
	}{
		"printf":   {0, func(c call, text []byte) { c.Print(text) }},
		"fprintf":  {1, func(c call, text []byte) { c.write(c.args[0], text) }},
		"sprintf":  {1, func(c call, text []byte) { c.putClipped(text, math.MaxInt64) }},
		"snprintf": {2, func(c call, text []byte) { c.putClipped(text, c.size(1)) }},
		"asprintf": {1, asprintf},
	} {
		run := func(c call, values arguments) interp.Value {
			text, ok := c.format(string(c.text(printer.before)), values)
			printer.deliver(c, text)
			if !ok {
				c.setErrno(illegalSequence)
				return c.integer(-1)
			}
			return c.integer(int64(len(text)))
		}
		rest := printer.before + 1
		all[name] = function{rest, func(c call) interp.Value { return run(c, c.passed(rest)) }}
		all["v"+name] = function{rest + 1, func(c call) interp.Value { return run(c, c.listed(rest)) }}
	}
	return all
}

func (c call) print(text []byte) int64 {
	c.Print(text)
	return int64(len(text))
}

func (c call) write(file interp.Value, text []byte) {
	switch file.Bits() {
	case stream(c.Frame, "stdout").Bits():
		c.Print(text)
	case stream(c.Frame, "stderr").Bits():
		c.PrintError(text)
	default:
		c.Failf(interp.Undefined, "writes to something that is not an open stream")
	}
}

func (c call) putByte(file interp.Value) interp.Value {
	b := byte(c.args[0].Bits())
	c.write(file, []byte{b})
	return c.integer(int64(b))
}

func fputc(c call) interp.Value { return c.putByte(c.args[1]) }

func fputs(c call) interp.Value {
	c.write(c.args[1], c.text(0))
	return c.integer(1)
}

func fwrite(c call) interp.Value {
	c.write(c.args[3], c.Read(c.args[0], c.Product(c.size(1), c.size(2))))
	if c.size(1) == 0 {
		return c.integer(0)
	}
	return c.integer(c.size(2))
}

func (c call) putClipped(text []byte, room int64) {
	if room > 0 {
		c.put(c.args[0], 0, text[:min(int64(len(text)), room-1)])
	}
}

func asprintf(c call, text []byte) { c.put(c.allocateInto(int64(len(text))+1, 0), 0, text) }
