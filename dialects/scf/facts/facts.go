// Package facts tells the analyses, the cost model, mem2reg and the inliner about the ops of the scf dialect.
package facts

import (
	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/analysis/uniformity"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/inline"
)

// Plugin attaches the facts to the dialect.
var Plugin mlir.Plugin = mlir.Plugins{
	&mlir.Extension{Dialect: scf.Dialect, Attach: attach},
	&mlir.Extension{Dialect: scf.Dialect, Attach: attachCarriers},
	inlining.For(scf.Dialect),
}

var inlining = inline.Rules{Serial: func(op *mlir.Op) bool { return op.Def() == scf.ForDef }}

func attach(r *mlir.Registry) {
	mlir.Attach(r, scf.Dialect, uniformity.Inherited)
	cost.Define(r, cost.Free, scf.ExecuteRegionDef, scf.ReduceDef, scf.ReduceReturnDef, scf.InParallelDef)
	cost.Define(r, branch(1), scf.WhileDef, scf.YieldDef)
	cost.Define(r, branch(2), scf.IfDef, scf.ConditionDef)
	cost.Define(r, func(m cost.Model, op *mlir.Op) cost.Cost {
		return m.Of(cost.Control{Successors: len(op.Regions()), Switch: true})
	}, scf.IndexSwitchDef)
	cost.Define(r, counting, scf.ForDef, scf.ParallelDef, scf.ForallDef)
	uniformity.Define(r, func(*mlir.Value) uniformity.Variance { return uniformity.Divergent }, scf.ForallDef, scf.ParallelDef)
}

func branch(successors int) func(cost.Model, *mlir.Op) cost.Cost {
	return func(m cost.Model, _ *mlir.Op) cost.Cost { return m.Of(cost.Control{Successors: successors}) }
}

// counting prices one step, one comparison and one branch for each counter.
func counting(m cost.Model, op *mlir.Op) (total cost.Cost) {
	loop, _ := mlir.As[loops.Counted](op)
	for _, c := range loop.Counters() {
		total += m.Sequence(cost.TypeOf(c.Var.Type()), opcode.Add, opcode.ICmp) + m.Of(cost.Control{Successors: 2})
	}
	return total
}
