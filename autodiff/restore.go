package autodiff

import (
	"maps"
	"slices"

	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// A restorer carries out a schedule.
type restorer struct {
	*schedule
	// stacks has the tape's stacks as each sweep sees them.
	forwardStacks, reverseStacks []*mlir.Value
	holders                      map[*mlir.Value]*mlir.Value
	restored                     map[*segment]map[*mlir.Value]*mlir.Value
	// reserved holds the loops whose room on the tape is taken before they start, by the block before each.
	reserved map[*mlir.Block]*loops.Loop
	// tops has, for the counter of each loop that [schedule.ascends], a cell with its last value.
	tops map[*mlir.Value]*mlir.Value
}

func (s *schedule) restore(forwardStacks, reverseStacks []*mlir.Value) {
	r := &restorer{
		schedule: s, forwardStacks: forwardStacks, reverseStacks: reverseStacks,
		holders: maps.Clone(s.handedOn), restored: map[*segment]map[*mlir.Value]*mlir.Value{}, reserved: map[*mlir.Block]*loops.Loop{},
	}
	r.tops = map[*mlir.Value]*mlir.Value{}
	for _, l := range s.f.forest.All() {
		if s.ascends(l) {
			r.tops[s.counters[l]] = r.reverseCell(mlir.I64)
		}
	}
	bounds := r.reserveLoops()
	for _, b := range s.f.blocks {
		r.saveIn(b)
		if l := r.reserved[b]; l != nil {
			r.reserve(l, bounds[l])
		}
	}
	for _, seg := range s.segments {
		r.restoreIn(seg)
	}
	for _, use := range s.needs {
		use.Set(r.get(use.Value(), s.segmentOf[use.User()]))
	}
	for _, each := range s.replays {
		each.build()
	}
	for _, seg := range s.segments {
		seg.start.Erase()
	}
	r.eraseTransients()
	leftOut := map[*mlir.Op]bool{}
	for _, each := range s.replays {
		each.markLeftOut(leftOut)
	}
	for op := range s.standIns {
		op.Result(0).ReplaceUses(op.Operand(0))
		op.Erase()
	}
	r.dropDeadOps(leftOut)
}

// reserveLoops finds the loops whose need for tape is known when they start, as no loop in them has any.
func (r *restorer) reserveLoops() map[*loops.Loop]*mlir.Value {
	bounds := map[*loops.Loop]*mlir.Value{}
	// irregular holds the loops with a call, a replay, or a loop that uses the tape.
	irregular, pushing := map[*loops.Loop]bool{}, map[*loops.Loop]bool{}
	for _, b := range r.f.blocks {
		l := r.f.forest.Of(b)
		pushing[l] = pushing[l] || len(r.pushes[b]) > 0
		irregular[l] = irregular[l] || r.calling[b]
		for op := range b.Ops() {
			irregular[l] = irregular[l] || len(op.Regions()) > 0
		}
	}
	for _, each := range r.replays {
		irregular[each.loop] = true
	}
	for _, l := range slices.Backward(r.f.forest.All()) {
		irregular[l.Parent] = irregular[l.Parent] || irregular[l] || pushing[l]
		if r.counters[l] == nil || irregular[l] || !pushing[l] || r.f.forest.Irreducible(r.f.body()) {
			continue
		}
		before := entering(l)
		r.Point, r.Loc = mlir.Before(before.Last()), before.Last().Loc()
		r.buildFor(r.replayIn[l.Header], func() { bounds[l] = r.tripBound(l) })
		if bounds[l] != nil {
			r.reserved[before] = l
		}
	}
	return bounds
}

// buildFor builds ops in the forward sweep. If a replay is given, only its second run will have them.
func (r *restorer) buildFor(in *replay, build func()) {
	if in != nil {
		r.OnInsert = func(op *mlir.Op) { in.added[op] = true }
	}
	build()
	r.OnInsert = nil
}

func (r *restorer) reserve(l *loops.Loop, bound *mlir.Value) {
	r.buildFor(r.replayIn[l.Header], func() {
		r.eachStack(r.pushedIn(l), func(v *mlir.Value, n int) {
			count := r.Num(bound).Apply(opcode.Mul, r.Num(r.count(n)))
			r.f.target.Reserve(r.Builder, r.stackFor(v, r.forwardStacks), v.Type(), count.Value)
		})
	})
}

// stackFor returns the stack that v goes on: one of a sweep's, or that of the replay which gives it.
func (r *restorer) stackFor(v *mlir.Value, stacks []*mlir.Value) *mlir.Value {
	if r.replayOf(v) != nil {
		return r.ownStack(r.p.stackOf(v))
	}
	return stacks[r.p.stackOf(v)]
}

// ownStack returns a stack for replays. That is never empty in the reverse sweep, so that it keeps its first memory.
func (p *plan) ownStack(i int) *mlir.Value {
	if p.replayStacks == nil {
		p.replayStacks = make([]*mlir.Value, len(p.p.tape))
	}
	if p.replayStacks[i] == nil {
		t, target := p.p.tape[i].elem, p.f.target
		stack := p.Stack(t)
		b := p.f.builderAt(mlir.Before(p.zeroing), p.f.original.Loc())
		target.Reserve(b, stack, t, target.Constant(b, mlir.I64, 1))
		target.Push(b, stack, target.Constant(b, t, 0))
		b.Point = mlir.Before(p.gradient)
		target.Pop(b, stack, t)
		target.Trim(b, stack)
		p.replayStacks[i] = stack
	}
	return p.replayStacks[i]
}

func (p *plan) ownStacks() []*mlir.Value {
	stacks := make([]*mlir.Value, len(p.p.tape))
	for i := range stacks {
		stacks[i] = p.ownStack(i)
	}
	return stacks
}

func (r *restorer) pushedIn(l *loops.Loop) (values []*mlir.Value) {
	for b := range l.Blocks() {
		values = append(values, r.pushes[b]...)
	}
	return values
}

func (r *restorer) isReserved(b *mlir.Block) bool {
	l := r.f.forest.Of(b)
	return l != nil && l.Op == nil && r.reserved[entering(l)] == l
}

// eachStack calls f for each stack that some of the values go on, with the first of them and their number.
func (r *restorer) eachStack(values []*mlir.Value, f func(first *mlir.Value, n int)) {
	counts := map[int]int{}
	for _, v := range values {
		counts[r.p.stackOf(v)]++
	}
	for _, v := range values {
		if n := counts[r.p.stackOf(v)]; n > 0 {
			f(v, n)
			delete(counts, r.p.stackOf(v))
		}
	}
}

// of returns those of the values that come from a replay, or from none.
func (r *restorer) of(in *replay, values []*mlir.Value) []*mlir.Value {
	return slices.DeleteFunc(slices.Clone(values), func(v *mlir.Value) bool { return r.replayOf(v) != in })
}

func (r *restorer) holder(v *mlir.Value) *mlir.Value {
	if r.holders[v] == nil {
		r.holders[v] = r.reverseCell(v.Type())
	}
	return r.holders[v]
}

// saveIn adds the forward sweep's part to b and the blocks in it, and leaves the sweep before b's terminator.
func (r *restorer) saveIn(b *mlir.Block) {
	for op := range b.Ops() {
		for _, region := range op.Regions() {
			for inner := range region.Blocks() {
				r.saveIn(inner)
			}
		}
	}
	r.Point, r.Loc = mlir.Before(b.Last()), b.Last().Loc()
	r.save(b, nil)
	if in := r.replayIn[b]; in != nil {
		r.buildFor(in, func() { r.save(b, in) })
	}
}

func (r *restorer) save(b *mlir.Block, in *replay) {
	r.p.poller.Poll()
	target, pushes := r.f.target, r.of(in, r.pushes[b])
	for _, v := range r.of(in, r.stores[b]) {
		target.Set(r.Builder, r.holder(v), v)
	}
	if !r.isReserved(b) {
		r.eachStack(pushes, func(v *mlir.Value, n int) {
			target.Reserve(r.Builder, r.stackFor(v, r.forwardStacks), v.Type(), r.count(n))
		})
	}
	for _, v := range pushes {
		r.p.poller.Poll()
		target.Push(r.Builder, r.stackFor(v, r.forwardStacks), v)
	}
}

func (r *restorer) restoreIn(seg *segment) {
	b, target := seg.forward, r.f.target
	known := map[*mlir.Value]*mlir.Value{}
	r.restored[seg] = known
	r.Point, r.Loc = mlir.Before(seg.start), seg.start.Loc()
	// The reverse of a block that ends an iteration of a replay has two segments, which share the work.
	mine := func(values []*mlir.Value) []*mlir.Value {
		return slices.DeleteFunc(slices.Clone(values), func(v *mlir.Value) bool { return r.precedesReplay(v, b) != seg.replays })
	}
	trim := func(v *mlir.Value, _ int) { target.Trim(r.Builder, r.stackFor(v, r.reverseStacks)) }
	keep := func(v, restored *mlir.Value) {
		if known[v] = restored; r.travels[v] {
			target.Set(r.Builder, r.holder(v), restored)
		}
	}
	if l := r.reserved[b]; l != nil {
		r.eachStack(mine(r.pushedIn(l)), trim)
	}
	if l := r.f.forest.Of(b); l != nil && r.counters[l] != nil && l.Latches[0] == b && r.precedesReplay(r.counters[l], b) == seg.replays {
		count := r.Num(r.get(r.counters[l], seg))
		keep(r.counters[l], count.compute(opcode.Operation{Code: opcode.Sub, Flags: opcode.NoSignedWrap}, mlir.I64, count.Const(1)).Value)
	}
	pushes := mine(r.pushes[b])
	for _, v := range slices.Backward(pushes) {
		r.p.poller.Poll()
		keep(v, target.Pop(r.Builder, r.stackFor(v, r.reverseStacks), v.Type()))
	}
	if !r.isReserved(b) {
		r.eachStack(pushes, trim)
	}
	for _, v := range slices.Backward(mine(r.recomputes[b])) {
		keep(v, r.recompute(v, seg))
	}
}

func (r *restorer) recompute(v *mlir.Value, seg *segment) *mlir.Value {
	ops, _ := r.recipe(v)
	if op := ops[0]; r.mayApproximate(op) {
		if quick := r.approximate(op, r.get(op.Operand(0), seg)); quick != nil {
			return quick
		}
	}
	var copies mlir.Mapping
	for _, op := range ops {
		for _, input := range op.Operands() {
			if !slices.Contains(ops, input.Op()) {
				copies.Set(input, r.input(input, seg))
			}
		}
		copies.SetAll(op.Results(), r.withoutErrno(op, r.Clone(op, &copies)).Results())
	}
	if final := r.finals[v]; final != nil {
		copies.Set(v, copies.Value(final.Result(0)))
	}
	if top := r.tops[v]; top != nil {
		r.f.target.Set(r.Builder, top, copies.Value(v))
	}
	return copies.Value(v)
}

// input is get for the operand of an op that runs again, to which a loop that ascends shows its iterations from the first on.
func (r *restorer) input(v *mlir.Value, seg *segment) *mlir.Value {
	had := r.get(v, seg)
	if top := r.tops[v]; top != nil {
		return r.Num(r.f.target.Get(r.Builder, top, mlir.I64)).Apply(opcode.Sub, r.Num(had)).Value
	}
	return had
}

// get returns what stands for v in a segment.
func (r *restorer) get(v *mlir.Value, seg *segment) *mlir.Value {
	r.p.poller.Poll()
	if v = r.canonical(v); r.bound[v] != nil {
		return r.bound[v]
	} else if r.ways[v] == direct {
		return v
	}
	for seg.forward.Region() != v.Region() {
		seg = seg.parent
	}
	known := r.restored[seg]
	if known[v] == nil {
		known[v] = r.f.target.Get(r.At(mlir.Before(seg.start)), r.holder(v), v.Type())
	}
	return known[v]
}

// eraseTransients takes out of the forward sweep the shadows that only the reverse sweep has.
func (r *restorer) eraseTransients() {
	doomed := map[*mlir.Op]bool{}
	for v, transient := range r.transient {
		if transient {
			doomed[v.Op()] = true
			for _, op := range r.rebuilt[v] {
				usesDoomed := slices.ContainsFunc(op.Operands(), func(v *mlir.Value) bool { return doomed[v.Op()] })
				doomed[op] = doomed[op] || usesDoomed || !mlir.IsEffectFree(op)
			}
		}
	}
	for op, goes := range doomed {
		if goes {
			op.DropReferences()
		}
	}
	for op, goes := range doomed {
		if goes {
			op.Erase()
		}
	}
}
