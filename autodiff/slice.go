package autodiff

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// noteMade remembers that the ops between two others are n's own, and those that the forward sweep has added for it.
func (s *Sweep) noteMade(n *node, before, after *mlir.Op) {
	op := n.op.Block().First()
	if before != nil {
		op = before.Next()
	}
	for ; op != after; op = op.Next() {
		s.owners[op] = n
	}
}

// passing tells what branches, and ops with regions, pass on.
type passing struct {
	sources map[*mlir.Value][]*mlir.Use
	passed  map[*mlir.Use]bool
}

func (p *plan) findPassing(ops []*mlir.Op) passing {
	found := passing{map[*mlir.Value][]*mlir.Use{}, map[*mlir.Use]bool{}}
	add := func(op *mlir.Op, start, end int, to []*mlir.Value) {
		for i := 0; i < len(to) && end-start == len(to); i++ {
			use := op.Use(start + i)
			found.sources[to[i]], found.passed[use] = append(found.sources[to[i]], use), true
		}
	}
	for _, op := range ops {
		p.p.poller.Poll()
		for i, to := range op.Successors() {
			if start, end, ok := op.SuccessorArgRange(i); ok {
				add(op, start, end, to.Args())
			}
		}
		if holder := op.Parent(); p.p.nodes[op] != nil && (hasPlainRegions(op) || op.Has(mlir.Terminator) && holder != p.f.op) {
			for _, e := range regionEdges(op) {
				add(op, e.Start, e.End, e.Inputs)
			}
		}
	}
	return found
}

// forwardOps returns the ops of the forward sweep.
func (p *plan) forwardOps() (ops []*mlir.Op) {
	for _, b := range p.f.blocks {
		ops = slices.AppendSeq(ops, b.Walk())
	}
	return ops
}

// A slice is the part of the forward sweep that some values and ops depend on. It has all control flow.
type slice struct {
	*plan
	ops    map[*mlir.Op]bool
	values map[*mlir.Value]bool
	// uses holds the operands through which the slice depends on a value.
	uses map[*mlir.Use]bool
	// kept lists the ops, and pending the values whose origin is still to be added.
	kept    []*mlir.Op
	pending []*mlir.Value
}

func (p *plan) newSlice() *slice {
	return &slice{plan: p, ops: map[*mlir.Op]bool{}, values: map[*mlir.Value]bool{}, uses: map[*mlir.Use]bool{}}
}

func (s *slice) need(v *mlir.Value) {
	if !s.values[v] {
		s.values[v], s.pending = true, append(s.pending, v)
	}
}

func (s *slice) needUse(use *mlir.Use) {
	s.uses[use] = true
	s.need(use.Value())
}

func (s *slice) keep(op *mlir.Op) {
	if s.ops[op] {
		return
	}
	s.ops[op], s.kept = true, append(s.kept, op)
	for i := range op.Operands() {
		if !s.passed[op.Use(i)] {
			s.needUse(op.Use(i))
		}
	}
}

// close adds the origin of each value that follow allows.
func (s *slice) close(follow func(*mlir.Value) bool) {
	for len(s.pending) > 0 {
		s.p.poller.Poll()
		v := s.pending[len(s.pending)-1]
		if s.pending = s.pending[:len(s.pending)-1]; !follow(v) {
			continue
		}
		if !v.IsArg() {
			s.keep(v.Op())
		}
		for _, use := range s.sources[v] {
			s.needUse(use)
		}
	}
}

func isControl(op *mlir.Op) bool { return len(op.Regions()) > 0 || op.Has(mlir.Terminator) }

// onlyComputes reports whether op does nothing but give its results. What the maths library leaves in errno does not count.
func (p *plan) onlyComputes(op *mlir.Op) bool {
	if isControl(op) {
		return false
	}
	if n := p.p.nodes[op]; n != nil && n.isArithmetic() {
		return true
	}
	return mlir.IsEffectFree(op)
}

func (n *node) isArithmetic() bool {
	return isScalar(n) && !slices.ContainsFunc(n.op.Operands(), func(v *mlir.Value) bool { return KindOf(v.Type())&Pointer != 0 })
}

// liveSlice returns the part of the forward sweep that the reverse sweep uses, or that has effects and is not left out.
func (p *plan) liveSlice(leftOut map[*mlir.Op]bool) *slice {
	ops, live := p.forwardOps(), p.newSlice()
	p.passing = p.findPassing(ops)
	for _, op := range ops {
		p.p.poller.Poll()
		if n := p.p.nodes[op]; !p.onlyComputes(op) && !p.standIns[op] && !leftOut[op] && (n == nil || !n.isPlainLoad()) {
			live.keep(op)
		}
	}
	for _, op := range p.reverseOps() {
		p.p.poller.Poll()
		for i := range op.Operands() {
			live.needUse(op.Use(i))
		}
	}
	for _, each := range p.replaced {
		live.keep(each.op)
		for _, v := range each.values {
			live.need(v)
		}
	}
	live.close(func(*mlir.Value) bool { return true })
	return live
}

func (n *node) isPlainLoad() bool {
	rule, ok := n.rule.(Load)
	return ok && !rule.Volatile && !rule.Consumes
}

// dropDeadOps removes from the forward sweep what only a result that nobody asked for depends on, and what replays leave out.
func (p *plan) dropDeadOps(leftOut map[*mlir.Op]bool) {
	live := p.liveSlice(leftOut)
	if i := slices.IndexFunc(live.kept, func(op *mlir.Op) bool { return leftOut[op] }); i >= 0 {
		p.p.fail(p.f, live.kept[i].Loc(), "this is needed in both runs of its loop, which is a fault of gomlir: try rematerialize=false")
		return
	}
	p.drop(slices.DeleteFunc(p.forwardOps(), func(op *mlir.Op) bool { return live.ops[op] }))
}

// drop erases ops whose results do not matter. Zero takes their place where they are still passed on.
func (p *plan) drop(ops []*mlir.Op) {
	for _, op := range ops {
		op.DropReferences()
	}
	for _, op := range ops {
		p.p.poller.Poll()
		for _, v := range op.Results() {
			if !v.Unused() {
				v.ReplaceUses(p.f.target.Constant(p.f.builderAt(mlir.Before(op), op.Loc()), v.Type(), 0))
			}
		}
		op.Erase()
	}
}
