package saturate

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/dominance"
	"github.com/gomlir/gomlir/analysis/ranges"
	"github.com/gomlir/gomlir/internal/cancel"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/egraph"
)

// A scope is the ops that one graph is made from, with that graph.
type scope struct {
	*Saturator
	root   *mlir.Op
	poller cancel.Poller
	graph  *egraph.Graph

	// places has the ops that can be reached, each after those that dominate it. An index in it is the point before that op.
	places []place
	// points has one more than the point of each op.
	points    mlir.Table[*mlir.Op, int]
	originals []original
	// nodes has the node that each value became.
	nodes mlir.Table[*mlir.Value, egraph.ID]
	inner []*mlir.Op
	// guarded has the last original that may be undefined and is like a node.
	guarded map[egraph.ID]original

	heads
	constants *egraph.Analysis[egraph.Label]
	known     *Analysis[ranges.Fact]
	folds     map[foldKey]folding
	// contradiction is set once two different constants are in one class.
	contradiction error
}

type place struct {
	op *mlir.Op
	*block
}

// A block knows what its points dominate: all from themselves up to end.
type block struct {
	ops *mlir.Block
	// above is the last point outside the block that dominates it, or nowhere.
	above, end int
}

const nowhere = -1

// An original is an op that went into the graph.
type original struct {
	op    *mlir.Op
	node  egraph.ID
	point int
}

func newScope(s *Saturator, root *mlir.Op, poller cancel.Poller, explained bool) *scope {
	u := &scope{Saturator: s, root: root, poller: poller, graph: egraph.New(), folds: map[foldKey]folding{}, guarded: map[egraph.ID]original{}}
	if explained {
		u.graph = egraph.NewExplained()
	}
	u.readRegions(root, nowhere)
	return u
}

func (u *scope) readRegions(op *mlir.Op, above int) {
	for _, region := range op.Regions() {
		switch {
		case region.HasOneBlock():
			u.readBlock(region.Entry(), nil, above)
		case !region.Empty():
			u.readBlock(region.Entry(), dominance.NewTree(region), above)
		}
	}
}

func (u *scope) readBlock(b *mlir.Block, tree *dominance.Tree, above int) {
	info, last := &block{ops: b, above: above, end: never}, above
	for op := range b.Ops() {
		u.poller.Poll()
		last = len(u.places)
		u.places = append(u.places, place{op, info})
		u.points.Set(op, last+1)
		switch {
		case len(op.Regions()) == 0:
			u.readOp(op, last)
		case op.MightHave(mlir.IsolatedFromAbove):
			u.inner = append(u.inner, op)
		default:
			u.readRegions(op, last)
		}
	}
	if tree != nil {
		for _, child := range tree.Children(b) {
			u.readBlock(child, tree, last)
		}
	}
	info.end = len(u.places)
}

func (u *scope) readOp(op *mlir.Op, point int) {
	if !u.isMovable(op) {
		return
	}
	args := make([]egraph.ID, len(op.Operands()))
	for i, v := range op.Operands() {
		args[i] = u.nodeOf(v)
	}
	// In a graph region a value may be used before its op, which must then stay.
	if v := op.Result(0); u.nodes.Get(v) == egraph.None {
		node := u.addOriginal(op, args, point)
		u.nodes.Set(v, node)
		u.originals = append(u.originals, original{op, node, point})
	}
}

// addOriginal keeps an op that may be undefined apart from equal ones that do not dominate it. They could not be
// computed just once, so extraction must not count them so.
func (u *scope) addOriginal(op *mlir.Op, args []egraph.ID, point int) egraph.ID {
	l := u.labelOf(op)
	node := u.graph.Add(l, args...)
	if op.Def() == nil || mlir.IsSpeculatable(op) {
		return node
	}
	last, seen := u.guarded[node]
	if seen && u.dominates(last.point, point) {
		return last.node
	}
	last = original{op, node, point}
	if seen {
		last.node = u.graph.Add(u.newLabel(u.all[l], u.graph.Symbol(l)), args...)
	}
	u.guarded[node] = last
	return last.node
}

func (u *scope) nodeOf(v *mlir.Value) egraph.ID {
	node := u.nodes.At(v)
	switch {
	case *node != egraph.None:
	case v.Op() != nil && isNumber(v.Op()):
		*node = u.graph.Add(u.labelOf(v.Op()))
	default:
		*node = u.graph.Add(u.leafLabel(v))
	}
	return *node
}

// roots returns the nodes of the originals that other ops use.
func (u *scope) roots() (roots []egraph.ID) {
	for _, o := range u.rootOps() {
		roots = append(roots, o.node)
	}
	return roots
}

func (u *scope) rootOps() []original {
	isOriginal := u.originalOps()
	return slices.DeleteFunc(slices.Clone(u.originals), func(o original) bool {
		for user := range o.op.Result(0).Users() {
			if !isOriginal.Get(user) {
				return false
			}
		}
		return true
	})
}

func (u *scope) originalOps() *mlir.Table[*mlir.Op, bool] {
	table := new(mlir.Table[*mlir.Op, bool])
	for _, o := range u.originals {
		table.Set(o.op, true)
	}
	return table
}

// dominates reports whether what is computed at one point can be used at another.
func (u *scope) dominates(a, b int) bool { return a <= b && b < u.places[a].end }

func (u *scope) title() string {
	if name, ok := mlir.SymbolNameOf(u.root); ok {
		return "@" + name
	}
	return u.root.Name()
}
