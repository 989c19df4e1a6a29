package togo

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/dominance"
	"github.com/gomlir/gomlir/analysis/graph"
	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/mlir"
)

// A flow lays the blocks of a region out along their dominator tree, so that Go's scopes match the IR's.
// A block with one way in stands in the branch that leads to it. Any other follows its dominator, or the loop that it
// leaves, under a label. A cycle with one header becomes a for statement.
type flow struct {
	nodes map[*mlir.Block]*node
	// homes has the variables of values that outlive their loop.
	homes map[*mlir.Value][]Expr
	// leave writes a terminator that leaves the region, and end is where to go then.
	leave func(terminator *mlir.Op)
	end   *node

	// at is where the terminator being written stands.
	at place
	// open has the for statements around it, and nil for each switch.
	open  []*node
	depth int
	// fell says that control may reach the end of the last statement.
	fell bool
}

type node struct {
	block *mlir.Block
	loop  *loops.Loop // the innermost cycle that has the block
	// followers come after the block's own statements, and exits after the loop that it heads.
	followers, exits []*node
	// escaping has the values of the loop that the block heads which are used after it.
	escaping []*mlir.Value
	// inline says that the block stands in its one predecessor. Weight counts the blocks in it.
	inline           bool
	weight           int
	label, loopLabel string
	// after is what a break of the block's loop leads to.
	after *node
}

// A place says what comes after some statements.
type place struct {
	// next is where control goes if it falls off their end.
	next *node
	// sealed says that a label follows in their scope. Go lets no goto pass a declaration.
	sealed bool
}

// maxElse bounds the nesting that is spent on avoiding a goto.
const maxElse = 12

// Region writes the ops of a region, whose arguments must have values. Leave writes what is to happen at each
// terminator that leaves it and has no hook, after which control goes on behind the region.
func (p *Printer) Region(r *mlir.Region, leave func(terminator *mlir.Op)) {
	if r.Empty() {
		return
	}
	if r.HasOneBlock() && !hasHook(r.Entry().Last()) {
		p.ops(r.Entry(), nil)
		p.At(r.Entry().Last(), func() { leave(p.op) })
		return
	}
	p.layOut(r, leave)
}

// Yielding returns the leave of a region whose terminators assign their operands to some variables.
func (p *Printer) Yielding(to []*mlir.Value) func(terminator *mlir.Op) {
	return func(terminator *mlir.Op) { p.Assign(to, terminator.Operands()) }
}

// At makes op the current one, to which lines and errors lead back, while write runs.
func (p *Printer) At(op mlir.OpLike, write func()) {
	outer := p.op
	p.op = op.Op()
	write()
	p.op = outer
}

// ops writes all of a block but its terminator.
func (p *Printer) ops(b *mlir.Block, homes map[*mlir.Value][]Expr) {
	for op := range b.Ops() {
		if op == b.Last() || mlir.IsDead(op) {
			continue
		}
		p.Op(op)
		for _, v := range op.Results() {
			if home := homes[v]; home != nil && !isConstant(op) {
				p.At(op, func() { p.AssignParts(home, p.Parts(v)) })
				p.Bind(v, home...)
			}
		}
	}
}

// layOut writes a region. Without leave, it is the body of a function.
func (p *Printer) layOut(r *mlir.Region, leave func(*mlir.Op)) {
	outer, f := p.fn.flow, &flow{nodes: map[*mlir.Block]*node{}, homes: map[*mlir.Value][]Expr{}, leave: leave}
	p.fn.flow = f
	if p.fn.forest == nil {
		p.fn.forest = loops.Find(r.Parent())
	}
	f.plan(r, p.fn.forest)
	if leave == nil {
		p.node(f.nodes[r.Entry()], place{})
	} else {
		f.end = &node{label: p.Local("done")}
		p.node(f.nodes[r.Entry()], place{f.end, true})
		p.Linef("%s: ;", f.end.label)
	}
	p.fn.flow = outer
}

func (f *flow) plan(r *mlir.Region, forest *loops.Forest) {
	order, tree := graph.Blocks().ReversePostorder(r.Entry()), dominance.NewTree(r)
	reducible := !forest.Irreducible(r)
	for _, b := range order {
		f.nodes[b] = &node{block: b, weight: 1}
		if loop := forest.Of(b); reducible && isCycleOf(r, loop) {
			f.nodes[b].loop = loop
		}
	}
	for _, b := range order[1:] {
		n, parent, ways := f.nodes[b], f.nodes[tree.Parent(b)], 0
		for from := range b.Predecessors() {
			if f.nodes[from] != nil && (!n.heads() || !n.loop.Contains(from)) {
				ways++
			}
		}
		switch left := f.outermostLeft(parent, b); {
		case left != nil:
			left.exits = append(left.exits, n)
		case ways > 1:
			parent.followers = append(parent.followers, n)
		default:
			n.inline = true
		}
	}
	for _, b := range slices.Backward(order[1:]) {
		f.nodes[tree.Parent(b)].weight += f.nodes[b].weight
	}
	for _, b := range order {
		f.findEscaping(f.nodes[b])
	}
}

func isCycleOf(r *mlir.Region, loop *loops.Loop) bool {
	return loop != nil && loop.Op == nil && loop.Header.Region() == r
}

func (n *node) heads() bool { return n.loop != nil && n.loop.Header == n.block }

// outermostLeft returns the header of the largest loop that has from and lacks to, or nil.
func (f *flow) outermostLeft(from *node, to *mlir.Block) (header *node) {
	for loop := from.loop; isCycleOf(to.Region(), loop) && !loop.Contains(to); loop = loop.Parent {
		header = f.nodes[loop.Header]
	}
	return header
}

func (f *flow) findEscaping(n *node) {
	if n.loop == nil {
		return
	}
	values := slices.Clone(n.block.Args())
	for op := range n.block.Ops() {
		values = append(values, op.Results()...)
	}
	for _, v := range values {
		var widest *node
		for user := range v.Users() {
			left := f.outermostLeft(n, n.block.Region().Ancestor(user).Block())
			if left != nil && (widest == nil || left.loop.Depth() < widest.loop.Depth()) {
				widest = left
			}
		}
		if widest != nil && (widest != n || !v.IsArg()) {
			widest.escaping = append(widest.escaping, v)
		}
	}
}

// declareArgs gives variables to the arguments of a block that have none yet.
func (p *Printer) declareArgs(n *node, initial []*mlir.Value) {
	for i, arg := range n.block.Args() {
		switch isDeclared := p.fn.flow.homes[arg] != nil; {
		case isDeclared && initial != nil:
			p.Assign(n.block.Args()[i:i+1], initial[i:i+1])
		case initial != nil:
			p.Variables([]*mlir.Value{arg}, initial[i])
		case !isDeclared:
			p.Variables([]*mlir.Value{arg})
		}
	}
}

func (p *Printer) node(n *node, at place) {
	p.braced(at, func(at place) {
		if !n.heads() {
			p.block(n, at)
			return
		}
		f := p.fn.flow
		p.Variables(n.escaping)
		for _, v := range n.escaping {
			f.homes[v] = p.Parts(v)
		}
		p.sequence(n.exits, at, func(at place) {
			n.after, n.loopLabel, f.open = at.next, p.Local("loop"), append(f.open, n)
			p.At(n.block.First(), func() { p.Linef("%s: for {", n.loopLabel) })
			p.block(n, place{next: n})
			p.Linef("}")
			f.open, f.fell = f.open[:len(f.open)-1], at.next != nil
		})
	})
}

// braced gives statements that may declare variables a scope of their own, if they need one.
func (p *Printer) braced(at place, write func(at place)) {
	if !at.sealed {
		write(at)
		return
	}
	p.Linef("{")
	write(place{next: at.next})
	p.Linef("}")
}

func (p *Printer) block(n *node, at place) {
	f := p.fn.flow
	p.ops(n.block, f.homes)
	p.sequence(n.followers, at, func(at place) {
		last := n.block.Last()
		f.at, f.fell = at, false
		if f.leave == nil || len(last.Successors()) > 0 || hasHook(last) {
			p.Op(last)
			return
		}
		p.At(last, func() {
			p.braced(at, func(place) { f.leave(last) })
			p.transfer(f.end, at)
		})
	})
}

// sequence writes some statements, and then blocks that they and each other may go to.
func (p *Printer) sequence(blocks []*node, at place, first func(at place)) {
	for _, n := range blocks {
		n.label = p.Local("block")
		p.declareArgs(n, nil)
	}
	before := func(i int) place {
		if i == len(blocks) {
			return at
		}
		return place{blocks[i], true}
	}
	first(before(0))
	for i, n := range blocks {
		p.Linef("%s: ;", n.label)
		p.node(n, before(i+1))
	}
}
