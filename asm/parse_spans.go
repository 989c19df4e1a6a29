package asm

import (
	"maps"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/mlir"
)

// A spanQueue has the spans that the listener cannot be told of yet. A parser has one only if it has a listener,
// and the methods in this file are for such a parser.
type spanQueue struct {
	listen func(Span)
	lines  lineTable
	// onlyDefinitions says that the listener needs no span of a use of a value, of a symbol, or of an attribute.
	onlyDefinitions bool
	// held are those of the text since the last statement or definition. After an error, some of that is read again.
	held []heldSpan
	// early has, by slot, the uses of values that are not defined yet.
	early map[int32][]heldSpan
	// symbols has the names that may be those of the open ops.
	symbols []Span
	// names counts aliases and symbols, which a cache must not hide.
	names int
}

type heldSpan struct {
	Span
	use Operand // of a value
}

// A lineTable converts between offsets and lines with columns.
type lineTable struct {
	file   mlir.Location // at the first line
	starts []int
}

func newLineTable(file mlir.Location, text string) lineTable {
	starts := make([]int, 1, strings.Count(text, "\n")+2)
	for line := range strings.Lines(text) {
		starts = append(starts, starts[len(starts)-1]+len(line))
	}
	return lineTable{file, starts}
}

func (t lineTable) offset(loc mlir.Location) int {
	at := loc.End()
	return t.starts[at.Line-t.file.End().Line] + at.Col - 1
}

func (t lineTable) position(offset int) mlir.Position {
	next, _ := slices.BinarySearch(t.starts, offset+1)
	at := t.file.End()
	at.Line, at.Col = at.Line+next-1, offset-t.starts[next-1]+1
	return at
}

// addListener makes the parser tell listen of its spans, after any listener that it has.
func (p *Parser) addListener(listen func(Span)) {
	if p.spans == nil {
		p.spans = &spanQueue{listen: listen, lines: newLineTable(p.file, p.src), early: map[int32][]heldSpan{}}
		return
	}
	first := p.spans.listen
	p.spans.listen = func(s Span) {
		first(s)
		listen(s)
	}
}

// wantsUses may be called on nil.
func (q *spanQueue) wantsUses() bool { return q != nil && !q.onlyDefinitions }

// namesSeen may be called on nil.
func (q *spanQueue) namesSeen() int {
	if q == nil {
		return 0
	}
	return q.names
}

func (q *spanQueue) hold(s Span) { q.held = append(q.held, heldSpan{Span: s}) }

func (q *spanQueue) flush() {
	for i := range q.held {
		if h := &q.held[i]; h.Kind == ValueSpan && h.Values == nil {
			q.early[h.use.slot] = append(q.early[h.use.slot], *h)
		} else {
			q.listen(h.Span)
		}
	}
	q.held = q.held[:0]
}

// tell passes on a span whose text will not be read again.
func (q *spanQueue) tell(s Span) {
	q.flush()
	q.listen(s)
}

// dropAfter forgets the spans of text that will be read again.
func (q *spanQueue) dropAfter(offset int) {
	q.held = slices.DeleteFunc(q.held, func(h heldSpan) bool { return h.End > offset })
	for len(q.symbols) > 0 && q.symbols[len(q.symbols)-1].End > offset {
		q.symbols = q.symbols[:len(q.symbols)-1]
	}
}

// finish passes on the uses of values that were never defined.
func (q *spanQueue) finish() {
	q.flush()
	for _, slot := range slices.Sorted(maps.Keys(q.early)) {
		q.tellEarlyUses(slot, nil)
	}
}

func (q *spanQueue) tellEarlyUses(slot int32, values []*mlir.Value) {
	q.flush()
	if len(q.early) == 0 {
		return
	}
	for _, h := range q.early[slot] {
		h.Values = h.use.among(values)
		q.listen(h.Span)
	}
	delete(q.early, slot)
}

// among returns a list of the value that o means if its name stands for values. That is nil only if values is.
func (o Operand) among(values []*mlir.Value) []*mlir.Value {
	if int(o.index) >= len(values) {
		return values[:0:0]
	}
	return values[o.index : o.index+1 : o.index+1]
}

// sawUse follows the name of a value.
func (p *Parser) sawUse(o Operand) {
	named, start := p.values.at(o.slot), p.spans.lines.offset(o.loc)
	s := Span{Kind: ValueSpan, Start: start, End: start + len(named.name), Values: o.among(named.value)}
	p.spans.held = append(p.spans.held, heldSpan{s, o})
}

func (p *Parser) sawDefinition(name Operand, values []*mlir.Value) {
	start := p.spans.lines.offset(name.loc)
	end := start + len(p.values.at(name.slot).name)
	p.spans.tell(Span{Kind: ValueSpan, Defines: true, Start: start, End: end, Values: slices.Clip(values)})
	p.spans.tellEarlyUses(name.slot, values)
}

// sawAttr follows a type or attribute.
func (p *Parser) sawAttr(start int, a mlir.Attribute) {
	if p.inDefined == 0 {
		p.spans.hold(Span{Kind: AttrSpan, Start: start, End: p.tok.PrevEnd, Attr: a})
	}
}

// seeAlias comes before the use of an alias.
func (p *Parser) seeAlias() {
	p.spans.names++
	p.spans.hold(Span{Kind: AliasSpan, Start: p.tok.Start, End: p.tok.End, Attr: p.aliases.get(p.text()).value})
}

// sawAliasDefinition follows the definition of an alias.
func (p *Parser) sawAliasDefinition(start int, name string, a mlir.Attribute) {
	p.tellSymbols(start, nil)
	p.spans.tell(Span{Kind: AliasSpan, Defines: true, Start: start, End: start + len(name), Attr: a})
	p.spans.tell(Span{Kind: AliasDefinitionSpan, Start: start, End: p.tok.PrevEnd, Attr: a})
}

// sawReference follows one part of a reference to a symbol.
func (p *Parser) sawReference(start int, root string, nested []string) {
	p.spans.names++
	p.spans.hold(Span{Kind: SymbolSpan, Start: start, End: p.tok.PrevEnd, Attr: p.ctx.SymbolRefAttr(root, nested...)})
}

// sawSymbolName follows a name that a hook may give to its op, or make a reference of.
func (p *Parser) sawSymbolName(start int, name string) {
	p.spans.names++
	p.spans.symbols = append(p.spans.symbols, Span{Kind: SymbolSpan, Start: start, End: p.tok.PrevEnd, Attr: p.ctx.SymbolRefAttr(name)})
}

// tellSymbols passes on the names in the statement at start. The first that is op's own defines it.
func (p *Parser) tellSymbols(start int, op *mlir.Op) {
	q := p.spans
	first := len(q.symbols)
	for first > 0 && q.symbols[first-1].Start >= start {
		first--
	}
	for _, s := range q.symbols[first:] {
		if op != nil && mlir.StringValue(op.Attr(mlir.SymbolNameProp)) == s.Attr.(*mlir.SymbolRefAttr).Root() {
			s.Defines, s.Op, s.Attr, op = true, op, nil, nil
		}
		if s.Defines || p.src[s.Start] == '@' {
			q.tell(s)
		}
	}
	q.symbols = q.symbols[:first]
}

// sawOp follows an op whose name is at an offset, or is not known if that is negative.
func (p *Parser) sawOp(kind SpanKind, start, name int, op *mlir.Op) {
	p.tellSymbols(start, op)
	if name >= 0 {
		p.spans.tell(Span{Kind: OpNameSpan, Start: name, End: lex.At(p.src, name).End, Op: op})
	}
	p.spans.tell(Span{Kind: kind, Start: start, End: p.tok.PrevEnd, Op: op})
}
