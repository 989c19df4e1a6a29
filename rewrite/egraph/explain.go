package egraph

import "slices"

// A proof records why classes were merged and refined.
type proof struct {
	// born has the arguments that each node was made with.
	born  [][]ID
	links []link
	// exits has the links that lead from each node.
	exits map[ID][]int
	// premises are what the next link rests on: nodes of which the second is equal to the first, or refines it.
	premises []pair
}

type link struct {
	pair
	reason   string
	premises []pair
}

// NewExplained is like [New], but the graph keeps what [Graph.Explain] needs, which takes time and memory.
func NewExplained() *Graph {
	g := New()
	g.proof = &proof{born: make([][]ID, 1), exits: map[ID][]int{}}
	return g
}

func (p *proof) link(from, to ID, reason string, bothWays bool) {
	p.exits[from] = append(p.exits[from], len(p.links))
	if bothWays {
		p.exits[to] = append(p.exits[to], len(p.links))
	}
	p.links, p.premises = append(p.links, link{pair{from, to}, reason, p.premises}), nil
}

// bornLike returns the arguments that a node was made with, in the order of equal ones.
func (p *proof) bornLike(g *Graph, node ID, args []ID) []ID {
	born := p.born[node]
	if g.symbols[g.Label(node)].Commutative && g.Find(born[0]) != g.Find(args[0]) {
		return []ID{born[1], born[0]}
	}
	return born
}

// reuse notes that a node stands for its label applied to other arguments than it was made with.
func (p *proof) reuse(g *Graph, node ID, args []ID) {
	for i, born := range p.bornLike(g, node, args) {
		if born != args[i] {
			p.premises = append(p.premises, pair{args[i], born})
		}
	}
}

// An Explanation gives the reasons for the steps from nodes, as they were added, to the terms that were extracted for them.
type Explanation struct {
	proof     *proof
	selection *Selection
	reasons   []string
	// What was told once is left out afterwards.
	toldLinks map[int]bool
	toldNodes map[ID]bool
}

// Explain starts to explain a selection. It returns nil unless the graph is from [NewExplained].
func (g *Graph) Explain(s *Selection) *Explanation {
	if g.proof == nil {
		return nil
	}
	return &Explanation{proof: g.proof, selection: s, toldLinks: map[int]bool{}, toldNodes: map[ID]bool{}}
}

// Of returns the names of the rules that lead from a node to its extracted term, one for each step. It leaves out
// the steps that an earlier call has given.
func (e *Explanation) Of(node ID) []string {
	e.reasons = nil
	e.term(node)
	return e.reasons
}

func (e *Explanation) term(node ID) {
	chosen := e.selection.Node(node)
	if e.toldNodes[node] || chosen == None {
		return
	}
	e.toldNodes[node] = true
	e.between(pair{node, chosen}, len(e.proof.links))
	for _, arg := range e.proof.born[chosen] {
		e.term(arg)
	}
}

// between tells the shortest way from one node to another, by links older than the given one.
func (e *Explanation) between(ends pair, before int) {
	if ends.from == ends.to {
		return
	}
	links, cameBy := e.proof.links, map[ID]int{ends.from: -1}
	otherEnd := func(i int, end ID) ID { return links[i].from + links[i].to - end }
	for queue := []ID{ends.from}; len(queue) > 0 && queue[0] != ends.to; queue = queue[1:] {
		for _, i := range e.proof.exits[queue[0]] {
			next := otherEnd(i, queue[0])
			if _, reached := cameBy[next]; !reached && i < before {
				cameBy[next], queue = i, append(queue, next)
			}
		}
	}
	var way []int
	for at := ends.to; at != ends.from; at = otherEnd(way[len(way)-1], at) {
		i, reached := cameBy[at]
		if !reached {
			return
		}
		way = append(way, i)
	}
	for _, i := range slices.Backward(way) {
		if e.toldLinks[i] {
			continue
		}
		e.toldLinks[i] = true
		for _, premise := range links[i].premises {
			e.between(premise, i)
		}
		if links[i].reason != "" {
			e.reasons = append(e.reasons, links[i].reason)
		}
	}
}
