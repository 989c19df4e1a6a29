package asm

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/mlir"
)

// AtAttr reports whether an attribute, which may be a type, is next.
func (p *Parser) AtAttr() bool {
	switch p.tok.Kind {
	case lex.Hash, lex.Symbol, lex.Integer, lex.Float, lex.String:
		return true
	}
	switch p.text() {
	case "-", "[", "{", "true", "false", "unit", "dense", "dense_resource", "sparse", "array",
		"affine_map", "affine_set", "strided", "distinct", "loc":
		return true
	}
	return p.AtType()
}

// Attr reads an attribute, with its type if it has one.
func (p *Parser) Attr() mlir.Attribute { return p.TypedAttr(nil) }

// TypedAttr reads an attribute whose type is known to be t and so is not written.
// For a string, t is [mlir.None].
func (p *Parser) TypedAttr(t mlir.Type) mlir.Attribute {
	p.nest()
	start := p.tok.Start
	a := p.attr(t)
	if p.spans.wantsUses() {
		if _, isType := a.(mlir.Type); !isType || p.src[start] == '#' { // or Type has seen it
			p.sawAttr(start, a)
		}
	}
	p.depth--
	return a
}

func (p *Parser) attr(t mlir.Type) mlir.Attribute {
	switch p.tok.Kind {
	case lex.Integer, lex.Float:
		return p.numberAttr(t)
	case lex.Hash:
		return p.dialectAttr(t)
	case lex.Symbol:
		return p.symbolRef()
	case lex.String:
		text := p.Quoted()
		if t == nil {
			t = p.optionalColonType(mlir.None)
		}
		return p.ctx.TypedStringAttr(text, t)
	}
	switch p.text() {
	case "-":
		return p.numberAttr(t)
	case "[":
		var room [8]mlir.Attribute
		elems := room[:0]
		p.List("[", "]", func() { elems = append(elems, p.Attr()) })
		return p.ctx.ArrayAttr(elems...)
	case "{":
		return p.Dict()
	case "true", "false":
		return mlir.BoolAttr(p.Keyword() == "true")
	case "unit":
		p.next()
		return mlir.UnitValue
	case "dense":
		return p.denseAttr(t)
	case "sparse":
		return p.sparseAttr(t)
	case "dense_resource":
		return p.resourceAttr(t)
	case "array":
		return p.denseArrayAttr()
	case "affine_map", "affine_set":
		return p.affineAttr()
	case "strided":
		return p.stridedAttr()
	case "distinct":
		return p.distinctAttr()
	case "loc":
		p.Expect("loc", "(")
		loc := p.location()
		p.Expect(")")
		return loc
	}
	if !p.AtType() {
		p.Expected("an attribute")
	}
	p.depth--
	t = p.Type()
	p.depth++
	return t
}

func (p *Parser) optionalColonType(otherwise mlir.Type) mlir.Type {
	if p.Accept(":") {
		return p.Type()
	}
	return otherwise
}

func (p *Parser) symbolRef() mlir.Attribute {
	var nested []string
	start := p.tok.Start
	root := p.symbolName()
	for {
		if p.spans.wantsUses() {
			p.sawReference(start, root, nested)
		}
		if !p.At(":") || !strings.HasPrefix(p.src[p.tok.Start:], "::") {
			return p.ctx.SymbolRefAttr(root, nested...)
		}
		p.Expect(":", ":")
		start = p.tok.Start
		nested = append(nested, p.symbolName())
	}
}

// Dict reads a dictionary in braces.
func (p *Parser) Dict() *mlir.DictAttr {
	base := p.pushEntries()
	dict := p.ctx.DictAttr(p.entries[base:]...)
	p.entries = p.entries[:base]
	return dict
}

// OptionalDict reads a dictionary if one is next, and otherwise returns nil.
func (p *Parser) OptionalDict() *mlir.DictAttr {
	if !p.At("{") {
		return nil
	}
	return p.Dict()
}

// A knownDict is what the text of a dictionary stood for.
type knownDict struct {
	entries []mlir.NamedAttr
	aliasCost
}

// pushEntries reads a dictionary onto the stack of entries, and returns where it starts.
// A few short dictionaries make up much of a file, so it reads each text once.
func (p *Parser) pushEntries() int {
	base, start := len(p.entries), p.tok.Start
	length := guessDictLength(p.src[start:min(start+maxRepeatedLength, len(p.src))])
	if length == 0 || p.inDefined > 0 || p.inAlias || p.spans.wantsUses() {
		p.dictEntries()
		p.Expect("}")
		return base
	}
	text := p.src[start : start+length]
	if known, ok := p.dicts[text]; ok {
		p.charge(known.aliasCost)
		p.entries, p.tok.End = append(p.entries, known.entries...), start+length
		p.next()
		return base
	}
	cost := p.measured(func() mlir.Attribute { p.dictEntries(); return nil }).aliasCost
	p.charge(cost)
	if p.tok.End == start+length && !strings.Contains(text, "\n") {
		remember(&p.dicts, text, knownDict{slices.Clone(p.entries[base:]), cost})
	}
	p.Expect("}")
	return base
}

// guessDictLength pairs braces without minding strings. It returns 0 if the first one is not closed.
func guessDictLength(text string) (length int) {
	for open := 0; length == 0 || open > 0; open-- {
		n := strings.IndexByte(text[length:], '}') + 1
		if n == 0 {
			return 0
		}
		open, length = open+strings.Count(text[length:length+n], "{"), length+n
	}
	return length
}

// dictEntries reads a dictionary onto the stack of entries, up to its closing brace.
func (p *Parser) dictEntries() {
	const searchable = 16
	base := len(p.entries)
	var seen map[string]bool
	p.Expect("{")
	for more := !p.At("}"); more; more = p.Accept(",") {
		loc, name := p.Loc(), p.KeywordOrQuoted()
		if len(p.entries)-base == searchable {
			seen = map[string]bool{}
			for _, e := range p.entries[base:] {
				seen[e.Name] = true
			}
		}
		repeated := seen[name]
		if seen != nil {
			seen[name] = true
		} else {
			for _, e := range p.entries[base:] {
				repeated = repeated || e.Name == name
			}
		}
		if name == "" {
			p.FailAt(loc, "an attribute's name may not be empty")
		} else if repeated {
			p.FailAt(loc, "the dictionary already has the key '%s'", clip(name))
		}
		value := mlir.Attribute(mlir.UnitValue)
		if p.Accept("=") {
			start := p.tok.Start
			value = p.Attr()
			if p.spans.wantsUses() && name == mlir.SymbolNameProp && p.src[start] == '"' {
				p.sawSymbolName(start, mlir.StringValue(value))
			}
		}
		p.entries = append(p.entries, mlir.NamedAttr{Name: name, Value: value})
	}
	if !p.At("}") {
		p.Expected("',' or '}'")
	}
}

func (p *Parser) stridedAttr() mlir.Attribute {
	p.Expect("strided", "<")
	var strides []int64
	var offset int64
	p.List("[", "]", func() { strides = append(strides, p.Size()) })
	if p.Accept(",") {
		p.Expect("offset", ":")
		offset = p.Size()
	}
	p.Expect(">")
	return p.ctx.StridedAttr(strides, offset)
}

func (p *Parser) distinctAttr() mlir.Attribute {
	loc := p.Loc()
	p.Expect("distinct", "[")
	id := p.Int()
	if id < 0 {
		p.FailAt(loc, "the number of a distinct attribute cannot be negative")
	}
	p.Expect("]", "<")
	referenced := mlir.Attribute(mlir.UnitValue)
	if !p.At(">") {
		referenced = p.Attr()
	}
	p.Expect(">")
	if p = p.inTurn(); p.distinct == nil {
		p.distinct = map[int64]*mlir.DistinctAttr{}
	}
	if p.distinct[id] == nil {
		p.distinct[id] = p.ctx.NewDistinct(referenced)
	} else if before := p.distinct[id].Referenced(); before != referenced {
		p.FailAt(loc, "distinct[%d] already refers to %s", id, mlir.Brief(before))
	}
	return p.distinct[id]
}
