package asm

import (
	"encoding/hex"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/mlir"
)

// A literal is the elements of a constant as they were written.
type literal struct {
	loc  mlir.Location
	elem mlir.Type
	// shape is nil for a lone element.
	shape   []int64
	data    []byte
	strings []string
	// hex says that the elements are the bytes of one string, in packed.
	hex    bool
	packed string
}

func isNumeric(t mlir.Type) bool {
	switch t.(type) {
	case *mlir.IntegerType, *mlir.IndexType, *mlir.FloatType, *mlir.ComplexType:
		return true
	}
	return false
}

// withElementsType calls read on what stands between angle brackets, once it has
// looked ahead for the type that follows them.
func (p *Parser) withElementsType(t mlir.Type, read func(mlir.ShapedType) mlir.Attribute) mlir.Attribute {
	p.next()
	p.Expect("<")
	body := p.tok
	p.tok.Jump(p.literalEnd())
	p.Expect(">")
	shaped := p.elementsType(t)
	if !shaped.Static() {
		p.FailAt(p.locOf(&body), "the type of a constant must have a static shape")
	}
	after := p.tok
	p.tok = body
	a := read(shaped)
	if !p.At(">") {
		p.Expected("'>'")
	}
	p.tok = after
	return a
}

func (p *Parser) literalEnd() int {
	if p.tok.Kind == lex.String && p.tok.ByteAt(p.tok.End) == '>' {
		return p.tok.End
	}
	for i := p.tok.Start; i < len(p.src); i++ {
		switch p.src[i] {
		case '>', ':':
			return i
		case '"':
			i = p.endOf(lex.StringEnd(p.src, i)) - 1
		case '/':
			i = lex.LineEnd(p.src, i)
		}
	}
	return len(p.src)
}

func (p *Parser) elementsType(t mlir.Type) mlir.ShapedType {
	loc := p.Loc()
	if t == nil {
		t = p.ColonType()
	}
	shaped, ok := t.(mlir.ShapedType)
	if !ok {
		p.FailAt(loc, "the type of these elements must be a vector, tensor or memref, not %s", mlir.Brief(t))
	}
	return shaped
}

func (p *Parser) denseAttr(t mlir.Type) mlir.Attribute {
	return p.withElementsType(t, func(t mlir.ShapedType) mlir.Attribute {
		if !p.At(">") {
			return p.denseOf(p.literal(t.Elem()), t)
		}
		if !slices.Contains(t.Shape(), 0) {
			p.Failf("%s needs elements", mlir.Brief(t))
		}
		return p.denseOf(&literal{elem: t.Elem(), shape: t.Shape()}, t)
	})
}

func (p *Parser) literal(elem mlir.Type) *literal {
	l := &literal{loc: p.Loc(), elem: elem}
	if p.AtString() && isNumeric(elem) {
		l.packed, l.hex = p.hexString(), true
	} else {
		l.shape = p.literalLevel(l)
		slices.Reverse(l.shape)
	}
	return l
}

// literalLevel reads an element or a list, and returns its shape, innermost first.
func (p *Parser) literalLevel(l *literal) (shape []int64) {
	if !p.At("[") {
		if isNumeric(l.elem) {
			l.data = p.appendElement(l.data, l.elem)
		} else {
			l.strings = append(l.strings, p.Quoted())
		}
		return nil
	}
	p.nest()
	var n int64
	p.List("[", "]", func() {
		loc := p.Loc()
		if inner := p.literalLevel(l); n == 0 {
			shape = inner
		} else if !slices.Equal(inner, shape) {
			p.FailAt(loc, "this has another shape than the elements before it")
		}
		n++
	})
	p.depth--
	return append(shape, n)
}

func (p *Parser) appendElement(data []byte, elem mlir.Type) []byte {
	switch elem := elem.(type) {
	case *mlir.FloatType:
		return p.float(p.number(), elem).Bits().AppendBytes(data)
	case *mlir.ComplexType:
		p.Expect("(")
		data = p.appendElement(data, elem.Elem())
		p.Expect(",")
		data = p.appendElement(data, elem.Elem())
		p.Expect(")")
		return data
	}
	value := p.WideInt(elem)
	if value.Width() == 0 {
		return append(data, 0)
	}
	return value.AppendBytes(data)
}

// hexString decodes a piece at a time, so that a large blob is in memory only once.
func (p *Parser) hexString() string {
	loc := p.Loc()
	digits, ok := strings.CutPrefix(p.Quoted(), "0x")
	var data strings.Builder
	data.Grow(len(digits) / 2)
	var piece [1 << 10]byte
	for ok && digits != "" {
		p.poller.Poll()
		length := min(len(digits), 2*len(piece))
		n, err := hex.Decode(piece[:], []byte(digits[:length]))
		data.Write(piece[:n])
		digits, ok = digits[length:], err == nil
	}
	if !ok {
		p.FailAt(loc, `expected pairs of hexadecimal digits after "0x"`)
	}
	return data.String()
}

func (p *Parser) denseOf(l *literal, t mlir.ShapedType) mlir.ElementsAttr {
	if l.shape != nil && !slices.Equal(l.shape, t.Shape()) {
		p.FailAt(l.loc, "the elements have shape %v, but their type is %s", l.shape[:min(len(l.shape), 32)], mlir.Brief(t))
	}
	if !isNumeric(l.elem) {
		return p.ctx.DenseStrings(t, l.strings...)
	}
	if !l.hex {
		return p.ctx.DenseBytes(t, string(l.data))
	}
	a, err := p.ctx.DenseRaw(t, l.packed)
	if err != nil {
		p.FailAt(l.loc, "%v", err)
	}
	return a
}

func (p *Parser) sparseAttr(t mlir.Type) mlir.Attribute {
	loc := p.Loc()
	return p.withElementsType(t, func(t mlir.ShapedType) mlir.Attribute {
		rank := int64(t.Rank())
		indices, values := &literal{elem: mlir.I64, shape: []int64{0, rank}}, &literal{elem: t.Elem(), shape: []int64{0}}
		if !p.At(">") {
			indices = p.literal(mlir.I64)
			p.Expect(",")
			values = p.literal(t.Elem())
		}
		rows := indices.shape
		if rows == nil {
			rows = []int64{1, rank}
		}
		count := values.shape
		if count == nil {
			count = rows[:1]
		}
		a := p.ctx.SparseAttr(t, p.denseOf(indices, p.ctx.TensorType(rows, mlir.I64, nil)).(*mlir.DenseAttr),
			p.denseOf(values, p.ctx.TensorType(count, t.Elem(), nil)))
		p.verifyAttr(loc, a)
		return a
	})
}

func (p *Parser) denseArrayAttr() mlir.Attribute {
	p.Expect("array", "<")
	loc, elem := p.Loc(), p.Type()
	_, isInt := elem.(*mlir.IntegerType)
	_, isFloat := elem.(*mlir.FloatType)
	if !isInt && !isFloat || mlir.BitWidth(elem)%8 != 0 && mlir.BitWidth(elem) != 1 {
		p.FailAt(loc, "the elements of an array must be i1, or integers or floats of whole bytes")
	}
	var room [64]byte
	data := room[:0]
	for more := p.Accept(":"); more; more = p.Accept(",") {
		p.poller.Poll()
		data = p.appendElement(data, elem)
	}
	p.Expect(">")
	return p.ctx.DenseArrayAttr(elem, data)
}
