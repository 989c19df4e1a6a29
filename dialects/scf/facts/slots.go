package facts

import (
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/memslot"
)

func attachCarriers(r *mlir.Registry) {
	for _, def := range []*mlir.OpDef{scf.ForDef, scf.WhileDef, scf.IfDef, scf.IndexSwitchDef, scf.ExecuteRegionDef} {
		mlir.Implement(r, def, func(op *mlir.Op) memslot.Carrier { return carrier{op} })
	}
}

type carrier struct{ op *mlir.Op }

func (c carrier) Repeats() bool { return c.op.Def() == scf.ForDef || c.op.Def() == scf.WhileDef }

func (c carrier) FillRegions(b *mlir.Builder) {
	for _, region := range c.op.Regions() {
		if region.Empty() {
			b.EnsureTerminator(region, scf.YieldDef)
		}
	}
}
