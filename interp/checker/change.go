package checker

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// A change is how the IR differs from its mirror. An op that moved, or changed in more than its operands, is fresh and
// its twin is stale. All other ops are kept.
type change struct {
	*mirror
	edits
	// inFresh and inStale have the fresh and stale ops with all those in them.
	inFresh, inStale map[*mlir.Op]bool
	// deadBlocks are the twins of erased blocks. If control could reach one, a terminator has changed too.
	deadBlocks []*mlir.Block
	// relabeled are symbol tables that have other attributes.
	relabeled []*mlir.Op

	moved, seen map[*mlir.Op]bool
	dead        map[*mlir.Block]bool
	queue       []*mlir.Op
}

// edits are the parts of a change that need checking.
type edits struct {
	// fresh are live ops and stale are twins. Neither has an op that is nested in another of them.
	fresh, stale []*mlir.Op
	// rewired are kept ops that have other operands.
	rewired []*mlir.Op
}

// suspects are live ops that may differ from their twins.
type suspects struct {
	ops   []*mlir.Op
	moved map[*mlir.Op]bool
}

func (s *suspects) add(op *mlir.Op) {
	if op != nil {
		s.ops = append(s.ops, op)
	}
}

func (s *suspects) addMoved(op *mlir.Op) {
	if s.moved == nil {
		s.moved = map[*mlir.Op]bool{}
	}
	s.ops, s.moved[op] = append(s.ops, op), true
}

// search adds all that differs in op to the suspects.
func (m *mirror) search(op *mlir.Op, s *suspects) {
	twin := m.twin(op)
	if twin == nil || !m.sameHead(op, twin) || !m.sameOperands(op, twin) {
		s.add(op)
	} else if dead, same := m.compareBlocks(op, twin); !same || dead != nil {
		s.add(op)
	}
	for _, region := range op.Regions() {
		for b := range region.Blocks() {
			m.searchBlock(b, s)
		}
	}
}

func (m *mirror) searchBlock(b *mlir.Block, s *suspects) {
	block := m.twinBlock(b)
	var last *mlir.Op
	for op := b.First(); op != nil; op = op.Next() {
		switch twin := m.twin(op); {
		case twin == nil:
		case twin.Block() != block || last != nil && twin.IsBefore(last):
			s.addMoved(op)
		default:
			last = twin
		}
		m.search(op, s)
	}
	if block != nil {
		for twin := range block.Ops() {
			if op := m.origins.Get(twin); op.Erased() || op.Block() != b {
				s.addMoved(op)
			}
		}
	}
}

func (m *mirror) sameHead(op, twin *mlir.Op) bool {
	return op.SameHead(twin) &&
		slices.EqualFunc(op.Successors(), twin.Successors(), func(a, b *mlir.Block) bool { return m.twinBlock(a) == b })
}

func (m *mirror) sameOperands(op, twin *mlir.Op) bool {
	return slices.EqualFunc(op.Operands(), twin.Operands(), m.isValueOf)
}

func (m *mirror) isValueOf(v, twin *mlir.Value) bool { return m.mapping.Value(v) == twin }

// compareBlocks reports whether op has the blocks of its twin with the same arguments, but for the dead ones.
func (m *mirror) compareBlocks(op, twin *mlir.Op) (dead []*mlir.Block, same bool) {
	for i, region := range op.Regions() {
		next := region.Entry()
		for old := range twin.Region(i).Blocks() {
			b := m.blocks.Get(old)
			switch {
			case b.Erased() && !old.IsEntry():
				dead = append(dead, old)
			case b != next || !slices.EqualFunc(b.Args(), old.Args(), m.isValueOf) || !mlir.HaveTypes(b.Args(), mlir.TypesOf(old.Args())):
				return nil, false
			default:
				next = next.Next()
			}
		}
		if next != nil {
			return nil, false
		}
	}
	return dead, true
}

// diff returns the change that the suspects have undergone. It follows them to the edits that they depend on, so it
// finds the casts of a conversion, which nothing announces.
func (m *mirror) diff(s suspects) *change {
	c := &change{mirror: m, moved: s.moved, queue: s.ops}
	c.inFresh, c.inStale, c.seen, c.dead = map[*mlir.Op]bool{}, map[*mlir.Op]bool{}, map[*mlir.Op]bool{}, map[*mlir.Block]bool{}
	for i := 0; i < len(c.queue); i++ {
		if op := c.queue[i]; !c.seen[op] {
			c.seen[op] = true
			c.visit(op)
		}
	}
	c.fresh = slices.DeleteFunc(c.fresh, func(op *mlir.Op) bool { return c.inFresh[op.Parent()] })
	c.stale = slices.DeleteFunc(c.stale, func(twin *mlir.Op) bool { return c.inStale[twin.Parent()] || c.dead[twin.Block()] })
	c.deadBlocks = slices.DeleteFunc(c.deadBlocks, func(b *mlir.Block) bool { return c.inStale[b.Parent()] })
	isFresh := func(op *mlir.Op) bool { return c.inFresh[op] }
	c.rewired, c.relabeled = slices.DeleteFunc(c.rewired, isFresh), slices.DeleteFunc(c.relabeled, isFresh)
	if slices.ContainsFunc(c.fresh, mlir.IsSymbol) || slices.ContainsFunc(c.stale, mlir.IsSymbol) {
		m.symbols = mlir.Symbols{}
	}
	return c
}

func (c *change) visit(op *mlir.Op) {
	twin := c.twin(op)
	switch {
	case c.inFresh[op]:
		return
	case !c.isLive(op):
		c.addStale(twin)
		return
	case twin == nil || c.moved[op] || op.Block() != nil && c.twinBlock(op.Block()) != twin.Block():
		c.addFresh(op)
		return
	}
	dead, same := c.compareBlocks(op, twin)
	switch {
	case same && c.sameHead(op, twin):
		if !c.sameOperands(op, twin) {
			c.rewired = append(c.rewired, op)
			c.needOperands(op)
		}
	case same && op.Has(mlir.HasSymbolTable) && len(op.Operands())+len(op.Results()) == 0:
		c.relabeled = append(c.relabeled, op)
	default:
		c.addFresh(op)
		return
	}
	for _, b := range dead {
		c.addDead(b)
	}
}

func (c *change) addDead(b *mlir.Block) {
	c.deadBlocks, c.dead[b] = append(c.deadBlocks, b), true
	for twin := range b.Ops() {
		c.addStale(twin)
	}
	for edge := range b.Edges() {
		c.queue = append(c.queue, c.origins.Get(edge.Branch()))
	}
	for _, arg := range b.Args() {
		c.needUsers(arg)
	}
}

func (c *change) addFresh(op *mlir.Op) {
	if c.inFresh[op] {
		return
	}
	c.fresh, c.inFresh[op] = append(c.fresh, op), true
	c.addStale(c.twin(op))
	c.needOperands(op)
	if b := op.Block(); b != nil && !c.inFresh[op.Parent()] {
		if twin := c.twinBlock(b); twin == nil || twin.Parent() != c.twin(op.Parent()) {
			c.addFresh(op.Parent())
		}
	}
	if slices.ContainsFunc(op.Successors(), func(b *mlir.Block) bool { return c.twinBlock(b) == nil }) {
		c.addFresh(op.Parent())
	}
	for _, region := range op.Regions() {
		for inner := range region.Ops() {
			c.addFresh(inner)
		}
	}
}

func (c *change) addStale(twin *mlir.Op) {
	if twin == nil || c.inStale[twin] {
		return
	}
	c.stale, c.inStale[twin] = append(c.stale, twin), true
	if op := c.origin(twin); op != nil {
		c.addFresh(op)
	} else {
		for _, v := range twin.Results() {
			c.needUsers(v)
		}
	}
	for _, region := range twin.Regions() {
		for inner := range region.Ops() {
			c.addStale(inner)
		}
	}
}

func (c *change) needUsers(twin *mlir.Value) {
	for user := range twin.Users() {
		c.queue = append(c.queue, c.origins.Get(user))
	}
}

func (c *change) needOperands(op *mlir.Op) {
	for _, v := range op.Operands() {
		switch {
		case v == nil || c.mapping.Has(v) || v.Block() == nil:
		case v.IsArg():
			c.queue = append(c.queue, v.Block().Parent())
		default:
			c.queue = append(c.queue, v.Op())
		}
	}
}

// A part is the share of a change that lies in one symbol, which is mostly a function.
type part struct {
	*change
	edits
	// before is the symbol's twin and after the live symbol. One is nil if the symbol is new or gone, and both for
	// edits outside any.
	before, after *mlir.Op
}

// symbolAround returns the function that op is or lies in, or else such a symbol that holds no others, or nil.
func symbolAround(op *mlir.Op) *mlir.Op {
	for at := op; at != nil; at = at.Parent() {
		if mlir.Is[mlir.Function](at) || mlir.IsSymbol(at) && (at == op || !at.Has(mlir.HasSymbolTable)) {
			return at
		}
	}
	return nil
}

// parts divides the change. A symbol that has taken the name of one that went counts as that one, changed.
func (c *change) parts() (parts []*part) {
	bySymbol := map[*mlir.Op]*part{}
	partOf := func(before, after *mlir.Op) *part {
		key := after
		if key == nil {
			key = before
		}
		if bySymbol[key] == nil {
			bySymbol[key] = &part{change: c, after: after}
			parts = append(parts, bySymbol[key])
		}
		if before != nil {
			bySymbol[key].before = before
		}
		return bySymbol[key]
	}
	around := func(op *mlir.Op) *part {
		symbol := symbolAround(op)
		if symbol == nil {
			return partOf(nil, nil)
		}
		return partOf(c.twin(symbol), symbol)
	}
	for _, op := range c.fresh {
		p := around(op)
		p.fresh = append(p.fresh, op)
	}
	for _, op := range c.rewired {
		p := around(op)
		p.rewired = append(p.rewired, op)
	}
	for _, twin := range c.stale {
		symbol := symbolAround(twin)
		p := partOf(symbol, c.successorOf(symbol))
		p.stale = append(p.stale, twin)
	}
	return parts
}

// successorOf returns the live symbol that stands where a twin does, or nil.
func (c *change) successorOf(symbol *mlir.Op) *mlir.Op {
	if symbol == nil {
		return nil
	}
	if op := c.origin(symbol); op != nil {
		return op
	}
	name, _ := mlir.SymbolNameOf(symbol)
	if table := c.origin(symbol.Parent()); table != nil && table.Has(mlir.HasSymbolTable) {
		// In a conversion, each function is replaced in turn. Listing the table for each would take long.
		for _, op := range c.fresh[:min(len(c.fresh), 8)] {
			if other, _ := mlir.SymbolNameOf(op); other == name && op.Parent() == table {
				return op
			}
		}
		return c.symbols.Table(table).Lookup(name)
	}
	return nil
}

// sites returns the live ops that a run must reach for the part to have been tried.
func (p *part) sites() (list []*mlir.Op) {
	list = slices.Clone(p.rewired)
	for _, outer := range p.fresh {
		for op := range outer.Walk() {
			twin := p.twin(op)
			if twin == nil || p.moved[op] || !p.sameHead(op, twin) || !p.sameOperands(op, twin) {
				list = append(list, op)
			}
		}
	}
	list = slices.DeleteFunc(list, func(op *mlir.Op) bool { return op == p.after || op.Has(mlir.ConstantLike) })
	for _, outer := range p.stale {
		for twin := range outer.Walk() {
			if twin == p.before || twin.Has(mlir.ConstantLike) || p.origin(twin) != nil && !p.moved[p.origin(twin)] {
				continue
			}
			if b := p.originBlock(twin.Block()); b != nil && !b.Empty() {
				list = append(list, b.First())
			}
		}
	}
	return list
}
