package stablehlotolinalg

import (
	"maps"
	"slices"
	"sync"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/chlo"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
)

// A lowering builds what ops of stablehlo mean, and leaves those ops as they are. In what it builds, integers are signless,
// and a tensor of rank 0 may be a scalar.
type lowering struct {
	*mlir.Builder
	// lowered has what stands for the values within the regions of the op being lowered.
	lowered map[*mlir.Value]val
	// outer returns the value to use for one from outside that op.
	outer func(*mlir.Value) *mlir.Value
	// draws builds how often any stablehlo.rng has run before the given one.
	draws func(rng *mlir.Op) *mlir.Value
	// spare has ops that may turn out to be unused.
	spare []*mlir.Op
}

func newLowering(b *mlir.Builder) *lowering {
	return &lowering{Builder: b, lowered: map[*mlir.Value]val{}, outer: func(v *mlir.Value) *mlir.Value { return v }}
}

// enter lets the lowering build with b, until leave is called.
func (l *lowering) enter(b *mlir.Builder) (leave func()) {
	outer := l.Builder
	l.Builder = b
	return func() { l.Builder = outer }
}

// A rule builds the results of an op. It cannot fail, as the op has no obstacle.
type rule func(l *lowering, op *mlir.Op) []val

type ruleSet map[*mlir.OpDef]rule

func several[T mlir.View](set ruleSet, build func(*lowering, T) []val) {
	var view T
	set[view.Def()] = func(l *lowering, op *mlir.Op) []val { return build(l, op.View().(T)) }
}

func single[T mlir.View](set ruleSet, build func(*lowering, T) val) {
	several(set, func(l *lowering, op T) []val { return []val{build(l, op)} })
}

var (
	allRules  ruleSet
	makeRules sync.Once
)

// rules is no sync.OnceValue, since the rules for regions refer back to it.
func rules() ruleSet {
	makeRules.Do(func() {
		allRules = ruleSet{
			stablehlo.BatchNormInferenceDef: batchNormInference, stablehlo.BatchNormTrainingDef: batchNormTraining,
			stablehlo.BatchNormGradDef:       batchNormGrad,
			stablehlo.OptimizationBarrierDef: func(l *lowering, op *mlir.Op) []val { return l.operands(op.Operands()) },
		}
		allRules.addElementwise()
		allRules.addMoves()
		allRules.addOthers()
	})
	return allRules
}

func (set ruleSet) addElementwise() {
	all := formulas()
	maps.Copy(all, specialFormulas())
	for def, element := range all {
		if def != stablehlo.SelectDef && def != stablehlo.ReducePrecisionDef && def != chlo.NextAfterDef {
			element = widened(element)
		}
		set[def] = func(l *lowering, op *mlir.Op) []val {
			return []val{l.zip(shaped.ElemOf(op.Result(0)), func(x []val) val { return element(op, x) }, l.operands(op.Operands())...)}
		}
	}
	single(set, bitcastConvert)
	single(set, func(l *lowering, op *stablehlo.ConvertOp) val {
		return l.operand(op.Operand()).converted(shaped.ElemOf(op.Result()))
	})
	single(set, func(l *lowering, op *stablehlo.MapOp) val {
		return l.zip(shaped.ElemOf(op.Result()), func(x []val) val { return l.inline(op.Computation(), x...)[0] }, l.operands(op.Inputs())...)
	})
}

func (set ruleSet) addMoves() {
	single(set, func(l *lowering, op *stablehlo.ReshapeOp) val {
		return l.operand(op.Operand()).reshape(shaped.ShapeOf(op.Result())...)
	})
	single(set, func(l *lowering, op *stablehlo.TransposeOp) val {
		return l.operand(op.Operand()).transpose(op.Permutation()...)
	})
	single(set, func(l *lowering, op *stablehlo.BroadcastInDimOp) val {
		return l.operand(op.Operand()).broadcast(shaped.ShapeOf(op.Result()), op.BroadcastDimensions())
	})
	single(set, func(l *lowering, op *stablehlo.BroadcastOp) val {
		shape := shaped.ShapeOf(op.Result())
		return l.operand(op.Operand()).broadcast(shape, lists.Iota(len(shape))[len(op.BroadcastSizes()):])
	})
	single(set, reverse)
	single(set, concatenate)
	single(set, slice)
	single(set, pad)
	single(set, dynamicSlice)
	single(set, dynamicUpdateSlice)
	single(set, gather)
	several(set, scatter)
	several(set, sort)
	several(set, topK)
}

func (set ruleSet) addOthers() {
	single(set, func(l *lowering, op *stablehlo.GetDimensionSizeOp) val {
		return l.integer(mlir.I32, shaped.ShapeOf(op.Operand())[op.Dimension()])
	})
	single(set, constant)
	single(set, count)
	several(set, reduce)
	several(set, reduceWindow)
	single(set, selectAndScatter)
	single(set, dotGeneral)
	single(set, dot)
	single(set, convolution)
	single(set, cholesky)
	single(set, triangularSolve)
	single(set, fourier)
	several(set, randomBits)
	single(set, random)
	several(set, while)
	several(set, choice)
	several(set, cases)
	several(set, composite)
}

// lower builds an op's results, in their own types.
func (l *lowering) lower(op *mlir.Op) []*mlir.Value {
	results := make([]*mlir.Value, len(op.Results()))
	for i, x := range l.build(op) {
		results[i] = x.restoredAs(op.Result(i).Type())
	}
	return results
}

func (l *lowering) build(op *mlir.Op) []val {
	defer func(outer mlir.Location) { l.Loc = outer }(l.Loc)
	l.Loc = op.Loc()
	hasData := func(v *mlir.Value) bool { return !slices.Contains(shaped.ShapeOf(v), 0) }
	if !slices.ContainsFunc(op.Results(), hasData) && mlir.IsEffectFree(op) && op.Def() != stablehlo.WhileDef {
		return lists.Map(op.Results(), func(v *mlir.Value) val { return l.empty(shaped.ShapeOf(v), shaped.ElemOf(v)) })
	}
	return rules()[op.Def()](l, op)
}

// inline builds what a region returns for some arguments, with scalars for rank 0.
func (l *lowering) inline(region *mlir.Region, args ...val) []val {
	block := region.Entry()
	for i, arg := range block.Args() {
		l.lowered[arg] = args[i]
	}
	for op := block.First(); op != block.Last(); op = op.Next() {
		build := l.build
		if rules()[op.Def()] == nil || op.Def() == stablehlo.RngDef || obstacle(op) != "" {
			build = l.keep
		}
		for i, x := range build(op) {
			l.lowered[op.Result(i)] = x
		}
	}
	return lists.Map(l.operands(block.Last().Operands()), val.scalar)
}

// keep copies an op that has no meaning here, or needs the state of the whole program. Whoever meets the copy deals with it.
func (l *lowering) keep(op *mlir.Op) []val {
	var copies mlir.Mapping
	for inner := range op.Walk() {
		for _, v := range inner.Operands() {
			if !op.Contains(v.Block().Parent()) && !copies.Has(v) {
				copies.Set(v, l.restored(v))
			}
		}
	}
	return lists.Map(l.Clone(op, &copies).Results(), l.adopt)
}

func (l *lowering) operands(values []*mlir.Value) []val { return lists.Map(values, l.operand) }

func (l *lowering) operand(v *mlir.Value) val {
	if x, ok := l.lowered[v]; ok {
		return x
	}
	return l.adopt(l.outer(v))
}

// adopt brings a value to the form that rules work on. It looks through what restoredAs has built.
func (l *lowering) adopt(v *mlir.Value) val {
	x := l.val(v)
	t, ok := v.Type().(*mlir.TensorType)
	if !ok || !t.Ranked() {
		x.elem = nil
		return x
	}
	if plain := l.Context().TensorType(t.Shape(), l.signless(x.elem), nil); plain != t {
		x.Value = l.retyped(v, plain)
	}
	if whole, ok := mlir.As[*tensor.FromElementsOp](x.Value); ok && t.Rank() == 0 {
		x.Value = whole.Elements()[0]
	} else if dense, ok := mlir.ConstantOf(x.Value).(*mlir.DenseAttr); ok && t.Rank() == 0 && !x.is(stablehlo.ComplexNumber) {
		x.Value = arith.Constant(l, dense.At(l.Context(), 0))
	}
	return x
}

// retyped gives a tensor another signedness or encoding.
func (l *lowering) retyped(v *mlir.Value, to *mlir.TensorType) *mlir.Value {
	if cast, ok := mlir.As[*tensor.BitcastOp](v); ok && cast.Source().Type() == to {
		return cast.Source()
	}
	if shaped.ElemOf(v) != to.Elem() {
		v = tensor.Bitcast(l, l.Context().WithElem(v.Type(), to.Elem()), v)
		l.spare = append(l.spare, v.Op())
	}
	return tensor.CastTo(l, to, v)
}

// restored returns a value of the original type for v.
func (l *lowering) restored(v *mlir.Value) *mlir.Value {
	if x, ok := l.lowered[v]; ok {
		return x.restoredAs(v.Type())
	}
	return l.outer(v)
}

func (x val) restoredAs(t mlir.Type) *mlir.Value {
	if x.Type() == t {
		return x.Value
	}
	if !x.isTensor() {
		x = x.tensor()
		x.l.spare = append(x.l.spare, x.Op())
	}
	return x.l.retyped(x.Value, t.(*mlir.TensorType))
}
