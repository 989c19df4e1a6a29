// Package reducers lists the intrinsics that combine the lanes of a vector.
package reducers

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// Codes has each with the operation by which it does so.
var Codes = []struct {
	Def  *mlir.OpDef
	Code opcode.Code
}{
	{Def: llvm.ReduceAddDef, Code: opcode.Add}, {Def: llvm.ReduceMulDef, Code: opcode.Mul},
	{Def: llvm.ReduceAndDef, Code: opcode.And}, {Def: llvm.ReduceOrDef, Code: opcode.Or}, {Def: llvm.ReduceXorDef, Code: opcode.Xor},
	{Def: llvm.ReduceSMinDef, Code: opcode.SMin}, {Def: llvm.ReduceSMaxDef, Code: opcode.SMax},
	{Def: llvm.ReduceUMinDef, Code: opcode.UMin}, {Def: llvm.ReduceUMaxDef, Code: opcode.UMax},
	{Def: llvm.ReduceFAddDef, Code: opcode.FAdd}, {Def: llvm.ReduceFMulDef, Code: opcode.FMul},
	{Def: llvm.ReduceFMinDef, Code: opcode.MinNum}, {Def: llvm.ReduceFMaxDef, Code: opcode.MaxNum},
	{Def: llvm.ReduceFMinimumDef, Code: opcode.Minimum}, {Def: llvm.ReduceFMaximumDef, Code: opcode.Maximum},
}
