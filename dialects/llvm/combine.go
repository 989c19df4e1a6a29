package llvm

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// Code returns the operation by which an atomic update combines its operand with memory, or "" if that is not one operation.
func (k RMWKind) Code() opcode.Code {
	return map[RMWKind]opcode.Code{
		RMWAdd: opcode.Add, RMWSub: opcode.Sub, RMWUSubSat: opcode.USubSat,
		RMWAnd: opcode.And, RMWOr: opcode.Or, RMWXor: opcode.Xor,
		RMWMax: opcode.SMax, RMWMin: opcode.SMin, RMWUMax: opcode.UMax, RMWUMin: opcode.UMin,
		RMWFAdd: opcode.FAdd, RMWFSub: opcode.FSub, RMWFMax: opcode.MaxNum, RMWFMin: opcode.MinNum,
		RMWFMaximum: opcode.Maximum, RMWFMinimum: opcode.Minimum,
	}[k]
}

// Reducers has each op that combines the lanes of a vector, with the operation by which it does so.
var Reducers = []struct {
	Def  *mlir.OpDef
	Code opcode.Code
}{
	{Def: ReduceAddDef, Code: opcode.Add}, {Def: ReduceMulDef, Code: opcode.Mul},
	{Def: ReduceAndDef, Code: opcode.And}, {Def: ReduceOrDef, Code: opcode.Or}, {Def: ReduceXorDef, Code: opcode.Xor},
	{Def: ReduceSMinDef, Code: opcode.SMin}, {Def: ReduceSMaxDef, Code: opcode.SMax},
	{Def: ReduceUMinDef, Code: opcode.UMin}, {Def: ReduceUMaxDef, Code: opcode.UMax},
	{Def: ReduceFAddDef, Code: opcode.FAdd}, {Def: ReduceFMulDef, Code: opcode.FMul},
	{Def: ReduceFMinDef, Code: opcode.MinNum}, {Def: ReduceFMaxDef, Code: opcode.MaxNum},
	{Def: ReduceFMinimumDef, Code: opcode.Minimum}, {Def: ReduceFMaximumDef, Code: opcode.Maximum},
}
