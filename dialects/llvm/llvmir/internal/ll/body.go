package ll

import (
	"math"
	"strconv"
)

// A Body is the code of a function.
type Body struct {
	Params    []*Value
	Blocks    []*Block
	NumLocals int // exceeds the ID of every Local
}

// A Block is a basic block.
type Block struct {
	Name   Name // empty if the block has no label
	Index  int  // in Body.Blocks
	Pos    Pos
	Instrs []*Instr // the phis come first and the one terminator last
	Phis   int      // how many of Instrs are phis

	mention int
}

// Terminator returns the last instruction of b.
func (b *Block) Terminator() *Instr { return b.Instrs[len(b.Instrs)-1] }

// A BodyReader reads function bodies. It must not be shared among goroutines.
type BodyReader struct {
	*parser
	out        Body
	numbered   []*Value
	named      map[Name]*Value
	locals     []*Value
	nextNumber int
	limit      int // numbers above it are kept in named
	mentions   int
	earlyPos   Pos
	intrinsics map[string]*Global // called without a declaration

	values      slab[Value]
	instrs      slab[Instr]
	blocks      slab[Block]
	calls       slab[CallInfo]
	valueLists  slab[*Value]
	instrLists  slab[*Instr]
	blockLists  slab[*Block]
	attrLists   slab[*AttrSet]
	attachments slab[Attachment]
	indexLists  slab[int64]
	records     slab[Operand]

	instrStack      []*Instr
	blockStack      []*Block
	attrStack       []*AttrSet
	attachmentStack []Attachment
	indexStack      []int64
}

// NewBodyReader returns a reader for the bodies of m's functions.
func (m *Module) NewBodyReader() *BodyReader {
	r := &BodyReader{parser: newParser(m), intrinsics: map[string]*Global{}}
	r.body = r
	return r
}

// Zero returns the zero of type t among the constants of r.
func (r *BodyReader) Zero(t *Type) *Value { return r.zero(t) }

// Unknown returns a poison among the constants of r, for a variable whose value is not known.
func (r *BodyReader) Unknown() *Value { return r.scalar(Poison, r.intType(1), 0) }

// Read reads the body of the function g. Its error is an [*Error].
// The next call overwrites the body, all but its constants and metadata nodes.
func (r *BodyReader) Read(g *Global) (_ *Body, err error) {
	defer Catch(&err)
	return r.read(g), nil
}

func (r *BodyReader) read(g *Global) *Body {
	r.recycle()
	r.reset(g.bodyStart, g.bodyEnd)
	r.limit = g.BodySize()
	for i, name := range g.paramNames {
		r.out.Params = append(r.out.Params, r.defineLocal(name.text, name.pos, g.ValueType.Elems[i]))
	}
	for _, label := range g.earlyBlocks {
		r.mention(label, r.earlyPos, r.keywordType(Label))
	}
	r.want('{')
	for r.block(g); r.kind != '}' && !r.isWord("uselistorder"); {
		r.block(g)
	}
	for r.isWord("uselistorder") {
		r.useListOrder()
	}
	r.want('}')
	for _, v := range r.locals {
		if !v.defined {
			Fail(v.Pos, "%%%v is not defined", Name{v.Data, v.Bits != 0})
		}
	}
	r.out.NumLocals = len(r.locals)
	return &r.out
}

func (r *BodyReader) recycle() {
	r.out = Body{Params: r.out.Params[:0], Blocks: r.out.Blocks[:0]}
	r.numbered, r.locals, r.nextNumber, r.mentions = r.numbered[:0], r.locals[:0], 0, 0
	if r.named == nil || len(r.named) > 256 {
		r.named = map[Name]*Value{} // clearing a large map for each small function would be slow
	}
	clear(r.named)
	r.instrStack, r.blockStack, r.attrStack = r.instrStack[:0], r.blockStack[:0], r.attrStack[:0]
	r.attachmentStack, r.indexStack = r.attachmentStack[:0], r.indexStack[:0]
	r.values.recycle()
	r.instrs.recycle()
	r.blocks.recycle()
	r.calls.recycle()
	r.valueLists.recycle()
	r.instrLists.recycle()
	r.blockLists.recycle()
	r.attrLists.recycle()
	r.attachments.recycle()
	r.indexLists.recycle()
	r.records.recycle()
}

func (r *BodyReader) block(g *Global) {
	pos, label := r.pos, ""
	if r.kind == tokLabel {
		label = r.take(tokLabel, "a label")
	}
	v := r.defineLocal(label, pos, r.keywordType(Label))
	b := v.block
	b.Index, b.Pos = len(r.out.Blocks), pos
	r.out.Blocks = append(r.out.Blocks, b)
	for {
		in := r.instruction()
		if in.Op == Phi {
			if b.Phis != len(r.instrStack) || b.Index == 0 {
				Fail(in.Pos, "a phi must be at the start of a block other than the entry")
			}
			b.Phis++
		}
		r.instrStack = append(r.instrStack, in)
		if in.Op.isTerminator() {
			r.checkReturn(g, in)
			break
		}
	}
	b.Instrs = r.instrLists.pop(&r.instrStack, 0)
}

func (r *BodyReader) checkReturn(g *Global, in *Instr) {
	if in.Op != Ret {
		return
	}
	t := r.keywordType(Void)
	if len(in.Args) > 0 {
		t = in.Args[0].Type
	}
	if want := g.ValueType.Elem; t != want {
		Fail(in.Pos, "@%v returns %v, not %v", g.Name, want, t)
	}
}

// use consumes the name of a local of type t.
func (r *BodyReader) use(t *Type) *Value {
	v := r.mention(nameOf(r.text), r.pos, t)
	r.next()
	return v
}

// mention returns the local of that name, which may be defined later.
func (r *BodyReader) mention(name Name, pos Pos, t *Type) *Value {
	if name.Numbered {
		return r.mentionNumber(localNumber(name.Text, pos), name, pos, t)
	}
	return r.mentionName(name, pos, t)
}

func localNumber(digits string, pos Pos) int {
	n, err := strconv.Atoi(digits)
	if err != nil || n >= math.MaxInt32 {
		Fail(pos, "the number of a value must be below 2^31")
	}
	return n
}

func (r *BodyReader) mentionName(name Name, pos Pos, t *Type) *Value {
	v := r.named[name]
	if v == nil {
		v = r.newLocal(name, pos, t)
		r.named[name] = v
	}
	return checkLocal(v, name, pos, t)
}

func (r *BodyReader) mentionNumber(n int, name Name, pos Pos, t *Type) *Value {
	if n > r.limit {
		return r.mentionName(Name{strconv.Itoa(n), true}, pos, t)
	}
	for len(r.numbered) <= n {
		r.numbered = append(r.numbered, nil)
	}
	if r.numbered[n] == nil {
		r.numbered[n] = r.newLocal(name, pos, t)
	}
	return checkLocal(r.numbered[n], name, pos, t)
}

func checkLocal(v *Value, name Name, pos Pos, t *Type) *Value {
	if v.Type != t {
		Fail(pos, "%%%v has the type %v here and %v elsewhere", name, t, v.Type)
	}
	return v
}

func (r *BodyReader) newLocal(name Name, pos Pos, t *Type) *Value {
	v := r.values.next()
	v.Type, v.Pos, v.ID, v.Data = t, pos, len(r.locals), name.Text
	if name.Numbered {
		v.Bits = 1
	}
	r.locals = append(r.locals, v)
	if t.Kind == Label {
		v.block = r.blocks.next()
		v.block.Name, v.block.mention = name, r.mentions
		r.mentions++
	}
	return v
}

// defineLocal defines the local that text names, or the next number if text is empty.
func (r *BodyReader) defineLocal(text string, pos Pos, t *Type) *Value {
	if text == "" {
		text = strconv.Itoa(r.nextNumber)
	}
	name := nameOf(text)
	if name.Numbered {
		n := localNumber(text, pos)
		if n < r.nextNumber {
			Fail(pos, "%%%d is out of order: the next free number is %d", n, r.nextNumber)
		}
		r.nextNumber = n + 1
	}
	v := r.mention(name, pos, t)
	if v.defined {
		Fail(pos, "%%%v is defined twice", name)
	}
	v.defined = true
	return v
}

// label reads "label %name".
func (r *BodyReader) label() *Block {
	r.wantWord("label")
	return r.blockName()
}

func (r *BodyReader) blockName() *Block {
	if r.kind != tokLocal {
		r.expected("a block")
	}
	return r.use(r.keywordType(Label)).block
}
