package asm

import (
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/mlir"
)

// AtType reports whether a type is next.
func (p *Parser) AtType() bool {
	switch p.text() {
	case "(", "index", "none", "vector", "tensor", "memref", "complex", "tuple":
		return true
	}
	_, _, isInt := splitIntType(p.text())
	return p.tok.Kind == lex.Bang || isInt || p.tok.Kind == lex.Keyword && mlir.FloatTypeNamed(p.text()) != nil
}

// A namedType is a dialect's type whose text is one token, such as !llvm.ptr.
type namedType struct {
	mlir.Type
	text string
}

// Type reads a type.
func (p *Parser) Type() mlir.Type {
	start, t := p.tok.Start, commonType(p.text())
	switch last := &p.lastType; {
	case t != nil:
		p.next()
	case p.tok.Kind == lex.Bang && p.text() == last.text && p.tok.ByteAt(p.tok.End) != '<' && p.inDefined == 0:
		t = last.Type
		p.next()
	default:
		t = p.otherType()
	}
	if p.spans.wantsUses() {
		p.sawAttr(start, t)
	}
	return t
}

func (p *Parser) otherType() (t mlir.Type) {
	p.nest()
	switch {
	case p.tok.Kind == lex.Bang:
		t = p.dialectAttr(nil).(mlir.Type)
	case p.At("("):
		t = p.FunctionType()
	default:
		t = p.builtinType()
	}
	p.depth--
	return t
}

func commonType(name string) mlir.Type {
	switch name {
	case "i1":
		return mlir.I1
	case "i8":
		return mlir.I8
	case "i32":
		return mlir.I32
	case "i64":
		return mlir.I64
	case "f32":
		return mlir.F32
	case "f64":
		return mlir.F64
	case "index":
		return mlir.Index
	case "none":
		return mlir.None
	}
	return nil
}

// Types reads one or more types with commas between them.
func (p *Parser) Types() []mlir.Type { return p.appendTypes(nil) }

func (p *Parser) appendTypes(types []mlir.Type) []mlir.Type {
	for types = append(types, p.Type()); p.Accept(","); {
		types = append(types, p.Type())
	}
	return types
}

// ColonType reads a colon and a type.
func (p *Parser) ColonType() mlir.Type {
	p.Expect(":")
	return p.Type()
}

// ResultTypes reads what stands after an arrow: one type, or a list in parentheses.
func (p *Parser) ResultTypes() []mlir.Type { return p.appendResultTypes(nil) }

func (p *Parser) appendResultTypes(types []mlir.Type) []mlir.Type {
	if p.At("(") {
		return p.appendTypeList(types, "(", ")")
	}
	return append(types, p.Type())
}

func (p *Parser) appendTypeList(types []mlir.Type, open, closing string) []mlir.Type {
	p.List(open, closing, func() { types = append(types, p.Type()) })
	return types
}

// FunctionType reads (inputs) -> results, or an alias of such a type.
func (p *Parser) FunctionType() *mlir.FunctionType {
	inputs, results := p.spareTypes[0][:0], p.spareTypes[1][:0]
	p.spareTypes = [2][]mlir.Type{}
	inputs, results = p.functionalType(inputs, results)
	p.spareTypes = [2][]mlir.Type{inputs, results}
	return p.ctx.FunctionType(inputs, results)
}

// functionalType appends a function type's parts without interning it.
func (p *Parser) functionalType(inputs, results []mlir.Type) (_, _ []mlir.Type) {
	if p.At("(") {
		inputs = p.appendTypeList(inputs, "(", ")")
		p.Expect("->")
		return inputs, p.appendResultTypes(results)
	}
	loc := p.Loc()
	if p.tok.Kind != lex.Bang {
		p.Expected("a function type")
	}
	t, ok := p.Type().(*mlir.FunctionType)
	if !ok {
		p.FailAt(loc, "expected a function type")
	}
	return append(inputs, t.Inputs()...), append(results, t.Results()...)
}

func splitIntType(name string) (sign mlir.Signedness, digits string, ok bool) {
	switch {
	case strings.HasPrefix(name, "si"):
		sign, digits = mlir.Signed, name[2:]
	case strings.HasPrefix(name, "ui"):
		sign, digits = mlir.Unsigned, name[2:]
	case strings.HasPrefix(name, "i"):
		digits = name[1:]
	}
	for i := range len(digits) {
		if !lex.Digit.Has(digits[i]) {
			return sign, "", false
		}
	}
	return sign, digits, digits != ""
}

func (p *Parser) builtinType() mlir.Type {
	loc, name := p.Loc(), p.text()
	if sign, digits, ok := splitIntType(name); ok {
		width, err := strconv.Atoi(digits)
		if err != nil || width > mlir.MaxIntWidth {
			p.Failf("an integer type may have at most %d bits", mlir.MaxIntWidth)
		}
		p.next()
		return p.ctx.IntTypeOf(width, sign)
	}
	var t mlir.Type
	switch name {
	case "tuple":
		p.next()
		return p.ctx.TupleType(p.appendTypeList(nil, "<", ">")...)
	case "complex":
		p.Expect(name, "<")
		t = p.ctx.ComplexType(p.Type())
	case "vector":
		p.Expect(name, "<")
		t = p.vectorType()
	case "tensor":
		p.Expect(name, "<")
		t = p.tensorType()
	case "memref":
		p.Expect(name, "<")
		t = p.memRefType()
	default:
		float := mlir.FloatTypeNamed(name)
		if float == nil {
			p.Expected("a type")
		}
		p.next()
		return float
	}
	p.Expect(">")
	p.verifyAttr(loc, t)
	return t
}

func (p *Parser) verifyAttr(loc mlir.Location, a mlir.Attribute) {
	if err := mlir.VerifyAttr(a); err != nil {
		if d, ok := a.(mlir.Defined); ok {
			p.FailAt(loc, "invalid '%s': %v", spelling(d.Info()), err)
		}
		p.FailAt(loc, "%v", err)
	}
}
