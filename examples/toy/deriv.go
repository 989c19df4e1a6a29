package toy

import (
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/mlir"
)

// Derivatives makes toy differentiable. A rule gives d times a partial derivative, and serves
// forward and reverse mode. The ops on integers and counters need none.
var Derivatives = &mlir.Extension{Dialect: Dialect, Attach: func(r *mlir.Registry) {
	autodiff.Define(r, autodiff.Unary(func(d, x, _ autodiff.Num) autodiff.Num { return d.Mul(x).Scale(2) }), SquareDef)
}}
