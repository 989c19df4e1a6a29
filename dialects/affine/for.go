package affine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
)

// BuildFor builds the op affine.for. Body builds one round from the counter and the carried values, and returns
// those of the next. See [ForOp].
func BuildFor(b *mlir.Builder, lower, upper Applied, step int64, inits []*mlir.Value,
	body func(b *mlir.Builder, counter *mlir.Value, carried []*mlir.Value) []*mlir.Value,
) *ForOp {
	ctx, types := b.Context(), mlir.TypesOf(inits)
	op := (*ForOp)(b.Create(ForDef, mlir.Parts{
		Results:       types,
		OperandGroups: [][]*mlir.Value{lower.Operands, upper.Operands, inits},
		Props:         []mlir.Attribute{ctx.AffineMapAttr(lower.Map), ctx.AffineMapAttr(upper.Map), ctx.IntAttr(mlir.Index, step)},
	}))
	inside := b.At(mlir.AtEnd(b.AddBlock(op.Body(), append([]mlir.Type{mlir.Index}, types...)...)))
	Yield(inside, body(inside, op.Counter(), op.Carried()))
	return op
}

// BuildNest builds loops that visit each index of a shape in row-major order, and calls body in the innermost. Each size
// that is [mlir.Dynamic] is taken from dynamic, whose values must be valid symbols. For rank 0, body is built in place.
func BuildNest(b *mlir.Builder, shape []int64, body func(b *mlir.Builder, indices []*mlir.Value), dynamic ...*mlir.Value) {
	var nest func(b *mlir.Builder, indices []*mlir.Value)
	nest = func(b *mlir.Builder, indices []*mlir.Value) {
		if len(indices) == len(shape) {
			body(b, indices)
			return
		}
		size := shape[len(indices)]
		upper := Const(size)
		if size == mlir.Dynamic {
			upper, dynamic = Symbol(dynamic[0]), dynamic[1:]
		}
		BuildFor(b, Const(0), upper, 1, nil, func(b *mlir.Builder, i *mlir.Value, _ []*mlir.Value) []*mlir.Value {
			nest(b, append(indices, i))
			return nil
		})
	}
	nest(b, nil)
}

// Lower returns the map whose greatest result is the counter's first value.
func (op *ForOp) Lower() Applied { return applied(op.LowerBoundMap(), op.LowerBoundOperands()) }

// Upper returns the map whose least result the counter stays below.
func (op *ForOp) Upper() Applied { return applied(op.UpperBoundMap(), op.UpperBoundOperands()) }

// Counter returns the body's first argument.
func (op *ForOp) Counter() *mlir.Value { return op.Body().Args()[0] }

// Carried returns the body's other arguments.
func (op *ForOp) Carried() []*mlir.Value { return op.Body().Args()[1:] }

// LoopRegions returns the body.
func (op *ForOp) LoopRegions() []*mlir.Region { return op.Op().Regions() }

// Counters describes the counter. A bound is known if it is a number or an operand.
func (op *ForOp) Counters() []loops.Counter {
	ctx := op.Op().Context()
	return []loops.Counter{
		{Var: op.Counter(), Start: op.Lower().plain(ctx), End: op.Upper().plain(ctx), Step: ctx.IntAttr(mlir.Index, op.Step())},
	}
}

// plain returns the one result, if it is a number or an operand.
func (a Applied) plain(ctx *mlir.Context) mlir.FoldResult {
	if n, ok := a.constant(); ok {
		return ctx.IntAttr(mlir.Index, n)
	}
	if len(a.Map.Results) == 1 && a.Operand(a.Map.Results[0]) != nil {
		return a.Operand(a.Map.Results[0])
	}
	return nil
}

// rounds returns 0, 1, or 2 for more, if the bounds are numbers, and otherwise -1.
func (op *ForOp) rounds() int {
	start, knownStart := op.Lower().constant()
	end, knownEnd := op.Upper().constant()
	switch {
	case !knownStart || !knownEnd || op.Step() <= 0:
		return -1
	case end <= start:
		return 0
	case uint64(end-start) <= uint64(op.Step()):
		return 1
	}
	return 2
}

// RegionEdges says that the body runs any number of times, unless the bounds are numbers.
func (op *ForOp) RegionEdges(from *mlir.Op, _ []mlir.Attribute) []mlir.RegionEdge {
	start, end, rounds := 0, len(from.Operands()), op.rounds()
	if from == op.Op() {
		start = end - len(op.Inits())
	}
	edges := []mlir.RegionEdge{{To: op.Body(), Start: start, End: end, Inputs: op.Carried()}, {Start: start, End: end, Inputs: op.Results()}}
	switch {
	case from == op.Op() && rounds > 0:
		return edges[:1]
	case rounds == 0 || rounds == 1:
		return edges[1:]
	}
	return edges
}

// Verify checks the bounds and the types of the carried values.
func (op *ForOp) Verify() error {
	types := mlir.TypesOf(op.Results())
	if !mlir.HaveTypes(op.Inits(), types) || !mlir.HaveTypes(op.Body().Args(), append([]mlir.Type{mlir.Index}, types...)) {
		return fmt.Errorf("needs a body whose first argument is an index, and initial values and other arguments like its results, (%s)",
			mlir.TypeList(types))
	}
	if op.Step() < 0 {
		return errors.New("cannot have a negative step")
	}
	s := verifyingScope(op.Op())
	return cmp.Or(op.Lower().checkChoice(), op.Upper().checkChoice(), s.check(op.Lower()), s.check(op.Upper()))
}

// Fold simplifies the bounds, and gives the results of a loop that does nothing.
func (op *ForOp) Fold([]mlir.Attribute) mlir.FoldResult {
	if results := op.idleResults(); results != nil {
		return results
	}
	ctx := op.Op().Context()
	lower := op.Lower().evaluated(slices.Max).Composed().canonical().withoutLosers(true).distinct()
	upper := op.Upper().evaluated(slices.Min).withoutLosers(false).Composed().canonical().distinct()
	if lower.equal(op.Lower()) && upper.equal(op.Upper()) {
		return nil
	}
	op.SetLowerBoundMap(ctx.AffineMapAttr(lower.Map))
	op.SetUpperBoundMap(ctx.AffineMapAttr(upper.Map))
	op.Op().SetOperandGroup(0, lower.Operands...)
	op.Op().SetOperandGroup(1, upper.Operands...)
	return mlir.InPlace
}

// evaluated returns the chosen result as a number if all are known, and otherwise a.
func (a Applied) evaluated(choose func([]int64) int64) Applied {
	consts := lists.Map(a.Operands, mlir.ConstantOf)
	var numbers []int64
	for _, e := range a.Map.Results {
		n, ok := a.evaluate(e, consts)
		if !ok {
			return a
		}
		numbers = append(numbers, n)
	}
	return Const(choose(numbers))
}

// idleResults returns the results of a loop that never runs or only passes values on, or nil.
func (op *ForOp) idleResults() (results mlir.FoldResults) {
	rounds, body := op.rounds(), op.Body().Entry()
	if rounds != 0 && body.First() != body.Last() {
		return nil
	}
	for i, v := range body.Last().Operands() {
		switch from := slices.Index(op.Carried(), v); {
		case rounds == 0 || from == i:
			results = append(results, op.Inits()[i])
		case rounds == 1 && from >= 0:
			results = append(results, op.Inits()[from])
		case rounds > 0 && v.Block() != body:
			results = append(results, v)
		default:
			return nil
		}
	}
	return results
}

// Verify checks the values against the results of the enclosing op.
func (op *YieldOp) Verify() error {
	if want := mlir.TypesOf(op.Op().Parent().Results()); !mlir.HaveTypes(op.Values(), want) {
		return fmt.Errorf("must yield (%s), not (%s)", mlir.TypeList(want), mlir.TypeList(mlir.TypesOf(op.Values())))
	}
	return nil
}
