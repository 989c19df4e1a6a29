package asm

import (
	"fmt"
	"strings"

	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/mlir"
)

// An AttrPrinter writes the types and attributes of one file apart from each other, each in full, as bytecode holds
// them. The numbers of distinct attributes and the names of resources hold across all of them.
type AttrPrinter struct{ p *Printer }

// NewAttrPrinter returns a printer that has written nothing.
func NewAttrPrinter() *AttrPrinter {
	p := &Printer{parts: map[mlir.Defined]string{}}
	p.hooks().Defined, p.hooks().Limit = p.defined, MaxExpansion
	return &AttrPrinter{p}
}

// Text returns the text of a, which is valid until the next call. It fails if that is longer than [MaxExpansion].
func (ap *AttrPrinter) Text(a mlir.Attribute) ([]byte, error) {
	ap.p.Buf = ap.p.Buf[:0]
	ap.p.Attr(a)
	if len(ap.p.Buf) >= MaxExpansion {
		return nil, fmt.Errorf("the text of %s is over %d MiB long without aliases", mlir.Brief(a), MaxExpansion>>20)
	}
	return ap.p.Buf, nil
}

// Resources returns the resources that the texts have mentioned, in order, and the name that each has there.
func (ap *AttrPrinter) Resources() ([]*mlir.Resource, map[*mlir.Resource]string) {
	return ap.p.hooks().Resources, ap.p.hooks().ResourceNames
}

// An AttrParser reads what an [AttrPrinter] writes.
type AttrParser struct {
	// Resources has those that the texts may name.
	Resources map[string]*mlir.Resource
	// OwnDistinct says that each text numbers its distinct attributes anew, as those that MLIR writes do.
	OwnDistinct bool

	p *Parser
}

// Parse reads one type or attribute. After an error the parser is of no further use.
func (ap *AttrParser) Parse(ctx *mlir.Context, text string) (mlir.Attribute, error) {
	if ap.p == nil {
		ap.p = newParser(ctx, "<attribute>", "", 1)
	}
	p := ap.p
	if ap.OwnDistinct && strings.Contains(text, "distinct") {
		p = newParser(ctx, "<attribute>", "", 1) // what it caches holds for this text alone
	}
	p.src, p.tok = text, lex.Lexer{Src: text, Line: 1, OnFault: p.tok.OnFault}
	if p.parts == nil {
		p.resources, p.parts = ap.Resources, map[part]mlir.Defined{}
	}
	return run(p, (*Parser).Attr)
}

// isRepeatedPart reports whether to remember the text of a type or attribute inside others. Without aliases, such parts
// are most of a file. Each level takes another pass over the text, and a recursive type's parts depend on what is around them.
func isRepeatedPart(depth int, r *recursion) bool {
	const deepest = 3
	return 0 < depth && depth <= deepest && len(r.stack) == 0
}

// A part is the text in angle brackets after the name of a type or attribute.
type part struct {
	info *mlir.AttrInfo
	text string
}

func (p *Parser) knownBody(loc mlir.Location, info *mlir.AttrInfo) mlir.Defined {
	end := p.endOf(lex.BracketEnd(p.src, p.tok.Start))
	key := part{info, p.src[p.tok.Start:end]}
	// Anything else that follows may belong to it.
	endsThere := end < len(p.src) && strings.IndexByte(",>)]}", p.src[end]) >= 0
	if a := p.parts[key]; a != nil && endsThere {
		p.tok.Jump(end)
		return a
	}
	a := p.newBody(loc, info)
	if endsThere && p.tok.Start == end {
		p.parts[key] = a
	}
	return a
}

func (p *Printer) knownBody(a mlir.Defined) {
	if text, ok := p.parts[a]; ok {
		p.Text(text)
		return
	}
	start := len(p.Buf)
	p.newBody(a)
	p.parts[a] = string(p.Buf[start:])
}
