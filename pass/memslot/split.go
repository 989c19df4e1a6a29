package memslot

import "github.com/gomlir/gomlir/mlir"

// A Splittable op allocates a slot, to which its one result refers, that has numbered parts.
type Splittable interface {
	// AggregateType returns the slot's type, or nil if this op's memory must stay whole.
	AggregateType() mlir.Type
	// AllocatePart builds the allocation of one part, and returns what refers to it.
	AllocatePart(b *mlir.Builder, part int) *mlir.Value
}

// A PartAccess is an op that could use the parts of a slot in place of the whole.
type PartAccess interface {
	// PlanParts reports whether this op can, and if so tells the plan what it needs.
	PlanParts(s Slot, plan *Plan) bool
	// UseParts makes the op use the parts, or replaces its results and erases it. Parts
	// that no op needs are missing. The builder stands before the op.
	UseParts(b *mlir.Builder, s Slot, parts map[int]*mlir.Value)
}

// A Bounded op can tell how far from an address it reaches.
type Bounded interface {
	// StaysWithin reports whether the op touches no more than the extent, and keeps no
	// copy of its address. It tells the plan of the addresses that it derives.
	StaysWithin(e Extent, plan *Plan) bool
}

// An Extent is a number of bytes from an address on.
type Extent struct {
	Ref    *mlir.Value
	Size   int64
	Layout *mlir.DataLayout
}

// A Plan collects what the users of a slot need if it is split.
type Plan struct {
	order   []int
	parts   map[int]*mlir.Value
	extents []Extent
}

// Need asks for a part to be allocated.
func (p *Plan) Need(part int) {
	if _, known := p.parts[part]; !known {
		p.order, p.parts[part] = append(p.order, part), nil
	}
}

// Confine lets the slot be split only if all users of an address stay within an extent.
func (p *Plan) Confine(e Extent) { p.extents = append(p.extents, e) }

func splitAll(s *scope) bool {
	split := 0
	changed := s.settle(func(op *mlir.Op, left []*mlir.Op) []*mlir.Op {
		allocation, ok := mlir.As[Splittable](op)
		if !ok || op.Unused() {
			return left
		}
		slot := Slot{Ref: op.Result(0), Type: allocation.AggregateType(), Layout: s.layout}
		if slot.Type == nil {
			return left
		}
		sp := splitter{scope: s, Plan: Plan{parts: map[int]*mlir.Value{}}}
		if !sp.plan(slot) {
			return append(left, op)
		}
		for _, part := range sp.order {
			sp.parts[part] = allocation.AllocatePart(s.standAt(mlir.Before(op), op.Loc()), part)
			left = append(left, sp.parts[part].Op())
		}
		sp.remove(s)
		for _, user := range sp.users {
			if s.cancelled() {
				return left
			}
			view, _ := mlir.As[PartAccess](user)
			view.UseParts(s.standAt(mlir.Before(user), user.Loc()), slot, sp.parts)
		}
		op.Erase()
		split++
		return left
	}, func() {})
	s.Count("slots split", split)
	return changed
}

type splitter struct {
	*scope
	Plan
	leftovers
	users []*mlir.Op
}

func (sp *splitter) plan(slot Slot) bool {
	planned := map[*mlir.Op]bool{}
	for use := range slot.Ref.Uses() {
		op := use.User()
		if sp.cancelled() {
			return false
		}
		if planned[op] {
			continue
		}
		if view, ok := mlir.As[PartAccess](op); ok && view.PlanParts(slot, &sp.Plan) {
			sp.users, planned[op] = append(sp.users, op), true
		} else if !sp.add(use) {
			return false
		}
	}
	for i := 0; i < len(sp.extents); i++ {
		if sp.cancelled() {
			return false
		}
		e := sp.extents[i]
		for use := range e.Ref.Uses() {
			if view, ok := mlir.As[Bounded](use.User()); (!ok || !view.StaysWithin(e, &sp.Plan)) && !sp.add(use) {
				return false
			}
		}
	}
	return true
}
