// Package funcinfo reads what the AMDGPU passes need to know of an LLVM function.
package funcinfo

import (
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// Passthrough returns the value of a function attribute that has no property, and whether fn has it.
func Passthrough(fn *llvm.FuncOp, name string) (value string, ok bool) {
	return llvm.FindAttr(fn, name)
}

// Has reports whether fn has a function attribute that has no property.
func Has(fn *llvm.FuncOp, name string) bool { return llvm.HasAttr(fn, name) }

// AfterAllocas returns the point in a function's entry block after the leading constants and allocas of constant size.
func AfterAllocas(entry *mlir.Block) mlir.Point {
	at := mlir.AtStart(entry)
	for op := range entry.Ops() {
		if op.Def() == llvm.AllocaDef && mlir.ConstantOf(op.Operand(0)) != nil {
			at = mlir.After(op)
		} else if op.Def() == llvm.AllocaDef || len(op.Results()) != 1 || !madeOfConstants(op) {
			break
		}
	}
	return at
}

// madeOfConstants reports whether op, which follows only constants and allocas, is a constant or a step towards one.
func madeOfConstants(op *mlir.Op) bool {
	for _, v := range op.Operands() {
		if v.IsArg() || v.Op().Def() == llvm.AllocaDef {
			return false
		}
	}
	return len(op.Regions()) == 0 && mlir.IsEffectFree(op)
}
