package deriv

import (
	"strings"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// A laneMove gives each lane the operand at data of some lane.
type laneMove struct {
	*target
	data int
}

// transpose has the op move the lanes' numbers, to learn where each value came from.
func (m laneMove) transpose(s *autodiff.Sweep, op *mlir.Op, d *mlir.Value) {
	v := op.Operand(m.data)
	if cast, ok := mlir.As[*llvm.BitcastOp](v); ok && mlir.AnyFloat.Accepts(cast.Op().Operand(0).Type()) {
		d = llvm.Bitcast(s, cast.Op().Operand(0).Type(), d)
	}
	if d.Type() != mlir.F32 && d.Type() != mlir.F64 {
		s.Errorf("'%s' moves what may be only a part of an active float between lanes, which reverse mode cannot add up: "+
			"move whole floats, or use shared memory", op.Name())
		return
	}
	number := laneNumber(s.Builder)
	same := s.Clone(op, nil)
	same.SetOperand(m.data, number)
	same.Result(0).SetType(mlir.I32)
	if name := mlir.StringValue(same.Prop("intrin")); strings.HasSuffix(name, "."+v.Type().String()) {
		same.SetProp("intrin", m.ctx.StringAttr(strings.TrimSuffix(name, v.Type().String())+"i32"))
	}
	s.Accumulate(v, llvm.Call(s, m.collector(d.Type()), []*mlir.Value{d, same.Result(0)}).Result())
}

func callAMDGCN(b *mlir.Builder, result mlir.Type, name string, args ...*mlir.Value) *mlir.Value {
	return llvm.CallIntrinsic(b, result, amdgcn+name, args).Op().Result(0)
}

func laneNumber(b *mlir.Builder) *mlir.Value {
	return callAMDGCN(b, mlir.I32, "mbcnt.hi", i32(b, -1), callAMDGCN(b, mlir.I32, "mbcnt.lo", i32(b, -1), i32(b, 0)))
}

// collector returns a function that gives each lane the sum of the values of the active lanes that name it.
func (t *target) collector(typ mlir.Type) *llvm.FuncOp {
	fn := t.helper("__autodiff_collect_"+typ.String(), []mlir.Type{typ, mlir.I32}, typ, func(b *mlir.Builder, args []*mlir.Value) {
		sum, own := t.Cell(b, typ), laneNumber(b)
		llvm.Store(b, t.Constant(b, typ, 0), sum)
		active := callAMDGCN(b, mlir.I64, "ballot", llvm.ConstantInt(b, mlir.I1, 1))
		while(b, active, func(left *mlir.Value) *mlir.Value { return llvm.ICmp(b, left, i64(b, 0), llvm.IntNE) },
			func(left *mlir.Value) *mlir.Value {
				rest := llvm.And(b, left, llvm.Sub(b, left, i64(b, 1)))
				lane := llvm.Trunc(b, mlir.I32, llvm.CtPop(b, llvm.Sub(b, llvm.Xor(b, left, rest), i64(b, 1))))
				named := llvm.ICmp(b, callAMDGCN(b, mlir.I32, "readlane", args[1], lane), own, llvm.IntEQ)
				term := llvm.Select(b, named, callAMDGCN(b, typ, "readlane", args[0], lane), t.Constant(b, typ, 0))
				llvm.Store(b, llvm.FAdd(b, llvm.Load(b, typ, sum), term), sum)
				return rest
			})
		llvm.Return(b, llvm.Load(b, typ, sum))
	})
	fn.Op().SetProp("convergent", mlir.UnitValue)
	fn.Op().SetProp("always_inline", mlir.UnitValue)
	return fn
}
