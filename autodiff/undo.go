package autodiff

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/mlir"
)

// Memory that is read more often than it is written is cheaper to restore than its loads
// are to tape: the reverse sweep undoes each store, and then loads again.

// An undoableStore is a store into the function's own memory.
type undoableStore struct {
	node   *node
	rule   Store
	object *object
	// place marks where the reverse sweep would undo it.
	place *mlir.Op
}

type objectIn struct {
	*object
	loop *loops.Loop
}

// ownObject returns the one object that v refers to, if it lives until the reverse sweep and the caller never sees it.
func (s *Sweep) ownObject(v *mlir.Value) *object {
	refs := s.p.of(v).refs
	if len(refs) != 1 || refs[0].origin != allocated || refs[0].node.in != s.f || s.f.split {
		return nil
	}
	if o := refs[0].object; !o.escapes && len(o.slots) == 0 && (o.kept || o.livesInFrame()) {
		return o
	}
	return nil
}

func (s *Sweep) noteUndoable(n *node, rule Store) {
	o := s.ownObject(n.op.Operand(rule.Ref))
	if o == nil || !o.active() || rule.Adds || rule.Volatile || rule.Pushes || s.p.NoMinCut ||
		s.p.derivativeAt(n) == nil || s.MayBeConstant(n.op.Operand(rule.Ref)) {
		return
	}
	store := &undoableStore{node: n, rule: rule, object: o}
	s.undoable[n] = store
	s.later(func() { store.place = s.placeholder(nil, nil) })
}

// restoredIn returns the loop throughout which a load's memory is as it was, thanks to undoing, or nil.
func (p *plan) restoredIn(op *mlir.Op) *loops.Loop {
	n := p.p.nodes[op]
	if n == nil || len(p.undone) == 0 {
		return nil
	}
	rule, ok := n.rule.(Load)
	if !ok {
		return nil
	}
	o, l := p.ownObject(op.Operand(rule.Ref)), p.f.forest.Of(op.Block())
	if !p.undone[o] || l == nil || p.stored[objectIn{o, l}] {
		return nil
	}
	return l
}

// pinned returns the values that come from restored memory, but are needed where it is not restored.
func (p *plan) pinned(values []*mlir.Value, usedIn map[*mlir.Value][]*mlir.Block) map[*mlir.Value]bool {
	pinned, within := map[*mlir.Value]bool{}, map[*mlir.Value]*loops.Loop{}
	for _, v := range values {
		ops, inputs := p.recipe(v)
		if ops == nil {
			continue
		}
		l := p.restoredIn(ops[0])
		for _, input := range inputs {
			if inner := within[input]; inner != nil && (l == nil || inner.Depth() > l.Depth()) {
				l = inner
			}
		}
		if pinned[v] = l != nil && slices.ContainsFunc(usedIn[v], func(b *mlir.Block) bool { return !l.Contains(b) }); !pinned[v] {
			within[v] = l
		}
	}
	return pinned
}

// chooseUndone tries undoing the stores to each object, and keeps what makes the plan cheaper than the
// best so far. It reports whether anything is undone.
func (p *plan) chooseUndone(best int64) bool {
	p.stored = map[objectIn]bool{}
	for _, s := range p.undoable {
		for l := p.f.forest.Of(s.node.op.Block()); l != nil; l = l.Parent {
			p.stored[objectIn{s.object, l}] = true
		}
	}
	var spent int64
	var chosen []*undoableStore
	for _, o := range p.readInLoops() {
		stores, ok := p.storesToUndo(o)
		if !ok {
			continue
		}
		var price int64
		for _, s := range stores {
			kept := tapeCost(s.node.op.Operand(s.rule.Value).Type(), p.lastingPrice())
			price += frequencyAt(p.f.depth(s.node.op.Block())) * (kept + undoCost)
		}
		p.undone[o] = true
		ways := p.ways
		if cost := p.cut(); cost+spent+price >= best {
			delete(p.undone, o)
			p.ways = ways
		} else {
			best, spent = cost+spent+price, spent+price
			chosen = append(chosen, stores...)
		}
	}
	p.undo(chosen)
	for _, s := range p.undoable {
		if s.place != nil {
			s.place.Erase()
		}
	}
	return len(chosen) > 0
}

// maxUndoTrials bounds the objects that are tried, as each takes a cut of its own.
const maxUndoTrials = 16

// readInLoops returns the objects that undoing could help with, those read most deeply first.
func (p *plan) readInLoops() (objects []*object) {
	depth := map[*object]int{}
	for _, n := range p.f.nodes {
		if rule, ok := n.rule.(Load); ok && p.f.repeats(n.op.Block()) && !p.p.unchanged(n, n.op.Operand(rule.Ref)) {
			o := p.ownObject(n.op.Operand(rule.Ref))
			if o != nil && depth[o] == 0 {
				objects = append(objects, o)
			}
			depth[o] = max(depth[o], p.f.depth(n.op.Block()))
		}
	}
	slices.SortStableFunc(objects, func(a, b *object) int { return depth[b] - depth[a] })
	return objects[:min(len(objects), maxUndoTrials)]
}

// storesToUndo returns the stores to o that may follow a load of it, and reports whether nothing else writes it then.
func (p *plan) storesToUndo(o *object) (stores []*undoableStore, ok bool) {
	firstLoad := len(p.f.nodes)
	for _, n := range p.f.nodes {
		if rule, ok := n.rule.(Load); ok && p.ownObject(n.op.Operand(rule.Ref)) == o {
			firstLoad = min(firstLoad, p.f.spans[n.op].start)
		}
	}
	for _, n := range p.f.nodes[firstLoad:] {
		writes := false
		if _, frees := n.rule.(Free); !frees && !n.op.Erased() && p.f.returns[p.f.body().Ancestor(n.op).Block()] {
			p.p.eachWrite(n, func(class *object) { writes = writes || class == o })
		}
		if s := p.undoable[n]; writes && (s == nil || s.place == nil || p.replayIn[n.op.Block()] != nil) {
			return nil, false
		} else if writes {
			stores = append(stores, s)
		}
	}
	return stores, len(stores) > 0
}

func (p *plan) undo(stores []*undoableStore) {
	for _, s := range stores {
		op := s.node.op
		ref := op.Operand(s.rule.Ref)
		p.p.explain(op.Loc(), "%s is undone in the reverse sweep, so that its memory can be read again", describe(op))
		p.node, p.Point, p.Loc = s.node, mlir.Before(op), op.Loc()
		old := s.rule.Memory.Load(p.Sweep, op, ref, op.Operand(s.rule.Value).Type())
		p.Point, p.OnInsert = mlir.Before(s.place), func(op *mlir.Op) { p.segmentOf[op] = p.segmentOf[s.place] }
		s.rule.Memory.Store(p.Sweep, op, ref, old)
		p.OnInsert = nil
	}
}
