package egraph

import (
	"cmp"
	"math"
	"slices"

	"github.com/gomlir/gomlir/analysis/graph"
)

// A Selection has one node for each class that some roots need, without cycles.
type Selection struct {
	graph *Graph
	// The classes go by their numbers in the index. The options of class c are options[starts[c]:starts[c+1]].
	starts  []int32
	options []option
	args    []int32
	// choices has the option of each class, or unchosen, and uses counts the roots and chosen options that need it.
	choices, uses []int32
}

// An option is a node, or if that is None a refinement, whose one argument is the refining class.
type option struct {
	node       ID
	first, end int32
	cost       float64
}

const unchosen = -1

// reluctance is added to the cost of all that the roots did not have at first, so that nothing changes without a gain.
const reluctance = 1e-6

func (s *Selection) argsOf(o int32) []int32 { return s.args[s.options[o].first:s.options[o].end] }

// Node returns the node that computes a class, which is in that class or in one that refines it. It returns None if the roots do not
// need the class. The graph must be as it was when the selection was made.
func (s *Selection) Node(class ID) ID {
	o := s.choices[s.graph.index.numbers[s.graph.Find(class)]]
	for o != unchosen && s.options[o].node == None {
		o = s.choices[s.argsOf(o)[0]]
	}
	if o == unchosen {
		return None
	}
	return s.options[o].node
}

// Extract chooses the nodes that compute the roots at the least total cost, in which a node that is used twice counts once.
// Costs must not be negative. It starts from the oldest node of each class, and changes that only for a gain.
//
// The best choice is hard to find, so Extract improves one part after another by a search whose time is in proportion to
// the graph. That search is complete for small terms. It calls poll, if that is not nil, now and then.
func (g *Graph) Extract(roots []ID, cost func(node ID) float64, poll func()) *Selection {
	g.Rebuild()
	s := g.listOptions(cost)
	var numbers []int32
	isRoot := map[int32]bool{}
	for _, root := range roots {
		c := g.index.numbers[g.Find(root)]
		if !isRoot[c] {
			isRoot[c] = true
			numbers = append(numbers, c)
			s.chooseOldest(c)
		}
	}
	if len(s.options) > len(s.choices) {
		newImprover(s, poll).improveAll(numbers)
	}
	return s
}

func (g *Graph) listOptions(cost func(ID) float64) *Selection {
	x := &g.index
	s := &Selection{
		graph: g, options: make([]option, 0, len(x.members)+len(g.refinements.list)), args: make([]int32, 0, 2*len(x.members)),
		choices: slices.Repeat([]int32{unchosen}, len(x.classes)), uses: make([]int32, len(x.classes)),
	}
	add := func(node ID, cost float64, args ...ID) {
		first := int32(len(s.args))
		for _, arg := range args {
			s.args = append(s.args, x.numbers[arg])
		}
		s.options = append(s.options, option{node, first, int32(len(s.args)), cost + reluctance})
	}
	for _, class := range x.classes {
		s.starts = append(s.starts, int32(len(s.options)))
		for _, m := range x.of(class) {
			add(m.id, cost(m.id), g.Args(m.id)...)
		}
		for _, other := range g.refinements.direct[class] {
			add(None, 0, other)
		}
	}
	s.starts = append(s.starts, int32(len(s.options)))
	return s
}

// chooseOldest makes no cycle, as the arguments of the oldest node in a class are older still.
func (s *Selection) chooseOldest(c int32) {
	s.uses[c]++
	if s.uses[c] > 1 {
		return
	}
	g := s.graph
	oldest := g.index.classes[c]
	s.choices[c] = s.starts[c]
	for o := s.starts[c]; o < s.starts[c+1] && s.options[o].node != None; o++ {
		// The oldest node may have given way to a twin.
		if node := s.options[o].node; node == oldest || g.nodes[oldest].stamp == repeated && g.areTwins(node, oldest) {
			s.choices[c] = o
			break
		}
	}
	s.options[s.choices[c]].cost -= reluctance
	for _, arg := range s.argsOf(s.choices[c]) {
		s.chooseOldest(arg)
	}
}

func (g *Graph) areTwins(a, b ID) bool {
	x, y := g.Args(a), g.Args(b)
	return g.Label(a) == g.Label(b) &&
		(slices.EqualFunc(x, y, g.areEqual) || g.symbols[g.Label(a)].Commutative && g.areEqual(x[0], y[1]) && g.areEqual(x[1], y[0]))
}

// An improver lowers the cost of a selection.
type improver struct {
	*Selection
	poll func()
	// components numbers the sets of classes that lead to each other, those that others lead to first.
	components []int32
	// least has the cost of the cheapest option of each class.
	least []float64
	// budget is the effort that attempts may spend beyond their least, in options looked at.
	budget int

	attempt
}

func newImprover(s *Selection, poll func()) *improver {
	n := len(s.choices)
	x := &improver{Selection: s, poll: poll, components: make([]int32, n), least: make([]float64, n)}
	x.estimates, x.marks, x.visits = make([]float64, n), make([]int32, n), make([]int32, n)
	all, marks := make([]int32, n), make([]int32, n)
	for c := range all {
		all[c], x.least[c] = int32(c), math.Inf(1)
		for _, o := range s.options[s.starts[c]:s.starts[c+1]] {
			x.least[c] = min(x.least[c], o.cost)
		}
	}
	search := graph.Search[int32]{
		Successors: func(c int32) []int32 { return s.args[s.options[s.starts[c]].first:s.options[s.starts[c+1]-1].end] },
		Mark:       func(c int32) *int32 { return &marks[c] },
	}
	for i, component := range search.Components(all...) {
		for _, c := range component {
			x.components[c] = int32(i)
		}
	}
	return x
}

const (
	// The budget for a sweep is in proportion to the graph, and more generous with small ones.
	effortPerOption, generousPerOption, mostGenerous = 4, 400, 2_000_000
	leastReach, leastEffort                          = 200, 600
	mostSweeps                                       = 4
	// window bounds the classes that are chosen anew below one that is no root.
	window = 32
	// Each root is chosen anew together with each of this many that follow it.
	neighbours = 4
)

// improveAll chooses anew for each root, for all at once, for pairs of them, and for each class on its own.
func (x *improver) improveAll(roots []int32) {
	for sweep, gained := 0, true; gained && sweep < mostSweeps; sweep++ {
		gained = false
		x.budget = effortPerOption*len(x.options) + min(generousPerOption*len(x.options), mostGenerous)
		try := func(most, share int, targets ...int32) { gained = x.improve(targets, most, x.budget/share) || gained }
		for _, root := range roots {
			try(everything, 2*len(roots), root)
		}
		if len(roots) > 1 {
			try(everything, 2, roots...)
		}
		for i := 0; i < len(roots) && len(roots) > 2; i++ {
			for _, other := range roots[i+1 : min(i+1+neighbours, len(roots))] {
				try(2*window, 2*neighbours*len(roots), roots[i], other)
			}
		}
		var inner []int32
		for c, uses := range x.uses {
			if uses > 0 && len(x.argsOf(x.choices[c])) > 0 {
				inner = append(inner, int32(c))
			}
		}
		slices.SortFunc(inner, func(a, b int32) int { return cmp.Or(cmp.Compare(x.components[b], x.components[a]), cmp.Compare(b, a)) })
		for i, c := range inner {
			if x.uses[c] > 0 {
				try(window, len(inner)-i, c)
			}
		}
	}
}
