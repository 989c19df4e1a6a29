package coretosmt

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove"
	"github.com/gomlir/gomlir/prove/smt"
)

// Vector gives the vector dialect its meaning.
var Vector mlir.Plugin = &mlir.Extension{Dialect: vector.Dialect, Attach: func(r *mlir.Registry) {
	prove.Define(r, rearrange, vector.BroadcastDef, vector.ShapeCastDef, vector.FromElementsDef, vector.TransposeDef, vector.ShuffleDef,
		vector.ExtractStridedSliceDef, vector.InsertStridedSliceDef, vector.InterleaveDef, vector.DeinterleaveDef)
	prove.Define(r, extractLanes)
	prove.Define(r, insertLanes)
	prove.Define(r, toElements)
	prove.Define(r, step)
	prove.Define(r, reduction)
	for def, code := range map[*mlir.OpDef]opcode.Code{vector.BitcastDef: opcode.Bitcast, vector.FMADef: opcode.FMA} {
		prove.Define(r, func(e *prove.Encoder, op *mlir.Op) { e.ComputeOp(op, opcode.Operation{Code: code}) }, def)
	}
}}

// elemLanes returns the number of lanes in each element of v.
func elemLanes(e *prove.Encoder, v *mlir.Value) int { return e.Lanes(mlir.ElemType(v.Type())) }

func rearrange(e *prove.Encoder, op vector.Rearrangement) {
	operands := e.GetAll(op.Op().Operands())
	for i, result := range op.Op().Results() {
		v, n := e.Poison(result.Type()), elemLanes(e, result)
		for j, origin := range op.Origins(i) {
			if origin.Operand != vector.PoisonIndex {
				copy(v[j*n:][:n], operands[origin.Operand][int(origin.Element)*n:])
			}
		}
		e.Set(result, v)
	}
}

// locate returns which part of a vector a position means, and when that is poison or outside it.
func locate(e *prove.Encoder, whole *mlir.Value, static []int64, dynamic []*mlir.Value) (part, spoilt *smt.Term) {
	spoilt = e.Terms().Bool(false)
	var indices []*smt.Term
	for _, index := range shaped.Join(static, dynamic) {
		l := prove.Plain(e.Index(index.N))
		if index.Value != nil {
			l = e.Get(index.Value)[0]
		}
		indices, spoilt = append(indices, l.Bits), spoilt.Or(l.Poison)
	}
	part, within := rowMajor(e, whole.Type().(mlir.ShapedType).Shape(), indices)
	return part, spoilt.Or(within.Not())
}

func extractLanes(e *prove.Encoder, op *vector.ExtractOp) {
	whole := e.Get(op.Source())
	part, spoilt := locate(e, op.Source(), op.StaticPosition(), op.DynamicPosition())
	e.Set(op.Result(), prove.Element(whole, e.Lanes(op.Result().Type()), part).PoisonIf(spoilt))
}

func insertLanes(e *prove.Encoder, op *vector.InsertOp) {
	whole := e.Get(op.Dest())
	part, spoilt := locate(e, op.Dest(), op.StaticPosition(), op.DynamicPosition())
	e.Set(op.Result(), prove.WithElement(whole, e.Get(op.ValueToStore()), part).PoisonIf(spoilt))
}

func toElements(e *prove.Encoder, op *vector.ToElementsOp) {
	e.SetAll(op.Elements(), slices.Collect(slices.Chunk(e.Get(op.Source()), elemLanes(e, op.Source()))))
}

func step(e *prove.Encoder, op *vector.StepOp) {
	v := e.Zero(op.Result().Type())
	for i := range v {
		v[i].Bits = v[i].Bits.Int(int64(i))
	}
	e.Set(op.Result(), v)
}

func reduction(e *prove.Encoder, op *vector.ReductionOp) {
	o, t := opcode.Operation{Code: op.Kind().Code(op.Dest().Type()), Flags: opcode.FlagsOf(op)}, op.Dest().Type()
	operands := e.GetAll(op.Op().Operands())
	slices.Reverse(operands)
	e.Set(op.Dest(), prove.Reduce(e, o, t, slices.Concat(operands...)))
}
