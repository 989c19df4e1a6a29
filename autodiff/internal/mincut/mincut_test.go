package mincut

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestCutIsTheCheapestOfAll(t *testing.T) {
	const nodes = 8
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		var g Graph
		for range nodes - 2 {
			g.Node()
		}
		edges := make([][3]int, 18)
		for i := range edges {
			edges[i] = [3]int{random.IntN(nodes), random.IntN(nodes), random.IntN(10)}
			g.Edge(edges[i][0], edges[i][1], int64(edges[i][2]))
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
	}
}
