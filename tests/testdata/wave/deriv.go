package wave

import (
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

var derivatives = &mlir.Extension{Dialect: Dialect, Attach: func(r *mlir.Registry) {
	autodiff.Define(r, autodiff.Scalar{
		func(d autodiff.Num, x []autodiff.Num, _ autodiff.Num) autodiff.Num { return d.Sub(d.Mul(x[2])) },
		func(d autodiff.Num, x []autodiff.Num, _ autodiff.Num) autodiff.Num { return d.Mul(x[2]) },
		func(d autodiff.Num, x []autodiff.Num, _ autodiff.Num) autodiff.Num { return d.Mul(x[1].Sub(x[0])) },
	}, MixDef)
	autodiff.DefineFunc(r, func(_ *autodiff.Module, op *GainOp) autodiff.Rule {
		return autodiff.Unary(func(d, _, _ autodiff.Num) autodiff.Num { return d.Scale(float64(op.Factor())) })
	})
	autodiff.DefineType(r, SampleDef, func(*SampleType) autodiff.Kind { return 0 })
	autodiff.DefineExpansion(r, func(r *rewrite.Rewriter, op *EchoOp) error {
		r.Try(echoToFor, op)
		return nil
	})
}}
