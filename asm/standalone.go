package asm

import (
	"fmt"
	"strings"

	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/mlir"
)

// An AttrPrinter writes the types and attributes of one file apart from each other, each in full, as bytecode holds
// them. The numbers of distinct attributes and the names of resources hold across all of them.
type AttrPrinter struct {
	p *Printer
	// written has the text of dialects' attributes, which others are likely to repeat.
	written map[mlir.Defined]string
}

// NewAttrPrinter returns a printer that has written nothing.
func NewAttrPrinter() *AttrPrinter {
	ap := &AttrPrinter{p: new(Printer), written: map[mlir.Defined]string{}}
	ap.p.hooks().Defined, ap.p.hooks().Limit = ap.defined, MaxExpansion
	return ap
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

func (ap *AttrPrinter) defined(a mlir.Defined) {
	const longestKept = 4 << 10
	p := ap.p
	if p.inDefined == 0 || len(p.recursion.stack) > 0 {
		p.defined(a)
		return
	}
	if text, ok := ap.written[a]; ok {
		p.Text(text)
		return
	}
	start := len(p.Buf)
	p.defined(a)
	if len(p.Buf)-start <= longestKept {
		ap.written[a] = string(p.Buf[start:])
	}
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
	p.resources, p.cachesParts = ap.Resources, true
	return run(p, (*Parser).Attr)
}
