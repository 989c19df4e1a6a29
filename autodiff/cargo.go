package autodiff

import (
	"iter"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/autodiff/internal/bitflow"
	"github.com/gomlir/gomlir/mlir"
)

// Aggregates is a [Target] with structs or arrays as values.
type Aggregates interface {
	// Part returns which bytes of its first operand an op extracts or replaces, if it does either.
	Part(op *mlir.Op) (offset, size int64, ok bool)
}

// cargo is the analysis of the floats that integers carry. The derivative of such an integer has those of its floats, in their places.
//
// Expressions of bit operations are differentiated as a whole, from their roots to their exits: the values that other ops use.
// Wherever bits go that this cannot follow, [cargo.findLosses] reports it.
type cargo struct {
	*program
	tracer  bitflow.Tracer
	holders map[*facts]*holder
	// steps lists the ops that may move floats in bits, in their order.
	steps []*carriage
	// moved has the type of the derivative that a load or a store of bits moves.
	moved map[*node]mlir.Type
}

// A holder is what is known of the floats in one value.
type holder struct {
	value  *mlir.Value
	web    *web
	floats []bitflow.Float
	// sure says that the value has floats at times. Otherwise it may be an integer that lies next to floats in memory.
	sure  bool
	wants []want
	taint *taint
}

// A want is a float that some bits are read as. It is sure unless they are only stored where floats may lie.
type want struct {
	bitflow.Float
	sure bool
}

// A carriage is an op that may move floats in bits.
type carriage struct {
	*node
	edges []edge
	// exit is set for the last op of an expression.
	exit *holder
}

// An edge moves bits unchanged from one value to another.
type edge struct {
	from, to *holder
	// shift is added to their places. Those from low to high pass, or with outside set all others.
	shift, low, high int
	outside          bool
	// anyLane says that an element may go to any lane.
	anyLane bool
}

func newCargo(p *program) *cargo {
	c := &cargo{program: p, holders: make(map[*facts]*holder, len(p.values)), moved: map[*node]mlir.Type{}}
	for v, f := range p.values {
		c.holders[f] = &holder{value: v}
	}
	c.tracer.IsBits = c.isBits
	c.tracer.BigEndian = mlir.StringValue(mlir.DataLayoutOf(p.root().op).Named("dlti.endianness")) == "big"
	c.findWebs()
	return c
}

func (c *cargo) holder(v *mlir.Value) *holder {
	f := c.of(v)
	if c.holders[f] == nil {
		c.holders[f] = &holder{value: v}
	}
	return c.holders[f]
}

func (c *cargo) valueOf(f *facts) *mlir.Value {
	if h := c.holders[f]; h != nil {
		return h.value
	}
	return nil
}

func (c *cargo) everyNode() iter.Seq[*node] {
	return func(yield func(*node) bool) {
		for _, n := range c.all {
			c.poller.Poll()
			if !yield(n) {
				return
			}
		}
	}
}

// mayCarry reports whether v is bits, or an aggregate.
func (c *cargo) mayCarry(v *mlir.Value) bool {
	return v != nil && (c.isBits(v) || bitflow.Width(v.Type()) == 0 && KindOf(v.Type())&Pointer == 0)
}

func (c *cargo) isTraced(n *node) bool {
	switch n.rule.(type) {
	case nil, Linear:
		return len(n.op.Results()) == 1 && c.tracer.Traces(n.op.Result(0))
	}
	return false
}

// isExit reports whether the value of a traced op is needed for more than to make other bits of.
func (c *cargo) isExit(v *mlir.Value) bool {
	for user := range v.Users() {
		if n := c.nodes[user]; n == nil || !c.isTraced(n) && opcode.Of(user).Code != opcode.ICmp {
			return true
		}
	}
	return !c.isBits(v)
}

func isExtremum(op *mlir.Op) bool {
	return slices.Contains([]opcode.Code{opcode.SMin, opcode.SMax, opcode.UMin, opcode.UMax}, opcode.Of(op).Code)
}

func (c *cargo) findSteps() {
	for n := range c.everyNode() {
		if len(n.op.Results()) == 1 {
			c.tracer.Traces(n.op.Result(0)) // in this order, no search goes deep
		}
	}
	for n := range c.everyNode() {
		step := &carriage{node: n}
		_, _, accessed := c.access(n)
		if !c.isTraced(n) {
			step.edges = c.edgesOf(n)
		} else if c.isExit(n.op.Result(0)) {
			step.exit = c.holder(n.op.Result(0))
		}
		if step.exit != nil || step.edges != nil || accessed != nil && c.isBits(accessed) {
			c.steps = append(c.steps, step)
		}
	}
}

func (c *cargo) edgesOf(n *node) (edges []edge) {
	_, linear := n.rule.(Linear)
	for _, f := range n.flows {
		from, to := c.valueOf(f.from), c.valueOf(f.to)
		if f.moves&Real == 0 || !c.mayCarry(from) || !c.mayCarry(to) {
			continue
		}
		e := edge{from: c.holders[f.from], to: c.holders[f.to], outside: true}
		_, fromLane := bitflow.Lanes(from.Type())
		_, toLane := bitflow.Lanes(to.Type())
		switch offset, size, isPart := c.partOf(n); {
		case isPart && len(n.op.Operands()) == 1:
			e.shift, e.low, e.high, e.outside = -offset, offset, offset+size, false
		case isPart && from == n.op.Operand(0):
			e.low, e.high = offset, offset+size
		case isPart:
			e.shift = offset
		case from.Type() == to.Type() && (f.exact || isExtremum(n.op) || linear && len(n.op.Operands()) == 1):
		case linear && fromLane == toLane && fromLane > 0:
			e.anyLane = true
		default:
			continue
		}
		edges = append(edges, e)
	}
	return edges
}

// partOf is [Aggregates.Part] in bits.
func (c *cargo) partOf(n *node) (offset, size int, ok bool) {
	if target, has := n.in.target.(Aggregates); has {
		offset, size, ok := target.Part(n.op)
		return int(8 * offset), int(8 * size), ok
	}
	return 0, 0, false
}

// forward returns where a float arrives over an edge. It reports false for one that is torn apart.
func (e edge) forward(f bitflow.Float) (arrivals []bitflow.Float, ok bool) {
	if e.anyLane {
		return inEachLane(f, e.to.value.Type())
	}
	if overlaps := f.Offset < e.high && e.low < f.End(); overlaps == e.outside {
		return nil, true
	}
	f.Offset += e.shift
	return []bitflow.Float{f}, true
}

// backward returns where a float that arrives over an edge may have set out.
func (e edge) backward(f bitflow.Float) (departures []bitflow.Float) {
	if e.anyLane {
		departures, _ = inEachLane(f, e.from.value.Type())
		return departures
	}
	f.Offset -= e.shift
	width := bitflow.Width(e.from.value.Type())
	if arrivals, _ := e.forward(f); arrivals == nil || f.Offset < 0 || width > 0 && f.End() > width {
		return nil
	}
	return []bitflow.Float{f}
}

// inEachLane returns a float at its place in each lane of a type, unless it needs more than a lane.
func inEachLane(f bitflow.Float, t mlir.Type) (floats []bitflow.Float, ok bool) {
	count, width := bitflow.Lanes(t)
	if f.Offset < 0 || f.Offset%width+f.Type.Width() > width {
		return nil, false
	}
	for f.Offset %= width; len(floats) < count; f.Offset += width {
		floats = append(floats, f)
	}
	return floats, true
}

func (c *cargo) addFloats(h *holder, sure bool, floats ...bitflow.Float) {
	for _, f := range floats {
		if !slices.Contains(h.floats, f) {
			h.floats, c.changed = append(h.floats, f), true
		}
		c.mark(&h.sure, sure)
	}
}

func (c *cargo) addWants(h *holder, sure bool, floats ...bitflow.Float) {
	for _, f := range floats {
		if !slices.Contains(h.wants, want{f, true}) && !slices.Contains(h.wants, want{f, sure}) {
			h.wants, c.changed = append(h.wants, want{f, sure}), true
		}
	}
}

// floatsIn returns the floats in a root of an expression.
func (c *cargo) floatsIn(v *mlir.Value) (floats []bitflow.Float, sure bool) {
	if c.isBits(v) {
		return c.holder(v).floats, c.holder(v).sure
	}
	return bitflow.FloatsOf(v.Type()), true
}

// wantsOf returns the floats that the value of an exit is read as.
func (c *cargo) wantsOf(exit *holder) (wants []want) {
	if c.isBits(exit.value) {
		return exit.wants
	}
	for _, f := range bitflow.FloatsOf(exit.value.Type()) {
		wants = append(wants, want{f, true})
	}
	return wants
}

// follow finds the floats in each value, and gives the ops that move them rules.
func (c *cargo) follow() {
	c.findSteps()
	c.spreadAll()
	// What is loaded as a float, and is never shown to be anything else, is one.
	for _, step := range c.steps {
		if bytes, refs, v := c.access(step.node); bytes != nil && isFloats(v) && v.Op() == step.op && c.holder(v).floats == nil {
			c.addLayout(refs, bytes.Layout(v.Type()), true)
			c.addFloats(c.holder(v), true, bitflow.FloatsOf(v.Type())...)
		}
	}
	c.spreadAll()
	for v, f := range c.values {
		if f.carries = c.derivativeType(v.Type(), c.holder(v).floats); f.carries == nil && KindOf(v.Type())&Real != 0 {
			f.carries = v.Type()
		}
	}
	for n := range c.everyNode() {
		c.cutFlows(n)
		c.giveConversionRule(n)
	}
	for _, step := range c.steps {
		c.giveRule(step)
	}
}

// spreadAll carries wants backwards and floats forwards. Facts cross only so many copies, as a shifting one would make new ones for ever.
func (c *cargo) spreadAll() {
	for range maxTransferRounds {
		known := c.countFacts()
		c.settle(func() {
			for _, step := range slices.Backward(c.steps) {
				c.moveWants(step)
			}
			for _, step := range c.steps {
				c.moveFloats(step)
			}
		})
		if c.countFacts() == known {
			return
		}
		c.transferAll()
	}
}

func (c *cargo) countFacts() (count int) {
	for _, o := range c.objects {
		count += len(o.types)
	}
	return count
}

func (c *cargo) moveWants(step *carriage) {
	c.poller.Poll()
	for _, e := range step.edges {
		for _, w := range e.to.wants {
			c.addWants(e.from, w.sure, e.backward(w.Float)...)
		}
	}
	if step.exit != nil {
		for _, w := range c.wantsOf(step.exit) {
			// Of several roots that meet in a mask, any may be the mask.
			origins := c.tracer.Origins(step.exit.value, w.Float)
			for _, link := range origins {
				c.addWants(c.holder(link.Root), w.sure && (link.Change != bitflow.Masked || len(origins) == 1), link.From)
			}
		}
	} else if step.edges == nil {
		c.moveWantsThroughMemory(step.node)
	}
}

func (c *cargo) moveFloats(step *carriage) {
	for _, e := range step.edges {
		for _, f := range e.from.floats {
			arrivals, _ := e.forward(f)
			c.addFloats(e.to, e.from.sure, arrivals...)
		}
	}
	if step.exit == nil && step.edges == nil {
		c.moveFloatsThroughMemory(step.node)
	} else if step.exit != nil && c.isBits(step.exit.value) {
		for _, link := range c.linksOf(step.exit, nil) {
			_, sure := c.floatsIn(link.Root)
			c.addFloats(step.exit, sure, link.To)
		}
	}
}

// linksOf returns the floats that come through an expression. Lose, if it is not nil, gets the bits that are all that is left of others.
func (c *cargo) linksOf(exit *holder, lose func(root *mlir.Value, bits mask)) (links []bitflow.Link) {
	var targets []bitflow.Float
	for _, w := range c.wantsOf(exit) {
		targets = append(targets, w.Float)
	}
	for _, root := range c.tracer.Roots(exit.value) {
		floats, _ := c.floatsIn(root)
		for _, f := range floats {
			found, stray := c.tracer.Links(exit.value, root, f, targets)
			links = append(links, found...)
			if lose != nil && stray.Sign() != 0 {
				lose(root, stray)
			}
		}
	}
	return links
}

// derivativeType returns the type in which the derivatives of some floats in a value of type t can be summed. If they are of
// several types, or not whole, there is none: then it is an integer, which can only be moved. It is nil without floats.
func (c *cargo) derivativeType(t mlir.Type, floats []bitflow.Float) mlir.Type {
	width := bitflow.Width(t)
	if len(floats) == 0 || width == 0 {
		return nil
	}
	elem := floats[0].Type
	if width%elem.Width() != 0 ||
		slices.ContainsFunc(floats, func(f bitflow.Float) bool { return f.Type != elem || f.Offset%elem.Width() != 0 }) {
		return c.asIntegers(t)
	}
	return c.asLanesOf(t, elem)
}

// asLanesOf returns the type that has the bits of t as elements of another type.
func (c *cargo) asLanesOf(t, elem mlir.Type) mlir.Type {
	switch count := bitflow.Width(t) / mlir.BitWidth(elem); {
	case mlir.BitWidth(mlir.ElemType(t)) == mlir.BitWidth(elem):
		return c.ctx.WithElem(t, elem)
	case count > 1:
		return c.ctx.VectorType([]int64{int64(count)}, elem)
	}
	return elem
}

func (c *cargo) asIntegers(t mlir.Type) mlir.Type {
	return c.ctx.WithElem(t, c.ctx.IntType(mlir.BitWidth(mlir.ElemType(t))))
}

// cutFlows stops derivatives at the ops on bits. Those that have one get their flows back with their rules.
func (c *cargo) cutFlows(n *node) {
	traced := c.isTraced(n)
	for i, f := range n.flows {
		if from := c.valueOf(f.from); traced || n.rule == nil && !f.exact && from != nil && KindOf(from.Type()) == 0 {
			n.flows[i].moves &^= Real
		}
	}
}
