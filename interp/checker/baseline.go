package checker

import (
	"errors"
	"slices"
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
	// sites, if set, learns which ops the runs that count have reached.
	sites *sites
	// skipped says that an input was left out although the function had no undefined behaviour on it, and
	// guessed that the function leaves values open.
	skipped, guessed bool
}

// maxSteps ends the runs that an input makes long. Rewritten code gets several times as many.
const maxSteps = 20_000

var errUndefined = errors.New("on every input tried it has undefined behaviour, or runs too long")

// record runs the function on the inputs. The error says why none of the runs is of use.
func (b *baseline) record(inputs []input) error {
	r := &runner{Config: b.Config, fn: b.fn, names: b.names, steps: maxSteps, strict: true, sites: b.sites}
	moved, poisoned := *r, *r
	moved.padding, moved.garbage, moved.sites = 1000, 0xff, nil
	poisoned.garbageIsPoison, poisoned.sites = true, nil
	why, hasMemory := errUndefined, usesMemory(b.fn)
	b.inputs, b.outcomes = slices.Grow(b.inputs, len(inputs)), slices.Grow(b.outcomes, len(inputs))
	for i, in := range inputs {
		o := r.run(in, nil)
		if !o.defined() {
			b.skipped = b.skipped || o.stop.Fault != interp.Undefined
			if o.stop.Fault == interp.Unsupported {
				const patience = 64
				why = errors.New(o.stop.Diagnostic.Message)
				if len(b.inputs) == 0 && i >= patience {
					return why
				}
			}
			continue
		}
		guessed, steady := o.machine.Guessed(), o
		if guessed {
			b.guessed, steady = true, poisoned.run(in, o)
		}
		if !steady.defined() {
			b.skipped, why = true, errors.New("what it does depends on values that it leaves open")
			continue
		}
		if guessed || hasMemory {
			other := moved.run(in, o)
			if (latitude{}).difference(in, steady, other) != "" {
				b.skipped, why = true, errors.New("what it does depends on addresses")
				continue
			}
			if guessed {
				steady.markSolid(o, other)
			}
		}
		b.inputs, b.outcomes = append(b.inputs, in), append(b.outcomes, steady)
		b.sites.keep()
	}
	if len(b.inputs) == 0 {
		return why
	}
	return nil
}

// markSolid notes where o, of a run in which garbage was poison, has poison that runs with other garbage lack.
func (o *outcome) markSolid(first, second *outcome) {
	for i := range min(len(o.seen), len(first.seen), len(second.seen)) {
		seen, a, b := &o.seen[i], first.seen[i].cells, second.seen[i].cells
		for k := range min(len(seen.cells), len(a), len(b)) {
			seen.solid = append(seen.solid, seen.cells[k].Value.IsPoison() && !a[k].Value.IsPoison() && !b[k].Value.IsPoison())
		}
	}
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
	input      input
}

func (c *counterexample) String() string {
	if len(c.args) == 0 {
		return c.difference
	}
	return "with " + strings.Join(c.args, ", ") + ", " + c.difference
}

// compare runs the function as it is now on the inputs that were recorded. The error says why it cannot be run.
func (b *baseline) compare(free latitude) (*counterexample, error) {
	r := &runner{Config: b.Config, fn: b.fn, names: b.names, steps: 16 * maxSteps, garbage: 0x5a, sites: b.sites}
	second := *r
	second.garbage = 0xa5
	for i, in := range b.inputs {
		for _, each := range []*runner{r, &second} {
			o := each.run(in, b.outcomes[i])
			if o.stop != nil && (o.stop.Fault == interp.Unsupported || o.stop.Fault == interp.OverLimit) {
				return nil, errors.New(o.stop.Diagnostic.Message)
			}
			if text := free.difference(in, b.outcomes[i], o); text != "" {
				return &counterexample{args: in.describe(b.fn, b.names), difference: text, input: in}, nil
			}
			if free.compares(in) {
				b.sites.keep()
			}
			const garbageRuns = 16
			if i >= garbageRuns || !o.machine.Guessed() {
				break
			}
		}
	}
	return nil, nil
}
