package asm

import (
	"strings"

	"github.com/gomlir/gomlir/asm/internal/mlirtext"
	"github.com/gomlir/gomlir/mlir"
)

// A recorder fills a keeper while its file is parsed.
type recorder struct {
	*Keeper
	current *statement
	// labels and braces give the block whose header, or whose region's brace, is at an offset.
	labels, braces map[int]*mlir.Block
	// wild is the type of an unknown op's result until its first use says more.
	wild mlir.Type
}

func (p *Parser) startKeeping(k *Keeper) {
	file := &statement{Statement: mlirtext.Statement{End: len(p.src)}, at: p.file.End()}
	*k = Keeper{
		Names: k.Names, UnknownSyntax: k.UnknownSyntax, text: p.src, file: file, poller: p.poller,
		ops: map[*mlir.Op]*statement{}, values: map[*mlir.Value]string{}, blocks: map[*mlir.Block]*blockNotes{},
		locatedOps: map[mlir.Location]*mlir.Op{}, locatedArgs: map[mlir.Location]*mlir.Value{},
	}
	r := &recorder{Keeper: k, current: file,
		labels: map[int]*mlir.Block{}, braces: map[int]*mlir.Block{}, wild: p.ctx.OpaqueType("gomlir", "unknown")}
	p.recorder = r
}

// statement records what read reads.
func (p *Parser) statement(read func(*statement)) {
	r := p.recorder
	s := &statement{Statement: mlirtext.Statement{Start: p.tok.Start}, parent: r.current, at: p.Loc().End()}
	s.parent.children, s.parent.Children = append(s.parent.children, s), append(s.parent.Children, &s.Statement)
	r.current = s
	read(s)
	r.current, s.End = s.parent, p.tok.PrevEnd
}

func (p *Parser) recordAlias() {
	p.statement(func(s *statement) {
		s.name = p.text()
		p.aliasDefinition()
		s.value, p.recorder.aliases = p.aliases.get(s.name).value, append(p.recorder.aliases, s)
	})
}

func (p *Parser) recordOp(block *mlir.Block) {
	p.statement(func(s *statement) {
		start, f := p.tok, p.pushFrame()
		if p.AtOperand() {
			p.resultNames(f)
		}
		if s.name = p.text(); p.recorder.UnknownSyntax && p.atUnknownSyntax() {
			p.skipOp(s, block, f.names)
		}
		if p.popFrame(); !s.Verbatim {
			p.tok = start
			p.plainOperation(block)
		}
		s.op, p.recorder.ops[block.Last()] = block.Last(), s
	})
}

func (p *Parser) recordNames(name Operand, values []*mlir.Value) {
	for _, v := range values {
		p.recorder.values[v] = p.values.at(name.slot).name[1:]
	}
}

// recordBraces notes where a region's braces are, when the closing one is next.
func (p *Parser) recordBraces(open int, region *mlir.Region) {
	p.recorder.braces[open], p.recorder.braces[p.tok.Start] = region.Entry(), region.Last()
}

func (p *Parser) recordLabel(offset int, label string, block *mlir.Block) {
	p.recorder.labels[offset], p.recorder.block(block).label = block, label
}

// finishKeeping completes the keeper once root is whole.
func (p *Parser) finishKeeping(root *mlir.Op) {
	r := p.recorder
	r.distinct, r.resources = p.distinct, p.resources
	if r.ops[root] == nil {
		r.wrapper = root
	}
	if r.Names {
		r.collectComments(r.file)
		r.locate(root)
		r.takeBaselines(root)
	}
	p.keepAsText(root)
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
func (r *recorder) collectComments(s *statement) {
	r.poller.Poll()
	var header *blockNotes // that the last token belongs to
	var trailing *string   // takes a comment after the last token
	done, children, afterValue := s.Start, s.children, false
	for {
		t := mlirtext.Next(r.text, done)
		atEnd, between := t.Start >= s.End, r.text[done:t.Start]
		if atEnd && s != r.file {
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
		switch brace := r.braces[t.Start]; {
		case len(children) > 0 && t.Start >= children[0].Start:
			child := children[0]
			if child.above = gap.Lines; child.op != nil && !child.Verbatim {
				r.collectComments(child)
			}
			children, header, trailing, t.End = children[1:], nil, &child.after, child.End
		case r.labels[t.Start] != nil:
			header, trailing = r.block(r.labels[t.Start]), nil
			header.above = gap.Lines
		case brace != nil && t.In(r.text) == "}":
			r.block(brace).closing, header, trailing = gap.Lines, nil, nil
		default:
			for _, line := range gap.Lines {
				if line != "" || atEnd {
					s.above = append(s.above, line)
				}
			}
			if trailing = nil; brace != nil {
				trailing = &r.block(brace).opening
			} else if header != nil && t.In(r.text) == ":" && !afterValue && header.after == "" {
				trailing = &header.after
			}
		}
		if done, afterValue = t.End, strings.HasPrefix(t.In(r.text), "%"); atEnd {
			return
		}
	}
}
