package linalg

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
	"github.com/gomlir/gomlir/mlir/apint"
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
	Code opcode.Code
	// Element is the operand that is not the init's.
	Element *mlir.Value
}

var combining = []opcode.Code{
	opcode.Add, opcode.Mul, opcode.And, opcode.Or, opcode.Xor, opcode.SMax, opcode.SMin, opcode.UMax, opcode.UMin,
	opcode.FAdd, opcode.FMul, opcode.Maximum, opcode.Minimum, opcode.MaxNum, opcode.MinNum,
}

// CombinerOf returns the combiner of init i, if that is all that the body does with the init. An op whose flags make
// overflow poison is none, since another order may overflow.
func CombinerOf(op Structured, i int) (Combiner, bool) {
	old, next := op.Body().Arg(len(op.Inputs())+i), op.Body().Last().Operand(i)
	use := old.OnlyUse()
	if use == nil || use.User() != next.Op() || next.OnlyUse() == nil {
		return Combiner{}, false
	}
	code := opcode.Of(use.User()).Code
	if !slices.Contains(combining, code) || opcode.FlagsOf(use.User())&(opcode.NoSignedWrap|opcode.NoUnsignedWrap) != 0 {
		return Combiner{}, false
	}
	return Combiner{use.User(), code, use.User().Operand(1 - use.Index())}, true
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
	ctx, t := c.Op.Context(), c.Element.Type()
	if float, ok := t.(*mlir.FloatType); ok {
		return ctx.FloatAttr(float, c.floatIdentity())
	}
	switch width := opcode.Width(c.Element); c.Code {
	case opcode.Mul:
		return ctx.IntAttr(t, 1)
	case opcode.And, opcode.UMin:
		return ctx.IntAttr(t, -1)
	case opcode.SMax:
		return ctx.WideIntAttr(t, apint.MinSigned(width))
	case opcode.SMin:
		return ctx.WideIntAttr(t, apint.MaxSigned(width))
	}
	return ctx.IntAttr(t, 0)
}

func (c Combiner) floatIdentity() float64 {
	switch c.Code {
	case opcode.FAdd:
		return math.Copysign(0, -1)
	case opcode.FMul:
		return 1
	case opcode.Maximum:
		return math.Inf(-1)
	case opcode.Minimum:
		return math.Inf(1)
	}
	return math.NaN()
}

// Zero returns 0 of an integer, index or float type.
func Zero(ctx *mlir.Context, t mlir.Type) mlir.Attribute {
	if float, ok := t.(*mlir.FloatType); ok {
		return ctx.FloatAttr(float, 0)
	}
	return ctx.IntAttr(t, 0)
}
