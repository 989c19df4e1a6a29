// Package dependence tells which runs of two ops may touch the same memory, and so whether the rounds of
// loops may change places.
//
// It turns subscripts and loop bounds into linear constraints on integers, and looks for a contradiction. It learns
// of them from the interfaces here and from [loops.Counted], and of all else from effects and package alias.
// Where it finds no contradiction, it reports a dependence.
package dependence

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/alias"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
)

// Applied is a map with its operands: a value for each dimension, then one for each symbol. Its results are
// exact integers, which never wrap.
type Applied struct {
	Map      affinemap.Map
	Operands []*mlir.Value
}

// An Access is an op whose only effect is on one element of a memref.
type Access interface {
	// Subscripts returns the indices of that element.
	Subscripts() Applied
}

// A Formula is an op whose one result is that of a map.
type Formula interface {
	Formula() Applied
}

// A Bounded loop has counters, the first arguments of its body, whose bounds are maps.
type Bounded interface {
	// Bounds returns a range for each counter.
	Bounds() []Range
}

// A Range goes from the greatest result of Lower, by Step, up to the least result of Upper.
type Range struct {
	Lower, Upper Applied
	Step         int64
}

// An Order compares a counter in the run of one op with a counter in the run of another.
type Order struct {
	First, Second *mlir.Value
	// Sign is that of First minus Second: -1, 0 or 1.
	Sign int
}

// An Info answers questions. It serves while no memref gets another origin, and no address escapes that did not.
// Its zero value is ready. One goroutine may use it at a time.
type Info struct {
	alias alias.Info
}

// Depends reports whether a run of a and a run of b may touch the same memory, with one of them writing it.
// Both runs are within one run of a block, and their counters compare as the orders say.
func (in *Info) Depends(a, b Touch, within *mlir.Block, orders ...Order) bool {
	switch {
	case !in.conflict(a, b):
		return false
	case a.Ref == nil || b.Ref == nil:
		return true
	case allocatedApart(a.Ref, b.Ref, orders):
		return false
	}
	first, isAccess := mlir.As[Access](a.Op)
	second, bothAre := mlir.As[Access](b.Op)
	// A memref that is made anew in each round may be another view each time.
	if !isAccess || !bothAre || a.Ref != b.Ref || varies(a.Ref, within) && !alias.IsAllocation(a.Ref) || !HasDistinctElements(a.Ref) {
		return true
	}
	at, otherAt := first.Subscripts(), second.Subscripts()
	if slices.ContainsFunc(orders, func(o Order) bool { return o.separates(at, otherAt) }) {
		return false
	}
	p := newProblem(within)
	defer p.release()
	others := p.results(otherAt, 1)
	for i, index := range p.results(at, 0) {
		p.equal(index, others[i])
	}
	for _, order := range orders {
		x, y := p.value(order.First, 0), p.value(order.Second, 1)
		switch {
		case order.Sign < 0:
			p.less(x, y)
		case order.Sign > 0:
			p.less(y, x)
		default:
			p.equal(x, y)
		}
	}
	return p.solvable()
}

// separates reports whether the order's counters differ, and are by themselves the same subscript of two accesses.
// That is the usual reason why there is no dependence, and needs no solving.
func (o Order) separates(first, second Applied) bool {
	is := func(a Applied, i int, counter *mlir.Value) bool {
		dim, ok := a.Map.Results[i].AsDim()
		return ok && a.Operands[dim] == counter
	}
	for i := range first.Map.Results {
		if o.Sign != 0 && is(first, i, o.First) && is(second, i, o.Second) {
			return true
		}
	}
	return false
}

// Carries reports whether two rounds of a loop that differ in the given counter may depend on each other.
// The set has the loop's touches.
func (s *Set) Carries(counter *mlir.Value) bool {
	return s.Depends(s.all, counter.Block().Parent().Block(), Order{counter, counter, -1})
}

// Reverses reports whether a dependence that one of the outer counters carries may lead to a lesser value of inner.
// If not, the loop of inner may become the outermost. The set has the touches of the nest, whose counters are in order.
func (s *Set) Reverses(outer []*mlir.Value, inner *mlir.Value) bool {
	orders := []Order{{inner, inner, 1}}
	for _, counter := range outer {
		if s.Depends(s.all, outer[0].Block().Parent().Block(), append(orders, Order{counter, counter, -1})...) {
			return true
		}
		orders = append(orders, Order{counter, counter, 0})
	}
	return false
}

// conflict is [Info.Depends] without a look at subscripts and counters.
func (in *Info) conflict(a, b Touch) bool {
	switch {
	case !a.Writes && !b.Writes:
		return false
	case a.Ref == nil:
		return b.Ref == nil || !in.hidden(b.Ref, a.Op)
	case b.Ref == nil:
		return !in.hidden(a.Ref, b.Op)
	}
	return in.alias.Alias(a.Ref, b.Ref) != alias.No
}

// hidden reports whether op has no way to the memory of ref. That must be allocated in op's block: if it is
// from further out, threads may share it, and op may be their barrier.
func (in *Info) hidden(ref *mlir.Value, op *mlir.Op) bool {
	open := func(v *mlir.Value) bool {
		return !alias.IsAllocation(v) || v.Block() != op.Block() || in.alias.Captured(v)
	}
	return !slices.ContainsFunc(in.alias.Underlying(ref), open) &&
		!slices.ContainsFunc(op.Operands(), func(v *mlir.Value) bool { return in.alias.Alias(v, ref) != alias.No })
}

// varies reports whether v may have several values in one run of a block.
func varies(v *mlir.Value, within *mlir.Block) bool {
	return within != nil && within.Ancestor(v.Block().Parent()) != nil
}

// allocatedApart reports whether a and b are views of what a loop allocates in two different rounds.
func allocatedApart(a, b *mlir.Value, orders []Order) bool {
	a, b = viewed(a), viewed(b)
	return a == b && alias.IsAllocation(a) && slices.ContainsFunc(orders, func(o Order) bool {
		return o.Sign != 0 && o.First == o.Second && o.First.Block().Ancestor(a.Op()) != nil
	})
}
