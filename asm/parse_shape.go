package asm

import (
	"slices"
	"strconv"

	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/mlir"
)

// Shape reads sizes that are each followed by an x, as in "4x?x". There may be
// none, and "?" gives [mlir.Dynamic].
func (p *Parser) Shape() []int64 { return p.appendShape(nil) }

func (p *Parser) appendShape(shape []int64) []int64 {
	for p.tok.Kind == lex.Integer || p.At("?") {
		shape = append(shape, p.dimension())
		p.times()
	}
	return shape
}

// Dimensions reads one or more sizes with an x between them, as in "4x?x2".
func (p *Parser) Dimensions() []int64 {
	shape := []int64{p.dimension()}
	for p.atTimes() {
		p.times()
		shape = append(shape, p.dimension())
	}
	return shape
}

func (p *Parser) dimension() int64 {
	if p.Accept("?") {
		return mlir.Dynamic
	}
	if p.tok.Kind != lex.Integer {
		p.Expected("a size")
	}
	p.tok.End = lex.Digit.RunEnd(p.src, p.tok.Start) // 0xf32 is no hexadecimal number here
	size, err := strconv.ParseInt(p.text(), 10, 64)
	if err != nil {
		p.Failf("the size %s is too large", clip(p.text()))
	}
	if p.tok.ByteAt(p.tok.End) == 'x' {
		p.tok.Kind, p.tok.Start, p.tok.End = lex.Keyword, p.tok.End, p.tok.End+1 // spares reading the rest as a keyword
	} else {
		p.next()
	}
	return size
}

func (p *Parser) atTimes() bool { return p.tok.Kind == lex.Keyword && p.src[p.tok.Start] == 'x' }

// times reads the x that may be only the start of a token.
func (p *Parser) times() {
	if !p.atTimes() {
		p.Expected("'x'")
	}
	p.tok.End = p.tok.Start + 1
	p.next()
}

func (p *Parser) vectorType() mlir.Type {
	var shape []int64
	var scalable []bool
	for p.tok.Kind == lex.Integer || p.At("[") {
		scaled := p.Accept("[")
		shape, scalable = append(shape, p.dimension()), append(scalable, scaled)
		if scaled {
			p.Expect("]")
		}
		p.times()
	}
	if !slices.Contains(scalable, true) {
		scalable = nil
	}
	return p.ctx.ScalableVectorType(shape, scalable, p.Type())
}

func (p *Parser) tensorType() mlir.Type {
	if p.Accept("*") {
		p.times()
		return p.ctx.UnrankedTensorType(p.Type())
	}
	var room [8]int64
	shape, elem := p.appendShape(room[:0]), p.Type()
	var encoding mlir.Attribute
	if p.Accept(",") {
		encoding = p.Attr()
	}
	return p.ctx.TensorType(shape, elem, encoding)
}

func (p *Parser) memRefType() mlir.Type {
	unranked := p.Accept("*")
	var room [8]int64
	shape := room[:0]
	if unranked {
		p.times()
	} else {
		shape = p.appendShape(shape)
	}
	elem := p.Type()
	var layout, space mlir.Attribute
	for p.Accept(",") {
		loc, a := p.Loc(), p.Attr()
		if layout == nil && mlir.IsOpaque(space) {
			layout, space = space, nil // only what follows shows that it was a layout
		}
		_, isLayout := a.(mlir.MemRefLayout)
		switch {
		case space != nil:
			p.FailAt(loc, "a memref has one memory space, which comes last")
		case isLayout && layout != nil:
			p.FailAt(loc, "a memref has one layout")
		case isLayout:
			layout = a
		default:
			space = a
		}
		if unranked && layout != nil {
			p.FailAt(loc, "an unranked memref cannot have a layout")
		}
	}
	if unranked {
		return p.ctx.UnrankedMemRefType(elem, space)
	}
	return p.ctx.MemRefType(shape, elem, layout, space)
}
