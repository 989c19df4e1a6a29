package checker

import (
	"errors"
	"strings"

	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// A baseline is what a function did on the inputs for which that is defined.
type baseline struct {
	Config
	fn       mlir.Function
	names    []string
	inputs   []input
	outcomes []*outcome
}

// maxSteps ends the runs that an input makes long. Rewritten code gets several times as many.
const maxSteps = 20_000

var errUndefined = errors.New("on every input tried it has undefined behaviour, or runs too long")

// record runs the function on the inputs. The error says why none of the runs is of use.
func (b *baseline) record(inputs []input) error {
	r := &runner{Config: b.Config, fn: b.fn, names: b.names, steps: maxSteps}
	moved := *r
	moved.padding = 1000
	why := errUndefined
	for i, in := range inputs {
		o := r.run(in, nil)
		switch {
		case o.defined() && (!usesMemory(b.fn) || latitude{}.difference(in, o, moved.run(in, o)) == ""):
			b.inputs, b.outcomes = append(b.inputs, in), append(b.outcomes, o)
		case o.defined():
			why = errors.New("what it does depends on addresses")
		case o.stop.Fault == interp.Unsupported:
			const patience = 64
			why = errors.New(o.stop.Diagnostic.Message)
			if len(b.inputs) == 0 && i >= patience {
				return why
			}
		}
	}
	if len(b.inputs) == 0 {
		return why
	}
	return nil
}

func usesMemory(fn mlir.Function) bool {
	for op := range fn.Op().Region(0).Ops() {
		for _, v := range op.Operands() {
			if widthOf(mlir.ElemType(v.Type())) == 0 || mlir.AnyMemRef.Accepts(v.Type()) || len(op.Regions()) > 0 {
				return true
			}
		}
	}
	return false
}

// A counterexample is an input on which the function no longer does what it did.
type counterexample struct {
	args       []string
	difference string
}

func (c *counterexample) String() string {
	if len(c.args) == 0 {
		return c.difference
	}
	return "with " + strings.Join(c.args, ", ") + ", " + c.difference
}

// compare runs the function as it is now, which becomes the baseline unless there is a counterexample or
// it cannot be run.
func (b *baseline) compare(free latitude) (*counterexample, error) {
	r := &runner{Config: b.Config, fn: b.fn, names: b.names, steps: 16 * maxSteps}
	var inputs []input
	var outcomes []*outcome
	for i, in := range b.inputs {
		o := r.run(in, b.outcomes[i])
		if o.stop != nil && o.stop.Fault == interp.Unsupported {
			return nil, errors.New(o.stop.Diagnostic.Message)
		}
		if text := free.difference(in, b.outcomes[i], o); text != "" {
			return &counterexample{in.describe(b.fn, b.names), text}, nil
		}
		if o.defined() {
			inputs, outcomes = append(inputs, in), append(outcomes, o)
		}
	}
	b.inputs, b.outcomes = inputs, outcomes
	return nil, nil
}
