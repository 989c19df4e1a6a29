// Package nn is the dialect of the manual's tutorial. It has one op and one pattern.
package nn

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

//go:generate go run github.com/gomlir/gomlir/cmd/gomlir-gen

// Dialect is what a context or a tool is given in order to know nn.
var Dialect = &mlir.Dialect{
	Name:        "nn",
	Doc:         "has the functions of neural nets.",
	Defs:        definitions,
	Requires:    []*mlir.Dialect{arith.Dialect},
	Materialize: arith.Materialize,
}

// ReluOfSquare drops a relu whose input cannot be negative.
var ReluOfSquare = rewrite.On("relu-of-square", func(r *rewrite.Rewriter, op *ReluOp) {
	product, ok := mlir.As[*arith.MulFOp](op.Input())
	if ok && product.LHS() == product.RHS() {
		r.Replace(op, product.Result())
	}
})
