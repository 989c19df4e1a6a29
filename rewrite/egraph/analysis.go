package egraph

// An Analysis has a fact about each class of a graph, which [Graph.Rebuild] keeps up to date.
type Analysis[T comparable] struct {
	graph  *Graph
	ofNode func(node ID, of func(class ID) T) T
	meet   func(a, b T) T

	facts []T
	// changed has the last pass in which the fact of each class changed, or 0 if it has none yet.
	changed []int32
	pass    int32
}

// mostPasses bounds the work in a rebuild, since facts can go on sharpening each other round a cycle.
const mostPasses = 16

// Analyze starts an analysis of a graph. The function ofNode returns what holds of a node, and may ask about the classes of its
// arguments. Meet returns what holds of a class of which two things do. A fact does not follow refinements.
func Analyze[T comparable](g *Graph, ofNode func(node ID, of func(class ID) T) T, meet func(a, b T) T) *Analysis[T] {
	a := &Analysis[T]{graph: g, ofNode: ofNode, meet: meet, pass: 1}
	g.analyses = append(g.analyses, a.update)
	g.changes++
	return a
}

// Of returns the fact about a class.
func (a *Analysis[T]) Of(class ID) T {
	class = a.graph.Find(class)
	if missing := len(a.graph.nodes) - len(a.facts); missing > 0 {
		a.facts, a.changed = append(a.facts, make([]T, missing)...), append(a.changed, make([]int32, missing)...)
	}
	if a.changed[class] == 0 {
		// This ends, as the arguments of the oldest node in a class are older still.
		fact := a.ofNode(class, a.Of)
		a.facts[class], a.changed[class] = fact, a.pass
	}
	return a.facts[class]
}

func (a *Analysis[T]) update() {
	g, isNew := a.graph, a.pass == 1
	for first, progress := a.pass+1, true; progress && a.pass < first+mostPasses; {
		a.pass++
		progress = false
		for _, id := range g.live {
			n := &g.nodes[id]
			old := a.Of(n.class)
			stale := a.pass == first && (n.stamp == g.clock || isNew)
			for _, arg := range g.argsOf(n) {
				stale = stale || a.changed[arg] >= a.pass-1
			}
			if !stale {
				continue
			}
			if fact := a.meet(old, a.ofNode(id, a.Of)); fact != old {
				a.facts[n.class], a.changed[n.class], progress = fact, a.pass, true
			}
		}
	}
}
