package eval

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/internal/numeric"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// counting returns the function that gives the values of a counter.
func counting(c *interp.Compiler, r affine.Range) func(*interp.Frame) interp.Rounds {
	lower, upper := decided(c, r.Lower), decided(c, r.Upper)
	if r.Step <= 0 || len(r.Lower.Map.Results) == 0 || len(r.Upper.Map.Results) == 0 {
		c.Failf(interp.Undefined, "needs bounds and a positive step")
	}
	return func(f *interp.Frame) interp.Rounds {
		end, start := slices.Min(upper(f)), slices.Max(lower(f))
		rounds := interp.Rounds{Start: uint64(start), Step: uint64(r.Step), Cost: 1}
		if start < end {
			rounds.Count = uint64(end-start-1)/rounds.Step + 1
		}
		return rounds
	}
}

func forLoop(c *interp.Compiler, op *affine.ForOp) interp.Step {
	body, inits, outputs := c.Loop(op.Body()), c.Slots(op.Inits()), c.Slots(op.Results())
	rounds := counting(c, affine.Range{Lower: op.Lower(), Upper: op.Upper(), Step: op.Step()})
	return func(f *interp.Frame) {
		f.Move(body.Carried, inits)
		body.Run(f, rounds(f))
		f.Move(outputs, body.Carried)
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
		values, inner, width := counting(c, r), nest, c.Width(mlir.Index)
		nest = func(f *interp.Frame) {
			rounds := values(f)
			for i := range rounds.Count {
				f.Set(body.Args[dim], interp.Int(width, int64(rounds.Start+i*rounds.Step)))
				inner(f)
				f.Spend(rounds.Cost)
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
