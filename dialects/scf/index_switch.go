package scf

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// regionFor returns the region that runs for a value of the flag.
func (op *IndexSwitchOp) regionFor(flag int64) *mlir.Region {
	return op.Op().Region(1 + slices.Index(op.Cases(), flag))
}

// RegionEdges leads into the regions that the flag allows, and out of them.
func (op *IndexSwitchOp) RegionEdges(from *mlir.Op, consts []mlir.Attribute) []mlir.RegionEdge {
	if from != op.Op() {
		return []mlir.RegionEdge{leaving(op.Op(), from)}
	}
	if consts != nil {
		if flag, ok := mlir.ConstInt(consts[0]); ok {
			return []mlir.RegionEdge{{To: op.regionFor(flag.Int64())}}
		}
	}
	edges := make([]mlir.RegionEdge, len(op.Op().Regions()))
	for i, region := range op.Op().Regions() {
		edges[i].To = region
	}
	return edges
}

// Verify checks that each region has a case value of its own.
func (op *IndexSwitchOp) Verify() error {
	if len(op.Cases()) != len(op.CaseRegions()) {
		return fmt.Errorf("has %d case regions, but %d case values", len(op.CaseRegions()), len(op.Cases()))
	}
	seen := map[int64]bool{}
	for _, value := range op.Cases() {
		if seen[value] {
			return fmt.Errorf("has the case %d twice", value)
		}
		seen[value] = true
	}
	return nil
}

var switchConstant = rewrite.On("scf-index-switch-constant", func(r *rewrite.Rewriter, op *IndexSwitchOp) {
	if flag, ok := mlir.ConstInt(op.Flag()); ok {
		inlineAndReplace(r, op, op.regionFor(flag.Int64()).Entry())
	}
})
