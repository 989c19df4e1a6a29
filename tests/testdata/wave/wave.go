// Package wave is a small language of signals, which uses every engine of gomlir from a module of its own.
package wave

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/inline"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/tool"
)

// Dialect has the ops.
var Dialect = &mlir.Dialect{
	Name:     "wave",
	Doc:      "shapes signals.",
	Defs:     definitions,
	Requires: []*mlir.Dialect{arith.Dialect, scf.Dialect},
	Attach:   func(r *mlir.Registry) { rewrite.DefineCanonical(r, mergeGains) },
}

// Plugin is the dialect with all that is attached to it, and its pass.
var Plugin = mlir.Plugins{Dialect, semantics, costs, derivatives, lowering, inline.Rules{}.For(Dialect), tool.Passes(echoesToLoops)}

// Fold drops a gain of one.
func (op *GainOp) Fold([]mlir.Attribute) mlir.FoldResult {
	if op.Factor() == 1 {
		return op.Input()
	}
	return nil
}

var mergeGains = rewrite.On("wave-merge-gains", func(r *rewrite.Rewriter, op *GainOp) {
	if inner, ok := mlir.As[*GainOp](op.Input()); ok {
		r.Replace(op, Gain(r, inner.Input(), inner.Factor()*op.Factor()))
	}
})
