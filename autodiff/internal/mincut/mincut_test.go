package mincut

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gomlir/gomlir/internal/test/property"
)

func TestMain(m *testing.M) { property.Main(m, 500) }

func TestCutIsTheCheapestOfAll(t *testing.T) {
	const nodes = 8
	anyEdges := rapid.SliceOfN(rapid.SliceOfN(rapid.IntRange(0, nodes-1), 3, 3), 10, 30) // from, to and capacity
	rapid.Check(t, func(t *rapid.T) {
		var g Graph
		for range nodes - 2 {
			g.Node()
		}
		edges := anyEdges.Draw(t, "edges")
		for _, e := range edges {
			g.Edge(e[0], e[1], int64(e[2]))
		}
		across := func(onSinkSide func(int) bool) (sum int64) {
			for _, e := range edges {
				if !onSinkSide(e[0]) && onSinkSide(e[1]) {
					sum += int64(e[2])
				}
			}
			return sum
		}
		best := int64(Infinite)
		for set := 1 << Sink; set < 1<<nodes; set += 4 {
			best = min(best, across(func(node int) bool { return set>>node&1 == 1 }))
		}
		capacity, sinkSide := g.Cut()
		require.Equal(t, best, capacity)
		require.Equal(t, best, across(func(node int) bool { return sinkSide[node] }))
	})
}
