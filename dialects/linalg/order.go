package linalg

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
)

// A Nest is an op that runs loops over its operands, as a [Structured] one does, but need not have a body.
type Nest interface {
	shaped.DestinationPassing
	// Maps has, for each operand, the map from the loops' counters to the subscripts of its element.
	Maps() []affinemap.Map
	// Iterators has the kind of each loop, outermost first.
	Iterators() []Iterator
}

// Independent marks the parallel loops, unless two of their steps may write to one element.
func Independent(op Nest) (independent []bool) {
	start, end := op.InitRange()
	inits := op.Maps()[start:end]
	for loop, kind := range op.Iterators() {
		lacks := func(m affinemap.Map) bool { return !slices.ContainsFunc(m.Results, affinemap.Dim(loop).Equal) }
		independent = append(independent, kind == IteratorParallel && !slices.ContainsFunc(inits, lacks))
	}
	return independent
}

// A Combiner is the op by which a body takes a new element into an init. The order of the elements does not matter to
// it, but for the rounding of floats.
type Combiner struct {
	Op   *mlir.Op
	Kind vector.Kind
	// Element is the operand that is not the init's.
	Element *mlir.Value
}

// CombinerOf returns the combiner of init i, if that is all that the body does with the init. An op whose flags make
// overflow poison is none, since another order may overflow.
func CombinerOf(op Structured, i int) (Combiner, bool) {
	old, next := op.Body().Arg(len(op.Inputs())+i), op.Body().Last().Operand(i)
	use := old.OnlyUse()
	if use == nil || use.User() != next.Op() || next.OnlyUse() == nil {
		return Combiner{}, false
	}
	kind, ok := vector.KindOf(opcode.Of(use.User()).Code)
	if !ok || opcode.FlagsOf(use.User())&(opcode.NoSignedWrap|opcode.NoUnsignedWrap) != 0 {
		return Combiner{}, false
	}
	return Combiner{use.User(), kind, use.User().Operand(1 - use.Index())}, true
}

// Combiners returns the [Combiner] of each init, if each has one.
func Combiners(op Structured) (combiners []Combiner, ok bool) {
	combiners = make([]Combiner, len(op.Inits()))
	for i := range combiners {
		if combiners[i], ok = CombinerOf(op, i); !ok {
			return nil, false
		}
	}
	return combiners, true
}

// HasIdentity reports whether the op may be given its identity: that is not so where flags or the type rule it out.
func (c Combiner) HasIdentity() bool {
	float, ok := c.Element.Type().(*mlir.FloatType)
	if !ok {
		return mlir.IsSignless(c.Element.Type()) || c.Element.Type() == mlir.Index
	}
	return float.Width() >= 16 && !opcode.FlagsOf(c.Op).Forbid(c.Identity().(*mlir.FloatAttr).Value())
}

// Identity returns the element that changes nothing.
func (c Combiner) Identity() mlir.Attribute {
	return c.Kind.Neutral(c.Op.Context(), c.Element.Type(), opcode.Width(c.Element))
}

// Zero returns 0 of an integer, index or float type.
func Zero(ctx *mlir.Context, t mlir.Type) mlir.Attribute {
	if float, ok := t.(*mlir.FloatType); ok {
		return ctx.FloatAttr(float, 0)
	}
	return ctx.IntAttr(t, 0)
}
