package checker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/constfold"
	"github.com/gomlir/gomlir/rewrite/rules"
)

const (
	// A choice of types is run in full if its variables have at most this many bits, of which
	// constants, which each need the rule applied, have at most constantBits.
	exhaustiveBits = 16
	constantBits   = 8
	// The others get about this many runs.
	sampledRuns = 4096
	// Only so many samples get all that. The rest get a few runs each.
	thoroughSamples = 160
	fewRuns         = 64
	// So do all samples, once this many could not be run and none could.
	patience = 8
)

func (c *ruleCheck) testAll(ctx context.Context, findings []*evidence) {
	ran, failed := 0, 0
	for _, f := range findings {
		if ctx.Err() != nil || c.Wrong != nil {
			return
		}
		c.test(f, ran < thoroughSamples && (ran > 0 || failed < patience))
		ran += min(f.runs, 1)
		if f.unrun != nil {
			failed++
		}
	}
}

func (c *ruleCheck) test(f *evidence, thorough bool) {
	params := typesOf(f.Inputs)
	var elems []mlir.Type
	var hints []mlir.Attribute
	inputBits, bits := 0, 0
	for _, t := range params {
		inputBits += cmp.Or(widthOf(t), 64)
	}
	for _, v := range f.Constants {
		elems, bits = append(elems, mlir.ElemType(v.Type)), bits+widthOf(mlir.ElemType(v.Type))
	}
	for _, t := range slices.Compact(slices.Concat(elems, params)) {
		hints = append(hints, c.rule.Numbers(t)...)
	}
	source, rowCount, runs := newSource(c.Seed, hints...), 64, sampledRuns
	switch {
	case !thorough:
		rowCount, runs = 8, fewRuns
	case bits <= constantBits && bits+inputBits <= exhaustiveBits:
		rowCount, runs = 1<<constantBits, 1<<exhaustiveBits
	}
	rows, allConstants := source.rows(elems, rowCount)
	inputs, allInputs, err := source.inputs(params, runs/len(rows), false)
	if err != nil {
		f.unrun = err
		return
	}
	for _, row := range rows {
		t, err := c.trial(instance{Sample: f.Sample, constants: constantsOf(c.rule.Context(), f.Sample, row)})
		switch {
		case errors.Is(err, errors.ErrUnsupported):
			f.unrun = err
		case err != nil:
			c.idle = cmp.Or(c.idle, fmt.Errorf("it applied to no sample: %w", err))
		case allInputs:
			c.compare(f, t, row, inputs)
		default:
			c.compare(f, t, row, append(slices.Clip(inputs), source.aimed(t.before, inputs)...))
		}
		if f.unrun != nil || c.Wrong != nil {
			return
		}
	}
	// The constants of a vector were all splats.
	f.exhausted = allConstants && allInputs && slices.Equal(elems, typesOf(f.Constants))
}

// compare runs a trial, whose constants are those of the row.
func (c *ruleCheck) compare(f *evidence, t *ruleTrial, row []interp.Value, inputs []input) {
	base := &baseline{Config: c.Config, fn: t.before}
	for _, v := range f.Inputs {
		base.names = append(base.names, v.Name)
	}
	if t.condition != nil {
		inputs, f.unrun = c.admitted(t.condition, base.names, inputs)
		if len(inputs) == 0 {
			c.idle = cmp.Or(c.idle, errors.New("its conditions held on no input"))
			return
		}
	}
	err := base.record(inputs)
	if errors.Is(err, errUndefined) {
		c.idle = err
		return
	}
	var found *counterexample
	if err == nil {
		var free latitude
		for op := range t.before.body().Ops() {
			free.add(op)
		}
		base.fn = t.after
		found, err = base.compare(free)
	}
	switch {
	case err != nil:
		f.unrun = err
	case found == nil:
		f.runs += len(base.inputs)
	default:
		for i, v := range f.Constants {
			found.args = append(found.args, v.Name+" = "+interp.New(t.before).Typed(mlir.ElemType(v.Type), row[i]).String())
		}
		c.reportWrong(f.Sample, t, found.String())
	}
}

// admitted returns the inputs for which a condition is true.
func (c *ruleCheck) admitted(condition *harness, names []string, inputs []input) (kept []input, err error) {
	r := &runner{Config: c.Config, fn: condition, names: names, steps: maxSteps}
	for _, in := range inputs {
		switch o := r.run(in, nil); {
		case o.stop == nil:
			if holds := o.seen[len(o.seen)-1].cells[0].Value; !holds.IsPoison() && holds.Bits() != 0 {
				kept = append(kept, in)
			}
		case o.stop.Fault == interp.Unsupported:
			return nil, errors.New(o.stop.Diagnostic.Message)
		}
	}
	return kept, nil
}

func constantsOf(ctx *mlir.Context, s *rules.Sample, row []interp.Value) (constants []mlir.Attribute) {
	for i, v := range s.Constants {
		var scalar mlir.Attribute
		if float, ok := mlir.ElemType(v.Type).(*mlir.FloatType); ok {
			scalar = ctx.ExactFloatAttr(row[i].Float(float.Format()))
		} else {
			scalar = ctx.WideIntAttr(mlir.ElemType(v.Type), row[i].WideInt(widthOf(mlir.ElemType(v.Type))))
		}
		constants = append(constants, constfold.Splat(ctx, v.Type, scalar))
	}
	return constants
}
