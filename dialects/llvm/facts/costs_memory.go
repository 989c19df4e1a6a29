package facts

import (
	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

func attachMemoryCosts(r *mlir.Registry) {
	cost.Define(r, access(cost.Contiguous), llvm.LoadDef, llvm.StoreDef)
	cost.Define(r, access(cost.Masked), llvm.MaskedLoadDef, llvm.MaskedStoreDef, llvm.MaskedExpandLoadDef, llvm.MaskedCompressStoreDef)
	cost.Define(r, access(cost.Scattered), llvm.MaskedGatherDef, llvm.MaskedScatterDef)
	cost.Define(r, addressing, llvm.GEPDef)
}

// aggregateAccess is LLVM's guess for a load or store of a struct or an array.
const aggregateAccess = 4

// access prices a load, whose first operand is its address, or a store, whose second is.
func access(pattern cost.Pattern) func(cost.Model, *mlir.Op) cost.Cost {
	return func(m cost.Model, op *mlir.Op) cost.Cost {
		data, address := mlir.First(op.Results()), op.Operand(0)
		store := data == nil
		if store {
			data, address = op.Operand(0), op.Operand(1)
		}
		switch data.Type().(type) {
		case *llvm.StructType, *llvm.ArrayType:
			return aggregateAccess
		}
		q := cost.Memory{Store: store, Type: cost.TypeOf(data.Type()), Space: cost.TypeOf(address.Type()).Space, Pattern: pattern}
		if align := op.Prop("alignment"); align != nil {
			q.Align = int(mlir.IntValue(align))
		}
		return m.Of(q)
	}
}

func addressing(m cost.Model, op *mlir.Op) cost.Cost {
	gep, layout := (*llvm.GEPOp)(op), mlir.DataLayoutOf(op)
	q, reached := cost.Addressing{Space: cost.TypeOf(gep.Base().Type()).Space}, gep.ElemType()
	for i, index := range gep.Indices() {
		if n, ok := mlir.ConstInt(index.Value); ok {
			index = llvm.GEPIndex{Const: n.Int64()}
		}
		if record, ok := reached.(*llvm.StructType); ok && i > 0 {
			offsets, ok := record.Offsets(layout)
			if !ok {
				return cost.Unknown()
			}
			q.Offset, reached = q.Offset+offsets[index.Const], record.Elems()[index.Const]
			continue
		}
		if i > 0 {
			reached = reached.(interface{ Elem() mlir.Type }).Elem()
		}
		elem, ok := layout.Of(reached)
		if !ok {
			return cost.Unknown()
		}
		q.Offset += index.Const * elem.Stride()
		if index.Value != nil {
			q.Scales = append(q.Scales, elem.Stride())
		}
	}
	return m.Of(q)
}
