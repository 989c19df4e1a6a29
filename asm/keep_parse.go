package asm

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/asm/internal/mlirtext"
	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/mlir"
)

// A recorder is what a keeper needs only while its file is parsed.
type recorder struct {
	opName string // of the op whose span comes next
	spare  []statement
	// starts has the offsets of the ops that have not yet been found to lie in another.
	starts []int
	// labels and braces give the block whose header, or whose region's brace, is at an offset.
	labels, braces map[int]*mlir.Block
}

// listenTo starts the keeper on the file that p is about to read.
func (k *Keeper) listenTo(p *Parser) {
	isAlone := p.spans == nil
	if k.Names || k.UnknownSyntax {
		p.addListener(k.hear)
	} else {
		p.addListener(k.hearHead)
	}
	p.spans.onlyDefinitions = isAlone
	if k.UnknownSyntax {
		p.wild = unknownType(p.ctx)
	}
	*k = Keeper{
		Names: k.Names, UnknownSyntax: k.UnknownSyntax, text: p.src, poller: p.poller,
		lines: p.spans.lines, file: &statement{Statement: mlirtext.Statement{End: len(p.src)}},
		recorder: recorder{labels: map[int]*mlir.Block{}, braces: map[int]*mlir.Block{}},
	}
}

func (k *Keeper) hearHead(span Span) {
	if span.Kind != OpSpan && span.Kind != UnreadSpan {
		return
	}
	h, outside := head{span.Start, span.End}, len(k.starts)
	for outside > 0 && k.starts[outside-1] > span.Start {
		outside--
		h.end = k.starts[outside]
	}
	k.starts = append(k.starts[:outside], span.Start)
	k.heads.Set(span.Op, h)
}

func (k *Keeper) hear(span Span) {
	switch text := k.text[span.Start:span.End]; {
	case span.Kind == OpNameSpan:
		k.opName = text
	case span.Kind == OpSpan || span.Kind == UnreadSpan:
		s := k.addStatement(span)
		s.op, s.name, s.Verbatim = span.Op, k.opName, span.Kind == UnreadSpan
		k.ops.Set(s.op, s)
		if s.Verbatim {
			k.unknown = append(k.unknown, s)
		}
	case span.Kind == AliasDefinitionSpan:
		s, name := k.addStatement(span), lex.At(text, 0)
		s.name, s.value, k.aliases = name.Text(), span.Attr, append(k.aliases, s)
	case span.Kind == RegionSpan:
		k.braces[span.Start], k.braces[span.End-1] = span.Region.Entry(), span.Region.Last()
	case span.Kind == BlockSpan && span.Defines:
		k.labels[span.Start], k.block(span.Block).label = span.Block, text
	case span.Kind == ValueSpan && span.Defines && k.Names:
		for _, v := range span.Values {
			k.values.Set(v, text[1:])
			if v.IsArg() {
				k.args = append(k.args, v)
			}
		}
	}
}

// addStatement adds a statement to the file. It takes over those in it, which came before it.
func (k *Keeper) addStatement(span Span) *statement {
	const statementsAtOnce = 64
	if len(k.spare) == 0 {
		k.spare = make([]statement, statementsAtOnce)
	}
	s, file := &k.spare[0], k.file
	s.Start, s.End, k.spare = span.Start, span.End, k.spare[1:]
	first := len(file.children)
	for first > 0 && file.children[first-1].Start > s.Start {
		first--
	}
	if first < len(file.children) {
		s.children, s.Children = slices.Clone(file.children[first:]), slices.Clone(file.Children[first:])
	}
	file.children, file.Children = append(file.children[:first], s), append(file.Children[:first], &s.Statement)
	return s
}

// finish completes the keeper once p has read all of root.
func (k *Keeper) finish(p *Parser, root *mlir.Op) {
	k.distinct, k.resources = p.distinct, p.resources
	if k.headOf(root) == (head{}) {
		k.wrapper = root
	}
	if k.Names {
		k.collectComments(k.file)
		k.takeBaselines(root)
		for s := range k.file.all {
			if s.op != nil && !s.op.Erased() {
				s.loc, s.results = s.op.Loc(), s.op.Results()
			}
		}
	}
	k.keepAsText(p, root)
	k.recorder = recorder{}
}

// collectComments gives each comment among a statement's own tokens to what it stands beside. One in the
// middle of an op moves above it.
func (k *Keeper) collectComments(s *statement) {
	k.poller.Poll()
	if s != k.file && !strings.Contains(k.text[s.Start:s.End], "\n") {
		return
	}
	var header *blockNotes // that the last token belongs to
	var trailing *string   // takes a comment after the last token
	done, children, afterValue := s.Start, s.children, false
	for {
		t := mlirtext.Next(k.text, done)
		atEnd, between := t.Start >= s.End, k.text[done:t.Start]
		if atEnd && s != k.file {
			return
		}
		if done == 0 {
			between = "\n" + strings.TrimPrefix(between, "\n")
		}
		gap := mlirtext.ParseGap(between)
		if trailing != nil {
			*trailing = gap.Trailing
		} else if gap.Trailing != "" {
			s.above = append(s.above, gap.Trailing)
		}
		switch {
		case len(children) > 0 && t.Start >= children[0].Start:
			child := children[0]
			child.above = gap.Lines
			if child.op != nil && !child.Verbatim {
				k.collectComments(child)
			}
			children, header, trailing, t.End = children[1:], nil, &child.after, child.End
		case strings.HasPrefix(t.In(k.text), "^") && k.labels[t.Start] != nil:
			header, trailing = k.block(k.labels[t.Start]), nil
			header.above = gap.Lines
		case t.In(k.text) == "}" && k.braces[t.Start] != nil:
			k.block(k.braces[t.Start]).closing, header, trailing = gap.Lines, nil, nil
		default:
			for _, line := range gap.Lines {
				if line != "" || atEnd {
					s.above = append(s.above, line)
				}
			}
			trailing = nil
			if brace := k.braces[t.Start]; brace != nil {
				trailing = &k.block(brace).opening
			} else if header != nil && t.In(k.text) == ":" && !afterValue && header.after == "" {
				trailing = &header.after
			}
		}
		if done, afterValue = t.End, strings.HasPrefix(t.In(k.text), "%"); atEnd {
			return
		}
	}
}
