package mlir

import "unsafe"

// An Op is one operation: a name, operands, results, properties, discardable
// attributes, successors and regions. Typed views such as arith.AddIOp are
// conversions of *Op; see [As].
//
// The slices that an op's methods return belong to the op. Callers must not
// write to them, and should clone one that has to outlive a change to the op.
type Op struct {
	info       *OpInfo
	owner      *owner // nil outside a block
	prev, next *Op
	// These start the lists that the methods below give. Slices would make an op a third larger.
	firstValue  **Value
	firstUse    *Use
	firstProp   *Attribute
	numOperands uint32
	numValues   uint32
	attrs       *DictAttr
	control     *control
	loc         Location
	order       uint64
	id          uint32
	erased      bool
	sharesProps bool
}

// values has the operands and then the results.
func (op *Op) values() []*Value   { return unsafe.Slice(op.firstValue, op.numValues) }
func (op *Op) operands() []*Value { return unsafe.Slice(op.firstValue, op.numOperands) }
func (op *Op) results() []*Value  { return op.values()[op.numOperands:] }
func (op *Op) uses() []Use        { return unsafe.Slice(op.firstUse, op.numOperands) }
func (op *Op) props() []Attribute { return unsafe.Slice(op.firstProp, len(op.info.initial)) }

func (op *Op) setValues(values []*Value, uses []Use) {
	op.firstValue, op.numValues = unsafe.SliceData(values), uint32(len(values))
	op.firstUse, op.numOperands = unsafe.SliceData(uses), uint32(len(uses))
}

// setProps takes a list that is as long as op.info.initial.
func (op *Op) setProps(props []Attribute, shared bool) {
	op.firstProp, op.sharesProps = unsafe.SliceData(props), shared
}

// control holds what most ops lack.
type control struct {
	firstRegion    **Region
	firstSuccessor **Block
	firstEdge      *Edge
	numRegions     uint32
	numSuccessors  uint32
	resources      *[]OpaqueResource
}

func (c *control) regions() []*Region   { return unsafe.Slice(c.firstRegion, c.numRegions) }
func (c *control) successors() []*Block { return unsafe.Slice(c.firstSuccessor, c.numSuccessors) }
func (c *control) edges() []Edge        { return unsafe.Slice(c.firstEdge, c.numSuccessors) }

// OpLike is an op, a typed view of one, or a value standing for the op that
// defines it.
type OpLike interface {
	Op() *Op
}

// Op returns op, so that an op is an [OpLike].
func (op *Op) Op() *Op { return op }

// Info returns the context's record for the op's name.
func (op *Op) Info() *OpInfo { return op.info }

// Def returns the op's definition, or nil if the op is unregistered.
func (op *Op) Def() *OpDef { return op.info.def }

// Name returns the op's full name, such as "arith.addi".
func (op *Op) Name() string { return op.info.name }

// Context returns the context that the op belongs to.
func (op *Op) Context() *Context { return op.info.ctx }

// ID returns the op's key in a [Table].
func (op *Op) ID() ID { return ID(op.id) }

// Loc returns the op's location.
func (op *Op) Loc() Location {
	if op.loc.data == nil {
		return Location{} // It may hold the op's origin.
	}
	return op.loc
}

// SetLoc sets the op's location.
func (op *Op) SetLoc(loc Location) { op.loc = loc }

// Erased reports whether the op has been erased. Only its name, location and ID
// may be asked of an erased op.
func (op *Op) Erased() bool { return op.erased }

func (op *Op) live() {
	if op.erased {
		panic(erasedUse{op})
	}
}

// An erasedUse puts off making its message, which lets accessors be inlined.
type erasedUse struct{ op *Op }

func (e erasedUse) Error() string {
	return "mlir: use of erased op '" + e.op.Name() + "' at " + e.op.Origin().String()
}

// Results returns the op's results.
func (op *Op) Results() []*Value {
	op.live()
	return op.results()
}

// Result returns result i.
func (op *Op) Result(i int) *Value { return op.Results()[i] }

// Unused reports whether none of the op's results has a use.
func (op *Op) Unused() bool {
	for _, v := range op.Results() {
		if v.first != nil {
			return false
		}
	}
	return true
}

// Regions returns the op's regions.
func (op *Op) Regions() []*Region {
	if op.control == nil {
		return nil
	}
	return op.control.regions()
}

// Region returns region i.
func (op *Op) Region(i int) *Region { return op.Regions()[i] }

// Block returns the block that holds the op, or nil.
func (op *Op) Block() *Block {
	if op.owner == nil {
		return nil
	}
	return op.owner.block
}

// ParentRegion returns the region that holds the op, or nil.
func (op *Op) ParentRegion() *Region {
	if op.owner == nil {
		return nil
	}
	return op.owner.block.region
}

// Parent returns the op whose region holds this one, or nil.
func (op *Op) Parent() *Op {
	if op.owner == nil {
		return nil
	}
	return op.owner.block.Parent()
}

// Contains reports whether other is op or is nested in it.
func (op *Op) Contains(other *Op) bool {
	for ; other != nil; other = other.Parent() {
		if other == op {
			return true
		}
	}
	return false
}

// Prev returns the op before this one in its block, or nil.
func (op *Op) Prev() *Op {
	op.live()
	if op.owner == nil {
		return nil
	}
	return op.prev
}

// Next returns the op after this one in its block, or nil.
func (op *Op) Next() *Op {
	op.live()
	if op.owner == nil {
		return nil
	}
	return op.next
}

// Detach takes the op out of its block, keeping its operands and uses.
func (op *Op) Detach() {
	op.live()
	if op.owner != nil {
		op.owner.block.unlink(op)
	}
}

// Move moves the op to a point, such as [Before] another.
func (op *Op) Move(to Point) { to.Block.Insert(op, to.Before) }

// Erase removes the op and everything nested in it. It panics if a result is
// still used outside the op.
func (op *Op) Erase() {
	op.live()
	op.DropReferences()
	for _, v := range op.results() {
		if v.first != nil {
			panic("mlir: erasing '" + op.Name() + "' at " + op.Origin().String() +
				", whose result is still used by '" + v.first.op.Name() + "' at " + v.first.op.Origin().String())
		}
	}
	op.Detach()
	op.markErased()
}

// DropReferences takes the op and those nested in it off the use lists of their
// operands and successors, so that ops that use each other can be erased in any
// order. Erasing it is all that may follow.
func (op *Op) DropReferences() {
	for i := range op.uses() {
		op.uses()[i].unlink()
	}
	if op.control == nil {
		return
	}
	for i := range op.control.edges() {
		(*Use)(&op.control.edges()[i]).unlink()
	}
	for _, r := range op.control.regions() {
		for b := r.first; b != nil; b = b.next {
			b.DropReferences()
		}
	}
}

func (op *Op) markErased() {
	op.erased = true
	for _, r := range op.Regions() {
		for b := r.first; b != nil; b = b.next {
			b.markErased()
		}
	}
}

// Successors returns the blocks that the op may go to.
func (op *Op) Successors() []*Block {
	if op.control == nil {
		return nil
	}
	return op.control.successors()
}

// Successor returns successor i.
func (op *Op) Successor(i int) *Block { return op.Successors()[i] }

// SetSuccessor makes b successor i.
func (op *Op) SetSuccessor(i int, b *Block) {
	op.live()
	edge := (*Use)(&op.control.edges()[i])
	edge.unlink()
	op.control.successors()[i] = b
	edge.link(&b.firstEdge)
}

func (op *Op) initSuccessors(blocks, room []*Block, edges []Edge) {
	c := op.control
	c.firstSuccessor, c.firstEdge, c.numSuccessors = unsafe.SliceData(room), unsafe.SliceData(edges), uint32(len(room))
	copy(room, blocks)
	for i, b := range blocks {
		edge := (*Use)(&op.control.edges()[i])
		edge.op, edge.index = op, i
		edge.link(&b.firstEdge)
	}
}
