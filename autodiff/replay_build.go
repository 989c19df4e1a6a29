package autodiff

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// commit changes the sweeps so that nothing outside the loop's reverse needs a value of the second run.
func (r *replay) commit() {
	r.replays, r.added, r.lastWrites = append(r.replays, r), map[*mlir.Op]bool{}, map[*object]int{}
	for _, b := range slices.AppendSeq(slices.Clone(r.ends), r.loop.Blocks()) {
		r.replayIn[b] = r
	}
	r.Loc = r.loop.Header.Last().Loc()
	r.p.explain(r.Loc, "the reverse sweep runs each iteration of this loop again: that takes less memory than caching its values")
	r.copyAtExits()
	r.addFrames()
	for _, op := range r.ops {
		if n := r.p.nodes[op]; n != nil && r.second.ops[op] {
			r.putOffFreeing(n)
		}
	}
	if r.checkpointed {
		r.openJournal()
	}
}

// standIn builds a value that the plan takes for a new one, and that becomes v once the tape is built.
func (p *plan) standIn(v *mlir.Value) *mlir.Value {
	op := p.placeholder([]*mlir.Value{v}, []mlir.Type{v.Type()})
	p.p.values[op.Result(0)], p.standIns[op] = p.p.of(v), true
	return op.Result(0)
}

func (r *replay) copyAtExits() {
	type valueIn struct {
		*mlir.Value
		exit *mlir.Block
	}
	var uses []*mlir.Use
	r.eachUseAfter(func(use *mlir.Use) { uses = append(uses, use) })
	copies := map[valueIn]*mlir.Value{}
	for _, use := range uses {
		key := valueIn{use.Value(), r.exitBefore(use)}
		if copies[key] == nil {
			r.Point = mlir.AtStart(key.exit)
			copies[key] = r.standIn(key.Value)
		}
		use.Set(copies[key])
	}
}

// addFrames has each iteration take its own views of scoped memory, so that the second run can have other memory.
func (r *replay) addFrames() {
	r.Point = mlir.AtStart(r.loop.Header)
	var views mlir.Mapping
	for _, v := range r.scoped {
		if _, allocates := r.p.nodes[v.Op()].rule.(Allocate); allocates {
			views.Set(v, r.standIn(v))
			r.frames = append(r.frames, views.Value(v).Op())
			r.noteRebuilt(r.p.of(v).refs[0].object)
		} else if !views.Has(v) {
			r.Clone(v.Op(), &views)
		}
		r.p.values[views.Value(v)] = r.p.of(v)
	}
	for _, v := range r.scoped {
		for _, use := range slices.Collect(v.Uses()) {
			if r.loop.Contains(r.blockOf(use)) && !slices.Contains(r.frames, use.User()) {
				use.Set(views.Value(v))
			}
		}
	}
}

func (r *replay) noteRebuilt(o *object) {
	r.lastWrites[o] = -1
	for _, n := range r.writers[o] {
		if _, frees := n.rule.(Free); !frees {
			r.lastWrites[o] = max(r.lastWrites[o], r.f.spans[n.op].position)
		}
	}
}

// putOffFreeing leaves it to the reverse sweep to free what an op of the second run allocates, if it is plain where that is freed.
func (r *replay) putOffFreeing(n *node) {
	rule, allocates := n.rule.(Allocate)
	seg := r.segmentFor[n.op.Block()]
	if !allocates || seg == nil {
		return
	}
	memory := n.op.Result(0)
	o := r.p.of(memory).refs[0].object
	if slices.ContainsFunc(r.writers[o], func(writer *node) bool {
		f := r.p.footprintOf(writer)
		return f.frees && (writer.callee != nil || len(f.writes) > 1)
	}) {
		return
	}
	r.noteRebuilt(o)
	r.p.released[memory] = true
	r.node, r.Loc = n, n.op.Loc()
	r.atEndOf(seg, func() { rule.Release(r.Sweep, n.op, memory) })
}

// rereads reports whether a load finds the same in the iteration's reverse as in the second run.
func (r *replay) rereads(n *node, rule Load) bool {
	// A write that is listed after the start of an inner loop may follow any op in that.
	at := n.op
	for l := r.f.forest.Of(n.op.Block()); l != nil && l != r.loop; l = l.Parent {
		for at = l.Header.First(); r.p.nodes[at] == nil && at.Next() != nil; {
			at = at.Next()
		}
		if l.Op != nil {
			at = l.Op.Op()
		}
	}
	refs := r.p.refs(n.op, rule.Ref)
	return r.loop.Contains(n.op.Block()) && len(refs) > 0 && !slices.ContainsFunc(refs, func(each ref) bool {
		lastWrite, rebuilt := r.lastWrites[each.object]
		return !rebuilt || lastWrite >= r.f.spans[at].position
	})
}

// addEntries marks where the second run starts, and has the reverse sweep need its inputs there.
func (r *replay) addEntries() {
	if r.journal != nil {
		r.inputs = append(r.inputs, r.journal)
	}
	for _, b := range r.ends {
		rest := r.segmentFor[b]
		r.Point, r.Loc = mlir.Before(rest.start), rest.start.Loc()
		entry := &segment{forward: b, parent: rest.parent, replays: true}
		entry.start = r.placeholder(r.inputs, nil)
		r.segmentOf[entry.start] = entry
		r.entries, r.segments = append(r.entries, entry), append(r.segments, entry)
	}
}

// build copies the loop into the reverse sweep, once both have their ops for the tape.
func (r *replay) build() {
	r.outliveStack()
	var copies mlir.Mapping
	var originals, clones []*mlir.Op
	cleared := 0
	clone := func(op *mlir.Op) {
		r.p.poller.Poll()
		originals, clones = slices.AppendSeq(originals, op.Walk()), slices.AppendSeq(clones, r.Clone(op, &copies).Walk())
		for ; cleared < len(clones); cleared++ {
			r.zeroDeadOperands(originals[cleared], clones[cleared])
		}
	}
	if r.loop.Op != nil {
		r.Point = mlir.Before(r.entries[0].start)
		r.enter(r.entries[0].start.Operands(), &copies)
		for op := r.loop.Header.First(); op.Next() != nil; op = op.Next() {
			clone(op)
		}
	} else {
		r.cloneBlocks(&copies, clone)
	}
	for _, arg := range r.loop.Header.Args() {
		if equivalent := r.equivalent[arg]; equivalent != nil && r.second.values[arg] {
			copies.Value(arg).ReplaceUses(copies.Value(equivalent))
		}
	}
	r.adapt(originals, clones, &copies)
}

// enter has the second run use the given inputs, and zero for the header's other arguments.
func (r *replay) enter(inputs []*mlir.Value, copies *mlir.Mapping) {
	for _, arg := range r.loop.Header.Args() {
		copies.Set(arg, r.Zero(arg.Type()))
	}
	copies.SetAll(r.inputs, inputs)
	for i, v := range r.inputs {
		if mlir.ConstantOf(v) != nil {
			copies.Set(r.inputs[i], r.Clone(v.Op(), nil).Result(0))
		}
	}
}

// outliveStack gives the second run heap memory in place of the stack memory that an iteration allocates.
func (r *replay) outliveStack() {
	r.OnInsert = func(op *mlir.Op) { r.added[op] = true }
	for _, op := range r.ops {
		if n := r.p.nodes[op]; n != nil && r.second.ops[op] {
			if rule, ok := n.rule.(Allocate); ok && rule.Stack {
				r.node, r.Point, r.Loc = n, mlir.Before(op), op.Loc()
				r.heapTwins[op] = rule.Twin(r.Sweep, op, true)
			}
		}
	}
	r.OnInsert = nil
}

func (r *replay) cloneBlocks(copies *mlir.Mapping, clone func(*mlir.Op)) {
	body, target := r.f.body(), r.f.target
	blocks := slices.AppendSeq(slices.Clone(r.ends[1:]), r.loop.Blocks())
	blocks = slices.DeleteFunc(blocks, func(b *mlir.Block) bool { return b.Region() != body })
	slices.SortFunc(blocks, r.f.dominators.Compare)
	start := r.AddBlock(body, mlir.TypesOf(r.inputs)...)
	r.Point = mlir.AtEnd(start)
	r.enter(start.Args(), copies)
	r.swapJournal(copies)
	copies.SetBlock(r.loop.Header, start)
	for _, b := range blocks[1:] {
		copies.SetBlock(b, r.AddBlock(body, mlir.TypesOf(b.Args())...))
		copies.SetAll(b.Args(), copies.Block(b).Args())
	}
	for _, b := range blocks {
		r.Point = mlir.AtEnd(copies.Block(b))
		for op := b.First(); op.Next() != nil; op = op.Next() {
			clone(op)
		}
		i := slices.Index(r.ends, b)
		if r.Loc = b.Last().Loc(); i < 0 {
			r.cloneBranch(b, copies, clone)
			continue
		}
		marker := r.entries[i].start
		r.closeJournal(copies)
		target.Branch(r.Builder, marker.Block().Split(marker.Next()))
		target.Branch(r.At(mlir.Before(marker)), start, marker.Operands()...)
	}
}

// cloneBranch leaves out the ways that end the program, which the first run has not taken.
func (r *replay) cloneBranch(b *mlir.Block, copies *mlir.Mapping, clone func(*mlir.Op)) {
	if r.onlyGuards(b.Last()) {
		r.f.target.Branch(r.Builder, copies.Block(r.f.onward(b)[0]))
		return
	}
	clone(b.Last())
	branch := copies.Block(b).Last()
	for i, next := range b.Successors() {
		if !r.f.returns[next] {
			branch.SetSuccessor(i, copies.Block(r.f.onward(b)[0]))
			if passed, _ := branch.SuccessorArgs(i); len(passed) > 0 {
				branch.SetSuccessorArgs(i)
			}
		}
	}
}

// adapt turns the copies of the loop's ops into the second run.
func (r *replay) adapt(originals, clones []*mlir.Op, copies *mlir.Mapping) {
	var unwanted []*mlir.Op
	cloneOf := map[*mlir.Op]*mlir.Op{}
	for i, op := range originals {
		r.p.poller.Poll()
		clone := clones[i]
		cloneOf[op] = clone
		switch {
		case slices.Contains(r.frames, op):
			clone.Result(0).ReplaceUses(r.frameFor(op.Operand(0).Op()))
		case r.heapTwins[op] != nil:
			clone.Result(0).ReplaceUses(copies.Value(r.heapTwins[op]))
		case r.added[op] || r.second.ops[op] && !r.freesRebuilt(op):
			continue
		}
		unwanted = append(unwanted, clone)
	}
	r.replaced = slices.DeleteFunc(r.replaced, func(each replacement) bool {
		clone := cloneOf[each.op]
		if clone == nil || r.p.nodes[each.op].callee == nil {
			return false
		}
		for i, v := range each.values {
			clone.Result(i).ReplaceUses(copies.Value(v))
		}
		unwanted = append(unwanted, clone)
		return true
	})
	for i, call := range r.calls {
		if seg := r.segmentOf[call.placeholder]; cloneOf[call.placeholder] != nil {
			r.calls[i].placeholder, r.calls[i].stacks = cloneOf[call.placeholder], r.ownStacks()
		} else if seg != nil && r.loop.Contains(seg.forward) {
			r.calls[i].stacks = r.ownStacks()
		}
	}
	r.drop(unwanted)
	for i, clone := range clones {
		if !clone.Erased() {
			r.withoutErrno(originals[i], clone)
		}
	}
}

// frameFor builds stack memory for the second run.
func (r *replay) frameFor(allocation *mlir.Op) *mlir.Value {
	b := r.atStart(r.reverseEntry())
	var sizes mlir.Mapping
	for _, size := range allocation.Operands() {
		b.Clone(size.Op(), &sizes)
	}
	return b.Clone(allocation, &sizes).Result(0)
}

func (r *replay) freesRebuilt(op *mlir.Op) bool {
	n := r.p.nodes[op]
	if n == nil {
		return false
	}
	rule, frees := n.rule.(Free)
	return frees && slices.ContainsFunc(r.p.refs(op, rule.Ref), func(each ref) bool { _, ok := r.lastWrites[each.object]; return ok })
}

// zeroDeadOperands stops a copy from passing on values that the second run does not have.
func (r *replay) zeroDeadOperands(op, clone *mlir.Op) {
	for i, v := range clone.Operands() {
		if use := op.Use(i); r.passed[use] && !r.second.uses[use] {
			clone.SetOperand(i, r.f.target.Constant(r.f.builderAt(mlir.Before(clone), op.Loc()), v.Type(), 0))
		}
	}
}

// markLeftOut adds to a set the ops with effects that the first run does not need.
func (r *replay) markLeftOut(leftOut map[*mlir.Op]bool) {
	for _, b := range slices.AppendSeq(slices.Clone(r.ends[1:]), r.loop.Blocks()) {
		for op := range b.Ops() {
			n := r.owners[op]
			if r.added[op] || n != nil && r.loop.Contains(b) && !r.first.ops[op] && !r.onlyComputes(op) {
				leftOut[op] = true
			}
		}
	}
}
