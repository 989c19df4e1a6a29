package autodiff

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/mlir"
)

// A replay is a loop whose iterations the reverse sweep runs again, each just before it reverses it. The first run then
// keeps only what an iteration starts with. The second rebuilds the iteration's temporary memory, and has a tape of its own.
type replay struct {
	*plan
	loop *loops.Loop
	// ends has the blocks with which an iteration ends: the latch and those outside the exits, or the body of an op.
	ends []*mlir.Block
	// ops lists the loop's ops, and made those with effects by the op of the program that they are for.
	ops  []*mlir.Op
	made map[*node][]*mlir.Op
	// writers has the ops that may write or free each class of memory.
	writers map[*object][]*node
	// lasting holds the memory that is there before or after an iteration, and scoped the stack memory that each starts afresh.
	lasting map[*object]bool
	scoped  []*mlir.Value

	// first and second are what each run needs, and inputs the values that the second takes from the first.
	first, second *slice
	inputs        []*mlir.Value
	// filled holds the temporary memory that the first run needs.
	filled map[*object]bool
	// obstacle is an op that does not allow for a second run.
	obstacle *mlir.Op

	// checkpointed says that lasting memory is put back from a journal.
	checkpointed bool
	journal      *mlir.Value
	// lastingFlags remembers the answers of [replay.refersToLasting].
	lastingFlags map[*mlir.Value]*mlir.Value
	// entries has, for each of the ends, the place where the second run starts.
	entries []*segment
	// lastWrites has the memory that lives from the second run to the end of the iteration's reverse, with its last writer's position.
	lastWrites map[*object]int
	// frames has the ops that stand for scoped memory in an iteration, and added the ops that only the second run has.
	frames []*mlir.Op
	added  map[*mlir.Op]bool
}

// maxReplayDepth bounds the loops that are tried, as each takes a look at all those in it.
const maxReplayDepth = 8

// chooseReplays goes by a plan without replays, and reports whether it has found any.
func (p *plan) chooseReplays() bool {
	// A kernel has no heap, and each of its stacks takes a fixed part of every thread's memory.
	automatic := !p.p.NoRematerialize && !p.p.NoMinCut && !p.p.Kernel
	var live *slice
	for _, l := range p.f.forest.All() {
		_, checkpointed := p.f.checkpoints[l.Header]
		if !checkpointed && (!automatic || l.Depth() > maxReplayDepth) || p.replayIn[l.Header] != nil || !p.isReversed(l) {
			continue
		}
		r := &replay{plan: p, loop: l, checkpointed: checkpointed}
		if !checkpointed && !r.hasTape() {
			continue
		}
		if live == nil {
			live = p.liveSlice(nil)
		}
		switch possible := r.findEnds() && r.examine(live); {
		case possible && (checkpointed || r.savesMemory() && r.pays()):
			r.commit()
		case checkpointed:
			r.refuse()
		case r.obstacle != nil:
			p.p.explain(r.obstacle.Loc(), "%s keeps the reverse sweep from running its loop again", describe(r.obstacle))
		}
	}
	if len(p.replays) > 0 {
		p.findNeeds()
		live = p.liveSlice(nil)
	}
	for _, r := range p.replays {
		r.examine(live) // for the ops that commit has added
		r.addEntries()
	}
	return len(p.replays) > 0
}

func (p *plan) isReversed(l *loops.Loop) bool { return p.segmentFor[l.Header] != nil }

// hasTape reports whether the loop caches what a second run would give, and holds no loop with checkpoints.
func (r *replay) hasTape() (has bool) {
	for b := range r.loop.Blocks() {
		r.p.poller.Poll()
		if _, checkpointed := r.f.checkpoints[b]; checkpointed {
			return false
		}
		has = has || r.calling[b] || slices.ContainsFunc(r.cachedIn[b], r.isInner)
	}
	return has
}

// isInner reports whether the second run gives v.
func (r *replay) isInner(v *mlir.Value) bool {
	return r.loop.Contains(v.Block()) && v != r.journal && (!v.IsArg() || v.Block() != r.loop.Header)
}

func (r *replay) findEnds() bool {
	l := r.loop
	if l.Op != nil {
		r.ends = []*mlir.Block{l.Header}
		return len(l.Op.Op().Regions()) == 1
	}
	r.ends = slices.Clone(l.Latches)
	for _, exit := range l.Exits() {
		if b := exit.Branch.Successor(exit.Successor); r.f.returns[b] {
			r.ends = append(r.ends, b)
		}
	}
	reversed := !slices.ContainsFunc(r.ends, func(b *mlir.Block) bool { return r.segmentFor[b] == nil })
	return reversed && r.counters[l] != nil && !r.f.forest.Irreducible(r.f.body())
}

// examine works out both runs, and reports whether they are possible.
func (r *replay) examine(live *slice) bool {
	r.ops, r.made, r.writers, r.inputs = nil, map[*node][]*mlir.Op{}, map[*object][]*node{}, nil
	for b := range r.loop.Blocks() {
		r.ops = slices.AppendSeq(r.ops, b.Ops())
	}
	for _, op := range r.ops {
		r.classify(op)
	}
	if r.lasting == nil {
		r.findLasting()
	}
	for _, op := range r.ops {
		if n := r.p.nodes[op]; n != nil && r.standsInTheWay(n) {
			r.obstacle = op
		}
	}
	if r.obstacle == nil {
		r.sliceSecond()
	}
	if r.obstacle == nil {
		r.sliceFirst(live)
	}
	return r.obstacle == nil
}

func (r *replay) classify(op *mlir.Op) {
	r.p.poller.Poll()
	n := r.owners[op]
	if n == nil || r.onlyComputes(op) || r.makesTransient[op] {
		return
	}
	r.made[n] = append(r.made[n], op)
	if op != n.op {
		return
	}
	write := func(class *object) { r.writers[class] = append(r.writers[class], n) }
	f := r.p.footprintOf(n)
	for _, o := range f.writes {
		write(r.p.class(o))
	}
	if f.opaque {
		r.p.eachWrite(n, write)
	}
}

// standsInTheWay reports whether an op rules out a second run even if that leaves it out.
func (r *replay) standsInTheWay(n *node) bool {
	switch rule := n.rule.(type) {
	case Custom:
		return r.p.isActive(n)
	case Control:
		return rule.Opaque
	case Store:
		return r.p.KeepShadows && r.MayBeOutside(n.op.Operand(rule.Ref)) || r.p.involvesThreads(n)
	case Allocate:
		return !r.allTemporary(r.p.footprintOf(n).writes)
	}
	return r.p.involvesThreads(n)
}

func (r *replay) isTemporary(o *object) bool {
	return o.isPrivate() && !o.kept && !r.lasting[o]
}

func (r *replay) allTemporary(objects []*object) bool {
	return !slices.ContainsFunc(objects, func(o *object) bool { return !r.isTemporary(o) })
}

// findLasting finds the memory that the values which enter or leave an iteration reach.
func (r *replay) findLasting() {
	views := map[*mlir.Value]bool{}
	for _, op := range r.ops {
		if fresh, _ := r.f.lifetime(op); fresh != nil && !views[fresh] && !r.loop.Contains(fresh.Block()) {
			for _, v := range r.scopedViews(fresh, op) {
				views[v], r.scoped = true, append(r.scoped, v)
			}
		}
	}
	crossing := slices.Clone(r.loop.Header.Args())
	for _, op := range r.ops {
		for _, v := range op.Operands() {
			if !r.loop.Contains(v.Block()) && !views[v] {
				crossing = append(crossing, v)
			}
		}
	}
	if r.loop.Op != nil {
		crossing = append(crossing, r.loop.Op.Op().Results()...)
	}
	r.eachUseAfter(func(use *mlir.Use) {
		if crossing = append(crossing, use.Value()); r.exitBefore(use) == nil {
			r.obstacle = use.Value().Block().Last()
		}
	})
	for before := -1; before < len(crossing); {
		before, r.lasting = len(crossing), r.p.setOf(crossing)
		crossing = append(crossing, r.mixedWithLasting()...)
	}
	r.scoped = slices.DeleteFunc(r.scoped, func(v *mlir.Value) bool {
		return slices.ContainsFunc(r.p.of(v).refs, func(each ref) bool { return !r.isTemporary(each.object) })
	})
}

// mixedWithLasting returns the scoped memory that an op may reach in place of lasting memory. A journal must hold both, or neither.
func (r *replay) mixedWithLasting() []*mlir.Value {
	mixed := map[*object]bool{}
	for _, op := range r.ops {
		if n := r.p.nodes[op]; n != nil && r.checkpointed {
			f := r.p.footprintOf(n)
			for _, side := range [][]*object{f.reads, f.writes} {
				for _, o := range side {
					mixed[o] = mixed[o] || r.isTemporary(o) && !r.allTemporary(side)
				}
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(r.scoped), func(v *mlir.Value) bool {
		return !slices.ContainsFunc(r.p.of(v).refs, func(each ref) bool { return mixed[each.object] })
	})
}

// scopedViews returns stack memory and the views of it from before the loop, if it is only used after a start in the same iteration.
func (r *replay) scopedViews(memory *mlir.Value, start *mlir.Op) (outside []*mlir.Value) {
	n := r.p.nodes[memory.Op()]
	if n == nil || r.loop.Op != nil {
		return nil
	}
	if rule, ok := n.rule.(Allocate); !ok || !rule.Stack || !rule.Fixed {
		return nil
	}
	for views := []*mlir.Value{memory}; len(views) > 0; views = views[1:] {
		if !r.loop.Contains(views[0].Block()) {
			outside = append(outside, views[0])
		}
		for user := range views[0].Users() {
			r.p.poller.Poll()
			n, b := r.p.nodes[user], user.Block()
			switch {
			case n == nil || user == start || !r.f.returnsFrom(user):
			case r.onlyComputes(user) && user.Operand(0) == views[0]:
				views = append(views, user.Results()...)
			case !r.loop.Contains(b) || b.Region() != start.Block().Region() || !r.f.dominators.Dominates(start.Block(), b):
				return nil
			case b == start.Block() && user.IsBefore(start):
				return nil
			}
		}
	}
	return outside
}

// eachUseAfter yields the uses of the loop's values that follow it in the forward sweep, or precede its reverse.
func (r *replay) eachUseAfter(yield func(*mlir.Use)) {
	for _, v := range r.values() {
		r.p.poller.Poll()
		for use := range v.Uses() {
			if b := r.blockOf(use); !r.loop.Contains(b) && r.f.returnsFrom(b.Last()) {
				yield(use)
			}
		}
	}
}

func (r *replay) values() []*mlir.Value { return valuesIn(r.loop) }

// valuesIn returns the values that a loop defines.
func valuesIn(l *loops.Loop) (values []*mlir.Value) {
	for b := range l.Blocks() {
		values = append(values, b.Args()...)
		for op := range b.Ops() {
			values = append(values, op.Results()...)
		}
	}
	return values
}

// blockOf returns the block of the forward sweep that has a use, or whose reverse has it.
func (p *plan) blockOf(use *mlir.Use) *mlir.Block {
	if seg := p.segmentOf[use.User()]; seg != nil {
		return seg.forward
	}
	return use.User().Block()
}

// exitBefore returns the end through which the loop is left on every way to a use, or nil.
func (r *replay) exitBefore(use *mlir.Use) *mlir.Block {
	b := r.f.body().Ancestor(r.blockOf(use).Last()).Block()
	for _, end := range r.ends[1:] {
		if r.f.dominators.Dominates(end, b) {
			return end
		}
	}
	return nil
}

// savesMemory reports whether the second run's inputs take less room than what the loop caches without it.
func (r *replay) savesMemory() bool {
	var saved int64
	for b := range r.loop.Blocks() {
		if r.calling[b] {
			return true
		}
		for _, v := range r.cachedIn[b] {
			saved += r.frequency(v) * r.keepCost(v)
		}
	}
	for _, v := range r.inputs {
		if r.loop.Contains(v.Block()) && r.bound[v] == nil && v != r.counters[r.loop] {
			saved -= r.frequency(v) * r.keepCost(v)
		}
	}
	return saved > 0
}

// pays reports whether the loop has temporary memory to rebuild, or is cheap the first time as its results are not needed.
func (r *replay) pays() bool {
	idle := true
	for _, op := range r.ops {
		n := r.p.nodes[op]
		if n == nil || isControl(op) {
			continue
		}
		f := r.p.footprintOf(n)
		fromTemporary := slices.ContainsFunc(f.reads, r.isTemporary)
		if n.callee != nil && n.callee.active && (fromTemporary || f.allocates) {
			return true
		}
		if fromTemporary && slices.ContainsFunc(op.Results(), func(v *mlir.Value) bool { return r.second.values[v] }) {
			return true
		}
		if r.first.ops[op] && (n.callee != nil || slices.ContainsFunc(op.Results(), r.p.hasAdjoint)) {
			idle = false
		}
	}
	return idle
}
