package lang

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/linalg/tiling"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/lower/bufferize"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
	"github.com/gomlir/gomlir/pass"
)

// A running sum is no structured op of linalg, as each element needs the one before it. It joins the same passes by three interfaces.

// InitRange makes the op [shaped.DestinationPassing]: its second operand is where the result goes.
func (*CumsumOp) InitRange() (start, end int) { return 1, 2 }

// Iterators and Maps make the op [tiling.Tileable]. It has a loop for each dimension but the last.
func (op *CumsumOp) Iterators() []linalg.Iterator {
	return linalg.Parallel(linalg.Rank(op.Input()) - 1)
}

// Maps says that each step needs a whole row of both operands.
func (op *CumsumOp) Maps() []affinemap.Map {
	rows := affinemap.Identity(linalg.Rank(op.Input()) - 1)
	rows.Symbols, rows.Results = 1, append(slices.Clone(rows.Results), tiling.Whole())
	return []affinemap.Map{rows, rows}
}

// Verify checks that the op has a result just if it works on tensors.
func (op *CumsumOp) Verify() error { return shaped.CheckInits(op) }

func attachBufferization(r *mlir.Registry) {
	bufferize.Define(r, bufferize.Rule[*CumsumOp]{
		Build: bufferize.SameOp[*CumsumOp],
		// The op sets each element of its init, just after it has read that of its input. So the two may be one buffer.
		Ignores: func(_ *CumsumOp, i int) bool { return i == 1 },
		InStep:  func(*CumsumOp, int, int) bool { return true },
	})
	bufferize.Define(r, bufferize.Rule[*PrintOp]{Build: func(s *bufferize.State, op *PrintOp) { Print(s, s.Read(op.Input())) }})
}

// Rows is the option of [Tile].
var Rows = pass.Int("rows", 0, "how much of the first dimension goes into a tile, or 0 for all")

// Tile shows that the interfaces are enough.
var Tile = &pass.Pass{
	Name:    "lang-tile",
	Doc:     "cuts each running sum into tiles of rows.",
	Options: pass.Options{Rows},
	Run: func(r *pass.Run) error {
		for _, op := range slices.Collect(mlir.All[*CumsumOp](r.Op)) {
			if len(op.Iterators()) == 0 {
				continue
			}
			if _, err := tiling.Tile(r.Rewriter(), op, tiling.Options{Sizes: shaped.Consts(int64(Rows.Get(r)))}); err != nil {
				return op.Op().Errorf("%v", err)
			}
		}
		return nil
	},
}
