package graph_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gomlir/gomlir/analysis/graph"
	"github.com/gomlir/gomlir/internal/test/property"
)

func TestMain(m *testing.M) { property.Main(m, 100) }

func ExampleSearch_Components() {
	calls := map[string][]string{"main": {"even", "print"}, "even": {"odd"}, "odd": {"even", "print"}}
	search := graph.Search[string]{Successors: func(f string) []string { return calls[f] }}
	fmt.Println(search.Components("main"))
	// Output: [[print] [odd even] [main]]
}

func ExampleSearch_ReversePostorder() {
	next := map[string][]string{"entry": {"then", "else"}, "then": {"join"}, "else": {"join"}, "dead": {"join"}}
	search := graph.Search[string]{Successors: func(b string) []string { return next[b] }}
	fmt.Println(search.ReversePostorder("entry"), search.Visited("dead"))
	// Output: [entry else then join] false
}

// edges lists the successors of each node.
type edges [][]int

func (e edges) search() *graph.Search[int] {
	return &graph.Search[int]{Successors: func(n int) []int { return e[n] }}
}

// recurse is the definition that a search must agree with.
func (e edges) recurse(roots ...int) (preorder [][2]int, postorder []int) {
	seen := map[int]bool{}
	var visit func(nodes []int, parent int)
	visit = func(nodes []int, parent int) {
		for _, n := range nodes {
			if !seen[n] {
				seen[n], preorder = true, append(preorder, [2]int{n, parent})
				visit(e[n], n)
				postorder = append(postorder, n)
			}
		}
	}
	visit(roots, 0)
	return preorder, postorder
}

func (e edges) leads(from, to int) bool {
	_, reached := e.recurse(from)
	return slices.Contains(reached, to)
}

func TestSearchesAgreeWithRecursion(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.IntRange(1, 10).Draw(t, "size")
		nodes := rapid.SliceOfN(rapid.IntRange(0, size-1), 0, 3)
		e, roots := edges(rapid.SliceOfN(nodes, size, size).Draw(t, "edges")), nodes.Draw(t, "roots")
		preorder, postorder := e.recurse(roots...)

		var got [][2]int
		for n, parent := range e.search().Preorder(roots...) {
			got = append(got, [2]int{n, parent})
		}
		require.Equal(t, preorder, got)
		slices.Reverse(postorder)
		require.Equal(t, postorder, e.search().ReversePostorder(roots...))

		components, place := e.search().Components(roots...), map[int]int{}
		require.ElementsMatch(t, postorder, slices.Concat(components...))
		for i, component := range components {
			for _, n := range component {
				place[n] = i
			}
		}
		for _, a := range postorder {
			for _, b := range postorder {
				require.Equal(t, e.leads(a, b) && e.leads(b, a), place[a] == place[b])
				require.False(t, e.leads(a, b) && place[a] < place[b])
			}
		}
	})
}

func TestALongCycleIsOneComponent(t *testing.T) {
	marks := make([]int32, 1<<20)
	search := graph.Search[int]{
		Successors: func(n int) []int { return []int{(n + 1) % len(marks)} },
		Mark:       func(n int) *int32 { return &marks[n] },
	}
	components := search.Components(0)
	require.Len(t, components, 1)
	assert.Len(t, components[0], len(marks))
	assert.Empty(t, search.Components(5), "all is visited")
}
