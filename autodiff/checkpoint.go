package autodiff

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// A loop of blocks with checkpoints is cut into segments, and the loop over those is a [replay].

// A Checkpointer is a [Target] whose loops of blocks can ask for checkpoints.
//
// A checkpoint is a journal of the memory that some iterations touch, with what it held before them.
type Checkpointer interface {
	Inliner
	// Checkpoints returns the number of checkpoints that an op asks for in the loop around it, or nil for any other op.
	// The number is a signed integer, and zero for the default.
	Checkpoints(op *mlir.Op) *mlir.Value
	// NewJournal builds an empty journal.
	NewJournal(b *mlir.Builder) *mlir.Value
	// Note adds to a journal what op is about to read if source holds, and what it is about to write if destination does.
	// Either condition may be nil, for never. It reports false if it cannot tell what that memory is.
	Note(b *mlir.Builder, journal *mlir.Value, op *mlir.Op, source, destination *mlir.Value) bool
	// Swap exchanges the contents of a journal with those of the memory.
	Swap(b *mlir.Builder, journal *mlir.Value)
	FreeJournal(b *mlir.Builder, journal *mlir.Value)
}

// inlineInCheckpoints inlines the calls in loops that ask for checkpoints, so that a journal can note what the callees touch.
func (p *program) inlineInCheckpoints(f *function) {
	target, ok := f.target.(Checkpointer)
	asks := func(op *mlir.Op) bool { return target.Checkpoints(op) != nil }
	if !ok || p.Mode == Forward || !slices.ContainsFunc(slices.Collect(f.op.Walk()), asks) {
		return
	}
	p.inlineCallees(f, func() []*mlir.Op {
		ops, forest, asking := slices.Collect(f.body().Walk()), loops.Find(f.op), map[*loops.Loop]bool{}
		for _, op := range ops {
			if l := forest.Of(op.Block()); l != nil && asks(op) {
				asking[l] = true
			}
		}
		for _, l := range forest.All() {
			asking[l] = asking[l] || asking[l.Parent]
		}
		return slices.DeleteFunc(ops, func(op *mlir.Op) bool { return !asking[forest.Of(op.Block())] })
	})
}

// segmentLoops cuts up the loops that ask for checkpoints, and erases the ops that ask.
func (p *program) segmentLoops(f *function) error {
	target, ok := f.target.(Checkpointer)
	if !ok {
		return nil
	}
	asking := map[*loops.Loop]*mlir.Op{}
	var requests []*mlir.Op
	for op := range f.body().Walk() {
		if target.Checkpoints(op) == nil {
			continue
		}
		requests = append(requests, op)
		switch l := f.forest.Of(op.Block()); {
		case p.Mode == Forward || !f.returnsFrom(op):
		case l == nil && f.cycle[op.Block()] == nil:
			p.explain(op.Loc(), "this is in no loop, so there are no checkpoints")
		case l == nil || l.Op != nil || f.forest.Irreducible(f.body()):
			p.fail(f, op.Loc(), "this loop cannot be checkpointed, as a loop of its function is entered in several places")
		case p.Kernel:
			p.fail(f, op.Loc(), "a loop of a kernel cannot be checkpointed: remove the request")
		case asking[l] == nil:
			asking[l] = op
		}
	}
	s := &Sweep{Builder: mlir.NewBuilder(p.ctx), p: p, f: f}
	f.checkpoints = map[*mlir.Block]mlir.Location{}
	for _, l := range f.forest.All() {
		if op := asking[l]; op != nil && s.canSegment(l, asking) {
			s.Point, s.Loc = mlir.Before(entering(l).Last()), op.Loc()
			if count := s.hoist(target.Checkpoints(op), l); count != nil {
				f.checkpoints[s.segmentLoop(l, count)] = op.Loc()
			} else {
				s.Errorf("the number of checkpoints must be known before the loop starts: put it in a local variable")
			}
		}
	}
	for _, op := range requests {
		op.Erase()
	}
	if len(f.checkpoints) == 0 {
		return nil
	}
	return f.normalize()
}

func (s *Sweep) canSegment(l *loops.Loop, asking map[*loops.Loop]*mlir.Op) bool {
	for outer := l.Parent; outer != nil; outer = outer.Parent {
		if asking[outer] != nil {
			s.p.fail(s.f, asking[l].Loc(), "this loop cannot be checkpointed, as a loop around it is: remove one of the requests")
			return false
		}
	}
	return true
}

// hoist builds v before a loop, or returns nil if it may change there.
func (s *Sweep) hoist(v *mlir.Value, l *loops.Loop) *mlir.Value {
	if l.Invariant(v) {
		return v
	}
	if op := v.Op(); op == nil || !mlir.IsEffectFree(op) || !mlir.IsSpeculatable(op) || len(op.Regions()) > 0 {
		return nil
	}
	var operands mlir.Mapping
	for _, operand := range v.Op().Operands() {
		hoisted := s.hoist(operand, l)
		if hoisted == nil {
			return nil
		}
		operands.Set(operand, hoisted)
	}
	return s.Clone(v.Op(), &operands).Result(v.Index())
}

// segmentLength builds the number of iterations in a loop's first segment, and how many more each later one has.
// Segments that grow keep both their number and their length near the root of a trip count that is not known.
func (s *Sweep) segmentLength(l *loops.Loop, checkpoints Num) (first, growth Num) {
	one := checkpoints.Const(1)
	bound := s.tripBound(l)
	if bound == nil {
		return one, one
	}
	trips := s.Num(bound)
	// A power of two near the root will do, which half the exponent of a float gives.
	bits := trips.Convert(opcode.SIToFP, mlir.F64).Apply(opcode.FAbs).Convert(opcode.Bitcast, mlir.I64)
	exponent := bits.Apply(opcode.LShr, one.Const(52)).Apply(opcode.Sub, one.Const(1022))
	root := one.Apply(opcode.Shl, exponent.Apply(opcode.LShr, one).Apply(opcode.And, one.Const(63)))
	checkpoints = checkpoints.Compare(opcode.Greater, one.Const(0)).Select(checkpoints, root)
	return trips.Apply(opcode.UDiv, checkpoints).Apply(opcode.Add, one), one.Const(0)
}

// segmentLoop puts a loop over segments around l, and returns its header. The sweep stands before l.
func (s *Sweep) segmentLoop(l *loops.Loop, checkpoints *mlir.Value) *mlir.Block {
	target, body, header, latch, before := s.f.target, s.f.body(), l.Header, l.Latches[0], entering(l)
	first, growth := s.segmentLength(l, s.Num(checkpoints).Convert(opcode.SExt, mlir.I64))
	s.mergeExits(l)
	left := header.AddArg(mlir.I64, s.Loc)
	outer, stay, leave := s.AddBlock(body, mlir.TypesOf(header.Args())...), s.AddBlock(body), s.AddBlock(body)
	length := outer.Arg(left.Index())
	target.Branch(s.At(mlir.AtEnd(outer)), header, outer.Args()...)
	before.Last().SetSuccessor(0, outer)
	pass(before, first.Value)

	carried, _ := latch.Last().SuccessorArgs(0)
	carried = slices.Clone(carried)
	latch.Last().Erase()
	s.Point = mlir.AtEnd(latch)
	fewer := s.Num(left).Apply(opcode.Add, s.Num(left).Const(-1))
	target.CondBranch(s.Builder, fewer.isZero().Value, leave, stay)
	target.Branch(s.At(mlir.AtEnd(stay)), header, append(slices.Clone(carried), fewer.Value)...)
	s.Point = mlir.AtEnd(leave)
	target.Branch(s.Builder, outer, append(carried, s.Num(length).Apply(opcode.Add, growth).Value)...)
	return outer
}

// mergeExits has each value of a loop reach its later uses through the one block that follows all exits.
func (s *Sweep) mergeExits(l *loops.Loop) {
	f := s.f
	var exits []*mlir.Block
	for _, exit := range l.Exits() {
		if b := exit.Branch.Successor(exit.Successor); f.returns[b] {
			exits = append(exits, b)
		}
	}
	if len(exits) < 2 {
		return
	}
	merged := s.AddBlock(f.body(), mlir.I32)
	rests := make([]*mlir.Block, len(exits))
	for i, b := range exits {
		rests[i] = b.Split(b.First())
		s.Point = mlir.AtEnd(b)
		f.target.Branch(s.Builder, merged, f.target.Constant(s.Builder, mlir.I32, float64(i)))
	}
	s.Point = mlir.AtEnd(merged)
	s.branchBy(s.Num(merged.Arg(0)), rests, 0)
	for _, v := range valuesIn(l) {
		s.passThrough(v, l, exits, merged)
	}
}

func (s *Sweep) passThrough(v *mlir.Value, l *loops.Loop, exits []*mlir.Block, merged *mlir.Block) {
	later := slices.DeleteFunc(slices.Collect(v.Uses()), func(use *mlir.Use) bool {
		b := use.User().Block()
		return l.Contains(b) || !s.f.returns[b] && s.f.dominators.Contains(b) && l.Contains(s.f.dominators.Parent(b))
	})
	if len(later) == 0 {
		return
	}
	arg := merged.AddArg(v.Type(), v.Loc())
	for _, use := range later {
		use.Set(arg)
	}
	for _, b := range exits {
		s.Point = mlir.Before(b.Last())
		if s.f.dominators.Dominates(v.Block(), b) {
			pass(b, v)
		} else {
			pass(b, s.Zero(v.Type()))
		}
	}
}

// keepForCheckpoints puts off freeing the memory that a loop with checkpoints works on.
func (p *program) keepForCheckpoints(f *function) {
	for header := range f.checkpoints {
		l := f.forest.Of(header)
		outside := slices.Clone(header.Args())
		for b := range l.Blocks() {
			for op := range b.Ops() {
				outside = append(outside, slices.DeleteFunc(slices.Clone(op.Operands()), func(v *mlir.Value) bool { return !l.Invariant(v) })...)
			}
		}
		for _, o := range p.reach(outside) {
			o.kept = o.kept || o.origin == allocated && !o.livesInFrame() && !l.Contains(o.node.op.Block())
		}
	}
}

// openJournal has the first run note the lasting memory that the second run will touch.
func (r *replay) openJournal() {
	r.lastingFlags = map[*mlir.Value]*mlir.Value{}
	for _, op := range r.ops {
		if !r.second.ops[op] || r.onlyComputes(op) {
			continue
		}
		if why := r.note(op); why != "" {
			r.fail(r.owners[op].op, why)
			return
		}
	}
}

// note adds the lasting memory that op touches to the journal, or says what prevents that.
func (r *replay) note(op *mlir.Op) (why string) {
	n := r.owners[op]
	target, f := r.f.target.(Checkpointer), r.p.footprintOf(n)
	lasting := slices.DeleteFunc(slices.Concat(f.reads, f.writes), r.isTemporary)
	if len(lasting) == 0 {
		return ""
	}
	from, to := accessedBy(n)
	source, sourceKnown := r.mustNote(from, f.reads)
	destination, destinationKnown := r.mustNote(to, f.writes)
	switch {
	case !sourceKnown || !destinationKnown:
		return "has a pointer from memory that may refer to an iteration's own memory or to other memory"
	case slices.ContainsFunc(lasting, r.p.mayBeGone):
		return "uses memory that may be freed before the reverse sweep"
	case r.p.concurrent[r.f]:
		return "uses memory that other threads may use"
	}
	if r.journal == nil {
		r.journal = target.NewJournal(r.f.builderAt(mlir.AtStart(r.loop.Header), r.f.checkpoints[r.loop.Header]))
		r.p.released[r.journal] = true
	}
	if !target.Note(r.f.builderAt(mlir.Before(op), op.Loc()), r.journal, op, source, destination) {
		return "uses memory in a way that no checkpoint can hold"
	}
	return ""
}

// accessedBy returns the pointers through which a load, a store or a copy reads and writes.
func accessedBy(n *node) (from, to *mlir.Value) {
	switch rule := n.rule.(type) {
	case Load:
		from = n.op.Operand(rule.Ref)
	case Store:
		to = n.op.Operand(rule.Ref)
	case Copy:
		to = n.op.Operand(rule.To)
		if rule.From >= 0 {
			from = n.op.Operand(rule.From)
		}
	}
	return from, to
}

// mustNote builds the condition under which an access to some objects goes into the journal, which is nil for never.
func (r *replay) mustNote(pointer *mlir.Value, objects []*object) (condition *mlir.Value, known bool) {
	switch {
	case pointer == nil || r.allTemporary(objects):
		return nil, true
	case !slices.ContainsFunc(objects, r.isTemporary):
		return r.flag(true), true
	}
	return r.refersToLasting(pointer)
}

// mayBeGone reports whether o may have been freed when the reverse sweep starts.
func (p *program) mayBeGone(o *object) bool {
	if p.freed == nil {
		p.freed = map[*object]bool{}
		for n := range p.accesses() {
			if rule, ok := n.rule.(Free); ok && n.in.returnsFrom(n.op) {
				for _, r := range p.refs(n.op, rule.Ref) {
					class := p.class(r.object)
					p.freed[class] = p.freed[class] || !r.kept
				}
			}
		}
	}
	return !o.lasts() || p.freed[p.class(o)]
}

func (r *replay) swapJournal(copies *mlir.Mapping) {
	if r.journal != nil {
		r.f.target.(Checkpointer).Swap(r.Builder, r.journalIn(copies))
	}
}

func (r *replay) closeJournal(copies *mlir.Mapping) {
	r.swapJournal(copies)
	if r.journal != nil {
		r.f.target.(Checkpointer).FreeJournal(r.Builder, r.journalIn(copies))
	}
}

// journalIn returns the journal as the second run has it, which is its last input.
func (r *replay) journalIn(copies *mlir.Mapping) *mlir.Value {
	if start := copies.Block(r.loop.Header); start != r.loop.Header {
		return start.Arg(len(r.inputs) - 1)
	}
	return copies.Value(r.journal)
}

// refuse reports why a loop cannot have checkpoints.
func (r *replay) refuse() {
	op := r.obstacle
	if n := r.owners[op]; n != nil {
		op = n.op
	}
	n := r.p.nodes[op]
	switch {
	case n == nil || op.Has(mlir.Terminator) && !mlir.Is[mlir.Call](op):
		r.fail(r.loop.Header.Last(), "has control flow that the reverse sweep cannot follow twice")
	case mlir.First(op.Results()) != nil && !r.allTemporary(r.p.footprintOf(n).writes):
		r.fail(op, "makes memory that outlives an iteration")
	default:
		r.fail(op, "may not do the same when it runs again")
	}
}

func (r *replay) fail(op *mlir.Op, why string) {
	r.p.fail(r.f, op.Loc(), "the loop around this cannot be checkpointed, as %s %s: move that out, or remove the request", describe(op), why)
}
