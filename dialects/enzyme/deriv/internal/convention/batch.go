package convention

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/gomlir/gomlir/dialects/internal/cabi"
	"github.com/gomlir/gomlir/dialects/llvm"
	llvmderiv "github.com/gomlir/gomlir/dialects/llvm/deriv"
)

// answerBatch calls the function once for each lane.
func (c *Calls) answerBatch(s *site, fn *llvm.FuncOp) (*answer, error) {
	f, words, err := takeFlags(s.words)
	if err != nil {
		return nil, err
	}
	for _, m := range slices.Sorted(maps.Keys(f)) {
		if m != width {
			return nil, fmt.Errorf("has %s, which is only for derivatives", m)
		}
	}
	lanes, err := c.widthOf(s, f)
	if err != nil {
		return nil, err
	}
	return c.callEach(fn, words, lanes)
}

// answerInactive calls the function in a way that passes no derivative.
func (c *Calls) answerInactive(s *site, fn *llvm.FuncOp) (*answer, error) {
	return c.callEach(llvmderiv.Inactive(c.module, fn), s.words, 1)
}

func (c *Calls) callEach(fn *llvm.FuncOp, words queue, lanes int) (*answer, error) {
	params, results := fn.Signature()
	inMemory := cabi.Pointee(fn, 0, cabi.StructReturn)
	args := make([][]operand, lanes)
	var outputs []*output
	for lane := range args {
		if inMemory != nil {
			outputs = append(outputs, &output{typ: inMemory, wanted: true, inMemory: true})
			args[lane] = []operand{outputs[lane].address}
		} else if len(results) > 0 {
			outputs = append(outputs, &output{typ: results[0], wanted: true})
		}
	}
	for first := len(args[0]); first < len(params); first = len(args[0]) {
		a := &argument{fn: fn, layout: c.layout, first: first, types: params[first : first+1]}
		copies, err := a.takeBatched(&words, lanes)
		if err != nil {
			return nil, err
		}
		for lane := range args {
			args[lane] = append(args[lane], copies[lane%len(copies)]...)
		}
	}
	if len(words) > 0 || fn.FunctionType().Variadic() {
		return nil, fmt.Errorf("must have exactly the arguments of @%s, which may not be variadic", fn.SymName())
	}
	return &answer{outputs, func(b *builder) {
		for lane, operands := range args {
			if returned := b.call(fn.Op(), build(b, operands), 1); len(returned) > 0 {
				outputs[lane].value = returned[0]
			}
		}
	}}, nil
}

// takeBatched reads a copy of the argument for each lane, or one for all.
func (a *argument) takeBatched(words *queue, lanes int) ([][]operand, error) {
	if err := a.readMarkers(words, scalar, vector, buffer); err != nil {
		return nil, err
	}
	if a.marker == scalar {
		lanes = 1
	}
	if !a.widen(*words, a.valuesFor(lanes)) {
		return nil, fmt.Errorf("may pass one struct or two for %s and the next: put %s before each struct", a, vector)
	}
	copies, err := a.takeLanes(words, lanes)
	if errors.Is(err, errTooFew) {
		return nil, fmt.Errorf("needs %d values for %s", a.valuesFor(lanes), a)
	}
	return copies, err
}
