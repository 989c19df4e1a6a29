package asm

import (
	"cmp"
	"strings"

	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/mlir"
)

// AttrOf reads an attribute as a format would for a variable with the constraint c, which it must meet.
func (p *Parser) AttrOf(c mlir.AttrConstraint) mlir.Attribute {
	loc, kind := p.Loc(), c.Kind()
	a := p.stored(&kind)
	if !c.AcceptsAttr(a) {
		p.FailAt(loc, "expected %s, found %s", c.Describe(), mlir.Brief(a))
	}
	return a
}

func (p *Parser) stored(kind *mlir.AttrKind) mlir.Attribute {
	switch kind.Storage {
	case mlir.UnitStorage:
		p.Expect("unit")
		return mlir.UnitValue
	case mlir.BoolStorage, mlir.IntStorage, mlir.FloatStorage:
		return p.TypedAttr(kind.Type)
	case mlir.StringStorage:
		return p.TypedAttr(mlir.None)
	case mlir.SymbolNameStorage:
		return p.ctx.StringAttr(p.Symbol())
	case mlir.TypeStorage:
		if def, ok := kind.Types.(*mlir.TypeDef); ok && !p.AtType() {
			return p.stripped(def.Name, true)
		}
	case mlir.IntsStorage:
		if p.At("[") {
			return p.intsAttr(kind.Type)
		}
	case mlir.EnumStorage:
		if kind.Type == nil {
			return p.stripped(kind.Enum.Attr, false)
		}
		return p.ctx.IntAttr(kind.Type, int64(p.Enum(kind.Enum)))
	case mlir.DefinedStorage:
		return p.stripped(kind.Def.Name, false)
	case mlir.ListStorage:
		var elems []mlir.Attribute
		elem := kind.Elem.Kind()
		for more := p.atStored(&elem); more; more = p.acceptListComma() {
			elems = append(elems, p.stored(&elem))
		}
		return p.ctx.ArrayAttr(elems...)
	}
	return p.Attr()
}

// acceptListComma reads a comma, unless it ends the list because "name =" follows.
func (p *Parser) acceptListComma() bool {
	comma := p.tok
	if !p.Accept(",") {
		return false
	}
	if element := p.tok; p.inDefined > 0 && p.AtKeyword() {
		p.next()
		if p.At("=") {
			p.tok = comma
			return false
		}
		p.tok = element
	}
	return true
}

func (p *Parser) intsAttr(elem mlir.Type) mlir.Attribute {
	var data []byte
	p.List("[", "]", func() { data = p.appendElement(data, elem) })
	return p.ctx.DenseArrayAttr(elem, data)
}

// atStored reports whether an attribute of the given kind is next.
func (p *Parser) atStored(kind *mlir.AttrKind) bool {
	switch kind.Storage {
	case mlir.BoolStorage:
		return p.At("true") || p.At("false")
	case mlir.IntStorage, mlir.FloatStorage:
		return p.AtNumber()
	case mlir.StringStorage:
		return p.AtString() && !p.atGenericOp()
	case mlir.SymbolNameStorage, mlir.SymbolRefStorage:
		return p.AtSymbol()
	case mlir.TypeStorage:
		return p.AtType()
	case mlir.IntsStorage:
		return p.At("[")
	case mlir.EnumStorage:
		if kind.Type == nil {
			return p.atStripped(kind.Enum.Attr)
		}
		return p.atEnum(kind.Enum)
	case mlir.DefinedStorage:
		return p.atStripped(kind.Def.Name)
	case mlir.ListStorage:
		elem := kind.Elem.Kind()
		return p.atStored(&elem)
	}
	switch kind.Zero.(type) {
	case *mlir.ArrayAttr:
		return p.At("[") || p.tok.Kind == lex.Hash
	case *mlir.SymbolRefAttr:
		return p.AtSymbol()
	}
	return p.AtAttr() && !p.atGenericOp() && !p.At("loc")
}

// atGenericOp reports whether the next token is a string that starts another op.
func (p *Parser) atGenericOp() bool {
	return p.AtString() && p.tok.ByteAt(p.tok.End) == '(' && p.tok.StartsLine()
}

func (p *Parser) atStripped(name string) bool {
	if p.tok.Kind == lex.Hash {
		return true
	}
	prefix, _, _ := strings.Cut(name, ".")
	dialect := p.ctx.Dialect(prefix)
	if dialect == nil {
		return false
	}
	if format := definedSyntaxOf(p.lookUpDefined(p.Loc(), dialect, name, false)).format; format != nil {
		if first := firstVisible(format.elems); first != nil && first.kind != customElem {
			return p.atElement(first)
		}
	}
	return p.At("<")
}

func (p *Parser) atEnum(def *mlir.EnumDef) bool {
	text := p.text()
	if p.AtString() {
		text = lex.Unquote(text)
	}
	_, ok := def.Parse(text)
	return ok
}

// Enum reads one of an enum's keywords, or several of its flags. They may be in quotes.
func (p *Parser) Enum(def *mlir.EnumDef) (value uint64) {
	separator := strings.TrimSpace(cmp.Or(def.Separator, "|"))
	for {
		one, ok := p.OptionalEnum(def)
		if !ok {
			names := make([]string, len(def.Cases))
			for i, c := range def.Cases {
				names[i] = c.Name
			}
			p.tok.PrevLine = p.tok.Line
			p.Expected("one of " + strings.Join(names, ", "))
		}
		value |= one
		before := p.tok
		if !def.Flags || !p.Accept(separator) {
			return value
		}
		if separator == "," && !p.atEnum(def) { // the comma belongs to what the flags stand in
			p.tok = before
			return value
		}
	}
}

// OptionalEnum reads one of an enum's keywords if it is next.
func (p *Parser) OptionalEnum(def *mlir.EnumDef) (uint64, bool) {
	if !p.atEnum(def) {
		return 0, false
	}
	if p.AtNumber() {
		defer p.next()
		return def.Parse(p.text())
	}
	return def.Parse(p.KeywordOrQuoted())
}

// AttrOf writes a as a format would for a variable with the constraint c.
func (p *Printer) AttrOf(c mlir.AttrConstraint, a mlir.Attribute) {
	kind := c.Kind()
	p.stored(&kind, a)
}

func (p *Printer) stored(kind *mlir.AttrKind, a mlir.Attribute) {
	switch kind.Storage {
	case mlir.IntStorage, mlir.FloatStorage, mlir.StringStorage:
		p.ElidedAttr(a, mlir.ElideType)
	case mlir.SymbolNameStorage:
		p.Symbol(mlir.StringValue(a))
	case mlir.IntsStorage:
		p.Text("[")
		if ints, ok := a.(*mlir.DenseArrayAttr); ok {
			p.DenseArrayElems(ints)
		}
		p.Text("]")
	case mlir.EnumStorage, mlir.DefinedStorage:
		if kind.Type != nil {
			p.Enum(kind.Enum, mlir.EnumValue(a))
		} else {
			p.Stripped(a)
		}
	case mlir.ListStorage:
		elem := kind.Elem.Kind()
		for i, each := range mlir.Cast[*mlir.ArrayAttr](a).Elems() {
			p.Comma(i)
			p.stored(&elem, each)
		}
	default:
		p.Attr(a)
	}
}

// Enum writes what [Parser.Enum] reads.
func (p *Printer) Enum(def *mlir.EnumDef, value uint64) {
	// Among the parameters of a type or attribute, MLIR quotes a union of flags, unless it has an attribute of its own.
	if def.Flags && (def.Attr != "" || p.inDefined == 0) {
		p.Text(def.Text(value))
	} else {
		p.Keyword(def.Text(value))
	}
}
