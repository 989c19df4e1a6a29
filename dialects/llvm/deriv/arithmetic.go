package deriv

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/internal/describe"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

var opsByCode = map[opcode.Code]*mlir.OpDef{
	opcode.Add: llvm.AddDef, opcode.Sub: llvm.SubDef, opcode.Mul: llvm.MulDef, opcode.UDiv: llvm.UDivDef, opcode.Or: llvm.OrDef,
	opcode.FAdd: llvm.FAddDef, opcode.FSub: llvm.FSubDef, opcode.FMul: llvm.FMulDef, opcode.FDiv: llvm.FDivDef, opcode.FNeg: llvm.FNegDef,
	opcode.Trunc: llvm.TruncDef, opcode.ZExt: llvm.ZExtDef, opcode.FPExt: llvm.FPExtDef, opcode.FPTrunc: llvm.FPTruncDef,
	opcode.SIToFP: llvm.SIToFPDef, opcode.Bitcast: llvm.BitcastDef, opcode.Select: llvm.SelectDef,
	opcode.ICmp: llvm.ICmpDef, opcode.FCmp: llvm.FCmpDef, opcode.ExtractLane: llvm.ExtractElementDef, opcode.InsertLane: llvm.InsertElementDef,
	opcode.Sqrt: llvm.SqrtDef, opcode.Exp: llvm.ExpDef, opcode.Log: llvm.LogDef, opcode.Pow: llvm.PowDef, opcode.PowI: llvm.PowIDef,
	opcode.Sin: llvm.SinDef, opcode.Cos: llvm.CosDef, opcode.Tan: llvm.TanDef, opcode.Sinh: llvm.SinhDef, opcode.Cosh: llvm.CoshDef,
	opcode.Tanh: llvm.TanhDef, opcode.Atan: llvm.ATanDef, opcode.FAbs: llvm.FAbsDef,
	opcode.CopySign: llvm.CopySignDef, opcode.Round: llvm.RoundDef, "ldexp": llvm.LdexpDef,
	opcode.Exp2: llvm.Exp2Def, opcode.Exp10: llvm.Exp10Def, opcode.And: llvm.AndDef, opcode.Xor: llvm.XorDef, opcode.Shl: llvm.ShlDef,
	opcode.LShr: llvm.LShrDef, opcode.AShr: llvm.AShrDef,
}

func (t *target) Constant(b *mlir.Builder, typ mlir.Type, value float64) *mlir.Value {
	switch mlir.ElemType(typ).(type) {
	case *mlir.FloatType:
		return llvm.ConstantFloat(b, typ, value)
	case *mlir.IntegerType:
		return llvm.ConstantInt(b, typ, int64(value))
	}
	return llvm.Zero(b, typ)
}

func (t *target) Compute(b *mlir.Builder, op opcode.Operation, typ mlir.Type, args ...*mlir.Value) *mlir.Value {
	if partsOf(typ) != nil && (op.Code == opcode.FAdd || op.Code == opcode.Or) {
		return t.sumParts(b, op, args[0], args[1])
	}
	if op.Code == opcode.SIToFP && mlir.AnyVector.Accepts(typ) && !mlir.AnyVector.Accepts(args[0].Type()) { // the exponent of powi
		lane := llvm.InsertElement(b, llvm.Poison(b, typ), llvm.SIToFP(b, mlir.ElemType(typ), args[0]), i64(b, 0))
		return llvm.ShuffleVector(b, lane, lane, make([]int64, typ.(mlir.ShapedType).NumElements())...)
	}
	if def := opsByCode[op.Code]; def != nil {
		return describe.LLVM.Build(b, def, op, typ, args)
	}
	return t.callMath(b, op.Code, typ, args)
}

// sumParts adds the derivatives in two structs or arrays.
func (t *target) sumParts(b *mlir.Builder, op opcode.Operation, x, y *mlir.Value) *mlir.Value {
	for i := range fieldCount(x.Type()) {
		left := llvm.ExtractValue(b, x, i)
		switch autodiff.KindOf(left.Type()) {
		case autodiff.Pointer:
			continue
		case 0:
			op.Code = opcode.Or
		default:
			op.Code = opcode.FAdd
		}
		x = llvm.InsertValue(b, x, t.Compute(b, op, left.Type(), left, llvm.ExtractValue(b, y, i)), i)
	}
	return x
}
