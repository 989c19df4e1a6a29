package mlirtext

import (
	"bytes"
	"strings"
	"unsafe"

	"github.com/gomlir/gomlir/asm/internal/align"
	"github.com/gomlir/gomlir/internal/cancel"
)

// A Statement is where an op, an alias definition or a whole file stands in a text.
type Statement struct {
	Start, End int
	// Children are the statements in it, in order.
	Children []*Statement
	// Verbatim keeps the text as it is, apart from moving all its lines together.
	Verbatim bool
	// Model, if set, is where the printer wrote the same op.
	Model *Statement
}

// Layout returns the tokens and comments of text with new blanks between them. Where a statement has the same
// tokens as its model in printed, it is spaced as that is. Line breaks within a statement stay, and so does
// one of each run of blank lines. It polls for each statement.
func Layout(text string, file *Statement, printed string, poller cancel.Poller) string {
	l := &layout{text: text, printed: printed, poller: poller}
	l.out = make([]byte, 0, len(text)+len(text)/8)
	l.statement(file, 0, true)
	l.gap(len(text), spacing{broken: true}, 0)
	out := bytes.TrimRight(l.out, "\n")
	if len(out) > 0 {
		out = append(out, '\n')
	}
	return unsafe.String(unsafe.SliceData(out), len(out)) // nothing else has out, and files are large
}

type layout struct {
	text, printed string
	poller        cancel.Poller
	out           []byte
	done          int  // the offset in text up to which out reaches
	indent        int  // of the last line of out
	label         bool // whether that line is a block's header
}

// An item is a token of a statement, or a statement in it.
type item struct {
	Token
	child *Statement
}

const childKind = "op "

func (s *Statement) items(text string) (items []item, kinds []string) {
	const usualTokens = 24
	children := s.Children
	items, kinds = make([]item, 0, len(children)+usualTokens), make([]string, 0, len(children)+usualTokens)
	for t := Next(text, s.Start); t.Start < s.End; t = Next(text, t.End) {
		if len(children) > 0 && t.Start >= children[0].Start {
			t.End = max(children[0].End, t.End)
			items, kinds, children = append(items, item{t, children[0]}), append(kinds, childKind), children[1:]
		} else {
			items, kinds = append(items, item{Token: t}), append(kinds, kind(t.In(text)))
		}
	}
	return items, kinds
}

// A spacing is what should stand before a token: a line break and an indent, or blanks.
type spacing struct {
	broken bool
	width  int
}

const (
	regionIndent       = 2
	continuationIndent = 4
)

func indentAt(text string, offset int) int {
	line := text[strings.LastIndexByte(text[:offset], '\n')+1 : offset]
	return len(line) - len(strings.TrimLeft(line, " \t"))
}

// An opener is a bracket that is not closed yet.
type opener struct {
	indent, inner int // of its line, and of those inside
	region        bool
}

func (l *layout) statement(s *Statement, indent int, isFile bool) {
	l.poller.Poll()
	items, kinds := s.items(l.text)
	hints := l.hints(s, items, kinds, indent)
	open := []opener{{indent, indent + continuationIndent, false}}
	if isFile {
		open[0].inner = 0
	}
	for i, it := range items {
		word, top := it.In(l.text), &open[len(open)-1]
		space, commentIndent := hints[i].spacing, -1
		if !hints[i].known && i > 0 {
			space = plainSpacing(items[i-1].In(l.text), l.text[items[i-1].End:it.Start], word)
		}
		startsLine := func(usual int) {
			if !space.broken {
				space = spacing{true, usual}
			}
		}
		switch startsBlock := i > 0 && word[0] == '^' && (kinds[i-1] == childKind || kinds[i-1] == "{" || l.label && kinds[i-1] == ":"); {
		case isFile && (it.child != nil || word == "{-#"):
			space = spacing{true, 0}
		case it.child != nil || startsBlock:
			top.region = true
			if startsBlock {
				startsLine(indent)
			}
			startsLine(indent + regionIndent)
		case word == "}" && (top.region || space.broken):
			startsLine(indent)
			commentIndent = space.width + regionIndent
		case i == 0 || !strings.Contains(l.text[l.done:it.Start], "\n"):
		case bracket(word) < 0:
			startsLine(top.indent)
			commentIndent = top.inner
		case kinds[i-1] == "}" && len(open) == 1 && !isFile, word == "{" && i+1 < len(items) && (kinds[i+1] == childKind || kinds[i+1] == "^"):
			startsLine(indent)
		default:
			startsLine(top.inner)
		}
		if i > 0 || isFile {
			if commentIndent < 0 {
				commentIndent = space.width
			}
			l.gap(it.Start, space, commentIndent)
			l.label = l.label || space.broken && word[0] == '^' && top.region
		}
		l.item(it, hints[i].text)
		switch bracket(word) {
		case 1:
			step := continuationIndent
			if isFile || word == "{" {
				step = regionIndent
			}
			open = append(open, opener{l.indent, l.indent + step, false})
		case -1:
			open = open[:max(len(open)-1, 1)]
		}
	}
}

func (l *layout) item(it item, printed string) {
	switch word := it.In(l.text); {
	case it.child != nil && it.child.Verbatim:
		l.out = Shift(l.out, word, indentAt(l.text, it.Start), l.indent)
	case it.child != nil && !l.isAsPrinted(it.child):
		l.done = it.Start
		l.statement(it.child, l.indent, false)
		return
	case printed != "" && sameButBlanks(word, printed):
		l.out = append(l.out, printed...)
	default:
		l.out = append(l.out, word...)
	}
	l.done = it.End
}

// isAsPrinted reports whether a statement is one line that equals its model, as most are in a file that was formatted before.
func (l *layout) isAsPrinted(s *Statement) bool {
	written := l.text[s.Start:s.End]
	return s.Model != nil && written == l.printed[s.Model.Start:s.Model.End] && !strings.Contains(written, "\n")
}

// Shift appends text, whose first line had one indent and now has another, and moves the other lines with it.
// It leaves a token of several lines as it is, and so it does all the text if a line cannot move as far.
func Shift(out []byte, text string, from, to int) []byte {
	start, done := len(out), 0
	for t := Next(text, 0); t.Start < len(text) && from != to; t = Next(text, t.End) {
		for i, line := range strings.Split(text[done:t.Start], "\n") {
			last := done+len(line) == t.Start
			done += len(line) + 1
			if i > 0 {
				out = append(out, '\n')
				if last || trim(line) != "" {
					if len(line)-len(strings.TrimLeft(line, " \t")) < from {
						return append(out[:start], text...)
					}
					out, line = appendBlanks(out, to), line[from:]
				}
			}
			out = append(out, line...)
		}
		out, done = append(out, t.In(text)...), t.End
	}
	return append(out, text[done:]...)
}

// A hint is how the printer wrote a token.
type hint struct {
	spacing
	known bool // whether the token before has its partner just before this one's
	text  string
}

func (l *layout) hints(s *Statement, items []item, kinds []string, indent int) []hint {
	hints := make([]hint, len(items))
	if s.Model == nil {
		return hints
	}
	model, modelKinds := s.Model.items(l.printed)
	partner, shift := align.Pairs(kinds, modelKinds), indent-indentAt(l.printed, s.Model.Start)
	for i, j := range partner {
		if j >= 0 && items[i].child == nil {
			hints[i].text = model[j].In(l.printed)
		}
		if i == 0 || j < 1 || partner[i-1] != j-1 {
			continue
		}
		between := l.printed[model[j-1].End:model[j].Start]
		if newline := strings.LastIndexByte(between, '\n'); newline >= 0 {
			hints[i].spacing = spacing{true, max(len(between)-newline-1+shift, 0)}
		} else if hints[i].width = len(between); between == "" && wouldJoin(items[i-1].In(l.text), items[i].In(l.text)) {
			continue
		}
		hints[i].known = true
	}
	return hints
}

func wouldJoin(left, right string) bool {
	return isWordByte(left[len(left)-1]) &&
		(isWordByte(right[0]) || strings.IndexByte("%^#!", left[0]) >= 0 && strings.IndexByte("-<", right[0]) >= 0)
}

// plainSpacing is the spacing where there is no model. It keeps what it is not sure of.
func plainSpacing(left, between, right string) spacing {
	operator := func(token string) bool { return token == "<" || token == ">" || token == "=" }
	switch {
	case right == "," || right == ")" || right == "]" || left == "(" || left == "[":
		return spacing{}
	case left == "," || left == "->" || right == "->", left == "=" && right != "=", right == "=" && !operator(left):
		return spacing{width: 1}
	}
	return spacing{width: min(len(between), 1)}
}

// gap writes the comments up to an offset, and then the spacing.
func (l *layout) gap(offset int, space spacing, commentIndent int) {
	between := l.text[l.done:offset]
	if len(l.out) == 0 {
		between = "\n" + between
	}
	g := ParseGap(between)
	if g.Trailing != "" {
		if l.label {
			l.out = append(l.out, ' ') // as the printer writes a block's predecessors
		}
		l.out = append(append(l.out, ' '), g.Trailing...)
	}
	if !space.broken {
		l.out = appendBlanks(l.out, space.width)
		return
	}
	for _, line := range g.Lines {
		l.newline()
		if strings.HasPrefix(line, "// -----") && strings.Trim(line[2:], "- ") == "" || line == "" {
			l.out = append(l.out, line...)
		} else {
			l.out = append(appendBlanks(l.out, commentIndent), line...)
		}
	}
	l.newline()
	l.out, l.indent, l.label = appendBlanks(l.out, space.width), space.width, false
}

func (l *layout) newline() {
	if len(l.out) > 0 {
		l.out = append(l.out, '\n')
	}
}

func appendBlanks(out []byte, n int) []byte {
	for range n {
		out = append(out, ' ')
	}
	return out
}
