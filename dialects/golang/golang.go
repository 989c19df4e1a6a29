// Package golang is the dialect go, for the values and the memory of Go programs. Command gomlir derive imports Go into it.
//
// Numbers, control flow and functions are those of arith, math, cf and func. Structs and arrays are no values: they are
// taken apart, or stay in memory.
//
// Types and several ops hold Go as text. In that, $0 stands for the first operand, and «path» for the package of that
// path. Names that start with gomlir are those of helpers, which package golangtogo supplies.
package golang

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

//go:generate go run github.com/gomlir/gomlir/cmd/gomlir-gen

// Dialect is the dialect go.
var Dialect = &mlir.Dialect{
	Name:        "go",
	Doc:         "has the values and the memory of Go programs.",
	Defs:        definitions,
	Requires:    []*mlir.Dialect{arith.Dialect},
	Materialize: arith.Materialize,
	Attach:      func(r *mlir.Registry) { rewrite.DefineCanonical(r, alwaysStore) },
}

// Fold knows the tag of what was just wrapped.
func (op *HoldsOp) Fold([]mlir.Attribute) mlir.FoldResult {
	if wrap, ok := mlir.As[*WrapOp](op.Wrapper()); ok {
		return mlir.BoolAttr(wrap.Tag() == op.Tag())
	}
	return nil
}

// Fold undoes a [WrapOp].
func (op *UnwrapOp) Fold([]mlir.Attribute) mlir.FoldResult {
	if wrap, ok := mlir.As[*WrapOp](op.Wrapper()); ok && wrap.Tag() == op.Tag() && len(wrap.Args()) == 1 {
		return wrap.Args()[0]
	}
	return nil
}

// Fold knows that a value is itself.
func (op *SameOp) Fold([]mlir.Attribute) mlir.FoldResult {
	if op.LHS() == op.RHS() {
		return mlir.True
	}
	return nil
}

var alwaysStore = rewrite.On("go-constant-guard", func(r *rewrite.Rewriter, op *StoreOp) {
	if op.Guard() == nil {
		return
	}
	switch mlir.ConstantOf(op.Guard()) {
	case mlir.True:
		Store(r, op.Ref(), op.Value(), nil)
		r.Erase(op)
	case mlir.False:
		r.Erase(op)
	}
})
