// Package egraph holds many equal terms at once, rewrites all of them together, and extracts the cheapest.
//
// A [Graph] has nodes, each a label applied to classes of equal nodes. Beside equality it knows refinement: that one
// class may stand for another, though not the other way round, as x may for (x + y) - y although y could be poison.
// Patterns match through refinements, and extraction follows them.
//
// The package knows no IR. Package saturate puts MLIR into a graph, and takes the result out.
package egraph

import (
	"iter"
	"slices"
)

// An ID names a node. Where a class is wanted, it stands for the class that the node is in.
type ID int32

// None is the ID of no node.
const None ID = 0

// A Label is what a node applies to its arguments. A graph's labels count from 0, so that users can keep their meanings in a slice.
type Label int32

// A Kind is a set of labels of one arity, which is what a [Term] asks for. No pattern matches the labels of kind 0.
type Kind int32

// A Symbol is what a graph needs to know of a label.
type Symbol struct {
	Kind  Kind
	Arity int
	// Commutative makes both orders of two arguments the same node.
	Commutative bool
}

// A Graph is an e-graph. One goroutine may use it at a time.
type Graph struct {
	symbols []Symbol
	nodes   []node
	// parents is a forest in which the root of each class is its oldest node.
	parents []ID
	// wide holds the arguments of the nodes that have more than two.
	wide []ID
	// live has the nodes that repeat no other, from the oldest on.
	live  []ID
	table table
	// sizes has, for each class, about the nodes of its smallest tree.
	sizes []int32

	refinements refinements
	index       index
	analyses    []func()
	proof       *proof

	// clock counts the rebuilds, and changes the nodes, merges and refinements.
	clock   int32
	changes int
	classes int
	// room is how many live nodes there may be, or 0 for any number, and refused counts those that did not fit.
	room, refused int
}

type node struct {
	label Label
	// args has up to two arguments, or else the start and the end of them in Graph.wide.
	args [2]ID
	// class is as of the last rebuild, and stamp is the clock when it or an argument last changed.
	class ID
	stamp int32
}

// repeated is the stamp of a node that has turned out to be the same as another.
const repeated = -1

// New returns an empty graph.
func New() *Graph {
	return &Graph{nodes: make([]node, 1), parents: make([]ID, 1), sizes: make([]int32, 1), table: table{slots: make([]slot, 16)}, clock: 1}
}

// NewLabel returns a label that differs from all others.
func (g *Graph) NewLabel(s Symbol) Label {
	s.Commutative = s.Commutative && s.Arity == 2
	g.symbols = append(g.symbols, s)
	return Label(len(g.symbols) - 1)
}

// Symbol returns what a label was made with.
func (g *Graph) Symbol(l Label) Symbol { return g.symbols[l] }

// Label returns the label of a node.
func (g *Graph) Label(node ID) Label { return g.nodes[node].label }

// Args returns the arguments of a node, which must not be changed.
func (g *Graph) Args(node ID) []ID { return g.argsOf(&g.nodes[node]) }

func (g *Graph) argsOf(n *node) []ID {
	if arity := g.symbols[n.label].Arity; arity <= 2 {
		return n.args[:arity]
	}
	return g.wide[n.args[0]:n.args[1]]
}

// Find returns the oldest node of a class, which is the same for equal nodes.
func (g *Graph) Find(id ID) ID {
	for g.parents[id] != id {
		g.parents[id] = g.parents[g.parents[id]]
		id = g.parents[id]
	}
	return id
}

// Nodes yields the nodes that were in the graph at the call, from the oldest on, and passes over those known to repeat another.
func (g *Graph) Nodes() iter.Seq[ID] { return slices.Values(g.live) }

// Size returns the numbers of classes and of nodes, as of the last [Graph.Rebuild].
func (g *Graph) Size() (classes, nodes int) { return len(g.index.classes), len(g.index.members) }

// Lookup returns the node with that label and arguments, or None.
func (g *Graph) Lookup(l Label, args ...ID) ID { return g.table.find(g, g.keyOf(l, args), args) }

// Add returns the node with that label and arguments, and makes it if there is none. It returns None if [Graph.Run] allows no more.
func (g *Graph) Add(l Label, args ...ID) ID {
	k := g.keyOf(l, args)
	found := g.table.find(g, k, args)
	switch {
	case found == None:
		return g.create(k, args)
	case g.proof != nil:
		g.proof.reuse(g, found, args)
	}
	return found
}

func (g *Graph) create(k key, args []ID) ID {
	if g.room > 0 && len(g.live) >= g.room {
		g.refused++
		return None
	}
	id, n, size := ID(len(g.nodes)), node{label: k.label, args: k.args, stamp: g.clock}, int32(1)
	if len(args) > 2 {
		n.args = [2]ID{ID(len(g.wide)), ID(len(g.wide) + len(args))}
	}
	for _, arg := range args {
		size = min(size+g.sizes[g.Find(arg)], 1<<29)
		if len(args) > 2 {
			g.wide = append(g.wide, g.Find(arg))
		}
	}
	g.nodes, g.parents, g.sizes, g.live = append(g.nodes, n), append(g.parents, id), append(g.sizes, size), append(g.live, id)
	g.table.insert(g, k, id)
	g.classes++
	g.changes++
	if g.proof != nil {
		g.proof.born = append(g.proof.born, slices.Clone(args))
	}
	return id
}

// Merge makes two classes one, for a reason that [Graph.Explain] gives. What follows for their users waits for [Graph.Rebuild].
func (g *Graph) Merge(a, b ID, reason string) {
	x, y := g.Find(a), g.Find(b)
	if x == y {
		return
	}
	older, newer := min(x, y), max(x, y)
	g.classes--
	g.parents[newer], g.sizes[older] = older, min(g.sizes[x], g.sizes[y])
	g.changes++
	if g.proof != nil {
		g.proof.link(a, b, reason, true)
	}
}

// Rebuild merges the classes of nodes whose arguments have become equal, and those that refine each other. It then
// brings the analyses up to date.
func (g *Graph) Rebuild() {
	if g.index.changes == g.changes {
		return
	}
	for before := -1; before != g.changes; {
		before = g.changes
		g.mergeCongruent()
		if before == g.changes {
			g.mergeMutual()
		}
	}
	g.index.build(g)
	for _, update := range g.analyses {
		update()
	}
	g.clock++
}

// mergeCongruent goes from old nodes to new ones, so that one pass follows a merge through most of its users.
func (g *Graph) mergeCongruent() {
	for _, id := range g.live {
		n, moved := &g.nodes[id], false
		args := g.argsOf(n)
		for i, arg := range args {
			if g.parents[arg] != arg {
				args[i], moved = g.Find(arg), true
			}
		}
		if !moved {
			continue
		}
		if g.symbols[n.label].Commutative && args[0] > args[1] {
			args[0], args[1] = args[1], args[0]
		}
		n.stamp = g.clock
		k := g.storedKey(n)
		twin := g.table.find(g, k, args)
		if twin == None {
			g.table.insert(g, k, id)
			continue
		}
		n.stamp = repeated
		if g.proof != nil {
			g.proof.premises = nil
			g.proof.reuse(g, twin, g.proof.born[id])
		}
		g.Merge(id, twin, "")
	}
	g.live = slices.DeleteFunc(g.live, func(id ID) bool { return g.nodes[id].stamp == repeated })
}
