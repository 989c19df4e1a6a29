package ll

import (
	"math"
	"slices"
	"strconv"
)

func (p *parser) typ() *Type {
	t := p.baseType()
	for suffixes := 0; ; suffixes++ {
		if suffixes > MaxNesting {
			Fail(p.pos, "nesting is deeper than the limit of %d", MaxNesting)
		}
		switch {
		case p.kind == '(':
			t = p.funcType(t)
		case p.kind == '*' || p.isWord("addrspace"):
			// Typed pointers are gone from LLVM, which still reads them as ptr.
			t = p.pointerType(p.addrSpace(0))
			p.want('*')
		default:
			return t
		}
	}
}

// dataType reads the type of a member or variable.
func (p *parser) dataType() *Type {
	pos, t := p.pos, p.typ()
	if !t.holdsData() {
		Fail(pos, "%v cannot be held in memory", t)
	}
	return t
}

// valueType reads a type that values can have.
func (p *parser) valueType() *Type {
	pos := p.pos
	t := p.typ()
	if t.Kind == Void || t.Kind == Func {
		Fail(pos, "no value has the type %v", t)
	}
	return t
}

func (p *parser) baseType() *Type {
	if p.kind == tokWord {
		return p.wordType()
	}
	if p.kind == tokLocal {
		return p.namedType()
	}
	p.enter()
	defer p.leave()
	switch {
	case p.got('['):
		n := p.unsigned(math.MaxInt64)
		p.wantWord("x")
		elem := p.dataType()
		p.want(']')
		return p.intern(Type{Kind: Array, N: n, Elem: elem})
	case p.kind == '{':
		return p.structType(false)
	case p.got('<'):
		if p.kind == '{' {
			return p.structType(true)
		}
		return p.vectorType()
	}
	p.expected("a type")
	return nil
}

func (p *parser) wordType() *Type {
	word := p.text
	if word[0] == 'i' && isDigits(word[1:]) {
		width, err := strconv.Atoi(word[1:])
		if err != nil || width < 1 || width > 1<<23 {
			Fail(p.pos, "an integer type has from 1 to %d bits", 1<<23)
		}
		p.next()
		return p.intType(uint64(width))
	}
	if p.gotWord("ptr") {
		return p.pointerType(p.addrSpace(0))
	}
	if p.gotWord("target") {
		return p.targetType()
	}
	kind := slices.Index(typeKeywords[:], word)
	if kind < 0 {
		p.expected("a type")
	}
	p.next()
	return p.keywordType(TypeKind(kind))
}

func (p *parser) namedType() *Type {
	m, name := p.module, nameOf(p.text)
	t := m.namedTypes[name]
	if t == nil {
		if p.body != nil {
			Fail(p.pos, "type %%%v is not defined", name)
		}
		t = m.types.add(Type{Kind: Struct, Name: name, Opaque: true})
		m.namedTypes[name] = t
		m.undefinedTypes[t] = p.pos
	}
	p.next()
	return t
}

func (p *parser) vectorType() *Type {
	t := Type{Kind: Vector}
	if t.Scalable = p.gotWord("vscale"); t.Scalable {
		p.wantWord("x")
	}
	pos := p.pos
	t.N = p.unsigned(math.MaxUint32)
	p.wantWord("x")
	t.Elem = p.typ()
	if t.N == 0 || t.Elem.Bits() == 0 && t.Elem.Kind != Pointer && t.Elem.Kind != Target {
		Fail(pos, "a vector holds one or more integers, floats or pointers")
	}
	p.want('>')
	return p.intern(t)
}

// structType reads from the '{' on.
func (p *parser) structType(packed bool) *Type {
	start := len(p.typeStack)
	p.want('{')
	for first := true; p.more(first, '}'); first = false {
		field := p.dataType()
		p.typeStack = append(p.typeStack, field)
	}
	if packed {
		p.want('>')
	}
	return p.internWithMembers(Type{Kind: Struct, Packed: packed}, start)
}

// internWithMembers interns t with the members that it pops off the type stack.
func (p *parser) internWithMembers(t Type, start int) *Type {
	t.Elems, p.typeStack = p.typeStack[start:], p.typeStack[:start]
	return p.intern(t)
}

func (p *parser) checkResult(pos Pos, t *Type) {
	if t.Kind == Func || t.Kind == Label || t.Kind == Metadata {
		Fail(pos, "a function cannot return %v", t)
	}
}

func (p *parser) funcType(result *Type) *Type {
	p.checkResult(p.pos, result)
	p.enter()
	defer p.leave()
	t, start := Type{Kind: Func, Elem: result}, len(p.typeStack)
	p.want('(')
	for first := true; p.more(first, ')'); first = false {
		if t.Variadic = p.got(tokEllipsis); t.Variadic {
			p.want(')')
			break
		}
		param := p.valueType()
		p.typeStack = append(p.typeStack, param)
	}
	return p.internWithMembers(t, start)
}

func (p *parser) targetType() *Type {
	p.enter()
	defer p.leave()
	p.want('(')
	t, start := Type{Kind: Target, Name: Name{Text: p.str()}}, len(p.typeStack)
	for p.more(false, ')') {
		if p.kind == tokNumber || t.Ints != nil {
			t.Ints = append(t.Ints, uint32(p.unsigned(math.MaxUint32)))
		} else {
			param := p.typ()
			p.typeStack = append(p.typeStack, param)
		}
	}
	return p.internWithMembers(t, start)
}

// typeDefinition reads "%name = type ...".
func (p *parser) typeDefinition() {
	m, pos, name := p.module, p.pos, nameOf(p.text)
	t := m.namedTypes[name]
	if _, undefined := m.undefinedTypes[t]; t != nil && !undefined {
		Fail(pos, "type %%%v is defined twice", name)
	}
	p.next()
	p.want('=')
	p.wantWord("type")
	body, literal := &Type{Kind: Struct, Opaque: true}, p.kind != tokLocal
	if !p.gotWord("opaque") {
		body = p.typ()
	}
	t = m.namedTypes[name]
	if body.Kind != Struct || !literal {
		if t != nil {
			Fail(pos, "%%%v is used before its definition, which only a struct can be", name)
		}
		m.namedTypes[name] = body
		return
	}
	if t == nil {
		t = m.types.add(Type{Kind: Struct, Name: name})
		m.namedTypes[name] = t
	}
	delete(m.undefinedTypes, t)
	t.Elems, t.Packed, t.Opaque, t.pos = body.Elems, body.Packed, body.Opaque, pos
	m.structs = append(m.structs, t)
}

// checkStructs refuses structs that contain themselves or nest too deeply, so
// that callers can recurse over types.
func (m *Module) checkStructs() {
	const open = -1
	heights := make([]int, m.types.count)
	var visit func(t *Type, pos Pos, depth int) int
	visit = func(t *Type, pos Pos, depth int) int {
		if heights[t.ID] == open {
			Fail(pos, "type %v contains itself", t)
		}
		if depth+heights[t.ID] > MaxNesting {
			Fail(pos, "nesting is deeper than the limit of %d", MaxNesting)
		}
		if heights[t.ID] == 0 {
			heights[t.ID] = open
			height := 0
			if t.Elem != nil {
				height = visit(t.Elem, pos, depth+1)
			}
			for _, member := range t.Elems {
				height = max(height, visit(member, pos, depth+1))
			}
			heights[t.ID] = height + 1
		}
		return heights[t.ID]
	}
	for _, t := range m.structs {
		visit(t, t.pos, 0)
	}
}
