package egraph_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/rewrite/egraph"
)

func Example() {
	const negation egraph.Kind = 1
	g := egraph.NewExplained()
	neg, leaf := g.NewLabel(egraph.Symbol{Kind: negation, Arity: 1}), g.NewLabel(egraph.Symbol{})
	x := g.Add(leaf)
	root := g.Add(neg, g.Add(neg, x))

	twice := egraph.Rule{
		Name:    "twice",
		Pattern: egraph.NewPattern(egraph.Term{Kind: negation, Args: []egraph.Term{{Kind: negation, Args: []egraph.Term{{}}}}}),
		Apply:   func(m *egraph.Match) { m.Refine(m.Class(2)) },
	}
	report, err := g.Run(context.Background(), []egraph.Rule{twice}, egraph.Limits{Nodes: 100, Rounds: 10})
	best := g.Extract([]egraph.ID{root}, func(egraph.ID) float64 { return 1 }, nil)
	fmt.Println(report.Outcome == egraph.Saturated, err, best.Node(root) == x, g.Explain(best).Of(root))
	// Output: true <nil> true [twice]
}

func TestMergesReachUsersButRefinementsDoNot(t *testing.T) {
	g := egraph.New()
	wide, pair := g.NewLabel(egraph.Symbol{Arity: 3}), g.NewLabel(egraph.Symbol{Arity: 2, Commutative: true})
	a, b, c := g.Add(g.NewLabel(egraph.Symbol{})), g.Add(g.NewLabel(egraph.Symbol{})), g.Add(g.NewLabel(egraph.Symbol{}))
	first, second := g.Add(wide, g.Add(pair, a, b), b, a), g.Add(wide, g.Add(pair, b, c), b, c)
	g.Refine(a, c, "")
	g.Rebuild()
	assert.NotEqual(t, g.Find(first), g.Find(second))
	g.Refine(c, a, "")
	g.Rebuild()
	assert.Equal(t, g.Find(first), g.Find(second))
	classes, nodes := g.Size()
	assert.Equal(t, []int{4, 5}, []int{classes, nodes})
}

func TestPicturesKeepTextAsText(t *testing.T) {
	g := egraph.New()
	g.Add(g.NewLabel(egraph.Symbol{}))
	assert.Contains(t, g.Dot("f", func(egraph.Label) string { return "a\"]\n\\" }, nil), `n1 [label="a\"] \\"]`)
}

// cheapest tries every choice for the classes in todo, and returns the least cost of those that are not chosen yet.
func cheapest(g *egraph.Graph, costs []float64, chosen map[egraph.ID]egraph.ID, todo []egraph.ID) float64 {
	if len(todo) == 0 {
		for class := range chosen {
			if _, ok := costOf(g, costs, func(c egraph.ID) egraph.ID { return chosen[c] }, map[egraph.ID]bool{}, class); !ok {
				return math.Inf(1)
			}
		}
		return 0
	}
	class := g.Find(todo[0])
	if chosen[class] != egraph.None {
		return cheapest(g, costs, chosen, todo[1:])
	}
	defer delete(chosen, class)
	best := math.Inf(1)
	for node := range g.Nodes() {
		if g.Find(node) == class {
			chosen[class] = node
			best = min(best, costs[g.Label(node)]+cheapest(g, costs, chosen, append(todo[1:len(todo):len(todo)], g.Args(node)...)))
		}
	}
	return best
}

// costOf adds up the nodes of a term that are not done yet. It reports false for a cycle.
func costOf(g *egraph.Graph, costs []float64, choice func(egraph.ID) egraph.ID, done map[egraph.ID]bool, class egraph.ID) (float64, bool) {
	class = g.Find(class)
	if finished, started := done[class]; started {
		return 0, finished
	}
	done[class] = false
	total := costs[g.Label(choice(class))]
	for _, arg := range g.Args(choice(class)) {
		cost, ok := costOf(g, costs, choice, done, arg)
		if !ok {
			return 0, false
		}
		total += cost
	}
	done[class] = true
	return total, true
}

func TestExtractionOfSmallGraphsIsOptimal(t *testing.T) {
	for seed := range uint64(300) {
		rng, g := rand.New(rand.NewPCG(seed, 1)), egraph.New()
		var nodes []egraph.ID
		var costs []float64
		for i := range 20 {
			args := make([]egraph.ID, min(i, rng.IntN(2)+1))
			for j := range args {
				args[j] = nodes[rng.IntN(i)]
			}
			nodes, costs = append(nodes, g.Add(g.NewLabel(egraph.Symbol{Arity: len(args)}), args...)), append(costs, float64(rng.IntN(5)))
		}
		for range 8 {
			g.Merge(nodes[3+rng.IntN(17)], nodes[3+rng.IntN(17)], "")
		}
		roots := nodes[17:]
		selection := g.Extract(roots, func(node egraph.ID) float64 { return costs[g.Label(node)] }, nil)
		total, done := 0.0, map[egraph.ID]bool{}
		for _, root := range roots {
			cost, acyclic := costOf(g, costs, selection.Node, done, root)
			require.True(t, acyclic, "seed %d", seed)
			total += cost
		}
		assert.InDelta(t, cheapest(g, costs, map[egraph.ID]egraph.ID{}, roots), total, 0.01, "seed %d", seed)
	}
}
