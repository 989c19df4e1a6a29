package dominance_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/analysis/dominance"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

func Example() {
	ctx := mlir.NewContext(mlir.AllowUnregistered)
	module, _ := asm.Parse(ctx, "diamond.mlir", `"x.func"() ({
		"x.branch"()[^left, ^right] : () -> ()
	^left:
		"x.branch"()[^end] : () -> ()
	^right:
		"x.branch"()[^end] : () -> ()
	^end:
		"x.return"() : () -> ()
	}) : () -> ()`)
	body := module.Region(0).Entry().First().Region(0)
	entry, left, end := body.Entry(), body.Entry().Next(), body.Last()

	var info dominance.Info
	fmt.Println(info.BlockDominates(entry, end), info.BlockDominates(left, end), info.BlockPostDominates(end, left))
	// Output: true false true
}

func randomGraph(rng *rand.Rand) (*mlir.Region, []*mlir.Block) {
	b, region := mlir.NewBuilder(mlir.NewContext()), new(mlir.Region)
	blocks := make([]*mlir.Block, 2+rng.IntN(12))
	for i := range blocks {
		blocks[i] = b.AddBlock(region)
	}
	for _, block := range blocks {
		var parts mlir.Parts
		for range rng.IntN(4) {
			parts.Successors = append(parts.Successors, blocks[1+rng.IntN(len(blocks)-1)])
		}
		b.At(mlir.AtEnd(block)).Build(b.Context().OpNamed("x.branch"), &parts)
	}
	return region, blocks
}

// reach returns the blocks on paths from start that avoid one block.
func reach(start, avoid *mlir.Block) (seen []*mlir.Block) {
	for todo := []*mlir.Block{start}; len(todo) > 0; todo = todo[1:] {
		if b := todo[0]; b != avoid && !slices.Contains(seen, b) {
			seen, todo = append(seen, b), append(todo, b.Successors()...)
		}
	}
	return seen
}

func isExit(b *mlir.Block) bool { return len(b.Successors()) == 0 }

func TestTreesFollowTheDefinitions(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for round := range 500 {
		region, blocks := randomGraph(rng)
		tree, post := dominance.NewTree(region), dominance.NewPostTree(region)
		allEnd := !slices.ContainsFunc(blocks, func(b *mlir.Block) bool { return !slices.ContainsFunc(reach(b, nil), isExit) })
		for _, a := range blocks {
			require.True(t, post.Contains(a), "round %d", round)
			for _, b := range blocks {
				require.Equal(t, !slices.Contains(reach(blocks[0], a), b), tree.Dominates(a, b), "round %d", round)
				if allEnd {
					require.Equal(t, !slices.ContainsFunc(reach(b, a), isExit), post.Dominates(a, b), "round %d", round)
				}
				if tree.Contains(a) && tree.Contains(b) {
					enters := slices.ContainsFunc(slices.Collect(b.Predecessors()), func(p *mlir.Block) bool {
						return tree.Contains(p) && tree.Dominates(a, p)
					})
					require.Equal(t, enters && (a == b || !tree.Dominates(a, b)), slices.Contains(tree.Frontier(a), b), "round %d", round)
				}
			}
		}
	}
}

func TestPrunedFrontierIsTheLivePartOfTheWhole(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for round := range 3000 {
		region, blocks := randomGraph(rng)
		var writers, todo []*mlir.Block
		for _, b := range blocks {
			if rng.IntN(3) == 0 {
				writers = append(writers, b)
			}
			if rng.IntN(4) == 0 {
				todo = append(todo, b)
			}
		}
		live := map[*mlir.Block]bool{}
		for ; len(todo) > 0; todo = todo[1:] {
			live[todo[0]] = true
			for pred := range todo[0].Predecessors() {
				if !live[pred] && !slices.Contains(writers, pred) {
					live[pred], todo = true, append(todo, pred)
				}
			}
		}
		tree := dominance.NewTree(region)
		want := slices.DeleteFunc(tree.IteratedFrontier(writers, nil), func(b *mlir.Block) bool { return !live[b] })
		require.True(t, slices.Equal(want, tree.IteratedFrontier(writers, func(b *mlir.Block) bool { return live[b] })), "round %d", round)
	}
}
