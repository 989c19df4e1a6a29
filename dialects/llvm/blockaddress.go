package llvm

import (
	"fmt"

	"github.com/gomlir/gomlir/mlir"
)

// Fold returns the attribute that names the block.
func (op *BlockAddressOp) Fold([]mlir.Attribute) mlir.FoldResult { return op.BlockAddr() }

// VerifySymbols checks that the function exists and has the tag.
func (op *BlockAddressOp) VerifySymbols(symbols *mlir.Symbols) error {
	addr := op.BlockAddr()
	symbol := lookupGlobal(symbols, op.Op(), addr.Function())
	if isUnregistered(symbol) {
		return nil
	}
	fn, ok := mlir.As[*FuncOp](symbol)
	if !ok {
		return fmt.Errorf("must refer to an 'llvm.func', which %s is not", addr.Param(0))
	}
	if fn.TaggedBlock(addr.Tag()) == nil {
		return fmt.Errorf("finds no block with the tag %d in %s", addr.Tag().ID(), addr.Param(0))
	}
	return nil
}

// TaggedBlock returns the block of the function that has the tag, or nil.
func (op *FuncOp) TaggedBlock(tag *BlockTagAttr) *mlir.Block {
	has := func(candidate *mlir.Op) bool {
		tagged, ok := mlir.As[*BlockTagOp](candidate)
		return ok && tagged.Tag() == tag
	}
	// A tag nearly always starts its block, and an interpreter's loop has hundreds.
	for block := range op.Body().Blocks() {
		if has(block.First()) {
			return block
		}
	}
	for nested := range op.Body().Walk() {
		if has(nested) {
			return nested.Block()
		}
	}
	return nil
}

func verifyUniqueTags(tags []*BlockTagOp) error {
	seen := map[*BlockTagAttr]bool{}
	for _, op := range tags {
		if seen[op.Tag()] {
			return op.Op().Errorf("repeats the tag %d within one function", op.Tag().ID())
		}
		seen[op.Tag()] = true
	}
	return nil
}
