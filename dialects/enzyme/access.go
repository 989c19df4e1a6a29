package enzyme

import (
	"fmt"

	"github.com/gomlir/gomlir/mlir"
)

func verifyRank(memref *mlir.Value, indices int) error {
	if rank := memref.Type().(*mlir.MemRefType).Rank(); rank != indices {
		return fmt.Errorf("has %d indices for a memref of rank %d", indices, rank)
	}
	return nil
}

func verifyAccess(memref *mlir.Value, indices, sizes []*mlir.Value, static []int64) error {
	dynamic := 0
	for _, size := range static {
		if size == mlir.Dynamic {
			dynamic++
		}
	}
	if dynamic != len(sizes) {
		return fmt.Errorf("has %d operands for %d dynamic sizes", len(sizes), dynamic)
	}
	return verifyRank(memref, len(indices))
}

// Verify checks the numbers of indices and sizes.
func (op *LoadOp) Verify() error {
	return verifyAccess(op.Memref(), op.Indices(), op.Sizes(), op.StaticSizes())
}

// Verify checks the numbers of indices and sizes.
func (op *StoreOp) Verify() error {
	return verifyAccess(op.Memref(), op.Indices(), op.Sizes(), op.StaticSizes())
}

// Verify checks the number of indices.
func (op *AtomicRMWOp) Verify() error { return verifyRank(op.Memref(), len(op.Indices())) }

// Verify checks that the map takes the indices and gives an element.
func (op *AffineAtomicRMWOp) Verify() error {
	if inputs := op.Map().Map().Inputs(); inputs != len(op.Indices()) {
		return fmt.Errorf("has %d indices for a map that takes %d", len(op.Indices()), inputs)
	}
	return verifyRank(op.Memref(), len(op.Map().Map().Results))
}
