package lsp

import (
	"slices"
	"strings"
	"unicode/utf16"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/gomlir/gomlir/asm/live"
	"github.com/gomlir/gomlir/internal/lex"
)

// A buffer is a text whose lines end in '\n', and converts between its offsets and the protocol's positions, whose
// characters are units of UTF-16.
type buffer struct {
	// text lacks the latest edits until the buffer is flushed, so that typing does not copy a large file each time.
	// They have put patch in the place of the range patched.
	text, patch string
	patched     live.Range

	// newline is the line break that the editor has, and gets in edits.
	newline string

	lines []int // where each starts
	// The last position that was asked for makes the next quick, however long its line is.
	lastOffset   int
	lastPosition protocol.Position
}

// withPlainNewlines notes which line break a text from the editor has.
func (b *buffer) withPlainNewlines(text string) string {
	if end := strings.IndexByte(text, '\n'); end > 0 && text[end-1] == '\r' {
		b.newline = "\r\n"
	} else if end >= 0 {
		b.newline = "\n"
	}
	if !strings.Contains(text, "\r") {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

func newBuffer(text string) buffer {
	const spareLines = 1 << 8
	b := buffer{newline: "\n"}
	b.text = b.withPlainNewlines(text)
	b.lines = appendLines(make([]int, 1, strings.Count(b.text, "\n")+spareLines), b.text, 0)
	return b
}

// appendLines appends the offset after each line break of a text that starts at an offset.
func appendLines(lines []int, text string, start int) []int {
	for end := lex.LineEnd(text, 0); end < len(text); end = lex.LineEnd(text, end+1) {
		lines = append(lines, start+end+1)
	}
	return lines
}

func (b *buffer) size() int { return len(b.text) - b.patched.Len() + len(b.patch) }

func (b *buffer) slice(start, end int) string {
	within := func(text string, offset int) string {
		return text[min(max(start-offset, 0), len(text)):min(max(end-offset, 0), len(text))]
	}
	at := b.patched.Start
	return within(b.text[:at], 0) + within(b.patch, at) + within(b.text[b.patched.End:], at+len(b.patch))
}

func (b *buffer) flush() { b.text, b.patch, b.patched = b.slice(0, b.size()), "", live.Range{} }

func (b *buffer) replace(old live.Range, text string) {
	const longestPatch = 1 << 20
	first, last := b.lineOf(old.Start)+1, b.lineOf(old.End)+1
	for i := last; i < len(b.lines); i++ {
		b.lines[i] += len(text) - old.Len()
	}
	b.lines = slices.Replace(b.lines, first, last, appendLines(nil, text, old.Start)...)
	b.lastOffset, b.lastPosition = 0, protocol.Position{}

	next := live.Change{Old: old, Length: len(text)}
	all := live.Change{Old: b.patched, Length: len(b.patch)}.Then(next)
	if all.Length > longestPatch {
		b.flush()
		all = next
	}
	b.patch, b.patched = b.slice(all.Old.Start, old.Start)+text+b.slice(old.End, all.New().End-len(text)+old.Len()), all.Old
}

func (b *buffer) lineOf(offset int) int {
	next, _ := slices.BinarySearch(b.lines, offset+1)
	return next - 1
}

// offset takes a position beyond the end of a line or of the text for that end.
func (b *buffer) offset(p protocol.Position) int {
	if int64(p.Line) >= int64(len(b.lines)) {
		return b.size()
	}
	line, units := b.line(int(p.Line)), int64(p.Character)
	for i, r := range b.slice(line.Start, line.End) {
		if units <= 0 {
			return line.Start + i
		}
		units -= int64(utf16.RuneLen(r))
	}
	return line.End
}

// line returns a line without its break.
func (b *buffer) line(n int) live.Range {
	if n+1 == len(b.lines) {
		return live.Range{Start: b.lines[n], End: b.size()}
	}
	return live.Range{Start: b.lines[n], End: b.lines[n+1] - 1}
}

func (b *buffer) offsets(r protocol.Range) live.Range {
	start, end := b.offset(r.Start), b.offset(r.End)
	return live.Range{Start: min(start, end), End: max(start, end)}
}

func (b *buffer) position(offset int) protocol.Position {
	if line := b.lineOf(offset); offset < b.lastOffset || line != int(b.lastPosition.Line) {
		b.lastOffset, b.lastPosition = b.lines[line], protocol.Position{Line: uint32(line)}
	}
	for _, r := range b.slice(b.lastOffset, offset) {
		b.lastPosition.Character += uint32(utf16.RuneLen(r))
	}
	b.lastOffset = offset
	return b.lastPosition
}

func (b *buffer) positions(r live.Range) protocol.Range {
	return protocol.Range{Start: b.position(r.Start), End: b.position(r.End)}
}

// edit returns the edit that gives a range a new text, without the lines at both ends that stay.
func (b *buffer) edit(r live.Range, text string) protocol.TextEdit {
	for line := range strings.Lines(text) {
		if !strings.HasSuffix(line, "\n") || !strings.HasPrefix(b.text[r.Start:r.End], line) {
			break
		}
		r.Start, text = r.Start+len(line), text[len(line):]
	}
	for {
		last := strings.LastIndexByte(text, '\n')
		if last < 0 || !strings.HasSuffix(b.text[r.Start:r.End], text[last:]) {
			return protocol.TextEdit{Range: b.positions(r), NewText: strings.ReplaceAll(text, "\n", b.newline)}
		}
		r.End, text = r.End-len(text[last:]), text[:last]
	}
}
