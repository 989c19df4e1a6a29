package deriv

import (
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/derivbuild"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// An atomic update of a float other than an addition counts as a load. After it stand the same
// arithmetic and a stand-in for its store, through which the derivative flows.

func attachAtomics(r *mlir.Registry) {
	autodiff.DefineExpansion(r, showUpdate)
	autodiff.DefineExpansion(r, showGenericUpdate)
	autodiff.DefineFunc(r, func(_ *autodiff.Module, op *mlir.Op) autodiff.Rule {
		if isSum(op) {
			return autodiff.Store{Memory: elements{1}, Ref: 1, Adds: true}
		}
		return autodiff.Load{Memory: elements{1}, Ref: 1, Volatile: true}
	}, memref.AtomicRMWDef)
	autodiff.Define(r, autodiff.Load{Memory: elements{0}, Volatile: true}, memref.GenericAtomicRMWDef)
}

// isSum reports whether a memref.atomic_rmw adds a float, or updates an integer, which has no derivative.
func isSum(op *mlir.Op) bool {
	return autodiff.KindOf(op.Result(0).Type()) == 0 || (*memref.AtomicRMWOp)(op).Kind() == arith.RMWAddF
}

var updates = map[arith.RMWKind]*mlir.OpDef{
	arith.RMWMulF: arith.MulFDef, arith.RMWMaximumF: arith.MaximumFDef, arith.RMWMinimumF: arith.MinimumFDef,
	arith.RMWMaxNumF: arith.MaxNumFDef, arith.RMWMinNumF: arith.MinNumFDef,
}

func showUpdate(r *rewrite.Rewriter, op *memref.AtomicRMWOp) error {
	if isSum(op.Op()) {
		return nil
	}
	b, value := r.At(mlir.After(op)), op.Value()
	if def := updates[op.Kind()]; def != nil {
		value = b.Create(def, mlir.Parts{Operands: []*mlir.Value{op.Result(), value}}).Result(0)
	}
	standIn(b, value, op.Memref(), op.Indices())
	return nil
}

func showGenericUpdate(r *rewrite.Rewriter, op *memref.GenericAtomicRMWOp) error {
	b, body := r.At(mlir.After(op)), op.Body().Entry()
	var copies mlir.Mapping
	copies.Set(body.Arg(0), op.Result())
	for inner := body.First(); inner != body.Last(); inner = inner.Next() {
		b.Clone(inner, &copies)
	}
	standIn(b, copies.Value(body.Last().Operand(0)), op.Memref(), op.Indices())
	return nil
}

func standIn(b *mlir.Builder, value, m *mlir.Value, indices []*mlir.Value) {
	b.Create(memref.StoreDef, mlir.Parts{Operands: append([]*mlir.Value{value, m}, indices...)}, derivbuild.StandIn())
}

func storeRule(_ *autodiff.Module, op *mlir.Op) autodiff.Rule {
	if derivbuild.IsStandIn(op) {
		return autodiff.Store{Memory: updated{elements{1}}, Ref: 1, Volatile: true}
	}
	return autodiff.Store{Memory: elements{1}, Ref: 1}
}

// updated is the memory of a stand-in. Its shadow changes in several steps, between which no other thread may come.
type updated struct{ elements }

func (u updated) Store(s *autodiff.Sweep, op *mlir.Op, ref, value *mlir.Value) {
	refuseThreads(s)
	u.elements.Store(s, op, ref, value)
}

func (u updated) Take(s *autodiff.Sweep, op *mlir.Op, ref *mlir.Value, t mlir.Type) *mlir.Value {
	refuseThreads(s)
	return u.elements.Take(s, op, ref, t)
}

func refuseThreads(s *autodiff.Sweep) {
	if s.Request().AtomicAdd {
		s.Errorf("this atomic update is active and no addition, so its derivative depends on the order of the threads: use a reduction")
	}
}
