package tool

import (
	"iter"
	"strings"

	"github.com/gomlir/gomlir/asm"
)

const defaultMarker = "// -----"

// A chunk is a part of the input that is read on its own.
type chunk struct {
	text      string
	line, col int // where it starts
}

// chunks cuts text at each marker, but yields bytecode whole, as it does with an empty marker. As in mlir-opt, a marker counts
// anywhere in a line, unless a 0 follows it or it ends the text.
func chunks(text string, marker string) iter.Seq[chunk] {
	return func(yield func(chunk) bool) {
		c := chunk{text, 1, 1}
		for from := 0; marker != "" && !asm.IsBytecode(text); {
			at := strings.Index(c.text[from:], marker)
			end := from + at + len(marker)
			if at < 0 || end == len(c.text) {
				break
			}
			from = end
			if c.text[end] == '0' {
				continue
			}
			if !yield(chunk{c.text[:end-len(marker)], c.line, c.col}) {
				return
			}
			passed := c.text[:end]
			if last := strings.LastIndexByte(passed, '\n'); last >= 0 {
				c.line, c.col, passed = c.line+strings.Count(passed, "\n"), 1, passed[last+1:]
			}
			c.text, c.col, from = c.text[end:], c.col+len(passed), 0
		}
		yield(c)
	}
}

// aligned returns the text with blanks before it, if the columns of its first line need them.
func (c chunk) aligned() string {
	if c.col == 1 || strings.HasPrefix(c.text, "\n") {
		return c.text
	}
	return strings.Repeat(" ", c.col-1) + c.text
}

// An optionalValue is a flag that may stand alone, and then takes a usual value.
type optionalValue struct{ value, usual string }

func (o *optionalValue) String() string   { return o.value }
func (o *optionalValue) IsBoolFlag() bool { return true }

func (o *optionalValue) Set(value string) error {
	o.value = value
	switch value {
	case "true", "":
		o.value = o.usual
	case "false":
		o.value = ""
	}
	return nil
}
