package dominance_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/gomlir/gomlir/analysis/dominance"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/internal/test/property"
	"github.com/gomlir/gomlir/mlir"
)

func TestMain(m *testing.M) { property.Main(m, 1500) }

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

func someOf(t *rapid.T, blocks []*mlir.Block, most int) (some []*mlir.Block) {
	for _, i := range rapid.SliceOfN(rapid.IntRange(0, len(blocks)-1), 0, most).Draw(t, "some") {
		some = append(some, blocks[i])
	}
	return some
}

func randomGraph(t *rapid.T) (*mlir.Region, []*mlir.Block) {
	b, region := mlir.NewBuilder(mlir.NewContext()), new(mlir.Region)
	blocks := make([]*mlir.Block, rapid.IntRange(2, 13).Draw(t, "blocks"))
	for i := range blocks {
		blocks[i] = b.AddBlock(region)
	}
	for _, block := range blocks {
		parts := mlir.Parts{Successors: someOf(t, blocks[1:], 3)}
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
	rapid.Check(t, func(t *rapid.T) {
		region, blocks := randomGraph(t)
		tree, post := dominance.NewTree(region), dominance.NewPostTree(region)
		allEnd := !slices.ContainsFunc(blocks, func(b *mlir.Block) bool { return !slices.ContainsFunc(reach(b, nil), isExit) })
		for _, a := range blocks {
			require.True(t, post.Contains(a))
			for _, b := range blocks {
				require.Equal(t, !slices.Contains(reach(blocks[0], a), b), tree.Dominates(a, b))
				if allEnd {
					require.Equal(t, !slices.ContainsFunc(reach(b, a), isExit), post.Dominates(a, b))
				}
				if tree.Contains(a) && tree.Contains(b) {
					enters := slices.ContainsFunc(slices.Collect(b.Predecessors()), func(p *mlir.Block) bool {
						return tree.Contains(p) && tree.Dominates(a, p)
					})
					require.Equal(t, enters && (a == b || !tree.Dominates(a, b)), slices.Contains(tree.Frontier(a), b))
				}
			}
		}
	})
}

func TestPrunedFrontierIsTheLivePartOfTheWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		region, blocks := randomGraph(t)
		writers, todo := someOf(t, blocks, 5), someOf(t, blocks, 4)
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
		require.True(t, slices.Equal(want, tree.IteratedFrontier(writers, func(b *mlir.Block) bool { return live[b] })))
	})
}
