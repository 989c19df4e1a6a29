package facts

import (
	"github.com/gomlir/gomlir/analysis/dependence"
	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/mlir"
)

func attachDependence(r *mlir.Registry) {
	for _, def := range []*mlir.OpDef{affine.LoadDef, affine.StoreDef} {
		mlir.Implement(r, def, func(op *mlir.Op) dependence.Access { return indexed{op} })
	}
	mlir.Implement(r, affine.ApplyDef, func(op *mlir.Op) dependence.Formula { return indexed{op} })
	for _, def := range []*mlir.OpDef{affine.ForDef, affine.ParallelDef} {
		mlir.Implement(r, def, func(op *mlir.Op) dependence.Bounded { return loop{op} })
	}
}

// An indexed op has one map.
type indexed struct{ op *mlir.Op }

func (x indexed) Subscripts() dependence.Applied { return x.Formula() }

func (x indexed) Formula() dependence.Applied {
	a, _ := appliedBy(x.op)
	return dependence.Applied(a)
}

type loop struct{ op *mlir.Op }

func (l loop) Bounds() (ranges []dependence.Range) {
	if op, ok := mlir.As[*affine.ForOp](l.op); ok {
		return []dependence.Range{{Lower: dependence.Applied(op.Lower()), Upper: dependence.Applied(op.Upper()), Step: op.Step()}}
	}
	for _, r := range (*affine.ParallelOp)(l.op).Ranges() {
		ranges = append(ranges, dependence.Range{Lower: dependence.Applied(r.Lower), Upper: dependence.Applied(r.Upper), Step: r.Step})
	}
	return ranges
}
