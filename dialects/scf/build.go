package scf

import "github.com/gomlir/gomlir/mlir"

// BuildFor builds a loop from lower up to upper. Body is given the counter and the values that are
// carried, which start as inits, and returns those for the next iteration.
func BuildFor(b *mlir.Builder, lower, upper, step *mlir.Value, inits []*mlir.Value,
	body func(b *mlir.Builder, i *mlir.Value, carried []*mlir.Value) []*mlir.Value, options ...mlir.Option,
) *ForOp {
	types := mlir.TypesOf(inits)
	op := For(b, types, lower, upper, step, inits, options...)
	inside := enter(b, op.Body(), append([]mlir.Type{lower.Type()}, types...)...)
	Yield(inside, body(inside, op.Counter(), op.Carried()))
	return op
}

// BuildNest builds a loop for each bound, the first outermost, and returns the values that the last iteration carries out.
// Body is given all counters, and is otherwise that of [BuildFor]. Without bounds it is built once, in place.
func BuildNest(b *mlir.Builder, lower, upper, steps, inits []*mlir.Value,
	body func(b *mlir.Builder, counters, carried []*mlir.Value) []*mlir.Value,
) []*mlir.Value {
	var nest func(b *mlir.Builder, counters, carried []*mlir.Value) []*mlir.Value
	nest = func(b *mlir.Builder, counters, carried []*mlir.Value) []*mlir.Value {
		d := len(counters)
		if d == len(upper) {
			return body(b, counters, carried)
		}
		inner := func(b *mlir.Builder, i *mlir.Value, carried []*mlir.Value) []*mlir.Value {
			return nest(b, append(counters, i), carried)
		}
		return BuildFor(b, lower[d], upper[d], steps[d], carried, inner).Op().Results()
	}
	return nest(b, nil, inits)
}

// BuildIf builds a choice whose results are what then or otherwise returns. Otherwise may be nil if there are none.
// The functions run before the op exists, so their ops have no parent yet.
func BuildIf(b *mlir.Builder, condition *mlir.Value, then, otherwise func(b *mlir.Builder) []*mlir.Value) *IfOp {
	regions := []*mlir.Region{{}, {}}
	for i, body := range []func(*mlir.Builder) []*mlir.Value{then, otherwise} {
		if body != nil {
			inside := enter(b, regions[i])
			Yield(inside, body(inside))
		}
	}
	return (*IfOp)(b.Create(IfDef,
		mlir.Parts{Operands: []*mlir.Value{condition}, Results: mlir.TypesOf(yielded(regions[0])), Regions: regions}))
}

// BuildWhile builds a loop that carries values, which start as inits. While what test returns for them is true,
// body computes the next ones. The last are the results.
func BuildWhile(b *mlir.Builder, inits []*mlir.Value,
	test func(b *mlir.Builder, carried []*mlir.Value) *mlir.Value, body func(b *mlir.Builder, carried []*mlir.Value) []*mlir.Value,
) *WhileOp {
	types := mlir.TypesOf(inits)
	op := While(b, types, inits)
	before := enter(b, op.Before(), types...)
	Condition(before, test(before, op.Before().Args()), op.Before().Args())
	after := enter(b, op.After(), types...)
	Yield(after, body(after, op.After().Args()))
	return op
}

// A Reduction is one result of [BuildParallel]: Init, combined with a value from each iteration.
type Reduction struct {
	Init    *mlir.Value
	Combine func(b *mlir.Builder, x, y *mlir.Value) *mlir.Value
}

// BuildParallel builds a loop whose iterations are independent. Body returns a value for each reduction.
func BuildParallel(b *mlir.Builder, lower, upper, steps []*mlir.Value,
	body func(b *mlir.Builder, counters []*mlir.Value) []*mlir.Value, reductions ...Reduction,
) *ParallelOp {
	inits := make([]*mlir.Value, len(reductions))
	for i, reduction := range reductions {
		inits[i] = reduction.Init
	}
	op := Parallel(b, mlir.TypesOf(inits), lower, upper, steps, inits)
	inside := enter(b, op.Body(), indexTypes(len(steps))...)
	reduce := Reduce(inside, body(inside, op.Body().Args()), len(reductions))
	for i, region := range reduce.Reductions() {
		combining := enter(b, region, inits[i].Type(), inits[i].Type())
		ReduceReturn(combining, reductions[i].Combine(combining, region.Args()[0], region.Args()[1]))
	}
	return op
}

// BuildForall builds threads that fill in the tensors inits. Each bound and step is a value or an integer attribute.
// Body builds a thread's work with b, and its updates of the shared tensors with updates.
func BuildForall(b *mlir.Builder, lower, upper, steps []mlir.FoldResult, inits []*mlir.Value,
	body func(b, updates *mlir.Builder, counters, shared []*mlir.Value), options ...mlir.Option,
) *ForallOp {
	op := emptyForall(b, lower, upper, steps, inits, options...)
	end := InParallel(enter(b, op.Body(), append(indexTypes(len(steps)), mlir.TypesOf(inits)...)...))
	body(b.At(mlir.Before(end)), enter(b, end.Body()), op.Body().Args()[:len(steps)], op.Shared())
	return op
}

func enter(b *mlir.Builder, region *mlir.Region, args ...mlir.Type) *mlir.Builder {
	return b.At(mlir.AtEnd(b.AddBlock(region, args...)))
}
