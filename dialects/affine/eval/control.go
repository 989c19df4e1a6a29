package eval

import (
	"iter"
	"math"
	"slices"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/internal/numeric"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// counting returns the function that yields the values of a counter.
func counting(c *interp.Compiler, r affine.Range) func(*interp.Frame) iter.Seq[interp.Value] {
	lower, upper, width := decided(c, r.Lower), decided(c, r.Upper), c.Width(mlir.Index)
	if r.Step <= 0 || len(r.Lower.Map.Results) == 0 || len(r.Upper.Map.Results) == 0 {
		c.Failf(interp.Undefined, "needs bounds and a positive step")
	}
	return func(f *interp.Frame) iter.Seq[interp.Value] {
		return func(yield func(interp.Value) bool) {
			end := slices.Min(upper(f))
			for i := slices.Max(lower(f)); i < end && yield(interp.Int(width, i)) && i <= math.MaxInt64-r.Step; i += r.Step {
				f.Spend(1)
			}
		}
	}
}

func forLoop(c *interp.Compiler, op *affine.ForOp) interp.Step {
	body, inits, outputs := c.Region(op.Body()), c.Slots(op.Inits()), c.Slots(op.Results())
	values, carried := counting(c, affine.Range{Lower: op.Lower(), Upper: op.Upper(), Step: op.Step()}), body.Args[1:]
	return func(f *interp.Frame) {
		f.Move(carried, inits)
		for i := range values(f) {
			f.Set(body.Args[0], i)
			f.Move(carried, body.Run(f))
		}
		f.Move(outputs, carried)
	}
}

func parallel(c *interp.Compiler, op *affine.ParallelOp) interp.Step {
	body, outputs := c.Region(op.Body()), c.Slots(op.Op().Results())
	combiners, identities := make([]numeric.Combine, len(outputs)), make([]interp.Value, len(outputs))
	for i, kind := range op.Reductions() {
		combiners[i], identities[i] = numeric.Combiner(c, kind, op.Op().Result(i)), numeric.Identity(c, kind, op.Op().Result(i))
	}
	nest := func(f *interp.Frame) {
		for i, value := range body.Run(f) {
			f.Set(outputs[i], combiners[i](f.Get(outputs[i]), f.Get(value)))
		}
	}
	for dim, r := range slices.Backward(op.Ranges()) {
		values, inner := counting(c, r), nest
		nest = func(f *interp.Frame) {
			for i := range values(f) {
				f.Set(body.Args[dim], i)
				inner(f)
			}
		}
	}
	return func(f *interp.Frame) {
		f.Scatter(outputs, identities)
		nest(f)
	}
}

func choice(c *interp.Compiler, op *affine.IfOp) interp.Step {
	then, otherwise, outputs := c.Region(op.Then()), c.Region(op.Else()), c.Slots(op.Op().Results())
	numbers, constraints := decided(c, op.Constrained()), op.Condition().Set().Constraints
	return func(f *interp.Frame) {
		branch := then
		for i, n := range numbers(f) {
			if n < 0 || n > 0 && constraints[i].IsEquality {
				branch = otherwise
			}
		}
		if branch != nil {
			f.Move(outputs, branch.Run(f))
		}
	}
}
