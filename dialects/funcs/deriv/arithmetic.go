package deriv

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/complex"
	"github.com/gomlir/gomlir/dialects/internal/derivbuild"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/mlir"
)

var realOps = opcode.In(arith.Dialect, math.Dialect)

var complexOps = map[opcode.Code]*mlir.OpDef{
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
	def := realOps.Def(op.Code, t, args[0].Type())
	switch last := args[len(args)-1].Type(); {
	case isAggregate(t) && op.Code == opcode.FAdd:
		return target{}.sumMembers(b, op, args[0], args[1])
	case mlir.AnyComplex.Accepts(last) && op.Code == opcode.FCmp && op.Predicate == opcode.Equal:
		return complex.Eq(b, args[0], args[1])
	case op.Code == opcode.Bitcast && b.Context().WithElem(last, mlir.ElemType(t)) != t:
		return nil
	case mlir.AnyComplex.Accepts(last):
		def = complexOps[op.Code]
	}
	if def == nil {
		return nil
	}
	if op.Code == opcode.FAdd && isSizeless(t) {
		args = []*mlir.Value{target{}.Fitted(b, args[0], args[1]), target{}.Fitted(b, args[1], args[0])}
	}
	if whole, ok := args[0].Type().(*mlir.TensorType); ok && whole.Ranked() && mlir.AnyComplex.Accepts(whole.Elem()) {
		return eachComplex(b, op, t.(*mlir.TensorType), args)
	}
	return b.Create(def, mlir.Parts{Operands: args, Results: []mlir.Type{t}}, op).Result(0)
}

// eachComplex computes on tensors element by element, as the complex dialect takes only scalars.
func eachComplex(b *mlir.Builder, op opcode.Operation, t *mlir.TensorType, args []*mlir.Value) *mlir.Value {
	return tensor.BuildGenerate(b, t, linalg.Sizes(b, args[0]).Values(), func(b *mlir.Builder, at []*mlir.Value) *mlir.Value {
		elements := make([]*mlir.Value, len(args))
		for i, arg := range args {
			elements[i] = tensor.Extract(b, arg, at...)
		}
		return target{}.Compute(b, op, t.Elem(), elements...)
	})
}
