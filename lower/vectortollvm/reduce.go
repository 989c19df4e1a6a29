package vectortollvm

import (
	"cmp"
	gomath "math"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/dialects/vector/lowering"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// All but two reductions become simpler vector and arith ops, which are then converted in turn.
func reducePatterns() []*convert.Pattern {
	simpler := slices.Concat(lowering.Masked(), lowering.Contraction(lowering.ByRows), lowering.OuterProduct(),
		lowering.MultiReduction(lowering.InnerParallel))
	return append(convert.Plain(simpler...), on(lowerReduction, tollvm.KeepsFloats), on(lowerScan, tollvm.KeepsFloats, tollvm.CanScalarize))
}

// combiners has, for each kind on integers or for those on floats, the ops that reduce a row and that combine two values.
var combiners = [...]struct{ reduce, combine *mlir.OpDef }{
	vector.KindAdd: {llvm.ReduceAddDef, llvm.AddDef}, vector.KindMul: {llvm.ReduceMulDef, llvm.MulDef},
	vector.KindAnd: {llvm.ReduceAndDef, llvm.AndDef}, vector.KindOr: {llvm.ReduceOrDef, llvm.OrDef}, vector.KindXOr: {
		llvm.ReduceXorDef, llvm.XorDef,
	},
	vector.KindMinUI: {llvm.ReduceUMinDef, llvm.UMinDef}, vector.KindMaxUI: {llvm.ReduceUMaxDef, llvm.UMaxDef},
	vector.KindMinSI: {llvm.ReduceSMinDef, llvm.SMinDef}, vector.KindMaxSI: {llvm.ReduceSMaxDef, llvm.SMaxDef},
	vector.KindMinNumF: {llvm.ReduceFMinDef, llvm.MinNumDef}, vector.KindMaxNumF: {llvm.ReduceFMaxDef, llvm.MaxNumDef},
	vector.KindMinimumF: {llvm.ReduceFMinimumDef, llvm.MinimumDef}, vector.KindMaximumF: {llvm.ReduceFMaximumDef, llvm.MaximumDef},
}

func lowerReduction(r *convert.Rewriter, op, in *vector.ReductionOp) {
	t, kind, acc := resultType(r, op), op.Kind(), in.Acc()
	var flags []mlir.Option
	if mlir.AnyFloat.Accepts(t) {
		flags = append(flags, opcode.FlagsOf(op))
	}
	if flags != nil && (kind == vector.KindAdd || kind == vector.KindMul) {
		reduce, identity := llvm.ReduceFAdd, gomath.Copysign(0, -1)
		if kind == vector.KindMul {
			reduce, identity = llvm.ReduceFMul, 1
		}
		if acc == nil {
			acc = llvm.ConstantFloat(r, t, identity)
		}
		r.Replace(op, reduce(r, t, acc, in.Vector(), flags...))
		return
	}
	result := r.Create(combiners[kind].reduce, mlir.Parts{Operands: []*mlir.Value{in.Vector()}, Results: []mlir.Type{t}}, flags...)
	if acc != nil {
		result = r.Create(combiners[kind].combine, mlir.Parts{Operands: []*mlir.Value{acc, result.Result(0)}, Results: []mlir.Type{t}}, flags...)
	}
	r.ReplaceWithOp(op, result)
}

// lowerScan starts from the initial value only if it is exclusive, and gives the last of the running results as the total.
func lowerScan(r *convert.Rewriter, op, in *vector.ScanOp) {
	shape, t := shaped.ShapeOf(op.Source()), r.Type(op.Dest().Type())
	length, stride := shape[op.ReductionDim()], rowmajor.Strides(shape)[op.ReductionDim()]
	source, initial, elem := newSource(in.Source()), newSource(in.InitialValue()), rowType(t).Elem()
	def := combiners[op.Kind()].combine
	if mlir.AnyFloat.Accepts(elem) {
		def = cmp.Or(map[vector.Kind]*mlir.OpDef{vector.KindAdd: llvm.FAddDef, vector.KindMul: llvm.FMulDef}[op.Kind()], def)
	}
	combine := func(x, y *mlir.Value) *mlir.Value {
		return r.Create(def, mlir.Parts{Operands: []*mlir.Value{x, y}, Results: []mlir.Type{elem}}).Result(0)
	}
	var running, totals []*mlir.Value
	for i := range op.Source().Type().(*mlir.VectorType).NumElements() {
		var next *mlir.Value
		switch first := i/stride%length == 0; {
		case first && op.Inclusive():
			next = source.element(r, i)
		case first:
			next = initial.element(r, i/(stride*length)*stride+i%stride)
		case op.Inclusive():
			next = combine(running[i-stride], source.element(r, i))
		default:
			next = combine(running[i-stride], source.element(r, i-stride))
		}
		running = append(running, next)
		if i/stride%length == length-1 {
			totals = append(totals, next)
		}
	}
	r.Replace(op, fromElements(r, t, running), fromElements(r, in.InitialValue().Type(), totals))
}
