package deriv

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

var vocabulary = opcode.In(llvm.Dialect)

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
	if v := vocabulary.Build(b, op, typ, args...); v != nil {
		return v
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
