package mlir

// A Mapping says which values and blocks stand for others in a copy. Its zero
// value maps everything to itself.
type Mapping struct {
	values Table[*Value, *Value]
	blocks Table[*Block, *Block]
}

// Set maps one value to another.
func (m *Mapping) Set(from, to *Value) { m.values.Set(from, to) }

// SetAll maps each of from to the value at the same position in to.
func (m *Mapping) SetAll(from, to []*Value) {
	for i, v := range from {
		m.Set(v, to[i])
	}
}

// Has reports whether v has been mapped.
func (m *Mapping) Has(v *Value) bool { return m.values.Get(v) != nil }

// Value returns what v maps to.
func (m *Mapping) Value(v *Value) *Value {
	if to := m.values.Get(v); to != nil {
		return to
	}
	return v
}

// Values returns what each of the values maps to.
func (m *Mapping) Values(values []*Value) []*Value { return m.appendValues(nil, values) }

func (m *Mapping) appendValues(list, values []*Value) []*Value {
	for _, v := range values {
		list = append(list, m.Value(v))
	}
	return list
}

// SetBlock maps one block to another.
func (m *Mapping) SetBlock(from, to *Block) { m.blocks.Set(from, to) }

// Block returns what b maps to.
func (m *Mapping) Block(b *Block) *Block {
	if to := m.blocks.Get(b); to != nil {
		return to
	}
	return b
}

// Clone inserts a copy of op and of everything in it. Operands and successors go
// through m, which may be nil, and m learns of every copied value and block. A
// block argument that m maps already is left out of the copy.
func (b *Builder) Clone(op OpLike, m *Mapping) *Op {
	c := newCloner(b, m)
	clone := c.op(op.Op())
	c.finish()
	b.Insert(clone)
	if b.Point.Block != nil {
		c.announce(1)
	}
	return clone
}

// CloneRegion copies the blocks of from, as [Builder.Clone] does, to just before a
// block of to, or to its end if before is nil.
func (b *Builder) CloneRegion(from, to *Region, before *Block, m *Mapping) {
	c := newCloner(b, m)
	var copied Region
	c.region(from, &copied)
	c.finish()
	to.TakeBlocks(&copied, before)
	c.announce(0)
}

// A cloner sets operands last, because a use may come before its definition, and
// so that it never writes to the use lists of what it copies.
type cloner struct {
	*Mapping
	builder *Builder
	pairs   [][2]*Op
}

func newCloner(b *Builder, m *Mapping) *cloner {
	if m == nil {
		m = new(Mapping)
	}
	return &cloner{Mapping: m, builder: b}
}

func (c *cloner) op(op *Op) *Op {
	parts := Parts{
		Results: TypesOf(op.Results()), Props: op.props(), Attrs: op.attrs, Regions: make([]*Region, len(op.Regions())), Exact: true,
	}
	for _, s := range op.Successors() {
		parts.Successors = append(parts.Successors, c.Block(s))
	}
	clone := c.builder.arena.newOp(op.info, &parts)
	clone.loc = op.loc
	if entries := op.OpaqueResources(); entries != nil {
		clone.SetOpaqueResources(entries)
	}
	c.pairs = append(c.pairs, [2]*Op{op, clone})
	c.SetAll(op.results(), clone.results())
	for i, r := range op.Regions() {
		c.region(r, clone.Region(i))
	}
	return clone
}

func (c *cloner) region(from, to *Region) {
	for b := range from.Blocks() {
		clone := c.builder.AddBlock(to)
		c.SetBlock(b, clone)
		for _, arg := range b.args {
			if !c.Has(arg) || c.Value(arg).copies(arg) {
				copied := c.builder.arena.addArg(clone, arg.typ, arg.arg().loc)
				copied.arg().original = arg.id + 1
				c.Set(arg, copied)
			}
		}
	}
	for b := range from.Blocks() {
		for op := range b.Ops() {
			c.Block(b).Append(c.op(op))
		}
	}
}

// copies reports whether cloning made v from arg. Such an entry of a mapping is
// left over from an earlier copy, and no request to drop the argument.
func (v *Value) copies(arg *Value) bool { return v.IsArg() && v.arg().original == arg.id+1 }

func (c *cloner) finish() {
	var operands []*Value
	for _, pair := range c.pairs {
		operands = c.appendValues(operands[:0], pair[0].operands())
		c.builder.arena.setOperands(pair[1], operands)
		for i, s := range pair[0].Successors() {
			if to := c.Block(s); to != pair[1].Successor(i) {
				pair[1].SetSuccessor(i, to)
			}
		}
	}
}

func (c *cloner) announce(from int) {
	if c.builder.OnInsert != nil {
		for _, pair := range c.pairs[from:] {
			c.builder.OnInsert(pair[1])
		}
	}
}
