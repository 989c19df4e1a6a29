package vectortollvm

import (
	"cmp"
	gomath "math"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/convert"
)

func reducePatterns() []*convert.Pattern {
	return []*convert.Pattern{
		on(lowerReduction, tollvm.KeepsFloats), on(lowerScan, tollvm.KeepsFloats, tollvm.CanScalarize),
		on(expandMultiReduction, tollvm.CanScalarize, signless), on(expandContract, tollvm.CanScalarize, signless), on(expandOuterProduct,
			tollvm.CanScalarize, signless),
	}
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
	shape, t := shapeOf(op.Source()), r.Type(op.Dest().Type())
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

// The other reductions become simpler vector and arith ops, which are then converted in turn.

func signless(r *convert.Rewriter, op mlir.OpLike) bool {
	if elem := mlir.ElemType(op.Op().Result(0).Type()); !arith.IntLike.Accepts(elem) && !mlir.AnyFloat.Accepts(elem) {
		r.Decline("its elements are neither signless integers nor floats")
		return false
	}
	return true
}

func expandMultiReduction(r *convert.Rewriter, op, _ *vector.MultiReductionOp) {
	var kept, reduced []int64
	for i := range int64(len(shapeOf(op.Source()))) {
		if slices.Contains(op.ReductionDims(), i) {
			reduced = append(reduced, i)
		} else {
			kept = append(kept, i)
		}
	}
	r.Replace(op, reduceTrailing(r, op.Kind(), transposed(r, op.Source(), append(kept, reduced...)), op.Acc()))
}

func transposed(b mlir.Creator, v *mlir.Value, order []int64) *mlir.Value {
	if slices.IsSorted(order) {
		return v
	}
	shape := make([]int64, len(order))
	for i, dim := range order {
		shape[i] = shapeOf(v)[dim]
	}
	return vector.Transpose(b, b.Context().VectorType(shape, mlir.ElemType(v.Type())), v, order)
}

// reduceTrailing reduces the dimensions of v that follow those of the accumulator.
func reduceTrailing(b mlir.Creator, kind vector.Kind, v, acc *mlir.Value) *mlir.Value {
	t, results := v.Type().(*mlir.VectorType), []*mlir.Value{acc}
	if shapeOf(acc) != nil {
		results = slices.Clone(vector.ToElements(b, acc).Elements())
	}
	n := int64(len(results))
	rows := vector.ShapeCast(b, b.Context().VectorType([]int64{n, t.NumElements() / n}, t.Elem()), v)
	for i := range n {
		results[i] = vector.Reduction(b, vector.Extract(b, rows, nil, []int64{i}), results[i], kind)
	}
	if shapeOf(acc) == nil {
		return results[0]
	}
	return vector.FromElements(b, acc.Type(), results)
}

// spread repeats v over a nest of loops, in which its dimensions are the given ones.
func spread(b mlir.Creator, v *mlir.Value, dims, loops []int64) *mlir.Value {
	var order, shape []int64
	for i := range int64(len(loops)) {
		if !slices.Contains(dims, i) {
			order = append(order, i)
		}
	}
	order = append(order, dims...)
	inverse := make([]int64, len(order))
	for i, loop := range order {
		shape, inverse[loop] = append(shape, loops[loop]), int64(i)
	}
	return transposed(b, vector.Broadcast(b, b.Context().VectorType(shape, mlir.ElemType(v.Type())), v), inverse)
}

func multiply(b mlir.Creator, x, y *mlir.Value) *mlir.Value {
	if arith.FloatLike.Accepts(x.Type()) {
		return arith.MulF(b, x, y)
	}
	return arith.MulI(b, x, y)
}

func expandOuterProduct(r *convert.Rewriter, op, _ *vector.OuterProductOp) {
	loops := shapeOf(op.Result())
	product := multiply(r, spread(r, op.LHS(), []int64{0}, loops), vector.Broadcast(r, op.Result().Type(), op.RHS()))
	if op.Acc() != nil {
		product = reduceTrailing(r, op.Kind(), product, op.Acc())
	}
	r.Replace(op, product)
}

func expandContract(r *convert.Rewriter, op, _ *vector.ContractOp) {
	from, to, loops := mlir.ElemType(op.LHS().Type()), mlir.ElemType(op.Acc().Type()), op.MaskType()
	widen := arith.ExtSI
	if mlir.AnyFloat.Accepts(from) {
		widen = arith.ExtF
	}
	widens := mlir.BitWidth(from) < mlir.BitWidth(to) && mlir.IsSignless(from) == mlir.IsSignless(to) &&
		mlir.AnyFloat.Accepts(from) == mlir.AnyFloat.Accepts(to)
	if from != to && !widens || loops.NumElements() > tollvm.MaxUnrolled {
		r.Decline("it has too many products, or a result that is not of its operands' kind and at least as wide")
		return
	}
	loopsOf := func(i int) (dims []int64) {
		for _, e := range op.IndexingMaps()[i].Map().Results {
			dim, _ := e.AsDim()
			dims = append(dims, int64(dim))
		}
		return dims
	}
	factor := func(i int) *mlir.Value {
		v := op.Op().Operand(i)
		if from != to {
			v = widen(r, r.Context().WithElem(v.Type(), to), v)
		}
		return spread(r, v, loopsOf(i), loops.Shape())
	}
	order := loopsOf(2)
	for i := range int64(loops.Rank()) {
		if !slices.Contains(order, i) {
			order = append(order, i)
		}
	}
	r.Replace(op, reduceTrailing(r, op.Kind(), transposed(r, multiply(r, factor(0), factor(1)), order), op.Acc()))
}
