// Package convention answers the calls by which C, and any language that can call C, asks for derivatives.
// The manual's page on differentiating C describes them.
package convention

import (
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/internal/cabi"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// A differentiator returns the derivative that the op at asks for. Its errors have their locations.
type differentiator func(at, fn *mlir.Op, r autodiff.Request) (*autodiff.Derivative, error)

// Calls answers the calls in one module.
type Calls struct {
	module        *autodiff.Module
	layout        cabi.Layout
	differentiate differentiator
	traces        map[*mlir.Region]*trace
	users         map[string][]*mlir.Op
	sweeps        []sweep
	repeated      map[*llvm.FuncOp]bool
	// probes lists the ops that stand for hints about types.
	probes []*mlir.Op
}

// New returns what answers the calls in a module.
func New(m *autodiff.Module, differentiate differentiator) *Calls {
	return &Calls{module: m, layout: cabi.LayoutOf(m.Symbols.Op()), differentiate: differentiate, traces: map[*mlir.Region]*trace{}}
}

// An answer is what takes the place of a request for one function.
type answer struct {
	// outputs lists what may be returned, in order.
	outputs []*output
	// build makes the calls, and gives the outputs their values.
	build func(b *builder)
}

// A builder builds what takes the place of a call.
type builder struct {
	*mlir.Builder
	// calls lists those that may throw.
	calls []*llvm.CallOp
}

// call calls a function, and returns the n values that it packs into its result.
func (b *builder) call(fn *mlir.Op, args []*mlir.Value, n int) []*mlir.Value {
	call := cabi.Call(b, (*llvm.FuncOp)(fn), args)
	b.calls = append(b.calls, call)
	if n < 2 {
		return call.Op().Results()
	}
	parts := make([]*mlir.Value, n)
	for i := range parts {
		parts[i] = llvm.ExtractValue(b, call.Result(), int64(i))
	}
	return parts
}

// Answer replaces a call that the convention [Knows].
func (c *Calls) Answer(r *rewrite.Rewriter, op *mlir.Op) error {
	if !IsRequest(op) {
		return c.answerHint(r, op)
	}
	s, err := c.readSite(op)
	if err != nil {
		return fault(op, err)
	}
	var choices []func(*builder) *mlir.Value
	for _, fn := range s.functions {
		a, err := c.answerFor(s, fn)
		if err != nil {
			return err
		}
		choice, err := c.returning(s, fn, a)
		if err != nil {
			return fault(op, err)
		}
		choices = append(choices, choice)
	}
	b := &builder{Builder: r.Builder}
	replace(r, op, b, dispatch(r, b, s, choices))
	return nil
}

// fault locates an error that completes a sentence about a call.
func fault(op *mlir.Op, err error) error {
	return mlir.Errorf(op.Loc(), "this call of @%s %v", calleeOf(op), err)
}

func (c *Calls) answerFor(s *site, fn *llvm.FuncOp) (*answer, error) {
	if plain := map[kind]func(*site, *llvm.FuncOp) (*answer, error){
		batch: c.answerBatch, callInactive: c.answerInactive, tapeSize: answerTapeSize,
	}[s.kind]; plain != nil {
		a, err := plain(s, fn)
		if err != nil {
			return nil, fault(s.op, err)
		}
		return a, nil
	}
	r, err := c.readRequest(s, fn)
	if err == nil {
		err = c.checkSweep(r)
	}
	if err != nil {
		return nil, fault(s.op, err)
	}
	if r.Mode == autodiff.Split && c.isRepeated(fn) { // the reverse sweep must then rebuild nothing in place
		r.NoMinCut, r.NoRematerialize = true, true
	}
	d, err := c.differentiate(s.op, fn.Op(), r.Request)
	switch {
	case err != nil:
		return nil, err
	case r.Mode == autodiff.Split:
		return c.answerSweep(r, d)
	}
	return r.answerWhole(d), nil
}
