package deriv

import (
	"errors"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/enzyme"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// accesses lists the ops that only add notes to those of the memref dialect.
var accesses = []*mlir.OpDef{enzyme.LoadDef, enzyme.StoreDef, enzyme.AtomicRMWDef, enzyme.AffineAtomicRMWDef}

func lowerAccess(r *rewrite.Rewriter, op *mlir.Op) error {
	if mlir.EnumValue(op.Prop("ordering")) == uint64(enzyme.OrderingSeqCst) {
		return errors.New("is seq_cst, but memref.atomic_rmw, which takes its place, is only acq_rel")
	}
	switch view := op.View().(type) {
	case *enzyme.LoadOp:
		r.Replace(op, memref.Load(r, view.Memref(), view.Indices()...))
	case *enzyme.StoreOp:
		r.ReplaceWithOp(op, memref.Store(r, view.Value(), view.Memref(), view.Indices()...))
	case *enzyme.AtomicRMWOp:
		r.Replace(op, memref.AtomicRMW(r, view.Value(), view.Memref(), view.Indices(), view.Kind()))
	case *enzyme.AffineAtomicRMWOp:
		var indices []*mlir.Value
		for i := range view.Map().Map().Results {
			one := view.Map().Map()
			one.Results = one.Results[i : i+1]
			indices = append(indices, affine.Apply(r, affine.Applied{Map: one, Operands: view.Indices()}))
		}
		r.Replace(op, memref.AtomicRMW(r, view.Value(), view.Memref(), indices, view.Kind()))
	}
	return nil
}
