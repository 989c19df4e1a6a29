// Package memslot holds the passes that turn local memory into values: sroa splits
// an aggregate into its parts, and mem2reg replaces what is only read and written whole.
//
// A dialect takes part by implementing the interfaces here, on its views or with
// [mlir.Implement]. Memory that any other op uses is left alone.
package memslot

import (
	"context"

	"github.com/gomlir/gomlir/analysis/dominance"
	"github.com/gomlir/gomlir/internal/plumbing"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

// A Slot is a piece of memory.
type Slot struct {
	// Ref is the pointer or memref that refers to it.
	Ref *mlir.Value
	// Type is the type of what it holds.
	Type   mlir.Type
	Layout *mlir.DataLayout
	// Unread tells [Access.Promote] that the program never looks at what the slot holds.
	Unread bool
}

// A Marker is an op that says something about a slot, or only passes its address on,
// and that may go when the slot does. All users of its results must be able to go too.
type Marker interface {
	Removable() bool
}

// A Detachable op stays when a slot that it refers to goes.
type Detachable interface {
	// Detach gives an operand another value. The builder stands before the op.
	Detach(b *mlir.Builder, use *mlir.Use)
}

// ThroughRegions is the option of [Mem2Reg] that follows slots into each [Carrier], which MLIR 22 does not do.
var ThroughRegions = pass.Bool("through-regions", false, "also promote slots that are used in nested loops and conditionals")

// Mem2Reg is the pass that replaces [Promotable] slots with values and block arguments.
var Mem2Reg = &pass.Pass{
	Name:    "mem2reg",
	Doc:     "replaces local memory that is only loaded and stored with values.",
	Options: pass.Options{pass.Bool("region-simplify", true, "ignored, as in MLIR"), ThroughRegions},
	Run:     func(r *pass.Run) error { return run(r, promoteAll) },
}

// SROA is the pass that replaces [Splittable] slots with one for each part that is used.
var SROA = &pass.Pass{
	Name: "sroa",
	Doc:  "splits local aggregates into a piece of memory for each part.",
	Run:  func(r *pass.Run) error { return run(r, splitAll) },
}

// A scope is the ops in one op, short of those in isolated ones.
type scope struct {
	*pass.Run
	builder   *mlir.Builder
	layout    *mlir.DataLayout
	dominance dominance.Info
	// candidates may be allocations.
	candidates, isolated []*mlir.Op
}

func run(r *pass.Run, transform func(*scope) bool) error {
	var visit func(*pass.Run, *mlir.DataLayout) error
	visit = func(r *pass.Run, layout *mlir.DataLayout) error {
		if layout == nil || r.Op.Has(mlir.HasSymbolTable) {
			layout = mlir.DataLayoutOf(r.Op)
		}
		s := &scope{Run: r, builder: r.Builder(), layout: layout}
		s.collect(r.Op)
		if !transform(s) {
			r.Unchanged()
		}
		if s.cancelled() {
			return context.Cause(r.Context())
		}
		return r.Divide(s.isolated, func(r *pass.Run) error { return visit(r, layout) })
	}
	r.Preserve(pass.Dominance)
	return visit(r, nil)
}

// cancelled reports whether the pass should stop where it is, which may leave the IR invalid.
func (s *scope) cancelled() bool { return s.Context().Err() != nil }

func (s *scope) collect(parent *mlir.Op) {
	for _, r := range parent.Regions() {
		graph := dominance.IsGraph(r)
		for op := range r.Ops() {
			switch {
			case op.Next() == nil && s.cancelled():
				return
			case len(op.Regions()) > 0 && op.Has(mlir.IsolatedFromAbove):
				s.isolated = append(s.isolated, op)
			case len(op.Regions()) > 0:
				s.collect(op)
			case !graph && len(op.Results()) == 1 && isSlot(op):
				s.candidates = append(s.candidates, op)
			}
		}
	}
}

// settle tries each candidate again until none changes, since one slot may have held
// the address of another. Try returns the ops that are left to try in place of its own.
func (s *scope) settle(try func(op *mlir.Op, left []*mlir.Op) []*mlir.Op, afterRound func()) (changed bool) {
	for again := true; again; {
		var left []*mlir.Op
		again = false
		for _, op := range s.candidates {
			if s.cancelled() {
				return true
			}
			left = try(op, left)
			again = again || op.Erased()
		}
		afterRound()
		s.candidates, changed = left, changed || again
	}
	return changed
}

func (s *scope) standAt(p mlir.Point, loc mlir.Location) *mlir.Builder {
	s.builder.Point, s.builder.Loc = p, loc
	return s.builder
}

// leftovers are the uses of a slot's address that are no accesses.
type leftovers struct {
	markers  []*mlir.Op
	detached []*mlir.Use
	seen     map[*mlir.Op]bool
}

// add reports whether use, and all that depends on it, can go.
func (l *leftovers) add(first *mlir.Use) bool {
	for uses := []*mlir.Use{first}; len(uses) > 0; uses = uses[1:] {
		op := uses[0].User()
		if mlir.Is[Detachable](op) {
			l.detached = append(l.detached, uses[0])
			continue
		}
		if marker, ok := mlir.As[Marker](op); !ok || !marker.Removable() {
			return false
		}
		if l.seen[op] {
			continue
		}
		if l.seen == nil {
			l.seen = map[*mlir.Op]bool{}
		}
		l.markers, l.seen[op] = append(l.markers, op), true
		for _, v := range op.Results() {
			for use := range v.Uses() {
				uses = append(uses, use)
			}
		}
	}
	return true
}

func (l *leftovers) remove(s *scope) {
	for _, use := range l.detached {
		view, _ := mlir.As[Detachable](use.User())
		view.Detach(s.standAt(mlir.Before(use.User()), use.User().Loc()), use)
	}
	for _, op := range l.markers {
		op.DropReferences()
	}
	for _, op := range l.markers {
		op.Erase()
	}
}

type slotKind struct{ allocates bool }

// isSlot asks once for each kind of op.
func isSlot(op *mlir.Op) bool {
	return plumbing.Memo(op.Info(), func() *slotKind { return &slotKind{mlir.Is[Promotable](op) || mlir.Is[Splittable](op)} }).allocates
}
