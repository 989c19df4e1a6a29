package asm

import (
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
)

// A number is a literal whose type may not be known yet.
type number struct {
	loc             mlir.Location
	digits          string
	negative, float bool
}

func (p *Parser) number() number {
	n := number{loc: p.Loc(), negative: p.Accept("-")}
	if p.tok.Kind != lex.Integer && p.tok.Kind != lex.Float {
		p.Expected("a number")
	}
	n.digits, n.float = p.text(), p.tok.Kind == lex.Float
	p.next()
	return n
}

// Int reads an integer that fits in 64 bits.
func (p *Parser) Int() int64 {
	if p.tok.Kind == lex.Integer {
		if n, err := strconv.ParseInt(p.text(), 10, 64); err == nil {
			p.next()
			return n
		}
	}
	return p.integer(p.number(), mlir.Index).Int64()
}

// Size reads an integer, or "?" for [mlir.Dynamic].
func (p *Parser) Size() int64 {
	if p.Accept("?") {
		return mlir.Dynamic
	}
	return p.Int()
}

// Ints reads integers in square brackets.
func (p *Parser) Ints() (ints []int64) {
	p.List("[", "]", func() { ints = append(ints, p.Int()) })
	return ints
}

// WideInt reads an integer of type t, which is an integer type or index.
func (p *Parser) WideInt(t mlir.Type) apint.Int {
	if p.At("true") || p.At("false") {
		if mlir.BitWidth(t) != 1 {
			p.Failf("'%s' is not a value of %s", p.text(), t)
		}
		return apint.FromBool(p.Keyword() == "true")
	}
	return p.integer(p.number(), t)
}

func (p *Parser) integer(n number, t mlir.Type) apint.Int {
	width, sign := 64, mlir.Signed
	if t, ok := t.(*mlir.IntegerType); ok {
		width, sign = t.Width(), t.Signedness()
	}
	if n.float {
		p.FailAt(n.loc, "expected an integer, found a float")
	}
	value, ok := apint.ParseUnsigned(n.digits, width)
	if ok && n.negative {
		value = value.Neg()
		ok = sign != mlir.Unsigned && width > 0 && value.Bit(width-1)
	} else if ok && sign == mlir.Signed && width > 0 {
		ok = !value.Bit(width - 1)
	}
	if !ok {
		p.FailAt(n.loc, "the integer is out of range for %s", t)
	}
	return value
}

func (p *Parser) float(n number, t *mlir.FloatType) apfloat.Float {
	if n.float {
		value, ok := apfloat.Parse(t.Format(), n.digits)
		if !ok || n.negative && !t.Format().HasSign() {
			p.FailAt(n.loc, "the number is out of range for %s", t)
		}
		if n.negative {
			return value.Neg()
		}
		return value
	}
	if !strings.HasPrefix(n.digits, "0x") {
		p.FailAt(n.loc, "a float needs a decimal point, as in %s.0", clip(n.digits))
	}
	bits, ok := apint.ParseUnsigned(n.digits, t.Width())
	if !ok || n.negative {
		p.FailAt(n.loc, "the bits of a float must have no sign and fit in %s", t)
	}
	return apfloat.FromBits(t.Format(), bits)
}

// numberAttr reads a number of type t. If t is nil, the type may follow a colon.
func (p *Parser) numberAttr(t mlir.Type) mlir.Attribute {
	n := p.number()
	switch {
	case t != nil:
	case p.Accept(":"):
		t = p.Type()
	case n.float:
		t = mlir.F64
	default:
		t = mlir.I64
	}
	switch t := t.(type) {
	case *mlir.FloatType:
		return p.ctx.ExactFloatAttr(p.float(n, t))
	case *mlir.IntegerType, *mlir.IndexType:
		return p.ctx.WideIntAttr(t, p.integer(n, t))
	}
	p.FailAt(n.loc, "a number cannot have type %s", mlir.Brief(t))
	return nil
}
