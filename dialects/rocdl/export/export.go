// Package export translates to LLVM IR the parts of the rocdl dialect that are
// no plain calls of intrinsics: the barrier, the sizes of the grid, and the attributes.
package export

import (
	"errors"
	"fmt"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir"
	"github.com/gomlir/gomlir/dialects/rocdl"
	"github.com/gomlir/gomlir/mlir"
)

// Plugin lets [llvmir.Export] translate the whole rocdl dialect.
var Plugin mlir.Plugin = &mlir.Extension{Dialect: rocdl.Dialect, Attach: attach}

func attach(r *mlir.Registry) {
	llvmir.ExportAttrs(r, exportAttr)
	llvmir.ExportOp(r, rocdl.BarrierDef, exportBarrier)
	for axis, def := range []*mlir.OpDef{rocdl.WorkgroupDimXDef, rocdl.WorkgroupDimYDef, rocdl.WorkgroupDimZDef} {
		llvmir.ExportOp(r, def, libraryQuery("__ockl_get_local_size", axis))
	}
	for axis, def := range []*mlir.OpDef{rocdl.GridDimXDef, rocdl.GridDimYDef, rocdl.GridDimZDef} {
		llvmir.ExportOp(r, def, libraryQuery("__ockl_get_num_groups", axis))
	}
	llvmir.ExportOp(r, rocdl.ExpDef, func(*llvmir.Exporter, *mlir.Op) error {
		return errors.New("has no intrinsic in LLVM; use 'rocdl.exp2' or 'llvm.intr.exp'")
	})
}

func exportBarrier(x *llvmir.Exporter, op *mlir.Op) error {
	x.Emit(nil, `fence syncscope("workgroup") release`)
	x.Emit(nil, "call void %s()", x.Callee("llvm.amdgcn.s.barrier", llvm.NewFuncType(op.Context(), nil, nil, false)))
	x.Emit(nil, `fence syncscope("workgroup") acquire`)
	return nil
}

// libraryQuery calls a function of the device library that gives an i64 for an axis.
func libraryQuery(name string, axis int) llvmir.Translation {
	return func(x *llvmir.Exporter, op *mlir.Op) error {
		result, bounds := op.Result(0), ""
		if t := result.Type(); !mlir.IsSignless(t) || mlir.BitWidth(t) > 64 {
			return fmt.Errorf("needs an integer of up to 64 bits as its result, not %s", mlir.Brief(t))
		}
		if r, ok := op.Prop("range").(*llvm.ConstantRangeAttr); ok && r.Lower().Value().UCmp(r.Upper().Value()) < 0 {
			bounds = fmt.Sprintf("range(i64 %d, %d) ", int64(r.Lower().Value().Uint64()), int64(r.Upper().Value().Uint64()))
		}
		wide := result
		if result.Type() != mlir.I64 {
			wide = x.Temp(mlir.I64)
		}
		x.Emit(wide, "call %si64 %s(i32 %d)", bounds, x.Callee(name, llvm.NewFuncType(op.Context(), mlir.I64, []mlir.Type{mlir.I32}, false)),
			axis)
		if wide != result {
			x.Emit(result, "trunc %s to %s", x.Operand(wide), x.Type(result.Type()))
		}
		return nil
	}
}
