package mlir

import "slices"

// An Equivalence says which differences between two ops do not count. With the
// zero value, all do.
type Equivalence struct {
	IgnoreLocations bool
	// Commute ignores the order of a [Commutative] op's operands.
	Commute bool
}

// Equal reports whether two ops of one context have the same structure: the same
// names, types and attributes, and operands and successors that are the same or
// correspond within the two ops.
func (e Equivalence) Equal(a, b *Op) bool {
	if !e.sameHead(a, b) {
		return false
	}
	c := comparison{Equivalence: e}
	if a.control == nil {
		return c.sameReferences(a, b)
	}
	return c.pairOps(a, b) && !slices.ContainsFunc(c.pairs, func(p [2]*Op) bool { return !c.sameReferences(p[0], p[1]) })
}

// HashHead returns a hash of op's name, properties, attributes and result types.
// It differs from run to run.
func (op *Op) HashHead() uint64 {
	n := newNode(op.info.seed, op.props()...)
	n.add(OrNil(op.attrs))
	for _, v := range op.results() {
		n.add(v.typ)
	}
	return n.sum
}

// Hash returns a number that is the same for equal ops whose operands are defined
// outside them. It differs from run to run.
func (e Equivalence) Hash(op *Op) uint64 {
	var operands uint64
	for _, v := range op.operands() {
		if e.Commute && op.is(commutativeFlag) {
			operands += mix(0, uint64(v.id))
		} else {
			operands = mix(operands, uint64(v.id))
		}
	}
	if len(op.Regions()) > 0 {
		operands = mix(operands, hashInside(op, make([]*Op, 0, hashedDepth)))
	}
	return mix(op.HashHead(), operands)
}

// hashedDepth keeps the time for hashing each op of a deep nest linear.
const hashedDepth = 4

// hashInside hashes the ops in op, and the values that they take from outside it and the ops around it.
func hashInside(op *Op, around []*Op) (hash uint64) {
	around = append(around, op)
	for _, region := range op.Regions() {
		for inner := range region.Ops() {
			var outside uint64 // a sum, which no order of operands changes
			for _, v := range inner.operands() {
				if b := v.Block(); b != nil && !slices.Contains(around, b.Parent()) {
					outside += mix(0, uint64(v.id))
				}
			}
			hash = mix(mix(hash, inner.HashHead()), outside)
			if len(around) < hashedDepth && len(inner.Regions()) > 0 {
				hash = mix(hash, hashInside(inner, around))
			}
		}
	}
	return hash
}

// SameHead reports whether two ops have the same name, properties, attributes and
// result types, and as many operands, successors and regions.
func (op *Op) SameHead(other *Op) bool {
	return op.info == other.info && op.attrs == other.attrs && slices.Equal(op.props(), other.props()) &&
		len(op.uses()) == len(other.uses()) && len(op.Successors()) == len(other.Successors()) && len(op.Regions()) == len(other.Regions()) &&
		slices.EqualFunc(op.results(), other.results(), func(x, y *Value) bool { return x.typ == y.typ })
}

func (e Equivalence) sameHead(a, b *Op) bool {
	return a.SameHead(b) && (e.IgnoreLocations || a.Loc() == b.Loc())
}

// A comparison pairs up all definitions before it compares any uses.
type comparison struct {
	Equivalence
	mapping Mapping
	pairs   [][2]*Op
}

func (c *comparison) pairOps(a, b *Op) bool {
	if !c.sameHead(a, b) {
		return false
	}
	c.pairs = append(c.pairs, [2]*Op{a, b})
	c.mapping.SetAll(a.results(), b.results())
	return slices.EqualFunc(a.Regions(), b.Regions(), func(r, s *Region) bool {
		x, y := r.first, s.first
		for x != nil && y != nil && c.pairBlocks(x, y) {
			x, y = x.next, y.next
		}
		return x == nil && y == nil
	})
}

func (c *comparison) pairBlocks(a, b *Block) bool {
	if !slices.EqualFunc(a.args, b.args, func(x, y *Value) bool {
		return x.typ == y.typ && (c.IgnoreLocations || x.arg().loc == y.arg().loc)
	}) {
		return false
	}
	c.mapping.SetBlock(a, b)
	c.mapping.SetAll(a.args, b.args)
	x, y := a.first, b.first
	for x != nil && y != nil && c.pairOps(x, y) {
		x, y = x.next, y.next
	}
	return x == nil && y == nil
}

func (c *comparison) sameReferences(a, b *Op) bool {
	if !slices.EqualFunc(a.Successors(), b.Successors(), func(x, y *Block) bool { return c.mapping.Block(x) == y }) {
		return false
	}
	if slices.EqualFunc(a.operands(), b.operands(), func(x, y *Value) bool { return c.mapping.Value(x) == y }) {
		return true
	}
	if !c.Commute || !a.is(commutativeFlag) {
		return false
	}
	byID := func(x, y *Value) int { return int(x.id) - int(y.id) }
	return slices.Equal(slices.SortedFunc(slices.Values(c.mapping.Values(a.operands())), byID),
		slices.SortedFunc(slices.Values(b.operands()), byID))
}
