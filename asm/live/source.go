package live

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// A source is a text that the parser reads on its own.
type source struct {
	text  string
	lines []int // where each starts, or nil until that is needed
}

func (s *source) offset(at mlir.Position) int {
	if s.lines == nil {
		s.lines = []int{0}
		for line := range strings.Lines(s.text) {
			s.lines = append(s.lines, s.lines[len(s.lines)-1]+len(line))
		}
	}
	return min(s.lines[min(max(at.Line, 1), len(s.lines))-1]+max(at.Col, 1)-1, len(s.text))
}

// locate returns the offset that a location in the file's IR stands for, or else 0, and some of the text from there on.
// That of an op is its name.
func (f *File) locate(loc mlir.Location) (offset int, rest string) {
	at, _ := loc.Position()
	if at.File == outlineName {
		offset = f.outlineText.offset(at)
		if i := f.functionAt(f.fromOutline(offset)); i >= 0 && f.functions[i].gap+len(placeholder) > offset {
			return f.functions[i].start, f.functions[i].text
		}
		return f.fromOutline(offset), f.outlineText.text[offset:]
	}
	i, err := strconv.Atoi(at.File)
	if err != nil || i < 0 || i >= len(f.functions) {
		return 0, ""
	}
	fn := f.functions[i]
	offset = fn.offset(at)
	return fn.start + offset, fn.text[offset:]
}

// fromOutline converts an offset in the outline to one in the file.
func (f *File) fromOutline(offset int) int {
	after, _ := slices.BinarySearchFunc(f.functions, offset+1, func(fn *function, offset int) int { return fn.gap - offset })
	if after == 0 {
		return offset
	}
	fn := f.functions[after-1]
	if offset < fn.gap+len(placeholder) {
		return fn.start
	}
	return fn.end() + offset - fn.gap - len(placeholder)
}

// appendSpan leaves out the spans that the tokens alone tell of, since a file can have millions.
func appendSpan(spans []asm.Span, s asm.Span) []asm.Span {
	switch s.Kind {
	case asm.AttrSpan, asm.AliasSpan, asm.AliasDefinitionSpan, asm.SymbolSpan:
		return spans
	case asm.RegionSpan:
		s.Block = s.Region.Entry() // Its op will move the blocks to a region of its own.
	}
	return append(spans, s)
}

// placed returns spans with the regions that are in the IR, and with converted offsets.
func placed(spans []asm.Span, convert func(int) int) []asm.Span {
	spans = slices.Clone(spans)
	for i := range spans {
		s := &spans[i]
		s.Start, s.End = convert(s.Start), convert(s.End)
		if s.Kind == asm.RegionSpan && s.Block != nil {
			s.Region, s.Block = cmp.Or(s.Block.Region(), s.Region), nil
		}
	}
	return spans
}
