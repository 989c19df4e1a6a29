package autodiff

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// settle closes a slice of the loop, and lets visit add what each op with effects depends on.
func (r *replay) settle(s *slice, follow func(*mlir.Value) bool, visit func(*mlir.Op, *node, footprint)) {
	for _, op := range r.ops {
		if isControl(op) && (s == r.first || !r.onlyGuards(op)) {
			s.keep(op)
		}
	}
	s.close(follow)
	for i := 0; i < len(s.kept) && r.obstacle == nil; i++ {
		op := s.kept[i]
		switch n := r.owners[op]; {
		case r.onlyComputes(op) || slices.Contains(r.frames, op) || op == r.journal.Op():
		case n == nil || op != n.op && isControl(n.op): // shadows that pass through cells
			r.obstacle = op
		default:
			visit(op, n, r.p.footprintOf(n))
		}
		s.close(follow)
	}
}

// onlyGuards reports whether all ways on from a branch but one end the program. The second run takes that one.
func (r *replay) onlyGuards(op *mlir.Op) bool {
	return len(op.Successors()) > 1 && len(r.f.onward(op.Block())) == 1 && !mlir.Is[mlir.Call](op)
}

// sliceSecond finds what gives the values that the reverse of an iteration needs.
func (r *replay) sliceSecond() {
	s := r.newSlice()
	r.second = s
	for _, op := range r.ops {
		if n := r.p.nodes[op]; n != nil && n.callee != nil && n.callee.active {
			s.keep(op)
		}
	}
	for b := range r.loop.Blocks() {
		for _, use := range r.needsIn[b] {
			if v := r.canonical(use.Value()); r.loop.Contains(v.Block()) {
				s.need(v) // what an iteration starts with so becomes an input, which the first run must give
			}
		}
	}
	written := map[*object]bool{}
	r.settle(s, r.followSecond, func(op *mlir.Op, n *node, f footprint) {
		touched := slices.Concat(f.reads, f.writes)
		// Stack memory moves to the heap, and only the reverse of its block can free that.
		allocate, _ := n.rule.(Allocate)
		if f.opaque || !r.checkpointed && !r.allTemporary(touched) || allocate.Stack && r.segmentFor[n.op.Block()] == nil {
			r.obstacle = n.op
		}
		for _, each := range r.made[n] {
			s.keep(each)
		}
		for _, o := range touched {
			if class := r.p.class(o); !written[class] {
				written[class] = true
				for _, writer := range r.writers[class] {
					s.keep(writer.op)
				}
			}
		}
	})
}

func (r *replay) followSecond(v *mlir.Value) bool {
	s, inner := r.second, r.isInner(v)
	switch equivalent := r.equivalent[v]; {
	case equivalent != nil && r.loop.Contains(v.Block()):
		s.need(equivalent)
		return inner
	case !inner:
		r.inputs = append(r.inputs, v)
		return false
	case slices.Contains(r.frames, v.Op()):
		s.ops[v.Op()] = true
		return false
	case r.transient[v] || r.finals[v] != nil:
		_, inputs := r.recipe(v)
		for _, input := range inputs {
			s.need(input)
		}
	}
	return !r.transient[v]
}

// sliceFirst finds what has effects beyond an iteration, or gives a value that is used later.
func (r *replay) sliceFirst(live *slice) {
	s := r.newSlice()
	r.first, r.filled = s, map[*object]bool{}
	for _, op := range r.ops {
		if n := r.p.nodes[op]; n != nil && r.isFelt(n) {
			for _, each := range r.made[n] {
				s.keep(each)
			}
		}
	}
	for _, v := range r.inputs {
		s.need(v)
	}
	r.eachUseAfter(func(use *mlir.Use) {
		if live.uses[use] {
			s.need(use.Value())
		}
	})
	if r.loop.Op != nil {
		for _, v := range r.loop.Op.Op().Results() {
			for _, use := range r.sources[v] {
				if live.values[v] {
					s.needUse(use)
				}
			}
		}
	}
	r.keepForFailures()
	r.settle(s, func(v *mlir.Value) bool { return r.loop.Contains(v.Block()) }, r.visitFirst)
}

// keepForFailures adds to the first run what the blocks use from which the function does not return.
func (r *replay) keepForFailures() {
	fails := func(op *mlir.Op) bool { return r.segmentOf[op] == nil && !r.f.returnsFrom(op) }
	for _, v := range slices.Concat(r.values(), r.scoped) {
		if slices.ContainsFunc(slices.Collect(v.Users()), fails) {
			r.first.need(v)
			r.keepWriters(r.p.reach([]*mlir.Value{v}))
		}
	}
	for _, op := range r.ops {
		for i := range op.Operands() {
			if len(op.Successors()) > 1 {
				r.first.needUse(op.Use(i))
			}
		}
	}
}

// isFelt reports whether the first run must have an op even if nothing uses its results.
func (r *replay) isFelt(n *node) bool {
	if fresh, marks := r.f.lifetime(n.op); marks {
		return fresh == nil
	}
	f := r.p.footprintOf(n)
	return f.opaque || !r.allTemporary(f.writes) || r.second.ops[n.op] && !r.allTemporary(f.reads)
}

// visitFirst adds the writers of the temporary memory that an op touches. That has no shadow in the first run.
func (r *replay) visitFirst(op *mlir.Op, n *node, f footprint) {
	touched := slices.Concat(f.reads, f.writes)
	if f.opaque {
		touched = r.p.reach(n.operands)
	}
	if op != n.op && (slices.ContainsFunc(touched, r.isTemporary) || n.callee != nil) {
		r.obstacle = n.op
	}
	r.keepWriters(touched)
}

func (r *replay) keepWriters(objects []*object) {
	for _, o := range objects {
		if r.isTemporary(o) && !r.filled[o] {
			r.filled[o] = true
			for _, writer := range r.writers[o] {
				r.first.keep(writer.op)
			}
		}
	}
}
