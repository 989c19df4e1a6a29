package deriv

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/complex"
	"github.com/gomlir/gomlir/dialects/internal/derivbuild"
	"github.com/gomlir/gomlir/dialects/internal/describe"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/mlir"
)

type definitions map[opcode.Code]*mlir.OpDef

var realOps = definitions{
	opcode.Add: arith.AddIDef, opcode.Sub: arith.SubIDef, opcode.Mul: arith.MulIDef, opcode.UDiv: arith.DivUIDef, opcode.Or: arith.OrIDef,
	opcode.FAdd: arith.AddFDef, opcode.FSub: arith.SubFDef, opcode.FMul: arith.MulFDef, opcode.FDiv: arith.DivFDef, opcode.FNeg: arith.NegFDef,
	opcode.Trunc: arith.TruncIDef, opcode.ZExt: arith.ExtUIDef, opcode.FPExt: arith.ExtFDef, opcode.FPTrunc: arith.TruncFDef,
	opcode.SIToFP: arith.SIToFPDef, opcode.Bitcast: arith.BitcastDef, opcode.Select: arith.SelectDef,
	opcode.ICmp: arith.CmpIDef, opcode.FCmp: arith.CmpFDef,
	opcode.Sqrt: math.SqrtDef, opcode.Exp: math.ExpDef, opcode.Log: math.LogDef, opcode.Pow: math.PowFDef, opcode.PowI: math.FPowIDef,
	opcode.Sin: math.SinDef, opcode.Cos: math.CosDef, opcode.Tan: math.TanDef, opcode.Sinh: math.SinhDef, opcode.Cosh: math.CoshDef,
	opcode.Tanh: math.TanhDef, opcode.Atan: math.AtanDef, opcode.FAbs: math.AbsFDef,
	opcode.CopySign: math.CopySignDef, opcode.Round: math.RoundDef,
	opcode.And: arith.AndIDef, opcode.Xor: arith.XOrIDef, opcode.Shl: arith.ShLIDef, opcode.LShr: arith.ShRUIDef, opcode.AShr: arith.ShRSIDef,
}

var complexOps = definitions{
	opcode.FAdd: complex.AddDef, opcode.FSub: complex.SubDef, opcode.FMul: complex.MulDef, opcode.FDiv: complex.DivDef,
	opcode.FNeg: complex.NegDef, autodiff.Conjugate: complex.ConjDef, opcode.Select: arith.SelectDef,
	opcode.Sqrt: complex.SqrtDef, opcode.Exp: complex.ExpDef, opcode.Log: complex.LogDef, opcode.Pow: complex.PowDef,
	opcode.Sin: complex.SinDef, opcode.Cos: complex.CosDef,
}

func (target) Constant(b *mlir.Builder, t mlir.Type, value float64) *mlir.Value {
	if isAggregate(t) {
		return llvm.Zero(b, t)
	}
	return derivbuild.Constant(b, t, value)
}

func (target) Compute(b *mlir.Builder, op opcode.Operation, t mlir.Type, args ...*mlir.Value) *mlir.Value {
	def := realOps[op.Code]
	switch last := args[len(args)-1].Type(); {
	case isAggregate(t) && op.Code == opcode.FAdd:
		return target{}.sumMembers(b, op, args[0], args[1])
	case mlir.AnyComplex.Accepts(last) && op.Code == opcode.FCmp && op.Predicate == opcode.Equal:
		return complex.Eq(b, args[0], args[1])
	case op.Code == opcode.Bitcast && b.Context().WithElem(last, mlir.ElemType(t)) != t:
		return nil
	case mlir.AnyComplex.Accepts(last):
		def = complexOps[op.Code]
	case (op.Code == opcode.Trunc || op.Code == opcode.ZExt) && slices.Contains([]mlir.Type{t, last}, mlir.Type(mlir.Index)):
		def = arith.IndexCastUIDef
	}
	if def == nil {
		return nil
	}
	if op.Code == opcode.FAdd && isSizeless(t) {
		args = []*mlir.Value{target{}.Fitted(b, args[0], args[1]), target{}.Fitted(b, args[1], args[0])}
	}
	return describe.Arith.Build(b, def, op, t, args)
}
