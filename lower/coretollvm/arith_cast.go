package coretollvm

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// lowerTruncF makes no constrained intrinsic: the rounding mode of one only tells LLVM what the processor is set to.
var lowerTruncF = tollvm.Elementwise(arith.TruncFDef, func(r *convert.Rewriter, op *mlir.Op, t mlir.Type, x []*mlir.Value) *mlir.Value {
	if rounding := roundingOf(op); rounding != arith.RoundingToNearestEven {
		return truncate(r, t, x[0], rounding)
	}
	return Create(r, op, llvm.FPTruncDef, t, x...)
}, func(r *convert.Rewriter, op mlir.OpLike) bool {
	if roundingOf(op.Op()) != arith.RoundingToNearestEven && mlir.ElemType(op.Op().Result(0).Type()) == mlir.F80 {
		r.Decline("LLVM rounds to f80 only to the nearest")
		return false
	}
	return true
})

func roundingOf(op *mlir.Op) arith.Rounding {
	if mode := op.Prop("roundingmode"); mode != nil {
		return arith.Rounding(mlir.EnumValue(mode))
	}
	return arith.RoundingToNearestEven
}

// truncate rounds to the nearest float, and takes its neighbour if that went the wrong way.
// As integers, the bits of neighbours differ by one, from zero to infinity.
func truncate(b mlir.Creator, t mlir.Type, x *mlir.Value, rounding arith.Rounding) *mlir.Value {
	ints := b.Context().WithElem(t, b.Context().IntType(mlir.BitWidth(mlir.ElemType(t))))
	nearest := llvm.FPTrunc(b, t, x)
	neighbour := func(step int64) *mlir.Value {
		return llvm.Bitcast(b, t, llvm.Add(b, llvm.Bitcast(b, ints, nearest), llvm.ConstantInt(b, ints, step)))
	}
	size := func(narrow *mlir.Value) *mlir.Value { return llvm.FAbs(b, llvm.FPExt(b, x.Type(), narrow)) }
	exact, rounded := llvm.FAbs(b, x), size(nearest)
	if rounding == arith.RoundingToNearestAway {
		outer := neighbour(1)
		tie := llvm.FCmp(b, llvm.FSub(b, exact, rounded), llvm.FSub(b, size(outer), exact), llvm.FloatOEQ)
		return llvm.Select(b, llvm.And(b, tie, llvm.FCmp(b, rounded, exact, llvm.FloatOLT)), outer, nearest)
	}
	inward := llvm.Select(b, llvm.FCmp(b, rounded, exact, llvm.FloatOGT), neighbour(-1), nearest)
	if rounding == arith.RoundingTowardZero {
		return inward
	}
	outward := llvm.Select(b, llvm.FCmp(b, rounded, exact, llvm.FloatOLT), neighbour(1), nearest)
	negative := llvm.FCmp(b, x, llvm.ConstantFloat(b, x.Type(), 0), llvm.FloatOLT)
	if rounding == arith.RoundingUpward {
		return llvm.Select(b, negative, inward, outward)
	}
	return llvm.Select(b, negative, outward, inward)
}

// keepBits drops a cast between two types that become one.
var keepBits = convert.On("arith-drop-cast", func(r *convert.Rewriter, op, in *mlir.Op) {
	types, from, to := tollvm.TypesOf(r), op.Operand(0).Type(), op.Result(0).Type()
	if types.Of(to) == in.Operand(0).Type() && mlir.BitWidth(types.Of(mlir.ElemType(from))) == mlir.BitWidth(types.Of(mlir.ElemType(to))) {
		r.Replace(op, in.Operand(0))
	}
}).For(arith.BitcastDef, arith.IndexCastDef, arith.IndexCastUIDef).WithBenefit(2)

var lowerBitcast = convert.On("arith-bitcast-to-llvm", func(r *convert.Rewriter, op, in *arith.BitcastOp) {
	moveBits(r, op.Op(), in.Op(), llvm.BitcastDef)
})

func indexCast(def *mlir.OpDef, signed bool) *convert.Pattern {
	return convert.On(tollvm.PatternName(def), func(r *convert.Rewriter, op, in *mlir.Op) {
		if mlir.AnyMemRef.Accepts(op.Result(0).Type()) {
			r.Decline("the elements of a memref cannot change their width")
		} else if t := r.Type(op.Result(0).Type()); t != nil && tollvm.CanUnroll(r, op) {
			_, row := tollvm.RowsOf(t)
			r.Replace(op, tollvm.BuildRows(r, t, func(position []int64) *mlir.Value {
				return tollvm.Resize(r, row, tollvm.RowAt(r, in.Operand(0), position), signed)
			}))
		}
	}).For(def)
}
