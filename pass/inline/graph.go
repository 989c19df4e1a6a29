package inline

import (
	"iter"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// A graph has the functions with bodies in an op, and counts the references to them.
type graph struct {
	symbols mlir.Symbols
	nodes   []*node
	nodeOf  mlir.Table[*mlir.Op, *node]
}

type node struct {
	fn mlir.Function
	// callees are those that the function called, or contained, before any inlining.
	callees []*node
	calls   map[*node]bool
	// uses counts the references to the function, and refs those from it.
	uses int
	refs map[*node]int
	// internal is true if uses counts all references that there are.
	internal, dead bool

	// The state of the search for components.
	number, low int
	onStack     bool
}

func (n *node) body() *mlir.Region { return n.fn.Op().Region(0) }

func newGraph(root *mlir.Op) *graph {
	g := new(graph)
	for fn := range mlir.All[mlir.Function](root) {
		if op := fn.Op(); op != root && !op.Region(0).Empty() {
			n := &node{fn: fn, calls: map[*node]bool{}, refs: map[*node]int{}, internal: mlir.IsSymbol(op) && mlir.IsInternal(op, root)}
			g.nodes = append(g.nodes, n)
			g.nodeOf.Set(op, n)
		}
	}
	outside := &node{refs: map[*node]int{}}
	for op := range g.ownOps(root.Regions()...) {
		g.count(outside, op, 1)
	}
	for _, n := range g.nodes {
		for op := range g.ownOps(n.body()) {
			g.count(n, op, 1)
			callee := g.nodeOf.Get(op)
			if callee == nil {
				_, callee = g.resolve(op)
			}
			if callee != nil && !n.calls[callee] {
				n.calls[callee], n.callees = true, append(n.callees, callee)
			}
		}
	}
	return g
}

// ownOps yields the ops in the regions, but not those in the bodies of other nodes.
func (g *graph) ownOps(regions ...*mlir.Region) iter.Seq[*mlir.Op] {
	return func(yield func(*mlir.Op) bool) {
		for _, region := range regions {
			for b := range region.Blocks() {
				if !g.eachOwnOp(b, yield) {
					return
				}
			}
		}
	}
}

func (g *graph) eachOwnOp(b *mlir.Block, yield func(*mlir.Op) bool) bool {
	for op := range b.Ops() {
		if !yield(op) {
			return false
		}
		if len(op.Regions()) > 0 && g.nodeOf.Get(op) == nil {
			for inner := range g.ownOps(op.Regions()...) {
				if !yield(inner) {
					return false
				}
			}
		}
	}
	return true
}

func (g *graph) lookup(from *mlir.Op, ref *mlir.SymbolRefAttr) *node {
	if target := g.symbols.Resolve(from, ref); target != nil {
		return g.nodeOf.Get(target)
	}
	return nil
}

// resolve returns op as a call, and the node that it calls or nil.
func (g *graph) resolve(op *mlir.Op) (mlir.Call, *node) {
	if call, ok := mlir.As[mlir.Call](op); ok {
		if ref, ok := call.CallTarget().(*mlir.SymbolRefAttr); ok {
			return call, g.lookup(op, ref)
		}
	}
	return nil, nil
}

// count adds the references of one op of n, or with by = -1 takes them away.
func (g *graph) count(n *node, op *mlir.Op, by int) {
	for ref := range mlir.SymbolRefs(op) {
		// An unregistered op or a table may mean a symbol inside it or one around it.
		inner, outer := g.lookup(op, ref), g.lookup(op.Parent(), ref)
		for _, target := range slices.Compact([]*node{inner, outer}) {
			if target != nil {
				target.uses += by
				n.refs[target] += by
			}
		}
	}
}

// recount brings the references from n up to date.
func (g *graph) recount(n *node) {
	for target, count := range n.refs {
		target.uses -= count
	}
	clear(n.refs)
	for op := range g.ownOps(n.body()) {
		g.count(n, op, 1)
	}
}

// components returns the strongly connected components, callees before their callers, by Tarjan's method.
func (g *graph) components() (all [][]*node) {
	type frame struct {
		*node
		next int
	}
	var stack []*node
	var path []frame
	numbered := 0
	enter := func(n *node) {
		numbered++
		n.number, n.low, n.onStack = numbered, numbered, true
		stack, path = append(stack, n), append(path, frame{node: n})
	}
	for _, start := range g.nodes {
		if start.number == 0 {
			enter(start)
		}
		for len(path) > 0 {
			f := &path[len(path)-1]
			if f.next < len(f.callees) {
				if callee := f.callees[f.next]; callee.number == 0 {
					enter(callee)
				} else if f.next++; callee.onStack {
					f.low = min(f.low, callee.low)
				}
				continue
			}
			if path = path[:len(path)-1]; f.low == f.number {
				var component []*node
				for f.onStack {
					top := stack[len(stack)-1]
					stack, top.onStack, component = stack[:len(stack)-1], false, append(component, top)
				}
				all = append(all, component)
			}
		}
	}
	return all
}
