package linalg

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
)

// A Structured op is a nest of loops that run from 0, as far as its operands' shapes say. At each point its body gets
// one element of each operand, and yields the new element of each init. Ask for it with [mlir.As].
type Structured interface {
	shaped.DestinationPassing
	// Inputs and Inits are all the operands, in that order. An input that is no tensor or memref is passed as it is.
	Inputs() []*mlir.Value
	Inits() []*mlir.Value
	// Maps has, for each operand, the map from the loops' counters to the subscripts of its element. Callers do not write to the list.
	Maps() []affinemap.Map
	// Iterators has the kind of each loop, outermost first.
	Iterators() []Iterator
	// Body has an argument for each operand, and ends in linalg.yield.
	Body() *mlir.Block
}

// structured implements [Structured], and the interfaces that follow from it, for the ops of this package and of any [Row].
type structured mlir.Op

func (s *structured) Op() *mlir.Op { return (*mlir.Op)(s) }

func (s *structured) InitRange() (start, end int) { return s.Op().OperandRange(1) }

func (s *structured) Inputs() []*mlir.Value { return s.Op().OperandGroup(0) }

func (s *structured) Inits() []*mlir.Value { return s.Op().OperandGroup(1) }

func (s *structured) Body() *mlir.Block { return s.Op().Region(0).Entry() }

func (s *structured) Maps() []affinemap.Map {
	op := s.Op()
	if i := op.Info().PropIndex(mapsProp.Name); i >= 0 && op.PropAt(i) != nil {
		return sharedMaps(op.Context(), op.PropAt(i))
	}
	if row := RowOf(op.Def()); row != nil && row.Loops != "" {
		return row.maps(op.Prop)
	}
	switch view := op.View().(type) {
	case *ReduceOp:
		all := affinemap.Identity(Rank(op.Operand(0)))
		maps := slices.Repeat([]affinemap.Map{all}, len(view.Inputs()))
		return append(maps, slices.Repeat([]affinemap.Map{without(all, view.Dimensions())}, len(view.Inits()))...)
	case *TransposeOp:
		from := affinemap.Identity(Rank(view.Init()))
		from.Results = slices.Clone(from.Results)
		for i, dim := range view.Permutation() {
			from.Results[dim] = affinemap.Dim(i)
		}
		return []affinemap.Map{from, affinemap.Identity(from.Dims)}
	case *BroadcastOp:
		all := affinemap.Identity(Rank(view.Init()))
		return []affinemap.Map{without(all, view.Dimensions()), all}
	}
	return ElementwiseMaps(op.Operands())
}

func (s *structured) Iterators() []Iterator {
	if generic, ok := s.Op().View().(*GenericOp); ok {
		return generic.IteratorTypes()
	}
	maps := s.Maps()
	output := maps[len(maps)-1]
	iterators := make([]Iterator, output.Dims)
	for i := range iterators {
		if !output.UsesDim(i) && s.Op().Def() != ElementwiseDef {
			iterators[i] = IteratorReduction
		}
	}
	return iterators
}

func (s *structured) Effects() []mlir.Effect { return effectsOn(s) }

// effectsOn says that op reads its inputs, and reads and writes its inits, as far as those are memrefs. An init counts
// as read even if the body ignores it, because the op may not reach all its elements.
func effectsOn(op shaped.DestinationPassing) (effects []mlir.Effect) {
	start, end := op.InitRange()
	for i, v := range op.Op().Operands() {
		if !mlir.AnyMemRef.Accepts(v.Type()) {
			continue
		}
		effects = append(effects, mlir.Effect{Kind: mlir.Reads, Value: v})
		if start <= i && i < end {
			effects = append(effects, mlir.Effect{Kind: mlir.Writes, Value: v})
		}
	}
	return effects
}

// Speculatable needs static shapes, since shapes that disagree are undefined behaviour. The verifier's bounds are
// exact only for subscripts that grow with each loop.
func (s *structured) Speculatable() bool {
	wanders := func(m affinemap.Map) bool { return !IsMonotonic(m) }
	return OnTensors(s) && areStatic(s.Op().Operands()) && !slices.ContainsFunc(s.Maps(), wanders)
}

// Overwrites reports whether op sets every element of init i, and never looks at what was there.
func Overwrites(op Structured, i int) bool {
	i += len(op.Inputs())
	return op.Body().Arg(i).Unused() && op.Maps()[i].IsPermutation()
}

func areStatic(values []*mlir.Value) bool {
	return !slices.ContainsFunc(values, func(v *mlir.Value) bool { return slices.Contains(Shape(v), mlir.Dynamic) })
}

// OnTensors reports whether no operand of op is a memref.
func OnTensors(op mlir.OpLike) bool { return !hasOperand(op, mlir.AnyMemRef) }

// OnMemRefs reports whether no operand of op is a tensor.
func OnMemRefs(op mlir.OpLike) bool { return !hasOperand(op, mlir.AnyTensor) }

func hasOperand(op mlir.OpLike, kind mlir.TypeConstraint) bool {
	return slices.ContainsFunc(op.Op().Operands(), func(v *mlir.Value) bool { return kind.Accepts(v.Type()) })
}

// Indices returns the linalg.index ops that count the loops of op.
func Indices(op Structured) (indices []*IndexOp) {
	for inner := range op.Body().Ops() {
		if index, ok := inner.View().(*IndexOp); ok {
			indices = append(indices, index)
		}
	}
	return indices
}

// Effects has none, unless the op is nested in a second structured one. Then it claims to read, so that it is not
// merged with an equal op further out, which counts another loop.
func (op *IndexOp) Effects() []mlir.Effect {
	bodies := 0
	for outer := op.Op().Parent(); outer != nil; outer = outer.Parent() {
		if mlir.Is[Structured](outer) {
			bodies++
		}
	}
	if bodies > 1 {
		return []mlir.Effect{{Kind: mlir.Reads}}
	}
	return nil
}

// Fold gives 0 for a loop of one step.
func (op *IndexOp) Fold([]mlir.Attribute) mlir.FoldResult {
	if parent, ok := mlir.As[Structured](op.Op().Parent()); ok && StaticLoopSizes(parent)[op.Dim()] == 1 {
		return op.Op().Context().IntAttr(mlir.Index, 0)
	}
	return nil
}
