package rocdl

import "github.com/gomlir/gomlir/mlir"

// Effects counts a load as a write too unless its flags are known to be clear. They can make it
// volatile or coherent with other work-items, and then no two are merged.
func (op *RawPtrBufferLoadOp) Effects() []mlir.Effect {
	if mlir.IsInt(op.Aux(), 0) {
		return []mlir.Effect{{Kind: mlir.Reads, Value: op.Rsrc()}}
	}
	return []mlir.Effect{{Kind: readsAndWrites, Value: op.Rsrc()}}
}
