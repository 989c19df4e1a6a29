package convention

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	llvmderiv "github.com/gomlir/gomlir/dialects/llvm/deriv"
	"github.com/gomlir/gomlir/mlir"
)

// handleBytes is what a tape takes of memory that the caller provides: a pointer to it, since its size depends on the run.
const handleBytes = 8

// A sweep is a request for one of the two sweeps of a derivative.
type sweep struct {
	kind       kind
	loc        mlir.Location
	fn         *llvm.FuncOp
	derivative *autodiff.Derivative
}

func answerTapeSize(*site, *llvm.FuncOp) (*answer, error) {
	size := &output{typ: mlir.I64, wanted: true}
	return &answer{[]*output{size}, func(b *builder) { size.value = llvm.ConstantInt(b, mlir.I64, handleBytes) }}, nil
}

// checkSweep checks the markers that concern a tape.
func (c *Calls) checkSweep(r *request) error {
	if r.kind == splitTangent {
		return fmt.Errorf("asks for tangents from a tape, which gomlir does not keep for forward mode: use %s", tangent)
	}
	for _, m := range []marker{allocated, tapeMarker} {
		if r.has(m) && r.Mode != autodiff.Split {
			return fmt.Errorf("has %s, which is only for %s and %s", m, augment, backward)
		}
	}
	if !r.has(allocated) {
		return nil
	}
	if size, known := mlir.ConstInt(c.traceOf(r.op).source(r.flags[allocated])); known && size.Int64() < handleBytes {
		return fmt.Errorf("has %d bytes for the tape, but needs %d", size.Int64(), handleBytes)
	}
	return nil
}

func (c *Calls) answerSweep(r *request, d *autodiff.Derivative) (*answer, error) {
	c.sweeps = append(c.sweeps, sweep{r.kind, r.op.Loc(), r.fn, d})
	ptr, stacks := llvm.Ptr(r.op.Context()), len(d.Tape)
	if r.kind == augment {
		tape, results := &output{typ: ptr, wanted: !r.has(tapeMarker)}, r.results()
		return &answer{append([]*output{tape}, results...), func(b *builder) {
			local := llvmderiv.LocalTape(b.Builder, stacks)
			fill(b, d.Func, append(r.arguments(b), llvmderiv.Stacks(b.Builder, local, stacks)...), results)
			tape.value = llvmderiv.CopyTape(b.Builder, llvmderiv.NewTape(b.Builder, c.module, stacks), local, stacks)
			if r.has(tapeMarker) {
				llvm.Store(b, tape.value, r.flags[tapeMarker], llvm.Align(1))
			}
		}}, nil
	}
	sweep, derivatives := d.Backward, r.derivatives()
	if r.has(noFree) {
		var ok bool
		if sweep, ok = llvmderiv.Repeatable(c.module, sweep); !ok {
			return nil, fault(r.op, fmt.Errorf("has %s, but this reverse sweep uses up more than its tape, as it does if @%s keeps "+
				"active values in memory of its own: call %s again, or use %s", noFree, r.fn.SymName(), augment, width))
		}
	}
	return &answer{derivatives, func(b *builder) {
		tape := r.tape
		if r.has(tapeMarker) {
			tape = llvm.Load(b, ptr, r.flags[tapeMarker], llvm.Align(1))
		}
		if r.has(noFree) {
			tape = llvmderiv.CopyTape(b.Builder, llvmderiv.LocalTape(b.Builder, stacks), tape, stacks)
		}
		fill(b, sweep, append(build(b, r.seeds), llvmderiv.Stacks(b.Builder, tape, stacks)...), derivatives)
		if !r.has(noFree) {
			llvmderiv.FreeTape(b.Builder, c.module, tape)
		}
	}}, nil
}

// isRepeated reports whether some reverse sweep of fn in the module leaves its tape for another.
func (c *Calls) isRepeated(fn *llvm.FuncOp) bool {
	if c.repeated != nil {
		return c.repeated[fn]
	}
	c.repeated = map[*llvm.FuncOp]bool{}
	for op := range c.module.Symbols.Op().Walk() {
		if kindOf(op, requests) != backward {
			continue
		}
		if s, err := c.readSite(op); err == nil && slices.ContainsFunc(s.words, func(w word) bool { return w.marker == noFree }) {
			for _, each := range s.functions {
				c.repeated[each] = true
			}
		}
	}
	return c.repeated[fn]
}

// checkPairs refuses a reverse sweep that would get the tape of another derivative of its function.
func (c *Calls) checkPairs() error {
	firsts := map[*llvm.FuncOp][]sweep{}
	for _, s := range c.sweeps {
		if s.kind == augment {
			firsts[s.fn] = append(firsts[s.fn], s)
		}
	}
	var errs []error
	for _, s := range c.sweeps {
		matches := func(first sweep) bool { return first.derivative == s.derivative }
		if others := firsts[s.fn]; others != nil && !slices.ContainsFunc(others, matches) {
			errs = append(errs, mlir.Errorf(s.loc, "no call of %s for @%s has the activities and the markers of this reverse sweep, "+
				"so none makes its tape", augment, s.fn.SymName()).Notef(others[0].loc, "this one differs"))
		}
	}
	return errors.Join(errs...)
}
