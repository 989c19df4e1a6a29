package gpu

import "github.com/gomlir/gomlir/mlir"

// Convergent takes the place of [mlir.Pure] for an op whose result depends on which lanes run it together.
// It counts as reading them, so the op may be erased if unused and merged with its like in the same block,
// but is never moved or merged across control flow.
var Convergent mlir.Trait = mlir.Effect{Kind: mlir.Reads}
