package deriv

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/linalg/passes"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// expand takes an op that gives floats apart into terms and elementwise ops if it can, and else into a gather or loops.
func expand(r *rewrite.Rewriter, op linalg.Structured) error {
	if linalg.OnMemRefs(op) {
		r.Try(passes.StructuredToLoops, op)
		return nil
	}
	isReal := func(v *mlir.Value) bool { return autodiff.KindOf(v.Type()) == autodiff.Real }
	switch {
	case termOf(op) != nil || !linalg.OnTensors(op) || !slices.ContainsFunc(op.Op().Results(), isReal):
	case comesApart(op):
		takeApart(r, op)
	case lookupOf(op) != nil:
		toGather(r, op, lookupOf(op))
	default:
		toLoops(r, op)
	}
	return nil
}

func takeApart(r *rewrite.Rewriter, op linalg.Structured) {
	w := &widening{nest: nestOf(op), b: r.Builder, tensors: map[*mlir.Value]*mlir.Value{}}
	var results []*mlir.Value
	for i, init := range w.operands[len(op.Inputs()):] {
		combiner, v := opcode.Code(""), op.Body().Last().Operand(i)
		if !init.subscripts.IsPermutation() {
			combiner, v = reductionOf(op, i)
		}
		result := w.widen(v)
		if !init.subscripts.IsIdentity() || result.Type() != init.value.Type() {
			result = w.build(r.Builder, combiner, init, w.whole(result))
		}
		results = append(results, result)
	}
	r.Replace(op, results...)
}

// comesApart reports whether op gives floats, by arithmetic that works on tensors too, and reduces only in the ways that terms do.
func comesApart(op linalg.Structured) bool {
	number := mlir.AnyOf(mlir.AnyFloat, mlir.AnySignlessInteger, mlir.Index)
	isOther := func(v *mlir.Value) bool { return !number.Accepts(v.Type()) }
	for inner := range op.Body().Ops() {
		if inner.Def() == nil || slices.ContainsFunc(slices.Concat(inner.Operands(), inner.Results()), isOther) {
			return false
		}
		dialect := inner.Info().Dialect().Def()
		widens := inner.Has(mlir.Elementwise) && (dialect == arith.Dialect || dialect == math.Dialect)
		if !widens && !slices.Contains([]*mlir.OpDef{arith.ConstantDef, linalg.IndexDef, linalg.YieldDef}, inner.Def()) {
			return false
		}
	}
	for i, m := range op.Maps()[len(op.Inputs()):] {
		if _, part := reductionOf(op, i); !mlir.AnyFloat.Accepts(linalg.ElemType(op.Inits()[i])) || part == nil && !m.IsPermutation() {
			return false
		}
	}
	return true
}

// A widening builds, for values in a body, the tensors of what they are at each point.
type widening struct {
	nest
	b       *mlir.Builder
	tensors map[*mlir.Value]*mlir.Value
}

func (w *widening) widen(v *mlir.Value) *mlir.Value {
	if w.tensors[v] != nil {
		return w.tensors[v]
	}
	switch op := v.Op(); {
	case v.Block() != w.op.Body():
		w.tensors[v] = linalg.Fill(w.b, v, w.empty(w.b, v.Type()))
	case v.IsArg():
		w.tensors[v] = w.spread(w.b, w.operands[v.Index()])
	case op.Def() == arith.ConstantDef:
		w.tensors[v] = linalg.Fill(w.b, w.b.Clone(op, nil).Result(0), w.empty(w.b, v.Type()))
	case op.Def() == linalg.IndexDef:
		w.tensors[v] = linalg.Map(w.b, nil, w.empty(w.b, v.Type()),
			func(b *mlir.Builder, _ []*mlir.Value) []*mlir.Value { return b.Clone(op, nil).Results() })
	default:
		parts := mlir.Parts{Props: op.Props(), Attrs: op.Attrs()}
		for _, operand := range op.Operands() {
			parts.Operands = append(parts.Operands, w.widen(operand))
		}
		for _, result := range op.Results() {
			parts.Results = append(parts.Results, w.b.Context().WithElem(parts.Operands[0].Type(), result.Type()))
		}
		for i, result := range w.b.Build(op.Info(), &parts).Results() {
			w.tensors[op.Result(i)] = result
		}
	}
	return w.tensors[v]
}
