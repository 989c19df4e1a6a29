package asm

import (
	"errors"
	"slices"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
)

func (p *Parser) affineAttr() (a mlir.Attribute) {
	isMap := p.Keyword() == "affine_map"
	p.Expect("<")
	if isMap {
		a = p.ctx.AffineMapAttr(p.AffineMap())
	} else {
		s, n, err := affinemap.ParseSet(p.src[p.start:])
		p.skipAffine(n, err)
		a = p.ctx.IntegerSetAttr(s)
	}
	p.Expect(">")
	return a
}

// AffineMap reads what stands inside affine_map<...>.
func (p *Parser) AffineMap() affinemap.Map {
	m, n, err := affinemap.ParseMap(p.src[p.start:])
	p.skipAffine(n, err)
	return m
}

func (p *Parser) skipAffine(n int, err error) {
	if syntax, ok := errors.AsType[*affinemap.SyntaxError](err); ok {
		p.failAtOffset(p.start+syntax.Offset, "%s", syntax.Message)
	} else if err != nil {
		p.Failf("%v", err)
	}
	p.jump(p.start + n)
}

// AffineOperands collects the values that affine expressions mention, in the
// order of the dimensions and symbols that stand for them.
type AffineOperands struct {
	Dims, Symbols []Operand
}

// AffineExpr reads an expression over values, such as "%i + symbol(%n)", and adds
// the values that are new to operands.
func (p *Parser) AffineExpr(operands *AffineOperands) affinemap.Expr {
	start := p.cursor
	e, n, err := affinemap.ParseExpr(p.src[start.start:], func(offset int, symbol bool) (affinemap.Expr, int, error) {
		p.jump(start.start + offset)
		end := p.end
		name := p.cursor
		if p.next(); p.kind == hashToken {
			end = p.end
		}
		p.cursor = name
		o := p.Operand()
		p.cursor = name
		return operands.variable(o, symbol), end - start.start, nil
	})
	p.cursor = start
	p.skipAffine(n, err)
	return e
}

func (a *AffineOperands) variable(o Operand, symbol bool) affinemap.Expr {
	same := func(other Operand) bool { return other.slot == o.slot && other.index == o.index }
	if i := slices.IndexFunc(a.Dims, same); i >= 0 {
		return affinemap.Dim(i)
	}
	if i := slices.IndexFunc(a.Symbols, same); i >= 0 {
		return affinemap.Symbol(i)
	}
	if symbol {
		a.Symbols = append(a.Symbols, o)
		return affinemap.Symbol(len(a.Symbols) - 1)
	}
	a.Dims = append(a.Dims, o)
	return affinemap.Dim(len(a.Dims) - 1)
}

// AffineExpr writes e with the given values for its dimensions and symbols.
func (p *Printer) AffineExpr(e affinemap.Expr, dims, symbols []*mlir.Value) {
	p.Buf = e.AppendNamed(p.Buf, func(dst []byte, variable affinemap.Expr) []byte {
		p.Buf = dst
		if i, ok := variable.AsDim(); ok {
			p.Value(dims[i])
		} else if i, ok := variable.AsSymbol(); ok {
			p.Text("symbol(")
			p.Value(symbols[i])
			p.Text(")")
		}
		return p.Buf
	})
}
