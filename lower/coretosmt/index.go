package coretosmt

import (
	"github.com/gomlir/gomlir/dialects/index"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove"
)

// Index gives the index dialect its meaning.
var Index mlir.Plugin = &mlir.Extension{Dialect: index.Dialect, Attach: func(r *mlir.Registry) { prove.Define(r, sizeOf) }}

func sizeOf(e *prove.Encoder, op *index.SizeOfOp) {
	e.Set(op.Result(), prove.Value{prove.Plain(e.Index(int64(e.Width(mlir.Index))))})
}
