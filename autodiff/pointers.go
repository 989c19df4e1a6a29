package autodiff

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// A task is a step of the pointer analysis: a flow, or else what an op does to memory. It is done again whenever
// something that it has read grows.
type task struct {
	node   *node
	flow   *flow
	queued bool
	// opened has the objects whose slots it reads.
	opened map[*object]bool
}

// rank orders tasks by their cost. A dear one waits until the cheap ones have told all that they can.
func (t *task) rank() int {
	if t.flow != nil {
		return 0
	}
	if _, copies := t.node.rule.(Copy); copies || t.node.rule == nil {
		return 2
	}
	return 1
}

func (p *program) wake(tasks []*task) {
	for _, t := range tasks {
		if !t.queued {
			t.queued, p.queues[t.rank()] = true, append(p.queues[t.rank()], t)
		}
	}
}

// addRef reports whether it has told something new.
func (f *facts) addRef(r ref) bool {
	const searched = 8 // more refs than this get an index
	i, known := f.positions[r.object]
	if f.positions == nil {
		i = slices.IndexFunc(f.refs, func(known ref) bool { return known.object == r.object })
		known = i >= 0
	}
	if known {
		before := f.refs[i].at
		if before != r.at {
			f.refs[i].at = before.join(r.at)
		}
		return f.refs[i].at != before
	}
	if f.refs = append(f.refs, r); len(f.refs) > searched {
		if f.positions == nil {
			f.positions = map[*object]int{}
		}
		for i := len(f.positions); i < len(f.refs); i++ {
			f.positions[f.refs[i].object] = i
		}
	}
	return true
}

func (f *facts) addRefs(refs []ref, offset Place) (grown bool) {
	for _, r := range refs {
		if offset != (Place{}) {
			r.at = r.at.Plus(offset)
		}
		grown = f.addRef(r) || grown
	}
	return grown
}

func (p *program) pointTo(f *facts, refs []ref, offset Place) {
	if f.addRefs(refs, offset) {
		p.wake(f.readers)
	}
}

func (p *program) pointAt(v *mlir.Value, o *object) { p.pointTo(p.of(v), []ref{{object: o}}, Place{}) }

// hold notes that pointers are stored at a place.
func (p *program) hold(at ref, t mlir.Type, refs []ref) {
	if at = p.holder(at); len(refs) > 0 && !at.isText() && at.slot(at.at, t).addRefs(refs, Place{}) {
		p.wake(at.readers)
	}
}

func (p *program) addImports(to ref, imports uint8) {
	if to = p.holder(to); to.imports|imports != to.imports && !to.isText() {
		to.imports |= imports
		p.wake(to.readers)
	}
}

// open returns the holder of r, on whose changes the task is done again.
func (p *program) open(t *task, r ref) ref {
	holder := p.holder(r)
	if !t.opened[holder.object] {
		if t.opened == nil {
			t.opened = map[*object]bool{}
		}
		t.opened[holder.object], holder.readers = true, append(holder.readers, t)
	}
	return holder
}

// importsOf returns the origins of the pointers in r that no store shows.
func (p *program) importsOf(r ref) uint8 {
	holder := p.holder(r).object
	return r.imports | holder.imports
}

// findPointers works out what each value may refer to.
func (p *program) findPointers() {
	root := p.root()
	p.object(site{origin: unknown}, nil).imports = 0
	p.traceAddresses()
	for i, arg := range root.body().Args() {
		if KindOf(arg.Type())&Pointer != 0 {
			from := constant
			if p.Args[i].HasShadow() {
				from = duplicated
			}
			o := p.object(site{value: arg, origin: from}, nil)
			o.argument, o.restricted = arg, isRestricted(root.original, i)
			p.pointAt(arg, o)
		}
	}
	p.listTasks()
	p.solve()
	p.pointAtStrays()
	p.solve()
	p.dropDoubtful()
}

func (p *program) listTasks() {
	listed := map[*node]bool{}
	for _, n := range slices.Backward(p.all) {
		if listed[n] {
			continue
		}
		listed[n] = true
		for i := range n.flows {
			if f := &n.flows[i]; f.moves&Pointer != 0 {
				t := &task{flow: f}
				f.from.readers = append(f.from.readers, t)
				for _, v := range slices.Concat(f.starts, f.ends) {
					p.of(v).readers = append(p.of(v).readers, t)
				}
				p.wake([]*task{t})
			}
		}
		if n.touchesMemory {
			t := &task{node: n}
			for _, v := range n.operands {
				p.of(v).readers = append(p.of(v).readers, t)
			}
			p.wake([]*task{t})
		}
	}
	for _, queue := range p.queues {
		slices.Reverse(queue)
	}
}

func (p *program) solve() {
	for {
		rank := slices.IndexFunc(p.queues[:], func(queue []*task) bool { return len(queue) > 0 })
		if rank < 0 {
			return
		}
		batch := p.queues[rank]
		p.queues[rank] = nil
		p.perform(batch)
	}
}

func (p *program) perform(tasks []*task) {
	for _, t := range tasks {
		p.poller.Poll()
		t.queued = false
		if t.flow != nil {
			p.pointTo(t.flow.to, t.flow.from.refs, p.distance(t.flow))
		} else {
			p.movePointers(t)
		}
	}
}

// distance returns what is known so far of a flow's offset. A vector that grows finds its new end by the bytes between two
// of its old pointers, and only those tell that it is a whole number of records. Outside memory has no known start to go by.
func (p *program) distance(f *flow) (offset Place) {
	if f.starts == nil || f.ends == nil {
		return f.offset
	}
	starts, ends := p.joinedFacts(f.starts), p.joinedFacts(f.ends)
	if slices.ContainsFunc(slices.Concat(starts.refs, ends.refs), func(r ref) bool { return r.origin != allocated }) {
		return f.offset
	}
	startIn := map[*object]Place{}
	for _, r := range starts.refs {
		startIn[r.object] = r.at
	}
	for _, r := range ends.refs {
		if start, ok := startIn[r.object]; ok {
			offset = offset.join(r.at.from(start))
		}
	}
	return offset
}

func (p *program) joinedFacts(values []*mlir.Value) *facts {
	joined := &facts{}
	for _, v := range values {
		joined.addRefs(p.of(v).refs, Place{})
	}
	return joined
}

func (p *program) refs(op *mlir.Op, operand int) []ref { return p.of(op.Operand(operand)).refs }

func (p *program) movePointers(t *task) {
	n, op := t.node, t.node.op
	switch rule := n.rule.(type) {
	case Allocate:
		p.pointAt(op.Result(0), p.object(site{op: op, origin: allocated}, n))
	case Global:
		p.pointAt(op.Result(0), p.object(site{op: rule.Symbol, origin: global}, n))
	case Load:
		p.loadPointers(t, rule.Memory, op.Result(0), p.refs(op, rule.Ref))
	case Store:
		p.storePointers(t, rule)
	case Copy:
		if rule.From >= 0 {
			p.copyPointers(t, rule)
		}
	case Free:
	default:
		p.leakPointers(t)
	}
}

// addressStarts returns the first byte of an access at which a pointer may start, and the number of such bytes.
func addressStarts(memory Memory, t mlir.Type) (first Place, count int64) {
	bytes, ok := memory.(Bytes)
	if !ok {
		return anywhere, 1
	}
	size := bytes.Layout(t).Size
	if size < addressBytes { // a part of one
		return Place{Offset: 1 - addressBytes}, size + addressBytes - 1
	}
	return Place{}, size - addressBytes + 1
}

func (p *program) loadPointers(t *task, memory Memory, v *mlir.Value, from []ref) {
	f, sure := p.of(v), KindOf(v.Type())&Pointer != 0
	if !sure && (p.typed != nil || !p.mayLoadAddress(t.node, memory, v)) {
		return
	}
	sure = sure || declaredKind(memory, t.node.op) == Pointer
	first, count := addressStarts(memory, v.Type())
	if p.typed != nil {
		first = Place{}
	}
	var last *object
	for _, r := range from {
		if holder := p.open(t, r); holder.object != last {
			last = holder.object
			for _, s := range holder.slots {
				if s.typ == p.slotType(v) && s.at.overlaps(1, holder.at.Plus(first), count) {
					p.pointTo(f, s.refs, Place{})
				}
			}
		}
		for origin := duplicated; origin <= unknown; origin++ {
			if p.importsOf(r)&(1<<origin) != 0 {
				p.pointAt(v, p.imported(v, r, origin, sure))
			}
		}
	}
}

// imported returns the object for a pointer that v reads at r, and that came there from outside. Loads from
// one place of a global or an argument share it, and so share what is known of its types.
func (p *program) imported(v *mlir.Value, r ref, from origin, sure bool) *object {
	at := site{value: v, origin: from}
	if sure && (r.origin == global || r.argument != nil) {
		at = site{holder: r, origin: from}
	}
	o := p.object(at, nil)
	o.doubtful = !sure
	return o
}

func (p *program) storePointers(t *task, rule Store) {
	op := t.node.op
	v := op.Operand(rule.Value)
	places := []Place{{}}
	if bytes, ok := rule.Memory.(Bytes); ok && bytes.Layout(v.Type()).Size > addressBytes {
		places = Place{Stride: addressBytes}.within(bytes.Layout(v.Type()).Size)
	}
	for _, r := range p.refs(op, rule.Ref) {
		for _, at := range places {
			p.hold(ref{r.object, r.at.Plus(at)}, p.slotType(v), p.of(v).refs)
		}
	}
	for _, before := range op.Results() {
		p.loadPointers(t, rule.Memory, before, p.refs(op, rule.Ref))
	}
}

// copyPointers gathers what the sources hold before it hands that to each destination, so that the two numbers add up.
func (p *program) copyPointers(t *task, rule Copy) {
	var moved object
	for _, src := range p.refs(t.node.op, rule.From) {
		if src.isText() {
			continue
		}
		moved.imports |= p.importsOf(src)
		holder := p.open(t, src)
		for _, s := range holder.slots {
			for _, at := range s.at.from(holder.at).within(rule.Length) {
				moved.slot(at, s.typ).addRefs(s.refs, Place{})
			}
		}
	}
	for _, dst := range p.refs(t.node.op, rule.To) {
		p.addImports(dst, moved.imports)
		for _, s := range moved.slots {
			p.hold(ref{dst.object, dst.at.Plus(s.at)}, s.typ, s.refs)
		}
	}
}

// leakPointers assumes that an op may return, or store, pointers to anywhere.
func (p *program) leakPointers(t *task) {
	n := t.node
	from := unknown
	if n.arrays() != nil {
		return
	} else if _, custom := n.rule.(Custom); custom {
		from = duplicated
	}
	returns := false
	for _, result := range n.op.Results() {
		if KindOf(result.Type())&Pointer != 0 {
			p.pointAt(result, p.object(site{value: result, origin: from}, nil))
			returns = returns || from == unknown && !result.Unused()
		}
	}
	writes := p.mayWrite(n)
	if !writes && !returns {
		return
	}
	for _, o := range p.reach(n.operands) {
		p.open(t, ref{object: o})
		if o.origin == allocated {
			o.lent = o.lent || from == unknown
			if inactive, _ := n.rule.(Inactive); writes && !inactive.KeepsPointers {
				p.addImports(ref{object: o}, 1<<unknown)
			}
		}
	}
}
