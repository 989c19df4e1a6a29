// Package eval gives package interp the semantics of the enzyme ops that remain once requests are answered.
//
// A stack holds heap memory while it is not empty, so one that is left so counts as a leak.
package eval

import (
	"github.com/gomlir/gomlir/dialects/enzyme"
	"github.com/gomlir/gomlir/dialects/internal/numeric"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// Plugin attaches the semantics.
var Plugin mlir.Plugin = &mlir.Extension{Dialect: enzyme.Dialect, Attach: attach}

func attach(r *mlir.Registry) {
	interp.Define(r, initialize)
	interp.Define(r, free)
	interp.Define(r, push)
	interp.Define(r, pop)
	interp.Define(r, get)
	interp.Define(r, set)
	interp.Define(r, fillZero)
	interp.Define(r, progress)
	interp.Define(r, numeric.Same, enzyme.IgnoreDerivativesDef)
	interp.Define(r, unanswered, enzyme.AutoDiffDef, enzyme.FwdDiffDef, enzyme.AutoDiffRegionDef, enzyme.FwdDiffRegionDef,
		enzyme.JacobianDef, enzyme.BatchDef, enzyme.BroadcastDef, enzyme.ConcatDef, enzyme.ExtractDef,
		enzyme.SplitPrimalDef, enzyme.SplitReverseDef, enzyme.LoadDef, enzyme.StoreDef, enzyme.AtomicRMWDef, enzyme.AffineAtomicRMWDef)
}

func unanswered(c *interp.Compiler, _ *mlir.Op) interp.Step {
	c.Failf(interp.Unsupported, "cannot be interpreted until --enzyme has replaced it")
	return nil
}

func fillZero(c *interp.Compiler, op *enzyme.FillZeroOp) interp.Step {
	slot, elem := c.Slot(op.Memref()), c.Codec(mlir.ElemType(op.Memref().Type()))
	return func(f *interp.Frame) { f.MemRef(slot).Store(f, elem, interp.Value{}) }
}

func progress(c *interp.Compiler, op *enzyme.BinomialProgressOp) interp.Step {
	width := c.Width(op.Advance().Type())
	return c.Elementwise(op, func(f *interp.Frame, args []interp.Value) interp.Value {
		if args[0].IsPoison() || args[1].IsPoison() {
			return interp.Poison
		}
		steps := args[0].Int(width)
		if steps > enzyme.MostSteps {
			f.Failf(interp.OverLimit, "plans %d steps, and the most is %d", steps, int64(enzyme.MostSteps))
		}
		return interp.Int(width, enzyme.Progress(steps, args[1].Int(width)))
	})
}
