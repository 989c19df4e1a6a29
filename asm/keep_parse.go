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
	lines  lineTable
	opName string // of the op whose span comes next
	// labels and braces give the block whose header, or whose region's brace, is at an offset.
	labels, braces map[int]*mlir.Block
}

// listenTo starts the keeper on the file that p is about to read.
func (k *Keeper) listenTo(p *Parser) {
	p.addListener(k.hear)
	if k.UnknownSyntax {
		p.wild = p.ctx.OpaqueType("gomlir", "unknown")
	}
	*k = Keeper{
		Names: k.Names, UnknownSyntax: k.UnknownSyntax, text: p.src, poller: p.poller,
		file: &statement{Statement: mlirtext.Statement{End: len(p.src)}, at: p.file.End()},
		ops:  map[*mlir.Op]*statement{}, values: map[*mlir.Value]string{}, blocks: map[*mlir.Block]*blockNotes{},
		locatedOps: map[mlir.Location]*mlir.Op{}, locatedArgs: map[mlir.Location]*mlir.Value{},
		recorder: recorder{lines: p.spans.lines, labels: map[int]*mlir.Block{}, braces: map[int]*mlir.Block{}},
	}
}

func (k *Keeper) hear(span Span) {
	switch text := k.text[span.Start:span.End]; {
	case span.Kind == OpNameSpan:
		k.opName = text
	case span.Kind == OpSpan || span.Kind == UnreadSpan:
		s := k.addStatement(span)
		s.op, s.name, s.Verbatim, k.ops[span.Op] = span.Op, k.opName, span.Kind == UnreadSpan, s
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
	case span.Kind == ValueSpan && span.Defines:
		for _, v := range span.Values {
			k.values[v] = text[1:]
		}
	}
}

// addStatement adds a statement to the file. It takes over those in it, which came before it.
func (k *Keeper) addStatement(span Span) *statement {
	s, file := &statement{Statement: mlirtext.Statement{Start: span.Start, End: span.End}, at: k.lines.position(span.Start)}, k.file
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
	if k.ops[root] == nil {
		k.wrapper = root
	}
	if k.Names {
		k.collectComments(k.file)
		k.locate(root)
		k.takeBaselines(root)
	}
	k.keepAsText(p, root)
	k.recorder = recorder{}
}

func (k *Keeper) locate(root *mlir.Op) {
	for op := range root.Walk() {
		k.poller.Poll()
		if s := k.ops[op]; s != nil && op.Loc().Kind() != mlir.UnknownLoc {
			k.locatedOps[op.Loc()] = op
			for _, v := range op.Results() {
				s.results = append(s.results, k.values[v])
			}
		}
		for _, region := range op.Regions() {
			for b := range region.Blocks() {
				for _, arg := range b.Args() {
					if arg.Loc().Kind() != mlir.UnknownLoc {
						k.locatedArgs[arg.Loc()] = arg
					}
				}
			}
		}
	}
}

// collectComments gives each comment among a statement's own tokens to what it stands beside. One in the
// middle of an op moves above it.
func (k *Keeper) collectComments(s *statement) {
	k.poller.Poll()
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
		switch brace := k.braces[t.Start]; {
		case len(children) > 0 && t.Start >= children[0].Start:
			child := children[0]
			if child.above = gap.Lines; child.op != nil && !child.Verbatim {
				k.collectComments(child)
			}
			children, header, trailing, t.End = children[1:], nil, &child.after, child.End
		case k.labels[t.Start] != nil:
			header, trailing = k.block(k.labels[t.Start]), nil
			header.above = gap.Lines
		case brace != nil && t.In(k.text) == "}":
			k.block(brace).closing, header, trailing = gap.Lines, nil, nil
		default:
			for _, line := range gap.Lines {
				if line != "" || atEnd {
					s.above = append(s.above, line)
				}
			}
			if trailing = nil; brace != nil {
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
