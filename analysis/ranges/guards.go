package ranges

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// A condition is an i1 that is known to be true or false. The zero value says nothing.
type condition struct {
	value *mlir.Value
	holds bool
}

// A guard is what a condition says of one value: that it compares in some way with another, or without one, with zero.
type guard struct {
	subject, other *mlir.Value
	predicate      opcode.Predicate
	// at is the block of the comparison.
	at *mlir.Block
}

// apply narrows the fact about the subject. Of gives the fact about a value in a block.
func (g guard) apply(f Fact, of func(*mlir.Value, *mlir.Block) Fact) Fact {
	if g.other == nil {
		return f.Where(g.predicate, Any(f.Width()).only(0))
	}
	return f.Where(g.predicate, of(g.other, g.at).as(f.Width()))
}

// maxLogic bounds how deep in ands, ors and nots a comparison is found.
const maxLogic = 3

// guards appends what follows from c.
func (c condition) guards(list []guard, depth int) []guard {
	if c.value == nil || c.value.Type() != mlir.I1 {
		return list
	}
	own := guard{subject: c.value, predicate: opcode.Equal}
	if c.holds {
		own.predicate ^= outcomes
	}
	list = append(list, own)
	op := c.value.Op()
	if op == nil || depth > maxLogic || mlir.Is[Inferrer](op) {
		return list
	}
	o, x := opcode.Declared(op), op.Operands()
	both := func(a, b *mlir.Value) []guard {
		return condition{b, c.holds}.guards(condition{a, c.holds}.guards(list, depth+1), depth+1)
	}
	switch {
	case len(x) != o.Code.Arity():
	case o.Code == opcode.ICmp:
		if !c.holds {
			o.Predicate ^= outcomes
		}
		return append(list, guard{x[0], x[1], o.Predicate, op.Block()}, guard{x[1], x[0], o.Predicate.Swapped(), op.Block()})
	case o.Code == opcode.And && c.holds, o.Code == opcode.Or && !c.holds, o.Code == opcode.Select && c.holds && isBool(x[2], false):
		return both(x[0], x[1])
	case o.Code == opcode.Select && !c.holds && isBool(x[1], true):
		return both(x[0], x[2])
	case o.Code == opcode.Xor && isBool(x[1], true):
		return condition{x[0], !c.holds}.guards(list, depth+1)
	}
	return list
}

func isBool(v *mlir.Value, truth bool) bool {
	n, ok := mlir.ConstInt(v)
	return ok && n.Bit(0) == truth
}

// maxPassed bounds the operands of a branch whose condition counts, since it is asked once for each of them.
const maxPassed = 256

// deciding returns what the first operand of an op must be for control to go some way from there.
func deciding(from *mlir.Op, mayGo func(consts []mlir.Attribute) bool) condition {
	if n := len(from.Operands()); n == 0 || n > maxPassed || from.Operand(0).Type() != mlir.I1 {
		return condition{}
	}
	consts := make([]mlir.Attribute, len(from.Operands()))
	consts[0] = mlir.True
	ifTrue := mayGo(consts)
	consts[0] = mlir.False
	if ifTrue == mayGo(consts) {
		return condition{}
	}
	return condition{from.Operand(0), ifTrue}
}

func toSuccessor(branch *mlir.Op, i int) condition {
	return deciding(branch, func(consts []mlir.Attribute) bool {
		taken := opcode.Successor(branch, consts)
		return taken < 0 || taken == i
	})
}

func leadsTo(branch mlir.RegionBranch, from *mlir.Op, consts []mlir.Attribute, to *mlir.Region) bool {
	return slices.ContainsFunc(branch.RegionEdges(from, consts), func(e mlir.RegionEdge) bool { return e.To == to })
}

// toRegion takes nil for the way out of parent.
func toRegion(parent, from *mlir.Op, to *mlir.Region) condition {
	branch, ok := mlir.As[mlir.RegionBranch](parent)
	if !ok {
		return condition{}
	}
	return deciding(from, func(consts []mlir.Attribute) bool { return leadsTo(branch, from, consts, to) })
}

// entering returns the condition on the only way into b.
func entering(b *mlir.Block) condition {
	if edge := b.OnlyEdge(); edge != nil {
		return toSuccessor(edge.Branch(), edge.Index())
	}
	parent := b.Parent()
	if parent == nil || !b.IsEntry() || hasManyBlocks(parent) {
		return condition{}
	}
	c := toRegion(parent, parent, b.Region())
	if c.value == nil {
		return c
	}
	branch, _ := mlir.As[mlir.RegionBranch](parent)
	for _, r := range parent.Regions() {
		for from := range r.Blocks() {
			end := from.Last()
			if end == nil || len(end.Successors()) == 0 && (!end.Has(mlir.Terminator) || leadsTo(branch, end, nil, b.Region())) {
				return condition{}
			}
		}
	}
	return c
}

// passing returns the condition under which an op passes a value to an argument or result.
func passing(from *mlir.Op, to *mlir.Value) condition {
	switch next := from.Successors(); {
	case !to.IsArg():
		return toRegion(to.Op(), from, nil)
	case to.Block().IsEntry():
		return toRegion(to.Block().Parent(), from, to.Region())
	case len(next) == 2 && next[0] != next[1]:
		return toSuccessor(from, slices.Index(next, to.Block()))
	}
	return condition{}
}

// narrow applies what c says of v to its fact.
func (c condition) narrow(v *mlir.Value, f Fact, of func(*mlir.Value, *mlir.Block) Fact) Fact {
	var room [4]guard
	for _, g := range c.guards(room[:0], 0) {
		if g.subject == v {
			f = g.apply(f, of)
		}
	}
	return f
}
