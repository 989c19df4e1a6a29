// Package deriv has the derivatives of the gpu dialect: of launches, of the host's copies, and of what work-items do together.
package deriv

import (
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/funcs"
	funcsderiv "github.com/gomlir/gomlir/dialects/funcs/deriv"
	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/dialects/memref"
	memrefderiv "github.com/gomlir/gomlir/dialects/memref/deriv"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// Plugin attaches the rules.
var Plugin mlir.Plugin = mlir.Plugins{
	funcsderiv.Plugin, memrefderiv.Plugin,
	&mlir.Extension{Dialect: gpu.Dialect, Attach: attach},
}

func attach(r *mlir.Registry) {
	autodiff.DefineKernelOps(r, gpu.ModuleDef, gpu.LaunchDef,
		gpu.ThreadIDDef, gpu.BlockIDDef, gpu.GlobalIDDef, gpu.BlockDimDef, gpu.GridDimDef, gpu.LaneIDDef, gpu.SubgroupIDDef,
		gpu.BarrierDef, gpu.ShuffleDef, gpu.RotateDef, gpu.SubgroupBroadcastDef, gpu.SubgroupReduceDef, gpu.DynamicSharedMemoryDef)
	autodiff.Define(r, autodiff.Inactive{}, gpu.PrintfDef)
	attachCollectives(r)
	attachHost(r)
	attachLaunches(r)

	// The derivative of a gpu.func is a func.func, which is what a request can call.
	autodiff.DefineTarget(r, gpu.FuncDef, funcsderiv.NewTarget)
	autodiff.DefineExpansion(r, func(r *rewrite.Rewriter, op *gpu.FuncOp) error {
		workgroup, private := op.Buffers()
		if len(workgroup) > 0 {
			return op.Op().Errorf("has workgroup buffers, which only a launch can give shadows: differentiate the function that launches it")
		}
		allocatePrivate(r.At(mlir.AtStart(op.Body().Entry())), private)
		return nil
	})
	autodiff.DefineExpansion(r, func(r *rewrite.Rewriter, op *gpu.ReturnOp) error {
		r.ReplaceWithOp(op, funcs.Return(r, op.Values()))
		return nil
	})
}

// allocatePrivate replaces arguments of the builder's block with stack memory.
func allocatePrivate(b *mlir.Builder, private []*mlir.Value) {
	replaced := map[*mlir.Value]bool{}
	for _, v := range private {
		v.ReplaceUses(memref.Alloca(b, typeOf(v)))
		replaced[v] = true
	}
	b.Point.Block.EraseArgs(func(v *mlir.Value) bool { return replaced[v] })
}

func typeOf(m *mlir.Value) *mlir.MemRefType { return m.Type().(*mlir.MemRefType) }
