package tape

import (
	"github.com/gomlir/gomlir/dialects/enzyme"
	"github.com/gomlir/gomlir/dialects/internal/derivbuild"
	"github.com/gomlir/gomlir/mlir"
)

// promoteConfined turns into values the cells that keep nothing from one run of a block to the next, and that no other
// block reads. To carry those through all the ops around would take time and room in proportion to their depth.
// It builds with b, which must stand before the block's op.
func promoteConfined(b *mlir.Builder, block *mlir.Block, local map[*mlir.Value]bool) {
	if block == nil {
		return
	}
	var cells []*mlir.Value
	accesses := map[*mlir.Value][]*mlir.Op{}
	for op := range block.Ops() {
		if cell := mlir.First(op.Operands()); isCellAccess(op) && local[cell] {
			if accesses[cell] == nil {
				cells = append(cells, cell)
			}
			accesses[cell] = append(accesses[cell], op)
		}
	}
	for _, cell := range cells {
		if current, ok := valueOnEntry(b, cell, accesses[cell]); ok {
			for _, op := range accesses[cell] {
				if op.Def() == enzyme.SetDef {
					current = op.Operand(1)
				} else {
					op.Result(0).ReplaceUses(current)
				}
				op.Erase()
			}
		}
	}
}

// valueOnEntry returns what a cell holds before some accesses in one block, or nil if that is not read.
// It reports false if that is unknown, or if another block may read the cell.
func valueOnEntry(b *mlir.Builder, cell *mlir.Value, accesses []*mlir.Op) (*mlir.Value, bool) {
	first, last := accesses[0], accesses[len(accesses)-1]
	var outside *mlir.Op
	for user := range cell.Users() {
		if user.Block() == first.Block() {
			continue
		}
		if outside != nil || user.Def() != enzyme.SetDef {
			return nil, false
		}
		outside = user
	}
	if first.Def() == enzyme.SetDef {
		return nil, true
	}
	if outside == nil || last.Def() != enzyme.SetDef {
		return nil, false
	}
	zero := derivbuild.Constant(b, last.Operand(1).Type(), 0)
	isZero := func(set *mlir.Op) bool { return mlir.ConstantOf(set.Operand(1)) == mlir.ConstantOf(zero) }
	if mlir.ConstantOf(zero) != nil && isZero(outside) && isZero(last) {
		return zero, true
	}
	zero.Op().Erase()
	return nil, false
}
