package tool

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

const (
	excerptWidth     = 120  // bytes of a source line that a message shows
	longestMessage   = 2000 // bytes
	mostSyntaxErrors = 20   // in one file, or one part of it
	mostDiagnostics  = 100  // from one error
)

// Report writes an error to standard error. Each [mlir.Diagnostic] in it, of any severity, is shown with
// its notes, and with its source line if that came from [Call.Read].
func (c *Call) Report(err error) {
	all := flatten(nil, err)
	var text strings.Builder
	for _, err := range all[:min(len(all), mostDiagnostics)] {
		if d, ok := errors.AsType[*mlir.Diagnostic](err); ok {
			c.render(&text, d)
		} else {
			fmt.Fprintf(&text, "%s: error: %v\n", c.name(), err)
		}
	}
	if len(all) > mostDiagnostics {
		fmt.Fprintf(&text, "%s: %d more errors are not shown\n", c.name(), len(all)-mostDiagnostics)
	}
	_, _ = c.Stderr.Write([]byte(text.String()))
}

// flatten appends the errors that err joins, except those already reported.
func flatten(list []error, err error) []error {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, each := range joined.Unwrap() {
			list = flatten(list, each)
		}
		return list
	}
	if ds, ok := errors.AsType[mlir.Diagnostics](err); ok {
		return flatten(list, ds)
	}
	if err == nil || errors.Is(err, ErrReported) {
		return list
	}
	return append(list, err)
}

func (c *Call) render(w *strings.Builder, d *mlir.Diagnostic) {
	at, located := d.Loc.Position()
	if !located {
		at.File = "<unknown>"
	}
	message := d.Message
	if len(message) > longestMessage {
		message = message[:longestMessage] + "..."
	}
	fmt.Fprintf(w, "%s:%d:%d: %s: %s\n", printable(at.File), at.Line, at.Col, d.Severity, printable(message))
	if line, ok := c.sources[at.File].line(at.Line); ok && at.Col > 0 {
		w.WriteString(excerpt(line, at.Col-1))
	}
	for _, note := range d.Notes {
		c.render(w, note)
	}
}

// excerpt returns the part of line around a byte offset, and under it a caret.
func excerpt(line string, offset int) string {
	offset = min(offset, len(line))
	start := max(0, min(offset-excerptWidth/2, len(line)-excerptWidth))
	end := min(len(line), start+excerptWidth)
	for start < offset && !utf8.RuneStart(line[start]) {
		start++
	}
	for end > offset && end < len(line) && !utf8.RuneStart(line[end]) {
		end--
	}
	before, after := printable(line[start:offset]), printable(line[offset:end])
	if start > 0 {
		before = "..." + before
	}
	if end < len(line) {
		after += "..."
	}
	blanks := strings.Map(func(r rune) rune {
		if r == '\t' {
			return r
		}
		return ' '
	}, before)
	return before + after + "\n" + blanks + "^\n"
}

// printable replaces what a terminal would obey instead of showing.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\t' && r != '\n' && unicode.IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// A source is an input, kept for showing its lines.
type source struct {
	text    string
	decoded bool
	// The line last asked for, counted from 0, and its offset. Messages mostly come in order.
	number, offset int
}

func (s *source) line(number int) (string, bool) {
	number--
	if s == nil || number < 0 {
		return "", false
	}
	if !s.decoded {
		s.text, s.decoded = asm.Decode(s.text), true
	}
	for ; s.number > number; s.number-- {
		s.offset = strings.LastIndexByte(s.text[:s.offset-1], '\n') + 1
	}
	for ; s.number < number; s.number++ {
		length := strings.IndexByte(s.text[s.offset:], '\n')
		if length < 0 {
			return "", false
		}
		s.offset += length + 1
	}
	line, _, _ := strings.Cut(s.text[s.offset:], "\n")
	return line, true
}
