package ll

import "strings"

// CallInfo is what a call, invoke or callbr has beyond its arguments.
type CallInfo struct {
	Signature
	Tail    string // tail, musttail or notail
	Type    *Type  // of the function
	Callee  *Value // nil for inline assembly
	Asm     *assembly
	Attrs   *AttrSet
	Bundles []operandBundle
}

// assembly is assembly in the place of a callee.
type assembly struct {
	Text, Constraints                      string
	SideEffect, AlignStack, Intel, Unwinds bool
}

// An operandBundle is a tagged list of extra operands.
type operandBundle struct {
	Tag  string
	Args []*Value
}

func (r *BodyReader) call(in *Instr) {
	c := r.calls.next()
	in.Call = c
	c.CallingConv = r.callingConv()
	c.ResultAttrs = r.attrs()
	pointer := r.pointerType(r.addrSpace(r.module.programSpace))
	pos := r.pos
	c.Type = r.typ()
	r.callee(c, pointer)
	r.arguments(c)
	if c.Type.Kind != Func {
		r.checkResult(pos, c.Type)
		for _, arg := range r.valueStack {
			r.typeStack = append(r.typeStack, arg.Type)
		}
		c.Type = r.internWithMembers(Type{Kind: Func, Elem: c.Type}, 0)
	}
	r.checkArguments(pos, c.Type)
	in.Type = c.Type.Elem
	c.Attrs = r.attrs()
	if r.got('[') {
		for first := true; r.more(first, ']'); first = false {
			c.Bundles = append(c.Bundles, r.bundle())
		}
	}
	if in.Op == Call {
		return
	}
	r.wantWord("to")
	r.pushBlock(r.label())
	if in.Op == CallBr {
		r.labels()
	} else {
		r.wantWord("unwind")
		r.pushBlock(r.label())
	}
}

func (r *BodyReader) callee(c *CallInfo, pointer *Type) {
	switch {
	case r.gotWord("asm"):
		c.Asm = &assembly{}
		c.Asm.SideEffect = r.gotWord("sideeffect")
		c.Asm.AlignStack = r.gotWord("alignstack")
		c.Asm.Intel = r.gotWord("inteldialect")
		c.Asm.Unwinds = r.gotWord("unwind")
		c.Asm.Text = r.str()
		r.want(',')
		c.Asm.Constraints = r.str()
	case r.kind == tokGlobal && strings.HasPrefix(r.text, "llvm.") && r.module.Lookup(r.text) == nil:
		// Intrinsics need no declaration.
		g := r.intrinsics[r.text]
		if g == nil {
			g = &Global{Kind: Function, Name: nameOf(r.text), Pos: r.pos, Type: pointer, id: -1 - len(r.intrinsics)}
			r.intrinsics[r.text] = g
		}
		c.Callee = r.address(g, pointer)
		r.next()
	default:
		c.Callee = r.value(pointer)
	}
}

func (r *BodyReader) arguments(c *CallInfo) {
	r.want('(')
	for first := true; r.more(first, ')'); first = false {
		if r.got(tokEllipsis) { // a musttail call forwards its caller's arguments
			r.want(')')
			break
		}
		t := r.valueType()
		r.attrStack = append(r.attrStack, r.attrs())
		r.push(r.value(t))
	}
	c.ParamAttrs = r.attrLists.pop(&r.attrStack, 0)
}

func (r *BodyReader) checkArguments(pos Pos, t *Type) {
	args := r.valueStack
	if len(args) < len(t.Elems) || len(args) > len(t.Elems) && !t.Variadic {
		Fail(pos, "%v cannot be called with %d arguments", t, len(args))
	}
	for i, param := range t.Elems {
		if args[i].Type != param {
			Fail(pos, "argument %d has the type %v, not %v", i+1, args[i].Type, param)
		}
	}
}

func (r *BodyReader) bundle() operandBundle {
	b, start := operandBundle{Tag: r.str()}, len(r.valueStack)
	r.want('(')
	for first := true; r.more(first, ')'); first = false {
		r.push(r.typedValue())
	}
	b.Args = r.valueLists.pop(&r.valueStack, start)
	return b
}
