package tollvm

import (
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// CanSplit reports whether the block of op may become several, and declines if not.
func CanSplit(r *convert.Rewriter, op mlir.OpLike) bool {
	if !canSplit(op.Op().Block()) {
		r.Decline("the enclosing region cannot have more blocks")
		return false
	}
	return true
}

func canSplit(b *mlir.Block) bool {
	r, owner := b.Region(), b.Parent()
	if owner.Def() == nil {
		return b.Last().MightHave(mlir.Terminator)
	}
	fields := owner.Def().Regions
	_, implicit := mlir.TraitOf[mlir.ImplicitTerminator](owner)
	blocks := fields[min(r.Index(), len(fields)-1)].Blocks
	return !implicit && !owner.Has(mlir.NoTerminator) && blocks != mlir.OneBlock && blocks != mlir.AtMostOneBlock
}
