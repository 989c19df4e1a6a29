package facts

import (
	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/analysis/uniformity"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/mlir"
)

// attachCosts says what the ops without an opcode cost, and how results vary between GPU lanes.
func attachCosts(r *mlir.Registry) {
	mlir.Attach(r, memref.Dialect, uniformity.Inherited)
	cost.Define(r, cost.Free,
		memref.AllocaDef, memref.AllocaScopeDef, memref.AllocaScopeReturnDef, memref.AtomicYieldDef, memref.GlobalDef, memref.GetGlobalDef,
		memref.DimDef, memref.RankDef, memref.ExtractAlignedPointerAsIndexDef, memref.ExtractStridedMetadataDef, memref.CastDef,
		memref.AssumeAlignmentDef, memref.DistinctObjectsDef, memref.ReinterpretCastDef, memref.CollapseShapeDef, memref.ExpandShapeDef,
		memref.TransposeDef, memref.ReshapeDef)
	cost.Define(r, func(m cost.Model, op *mlir.Op) cost.Cost { return m.Of(cost.Call{Args: len(op.Operands())}) },
		memref.AllocDef, memref.ReallocDef, memref.DeallocDef, memref.CopyDef)
	cost.Define(r, func(m cost.Model, op *mlir.Op) cost.Cost { return access(m, op, 0, false) }, memref.LoadDef, memref.PrefetchDef)
	cost.Define(r, func(m cost.Model, op *mlir.Op) cost.Cost { return access(m, op, 1, true) }, memref.StoreDef, memref.AtomicRMWDef)
	cost.Define(r, func(m cost.Model, op *mlir.Op) cost.Cost {
		return access(m, op, 0, false) + access(m, op, 0, true) + m.Of(cost.Control{Successors: 2})
	}, memref.GenericAtomicRMWDef)
	cost.Define(r, func(m cost.Model, op *mlir.Op) cost.Cost {
		return cost.Cost(len(op.OperandGroup(1))) * m.Sequence(index, opcode.Mul, opcode.Add)
	}, memref.SubViewDef)
	cost.Define(r, func(m cost.Model, _ *mlir.Op) cost.Cost { return m.Sequence(index, opcode.Add) }, memref.ViewDef)
	cost.Define(r, func(m cost.Model, op *mlir.Op) cost.Cost {
		return m.Of(cost.Cast{Code: opcode.AddrSpaceCast, From: cost.TypeOf(op.Operand(0).Type()), To: cost.TypeOf(op.Result(0).Type())})
	}, memref.MemorySpaceCastDef)
	// Each lane has memory of its own, and a turn of its own.
	uniformity.Define(r, func(*mlir.Value) uniformity.Variance { return uniformity.Divergent },
		memref.AllocaDef, memref.AllocDef, memref.ReallocDef, memref.AtomicRMWDef)
}

var index = cost.TypeOf(mlir.Index)

// access prices reaching an element of the memref that is operand i, by the operands after it.
// Each variable index but the last takes a product and a sum.
func access(m cost.Model, op *mlir.Op, i int, store bool) (total cost.Cost) {
	t := op.Operand(i).Type().(*mlir.MemRefType)
	elem, space := cost.TypeOf(t.Elem()), cost.TypeOf(t).Space
	address := cost.Addressing{Space: space}
	for _, v := range op.Operands()[i+1:] {
		if mlir.ConstantOf(v) != nil {
			continue
		}
		if address.Scales != nil {
			total += m.Sequence(index, opcode.Mul, opcode.Add)
		}
		address.Scales = []int64{int64(elem.Widened().Width() / 8)}
	}
	return total + m.Of(address) + m.Of(cost.Memory{Store: store, Type: elem, Space: space})
}
