package asm

import (
	"errors"
	"slices"

	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
)

func (p *Parser) affineAttr() (a mlir.Attribute) {
	isMap := p.Keyword() == "affine_map"
	p.Expect("<")
	if isMap {
		a = p.ctx.AffineMapAttr(p.AffineMap())
	} else {
		s, n, err := affinemap.ParseSet(p.src[p.tok.Start:])
		p.skipAffine(n, err)
		a = p.ctx.IntegerSetAttr(s)
	}
	p.Expect(">")
	return a
}

// AffineMap reads what stands inside affine_map<...>.
func (p *Parser) AffineMap() affinemap.Map {
	m, n, err := affinemap.ParseMap(p.src[p.tok.Start:])
	p.skipAffine(n, err)
	return m
}

func (p *Parser) skipAffine(n int, err error) {
	if syntax, ok := errors.AsType[*affinemap.SyntaxError](err); ok {
		panic(failure{p.errorFor(lex.Fault{Offset: p.tok.Start + syntax.Offset, Message: syntax.Message})})
	} else if err != nil {
		p.Failf("%v", err)
	}
	p.tok.Jump(p.tok.Start + n)
}

// AffineOperands collects the values that affine expressions mention, in the
// order of the dimensions and symbols that stand for them.
type AffineOperands struct {
	Dims, Symbols []Operand
}

// AffineExpr reads an expression over values, such as "%i + symbol(%n)", and adds
// the values that are new to operands.
func (p *Parser) AffineExpr(operands *AffineOperands) affinemap.Expr {
	start := p.tok
	e, n, err := affinemap.ParseExpr(p.src[start.Start:], func(offset int, symbol bool) (affinemap.Expr, int, error) {
		p.tok.Jump(start.Start + offset)
		name := p.tok
		o := p.Operand()
		end := p.tok.PrevEnd
		p.tok = name
		return operands.variable(o, symbol), end - start.Start, nil
	})
	p.tok = start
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
