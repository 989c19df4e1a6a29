// Package facts tells the analyses, the cost model and the inliner about the ops of the memref dialect.
package facts

import (
	"math"

	"github.com/gomlir/gomlir/analysis/alias"
	"github.com/gomlir/gomlir/analysis/dependence"
	"github.com/gomlir/gomlir/analysis/known"
	"github.com/gomlir/gomlir/analysis/ranges"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
)

// Plugin attaches the facts to the dialect.
var Plugin mlir.Plugin = mlir.Plugins{
	&mlir.Extension{Dialect: memref.Dialect, Attach: attach},
	&mlir.Extension{Dialect: memref.Dialect, Attach: attachCosts},
	inlining,
}

func attach(r *mlir.Registry) {
	mlir.Implement(r, memref.GetGlobalDef, func(op *mlir.Op) alias.Global { return getGlobal{op} })
	for _, def := range []*mlir.OpDef{memref.CastDef, memref.AssumeAlignmentDef, memref.CollapseShapeDef, memref.ExpandShapeDef} {
		mlir.Implement(r, def, func(*mlir.Op) alias.OffsetView { return sameStart{} })
	}
	for _, def := range []*mlir.OpDef{memref.DimDef, memref.RankDef} {
		mlir.Implement(r, def, func(*mlir.Op) alias.Borrower { return measure{} })
		mlir.Implement(r, def, func(*mlir.Op) known.Classifier { return measure{} })
		mlir.Implement(r, def, func(*mlir.Op) ranges.Inferrer { return measure{} })
	}
	mlir.Implement(r, memref.LoadDef, func(op *mlir.Op) dependence.Access { return indices((*memref.LoadOp)(op).Indices()) })
	mlir.Implement(r, memref.StoreDef, func(op *mlir.Op) dependence.Access { return indices((*memref.StoreOp)(op).Indices()) })
}

type indices []*mlir.Value

func (x indices) Subscripts() dependence.Applied {
	return dependence.Applied{Map: affinemap.Identity(len(x)), Operands: x}
}

type getGlobal struct{ op *mlir.Op }

func (g getGlobal) GlobalObject(symbols *mlir.Symbols) *mlir.Op {
	return symbols.Lookup(g.op, (*memref.GetGlobalOp)(g.op).Name())
}

type sameStart struct{}

func (sameStart) ViewOffset(*mlir.DataLayout) (int64, bool) { return 0, true }

// A measure asks a memref for its shape.
type measure struct{}

func (measure) Borrows(int) bool { return true }

func (measure) Classify(int, []known.Class) known.Class { return known.PosZero | known.Positive }

func (measure) InferRange(v *mlir.Value, k ranges.Known) ranges.Fact {
	return ranges.Signed(k.Width(v), 0, math.MaxInt64)
}
