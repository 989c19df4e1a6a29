package inline

import (
	"context"
	"iter"
	"slices"

	"github.com/gomlir/gomlir/analysis/graph"
	"github.com/gomlir/gomlir/mlir"
)

// A callGraph has the functions with bodies in an op, and counts the references to them.
type callGraph struct {
	// ctx cuts all walks short once it is done.
	ctx     context.Context
	symbols mlir.Symbols
	nodes   []*node
	nodeOf  mlir.Table[*mlir.Op, *node]
}

type node struct {
	fn mlir.Function
	// callees are those that the function called, or contained, before any inlining. Calls says how often.
	callees []*node
	calls   map[*node]int
	// A function with other nodes in it is neither simplified nor inlined.
	hasNested bool
	// indirect says that it may make a call through a value, and addressTaken that it may run under one.
	indirect, addressTaken bool
	recursive              bool
	// uses counts the references to the function, and refs those from it.
	uses int
	refs map[*node]int
	// internal is true if uses counts all references that there are.
	internal, dead bool

	// size is the number of its ops, and predicted what the budget expects that to become.
	size, predicted int
	// stackGain is the number of bytes that inlining has added to its frame.
	stackGain             int64
	simplified, postponed bool
}

func (n *node) body() *mlir.Region { return n.fn.Op().Region(0) }

// atLastUse reports whether the function can go once one more reference to it does.
func (n *node) atLastUse() bool { return n.internal && n.uses == 1 }

func newCallGraph(ctx context.Context, root *mlir.Op) *callGraph {
	g := &callGraph{ctx: ctx}
	for op := range root.Walk() {
		if ctx.Err() != nil {
			return g
		}
		if op == root || len(op.Regions()) == 0 || op.Region(0).Empty() {
			continue
		}
		if fn, ok := mlir.As[mlir.Function](op); ok {
			n := &node{fn: fn, calls: map[*node]int{}, refs: map[*node]int{}, internal: mlir.IsSymbol(op) && op.IsInternal(root)}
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
			g.link(n, op)
			n.size++
		}
	}
	return g
}

// link records which function an op of n calls, or is.
func (g *callGraph) link(n *node, op *mlir.Op) {
	call, callee := g.resolve(op)
	if call != nil {
		_, direct := call.CallTarget().(*mlir.SymbolRefAttr)
		n.indirect = n.indirect || !direct
	} else if callee = g.nodeOf.Get(op); callee != nil {
		n.hasNested = true
	}
	if callee == nil {
		return
	}
	if n.calls[callee] == 0 {
		n.callees = append(n.callees, callee)
	}
	n.calls[callee]++
}

// ownOps yields the ops in the regions, but not those in the bodies of other nodes.
func (g *callGraph) ownOps(regions ...*mlir.Region) iter.Seq[*mlir.Op] {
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

func (g *callGraph) eachOwnOp(b *mlir.Block, yield func(*mlir.Op) bool) bool {
	for op := range b.Ops() {
		if g.ctx.Err() != nil || !yield(op) {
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

func (g *callGraph) lookup(from *mlir.Op, ref *mlir.SymbolRefAttr) *node {
	if target := g.symbols.Resolve(from, ref); target != nil {
		return g.nodeOf.Get(target)
	}
	return nil
}

// resolve returns op as a call or nil, and the node that it calls or nil.
func (g *callGraph) resolve(op *mlir.Op) (mlir.Call, *node) {
	if call, ok := mlir.As[mlir.Call](op); ok {
		if ref, ok := call.CallTarget().(*mlir.SymbolRefAttr); ok {
			return call, g.lookup(op, ref)
		}
		return call, nil
	}
	return nil, nil
}

// count adds the references of one op of n, or with by = -1 takes them away.
func (g *callGraph) count(n *node, op *mlir.Op, by int) {
	for ref := range mlir.SymbolRefs(op) {
		// An unregistered op or a table may mean a symbol inside it or one around it.
		inner, outer := g.lookup(op, ref), g.lookup(op.Parent(), ref)
		for _, target := range slices.Compact([]*node{inner, outer}) {
			if target != nil {
				target.uses += by
				n.refs[target] += by
				target.addressTaken = target.addressTaken || !mlir.Is[mlir.Call](op)
			}
		}
	}
}

// release takes away all references from n.
func (g *callGraph) release(n *node) {
	for target, count := range n.refs {
		target.uses -= count
	}
	clear(n.refs)
}

// recount brings the size of n and the references from it up to date.
func (g *callGraph) recount(n *node) {
	g.release(n)
	n.size = 0
	for op := range g.ownOps(n.body()) {
		g.count(n, op, 1)
		n.size++
	}
}

// markRecursion finds the functions that may call themselves, by name or through a value.
func markRecursion(components [][]*node) {
	for _, component := range components {
		for _, n := range component {
			n.indirect = n.indirect || slices.ContainsFunc(n.callees, func(callee *node) bool { return callee.indirect })
		}
	}
	for _, component := range slices.Backward(components) {
		for _, n := range component {
			n.recursive = len(component) > 1 || n.calls[n] > 0 || n.addressTaken && n.indirect
			for _, callee := range n.callees {
				callee.addressTaken = callee.addressTaken || n.addressTaken
			}
		}
	}
}

// components returns the strongly connected components, callees before their callers.
func (g *callGraph) components() [][]*node {
	search := graph.Search[*node]{Successors: func(n *node) []*node { return n.callees }}
	return search.Components(g.nodes...)
}
