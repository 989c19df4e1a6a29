package autodiff

import (
	"errors"
	"slices"

	"github.com/gomlir/gomlir/analysis/dominance"
	"github.com/gomlir/gomlir/analysis/graph"
	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/mlir"
)

// A controlFlow is the control flow of a function's body, in a normal form: one block
// returns; a branch with several successors passes no arguments, and is the only way
// into each; and each loop has one way in, one way back, and empty blocks on its ways out.
type controlFlow struct {
	// blocks lists each block after those that dominate it, and each cycle's together.
	blocks []*mlir.Block
	// exit is the block that returns, or nil.
	exit *mlir.Block
	// returns holds the blocks that can reach the exit.
	returns    map[*mlir.Block]bool
	dominators *dominance.Tree
	forest     *loops.Forest
	// cycle gives for a block in a cycle the first block of the largest one.
	cycle map[*mlir.Block]*mlir.Block
	// spans has the position of each op in the program.
	spans map[*mlir.Op]span
	// depths remembers the number of loops around the blocks of an op's regions.
	depths map[*mlir.Op]int
}

type span struct {
	position int
	// start is the first position that may run after the op: that of the outermost loop around it.
	start int
	// repeats says that there is such a loop.
	repeats bool
}

func (f *function) body() *mlir.Region { return f.op.Region(0) }

func (f *function) builderAt(at mlir.Point, loc mlir.Location) *mlir.Builder {
	b := mlir.NewBuilder(f.op.Context())
	b.Point, b.Loc = at, loc
	return b
}

func (f *function) normalize() error {
	f.eraseUnreachable()
	f.mergeReturns()
	f.findReturning()
	for _, b := range slices.Collect(f.body().Blocks()) {
		for i, next := range b.Successors() {
			if !f.returns[next] {
				continue
			}
			if _, ok := b.Last().SuccessorArgs(i); !ok && len(next.Args()) > 0 {
				return errors.New("'" + b.Last().Name() + "' does not say what it passes to its successors")
			}
			if len(b.Successors()) > 1 {
				f.splitEdge(b.Last(), i)
			}
		}
	}
	for _, l := range loops.Find(f.op).All() {
		if l.Op == nil && l.Header.Region() == f.body() && f.returns[l.Header] {
			edges := slices.Collect(l.Header.Edges())
			back := func(e *mlir.Edge) bool { return l.Contains(e.From()) }
			inward := slices.DeleteFunc(slices.Clone(edges), back)
			f.funnel(slices.DeleteFunc(edges, func(e *mlir.Edge) bool { return !back(e) }), l.Header)
			f.funnel(inward, l.Header)
		}
	}
	f.findReturning()
	f.dominators, f.forest = dominance.NewTree(f.body()), loops.Find(f.op)
	f.order()
	return nil
}

func (f *function) eraseUnreachable() {
	tree := dominance.NewTree(f.body())
	dead := slices.DeleteFunc(slices.Collect(f.body().Blocks()), tree.Contains)
	for _, b := range dead {
		b.DropReferences()
	}
	for _, b := range dead {
		b.Erase()
	}
}

func (f *function) mergeReturns() {
	var returns []*mlir.Op
	for b := range f.body().Blocks() {
		if b.Last().Has(mlir.ReturnLike) {
			returns, f.exit = append(returns, b.Last()), b
		}
	}
	if len(returns) < 2 {
		return
	}
	b := f.builderAt(mlir.Point{}, returns[0].Loc())
	f.exit = b.AddBlock(f.body(), mlir.TypesOf(returns[0].Operands())...)
	b.At(mlir.AtEnd(f.exit)).Clone(returns[0], nil).SetOperands(f.exit.Args()...)
	for _, op := range returns {
		f.target.Branch(b.At(mlir.Before(op)), f.exit, op.Operands()...)
		op.Erase()
	}
}

func (f *function) findReturning() {
	f.returns = map[*mlir.Block]bool{}
	for stack := mlir.Maybe(f.exit); len(stack) > 0; {
		b := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if !f.returns[b] {
			f.returns[b] = true
			stack = slices.AppendSeq(stack, b.Predecessors())
		}
	}
}

func (f *function) splitEdge(branch *mlir.Op, i int) {
	next, between := branch.Successor(i), f.op.Context().NewBlock()
	f.body().Insert(between, next)
	args, _ := branch.SuccessorArgs(i)
	f.target.Branch(f.builderAt(mlir.AtEnd(between), branch.Loc()), next, args...)
	if len(args) > 0 {
		branch.SetSuccessorArgs(i)
	}
	branch.SetSuccessor(i, between)
}

// funnel leads several edges into a block through one new block.
func (f *function) funnel(edges []*mlir.Edge, to *mlir.Block) {
	if len(edges) < 2 {
		return
	}
	b := f.builderAt(mlir.Point{}, edges[0].Branch().Loc())
	between := b.AddBlock(f.body(), mlir.TypesOf(to.Args())...)
	for _, e := range edges {
		e.Branch().SetSuccessor(e.Index(), between)
	}
	f.target.Branch(b.At(mlir.AtEnd(between)), to, between.Args()...)
}

// order sorts the blocks by their strongly connected components, and otherwise in reverse postorder.
func (f *function) order() {
	f.blocks, f.cycle = graph.Blocks().ReversePostorder(f.body().Entry()), map[*mlir.Block]*mlir.Block{}
	rank, leader := map[*mlir.Block]int{}, map[*mlir.Block]*mlir.Block{}
	for i, b := range f.blocks {
		rank[b] = i
	}
	for _, component := range graph.Blocks().Components(f.body().Entry()) {
		first := component[len(component)-1]
		for _, b := range component {
			leader[b] = first
			if len(component) > 1 || slices.Contains(b.Successors(), b) {
				f.cycle[b] = first
			}
		}
	}
	slices.SortStableFunc(f.blocks, func(a, b *mlir.Block) int { return rank[leader[a]] - rank[leader[b]] })
}

func (f *function) number() {
	f.spans, f.depths = map[*mlir.Op]span{}, map[*mlir.Op]int{}
	for i, n := range f.nodes {
		s := span{i, i, f.repeats(n.op.Block())}
		if parent := n.op.Parent(); parent != f.op && s.repeats {
			s.start = f.spans[parent].start
		} else if first := f.cycle[n.op.Block()]; first != nil && first.First() != n.op {
			s.start = f.spans[first.First()].start
		}
		f.spans[n.op] = s
	}
}

// depth returns the number of loops around b.
func (f *function) depth(b *mlir.Block) int {
	if op := b.Parent(); op != f.op {
		n, known := f.depths[op]
		if !known {
			n = f.depth(op.Block())
			if mayRepeat(op) {
				n++
			}
			f.depths[op] = n
		}
		return n
	}
	if l := f.forest.Of(b); l != nil {
		return l.Depth()
	} else if f.cycle[b] != nil {
		return 1
	}
	return 0
}

func (f *function) repeats(b *mlir.Block) bool { return f.depth(b) > 0 }

// mayRepeat reports whether control can go from one of op's regions to another, or to the same.
func mayRepeat(op *mlir.Op) bool {
	branch, ok := mlir.As[mlir.RegionBranch](op)
	return !ok || slices.ContainsFunc(op.Regions(), func(r *mlir.Region) bool {
		return !r.Empty() && slices.ContainsFunc(branch.RegionEdges(r.Last().Last(), nil), func(e mlir.RegionEdge) bool { return e.To != nil })
	})
}

// onward returns the successors of b from which the function can return.
func (f *function) onward(b *mlir.Block) []*mlir.Block {
	return slices.DeleteFunc(slices.Clone(b.Successors()), func(next *mlir.Block) bool { return !f.returns[next] })
}

// entering returns the block through which a loop of blocks is entered.
func entering(l *loops.Loop) *mlir.Block {
	for pred := range l.Header.Predecessors() {
		if !l.Contains(pred) {
			return pred
		}
	}
	return nil
}
