package passes

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/analysis/dependence"
	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
)

var (
	tileSize  = count("tile-size", 0, 0, "the rounds of each loop in a tile, unless it is 0")
	tileSizes = counts("tile-sizes", "the rounds in a tile for each loop of a nest, the outermost first; 4 for those left")
	cacheSize = count("cache-size", 512, 1, "the KiB that a tile may touch, if no size is given")
)

// Tile is the pass that tiles each outermost nest of affine.for, to the depth that its dependences allow.
var Tile = &pass.Pass{
	Name:    "affine-loop-tile",
	Doc:     "makes nests of affine loops work on one tile at a time.",
	Options: pass.Options{tileSize, tileSizes, cacheSize},
	Run: func(run *pass.Run) error {
		r := run.Rewriter()
		var info dependence.Info
		outermost := slices.DeleteFunc(loopsIn(run.Op), func(loop *affine.ForOp) bool {
			_, nested := mlir.Enclosing[*affine.ForOp](loop)
			return nested
		})
		for _, loop := range outermost {
			r.Attempt("affine-tile", loop.Op(), func() {
				band, touches := bandOf(loop), dependence.Touches(loop)
				sizes := sizesFor(run, len(band), touches)
				tile(r, band[:tileableDepth(band, sizes, &info, touches)], sizes)
			})
		}
		return nil
	},
}

func sizesFor(run *pass.Run, depth int, touches []dependence.Touch) []int {
	const fallback = 4
	switch {
	case tileSize.Get(run) > 0:
		return slices.Repeat([]int{tileSize.Get(run)}, depth)
	case len(tileSizes.Get(run)) > 0:
		return slices.Concat(tileSizes.Get(run), slices.Repeat([]int{fallback}, depth))
	}
	size := 1
	for size < mostStep && tileBytes(2*size, depth, touches) <= 1024*float64(cacheSize.Get(run)) {
		size *= 2
	}
	return slices.Repeat([]int{size}, depth)
}

// tileBytes estimates what a tile touches: of each memref, a cube whose elements have 8 bytes.
func tileBytes(size, depth int, touches []dependence.Touch) (bytes float64) {
	seen := map[*mlir.Value]bool{nil: true}
	for _, touch := range touches {
		if seen[touch.Ref] {
			continue
		}
		seen[touch.Ref] = true
		if t, ok := touch.Ref.Type().(*mlir.MemRefType); ok {
			bytes += 8 * math.Pow(float64(size), float64(min(t.Rank(), depth)))
		}
	}
	return bytes
}

// tileableDepth returns how many loops of a band may run in any order of nesting.
func tileableDepth(band []*affine.ForOp, sizes []int, info *dependence.Info, touches []dependence.Touch) int {
	counters, all := countersOf(band), info.Set(touches)
	for i, loop := range band {
		if !scalable(loop, int64(sizes[i])) || !areSymbols(loop.Lower(), loop.Upper()) ||
			i > 0 && (dependence.Opaque(touches) || all.Reverses(counters[:i], counters[i])) {
			return i
		}
	}
	return len(band)
}

// tile puts a loop over tiles around a band for each of its loops, which then stay within a tile.
func tile(r *rewrite.Rewriter, band []*affine.ForOp, sizes []int) {
	var tiles []*affine.ForOp
	for i, loop := range band {
		r.StandAt(band[0])
		upper := chosen(r, loop.Upper(), affine.Min)
		outer := affine.BuildFor(r.Builder, loop.Lower(), upper, loop.Step()*int64(sizes[i]), nil,
			func(*mlir.Builder, *mlir.Value, []*mlir.Value) []*mlir.Value { return nil })
		r.Move(band[0], mlir.Before(bodyOf(outer).Last()))
		tiles = append(tiles, outer)
	}
	for i, loop := range band {
		start, length, end := affine.Dims(tiles[i].Counter()), affine.Const(tiles[i].Step()), tiles[i].Upper()
		next := plus(start, length)
		switch rounds, known := tripCount(loop); {
		case !fits(next):
			// The end of the last tile may overflow, so the loop counts from the tile's start.
			rebase(r, bodyOf(band[len(band)-1]), loop.Counter(), plus(start, affine.Dims(loop.Counter())))
			setRange(r, loop, affine.Const(0), join(length, minus(end, start)).Composed(), loop.Step())
		case known && rounds%int64(sizes[i]) == 0:
			setRange(r, loop, start, next, loop.Step())
		default:
			setRange(r, loop, start, join(next, end).Composed(), loop.Step())
		}
	}
}
