package ll

import "slices"

// constant reads a constant of type t.
func (p *parser) constant(t *Type) *Value {
	pos := p.pos
	var v *Value
	switch p.kind {
	case tokNumber:
		v = p.number(t)
		p.next()
	case tokGlobal:
		v = p.address(p.globalUse(t), t)
	case tokWord:
		v = p.wordConstant(t)
	case '[', '{', '<':
		v = p.aggregate(t)
	default:
		p.expected("a constant")
	}
	if v.Type != t {
		Fail(pos, "this constant has the type %v, not %v", v.Type, t)
	}
	return v
}

func (p *parser) address(g *Global, t *Type) *Value {
	v := p.scalar(Address, t, uint64(g.id))
	v.Global = g
	return v
}

func (p *parser) wordConstant(t *Type) *Value {
	pos, word := p.pos, p.text
	require := func(ok bool) {
		if !ok {
			Fail(pos, "'%s' cannot have the type %v", word, t)
		}
		p.next()
	}
	switch word {
	case "true":
		p.next()
		return p.scalar(Number, p.intType(1), 1)
	case "false":
		p.next()
		return p.scalar(Number, p.intType(1), 0)
	case "null":
		require(t.Kind == Pointer)
		return p.zero(t)
	case "zeroinitializer":
		require(t.holdsData())
		return p.zero(t)
	case "undef":
		require(t.holdsData() || t.Kind == Token)
		return p.scalar(Undef, t, 0)
	case "poison":
		require(t.holdsData() || t.Kind == Token)
		return p.scalar(Poison, t, 0)
	case "none":
		require(t.Kind == Token)
		return p.scalar(None, t, 0)
	case "c":
		p.next()
		return p.bytes(p.str())
	case "splat":
		require(t.Kind == Vector)
		return p.splat(t)
	case "blockaddress":
		require(t.Kind == Pointer)
		return p.blockAddress(t)
	case "dso_local_equivalent":
		require(t.Kind == Pointer)
		g := p.globalUse(t)
		return p.composite(Value{Kind: DSOLocalEquivalent, Type: t, Global: g, Elems: []*Value{p.address(g, t)}})
	case "no_cfi":
		require(t.Kind == Pointer)
		return p.composite(Value{Kind: NoCFI, Type: t, Global: p.globalUse(t)})
	case "ptrauth":
		require(t.Kind == Pointer)
		return p.composite(Value{Kind: PtrAuth, Type: t, Elems: p.constantList()})
	}
	if len(word) > 3 && (word[:3] == "u0x" || word[:3] == "s0x") {
		v := p.number(t)
		p.next()
		return v
	}
	return p.expression()
}

func (p *parser) bytes(data string) *Value {
	t := p.intern(Type{Kind: Array, N: uint64(len(data)), Elem: p.intType(8)})
	if allZero(data) {
		return p.zero(t)
	}
	return p.composite(Value{Kind: Bytes, Type: t, Data: data})
}

func (p *parser) constantList() []*Value {
	p.enter()
	defer p.leave()
	var list []*Value
	p.want('(')
	for first := true; p.more(first, ')'); first = false {
		list = append(list, p.typedConstant())
	}
	return list
}

func (p *parser) splat(t *Type) *Value {
	pos := p.pos
	list := p.constantList()
	if len(list) != 1 || list[0].Type != t.Elem {
		Fail(pos, "a splat of %v takes one %v", t, t.Elem)
	}
	return p.repeated(t, list[0])
}

// repeated returns the vector of type t with elem in every lane.
func (p *parser) repeated(t *Type, elem *Value) *Value {
	switch {
	case elem.isZero():
		return p.zero(t)
	case elem.Kind == Undef || elem.Kind == Poison:
		return p.scalar(elem.Kind, t, 0)
	}
	return p.composite(Value{Kind: Splat, Type: t, Elems: []*Value{elem}})
}

func (p *parser) blockAddress(t *Type) *Value {
	pos := p.pos
	p.want('(')
	g := p.globalUse(t)
	p.want(',')
	label := nameOf(p.take(tokLocal, "a block"))
	p.want(')')
	if !p.module.complete {
		p.module.addressedBlocks = append(p.module.addressedBlocks, addressedBlock{g, label, pos})
	}
	v := Value{Kind: BlockAddress, Type: t, Global: g, Data: label.Text}
	if label.Numbered {
		v.Bits = 1
	}
	return p.composite(v)
}

func (p *parser) aggregate(t *Type) *Value {
	p.enter()
	defer p.leave()
	pos, kind, closer, packed := p.pos, Struct, tokenKind('}'), false
	switch {
	case p.got('['):
		kind, closer = Array, ']'
	case p.got('<'):
		if packed = p.got('{'); !packed {
			kind, closer = Vector, '>'
		}
	default:
		p.next()
	}
	if t.Kind != kind || t.Packed != packed || t.Scalable || t.Opaque {
		Fail(pos, "this constant cannot have the type %v", t)
	}
	start, count := len(p.valueStack), uint64(0)
	for ; p.more(count == 0, closer); count++ {
		if count == t.Len() {
			Fail(p.pos, "%v has only %d members", t, count)
		}
		p.wantType(t.Member(count))
		member := p.constant(t.Member(count))
		p.valueStack = append(p.valueStack, member)
	}
	if packed {
		p.want('>')
	}
	if count != t.Len() {
		Fail(pos, "%v has %d members, not %d", t, t.Len(), count)
	}
	members := p.valueStack[start:]
	p.valueStack = p.valueStack[:start]
	return p.canonicalAggregate(t, members)
}

func (p *parser) canonicalAggregate(t *Type, members []*Value) *Value {
	all := func(kind ValueKind) bool {
		return !slices.ContainsFunc(members, func(v *Value) bool { return v.Kind != kind })
	}
	switch {
	case len(members) == 0 && t.Kind == Array:
		return p.scalar(Poison, t, 0)
	case !slices.ContainsFunc(members, func(v *Value) bool { return !v.isZero() }):
		return p.zero(t)
	case all(Undef) || all(Poison):
		return p.scalar(members[0].Kind, t, 0)
	case t.Kind == Vector && !slices.ContainsFunc(members, func(v *Value) bool { return v != members[0] }):
		return p.repeated(t, members[0])
	case t.Kind == Array && t.Elem == p.intType(8) && all(Number):
		data := make([]byte, len(members))
		for i, member := range members {
			data[i] = byte(member.Bits)
		}
		return p.bytes(string(data))
	}
	return p.composite(Value{Kind: Aggregate, Type: t, Elems: members})
}

// expression reads a constant expression.
func (p *parser) expression() *Value {
	op, ok := opcodeNamed()[p.text]
	if !ok {
		p.expected("a constant")
	}
	if !op.inExpressions() {
		Fail(p.pos, "LLVM 22 has no '%v' in constant expressions", op)
	}
	e := &Instr{Op: op, Pos: p.pos}
	p.next()
	p.flags(e)
	if op == GetElementPtr && p.gotWord("inrange") {
		p.parenthesized()
		e.Flags |= InRange
	}
	p.enter()
	defer p.leave()
	p.want('(')
	if op == GetElementPtr {
		e.Elem = p.dataType()
		p.want(',')
	}
	for e.Args = append(e.Args, p.typedConstant()); p.got(','); {
		e.Args = append(e.Args, p.typedConstant())
	}
	if op.isCast() {
		p.wantWord("to")
		e.Type = p.valueType()
	}
	p.want(')')
	if n := op.operandCount(); n > 0 && n != len(e.Args) {
		Fail(e.Pos, "'%v' takes %d operands", op, n)
	}
	p.inferType(e)
	if folded := p.fold(e); folded != nil {
		return folded
	}
	return p.composite(Value{Kind: Expression, Type: e.Type, Expr: e})
}

// fold simplifies the expressions that LLVM never keeps and people still write.
func (p *parser) fold(e *Instr) *Value {
	x := e.Args[0]
	switch e.Op {
	case BitCast:
		if x.Type == e.Type {
			return x
		}
	case IntToPtr, PtrToInt:
		if x.isZero() {
			return p.zero(e.Type)
		}
	case GetElementPtr:
		moves := slices.ContainsFunc(e.Args[1:], func(v *Value) bool { return !v.isZero() })
		if !moves && x.Type == e.Type && e.Flags&InRange == 0 {
			return x
		}
	}
	return nil
}
