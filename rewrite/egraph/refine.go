package egraph

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/graph"
)

// refinements say which classes may stand for which.
type refinements struct {
	list  []pair
	known map[pair]bool
	// smallest has, for a class, the smallest that refines it.
	smallest map[ID]ID
	// direct has those that refine a class, and beyond what [Graph.refining] found, both as of the last rebuild.
	direct, beyond map[ID][]ID
}

type pair struct{ from, to ID }

// Refine says that the class to may stand wherever from does, for a reason that [Graph.Explain] gives.
func (g *Graph) Refine(from, to ID, reason string) {
	if !g.refinements.add(g, pair{from, to}) {
		return
	}
	g.changes++
	if g.proof != nil {
		g.proof.link(from, to, reason, false)
	}
}

func (r *refinements) add(g *Graph, p pair) (isNew bool) {
	p = pair{g.Find(p.from), g.Find(p.to)}
	if p.from == p.to || r.known[p] {
		return false
	}
	if r.known == nil {
		r.known, r.smallest = map[pair]bool{}, map[ID]ID{}
	}
	r.list, r.known[p] = append(r.list, p), true
	if best, ok := r.smallest[p.from]; ok && g.sizes[p.to] < g.sizes[g.Find(best)] || !ok && g.sizes[p.to] <= g.sizes[p.from] {
		r.smallest[p.from] = p.to
	}
	return true
}

// Refines reports whether one class is equal to another, or a few refinements away from it, as of the last [Graph.Rebuild].
func (g *Graph) Refines(class, other ID) bool {
	class, other = g.Find(class), g.Find(other)
	return class == other || slices.Contains(g.refining(other), class)
}

// Simplest returns a class that may stand for the given one and is no larger, which may be itself, and whether it is smaller.
func (g *Graph) Simplest(class ID) (simplest ID, smaller bool) {
	// Refinements may form a cycle until the next rebuild.
	const mostSteps = 32
	simplest = class
	for range mostSteps {
		next, ok := g.refinements.smallest[g.Find(simplest)]
		if !ok {
			break
		}
		simplest = next
	}
	if g.proof != nil {
		g.proof.premises = append(g.proof.premises, pair{class, simplest})
	}
	return simplest, g.sizes[g.Find(simplest)] < g.sizes[g.Find(class)]
}

// mergeMutual brings the refinements up to date with the classes, and merges those that lie on a cycle.
func (g *Graph) mergeMutual() {
	r := &g.refinements
	if len(r.list) == 0 {
		return
	}
	old := r.list
	r.list, r.direct, r.beyond = old[:0], map[ID][]ID{}, map[ID][]ID{}
	clear(r.known)
	clear(r.smallest)
	var sources []ID
	for _, p := range old {
		if r.add(g, p) {
			p = r.list[len(r.list)-1]
			sources, r.direct[p.from] = append(sources, p.from), append(r.direct[p.from], p.to)
		}
	}
	marks := make([]int32, len(g.nodes))
	search := graph.Search[ID]{Successors: func(c ID) []ID { return r.direct[c] }, Mark: func(c ID) *int32 { return &marks[c] }}
	for _, cycle := range search.Components(sources...) {
		for _, class := range cycle[1:] {
			if g.proof != nil {
				g.proof.premises = []pair{{cycle[0], class}}
			}
			g.Merge(cycle[0], class, "")
		}
	}
}

// mostRefining bounds the classes in which a pattern looks for a node beside the one that it is given.
const mostRefining = 32

// refining returns the nearest classes that may stand for one, as of the last rebuild.
func (g *Graph) refining(class ID) []ID {
	r := &g.refinements
	if len(r.direct[class]) == 0 {
		return nil
	}
	if found, ok := r.beyond[class]; ok {
		return found
	}
	found := []ID{class}
	for i := 0; i < len(found); i++ {
		for _, next := range r.direct[found[i]] {
			if len(found) > mostRefining {
				break
			}
			if !slices.Contains(found, next) {
				found = append(found, next)
			}
		}
	}
	r.beyond[class] = found[1:]
	return found[1:]
}
