package autodiff

import (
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
}

func (s *schedule) restore(forwardStacks, reverseStacks []*mlir.Value) {
	r := &restorer{
		schedule: s, forwardStacks: forwardStacks, reverseStacks: reverseStacks,
		holders: map[*mlir.Value]*mlir.Value{}, restored: map[*segment]map[*mlir.Value]*mlir.Value{}, reserved: map[*mlir.Block]*loops.Loop{},
	}
	bounds := r.reserveLoops()
	for _, b := range s.f.blocks {
		r.saveIn(b)
		if l := r.reserved[b]; l != nil {
			r.eachStack(r.pushedIn(l), func(stack int, t mlir.Type, n int) {
				r.f.target.Reserve(r.Builder, forwardStacks[stack], t, r.Num(bounds[l]).Apply(opcode.Mul, r.Num(r.count(n))).Value)
			})
		}
	}
	for _, seg := range s.segments {
		r.restoreIn(seg)
	}
	for _, use := range s.needs {
		use.Set(r.get(use.Value(), s.segmentOf[use.User()]))
	}
	for _, seg := range s.segments {
		seg.start.Erase()
	}
	r.eraseTransients()
}

// reserveLoops finds the innermost loops whose need for tape is known when they start.
func (r *restorer) reserveLoops() map[*loops.Loop]*mlir.Value {
	bounds, calling := map[*loops.Loop]*mlir.Value{}, map[*loops.Loop]bool{}
	for _, c := range r.calls {
		if !c.backward {
			calling[r.f.forest.Of(c.placeholder.Block())] = true
		}
	}
	for _, l := range r.f.forest.All() {
		if r.counters[l] == nil || len(l.Children) > 0 || r.f.forest.Irreducible(r.f.body()) || len(r.pushedIn(l)) == 0 || calling[l] {
			continue
		}
		before := entering(l)
		r.Point, r.Loc = mlir.Before(before.Last()), before.Last().Loc()
		if bounds[l] = r.tripBound(l); bounds[l] != nil {
			r.reserved[before] = l
		}
	}
	return bounds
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

// eachStack calls f for each stack that some of the values go on, with their number.
func (r *restorer) eachStack(values []*mlir.Value, f func(stack int, t mlir.Type, n int)) {
	for i, t := range r.p.tapeTypes() {
		if n := len(values) - len(slices.DeleteFunc(slices.Clone(values), func(v *mlir.Value) bool { return r.p.stackOf(v) == i })); n > 0 {
			f(i, t, n)
		}
	}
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
	target := r.f.target
	r.Point, r.Loc = mlir.Before(b.Last()), b.Last().Loc()
	for _, v := range r.stores[b] {
		target.Set(r.Builder, r.holder(v), v)
	}
	if !r.isReserved(b) {
		r.eachStack(r.pushes[b], func(stack int, t mlir.Type, n int) { target.Reserve(r.Builder, r.forwardStacks[stack], t, r.count(n)) })
	}
	for _, v := range r.pushes[b] {
		target.Push(r.Builder, r.forwardStacks[r.p.stackOf(v)], v)
	}
}

func (r *restorer) restoreIn(seg *segment) {
	b, target := seg.forward, r.f.target
	known := map[*mlir.Value]*mlir.Value{}
	r.restored[seg] = known
	r.Point, r.Loc = mlir.Before(seg.start), seg.start.Loc()
	trim := func(stack int, _ mlir.Type, _ int) { target.Trim(r.Builder, r.reverseStacks[stack]) }
	keep := func(v, restored *mlir.Value) {
		if known[v] = restored; r.travels[v] {
			target.Set(r.Builder, r.holder(v), restored)
		}
	}
	if l := r.reserved[b]; l != nil {
		r.eachStack(r.pushedIn(l), trim)
	}
	if l := r.f.forest.Of(b); l != nil && r.counters[l] != nil && l.Latches[0] == b {
		count := r.Num(r.get(r.counters[l], seg))
		keep(r.counters[l], count.compute(opcode.Operation{Code: opcode.Sub, Flags: opcode.NoSignedWrap}, mlir.I64, count.Const(1)).Value)
	}
	for _, v := range slices.Backward(r.pushes[b]) {
		keep(v, target.Pop(r.Builder, r.reverseStacks[r.p.stackOf(v)], v.Type()))
	}
	if !r.isReserved(b) {
		r.eachStack(r.pushes[b], trim)
	}
	for _, v := range slices.Backward(r.recomputes[b]) {
		keep(v, r.recompute(v, seg))
	}
}

func (r *restorer) recompute(v *mlir.Value, seg *segment) *mlir.Value {
	ops, _ := r.recipe(v)
	var copies mlir.Mapping
	for _, op := range ops {
		for _, input := range op.Operands() {
			if !slices.Contains(ops, input.Op()) {
				copies.Set(input, r.get(input, seg))
			}
		}
		r.Clone(op, &copies)
	}
	return copies.Value(v)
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
				doomed[op] = doomed[op] || !mlir.IsEffectFree(op)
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
