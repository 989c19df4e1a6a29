package convention

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/dialects/internal/cabi"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// An output is something that an answer yields.
type output struct {
	typ mlir.Type
	// wanted says that the request returns it, and inMemory that the callee builds it in place.
	wanted, inMemory bool
	// value is the output, or its address if it is in memory.
	value *mlir.Value
}

// address returns where an output in memory is to be built.
func (o *output) address(b *mlir.Builder) *mlir.Value {
	if o.value == nil {
		o.value = cabi.Temporary(b, o.typ)
	}
	return o.value
}

func typesOf(outputs []*output) (types []mlir.Type) {
	for _, o := range outputs {
		types = append(types, o.typ)
	}
	return types
}

// returning returns what builds an answer, and makes of its outputs the result that the call declares.
func (c *Calls) returning(s *site, fn *llvm.FuncOp, a *answer) (func(*builder) *mlir.Value, error) {
	wanted := slices.DeleteFunc(slices.Clone(a.outputs), func(o *output) bool { return !o.wanted })
	outputs, fields := c.fit(s, wanted)
	switch {
	case outputs != nil && s.hidesFloat(outputs, fields):
		return nil, errors.New("returns a float beside an enzyme::nodiff, and clang does not show where: " +
			"let a lambda capture the arguments that are not active, or declare a struct for the result")
	case outputs != nil:
		return func(b *builder) *mlir.Value { return c.pack(b, s, a, outputs, fields) }, nil
	case s.declared == nil || s.destination != nil && len(wanted) == 0 && !c.holdsFloats(s.declared) || !c.isResultRead(s):
		return func(b *builder) *mlir.Value {
			a.build(b)
			if len(s.op.Results()) == 0 {
				return nil
			}
			return c.layout.Filled(b.Builder, s.declared, math.NaN())
		}, nil
	case len(wanted) == 0:
		return nil, fmt.Errorf("has a result that is used, but the derivative of @%s returns nothing", fn.SymName())
	}
	return nil, fmt.Errorf("returns %s, but the derivative gives %s", mlir.Brief(s.declared), mlir.TypeList(typesOf(wanted)))
}

func (c *Calls) holdsFloats(t mlir.Type) bool {
	_, onlyIntegers := c.layout.Fit(nil, t)
	return !onlyIntegers
}

// fit returns the outputs that the call's result has room for, and where they go, or nil.
func (c *Calls) fit(s *site, outputs []*output) ([]*output, []cabi.Field) {
	if s.declared == nil || len(outputs) == 0 {
		return nil, nil
	}
	choices := [][]*output{outputs}
	if s.kind == augment { // the caller may keep only the tape, or have it after the result
		for n := len(outputs) - 1; n > 0; n-- {
			choices = append(choices, outputs[:n])
		}
		choices = append(choices, slices.Concat(outputs[1:], outputs[:1]))
	}
	for _, choice := range choices {
		if fields, ok := c.layout.Fit(typesOf(choice), s.declared); ok {
			return choice, fields
		}
	}
	return nil, nil
}

// hidesFloat reports whether a field that looks like a double may be a float beside an empty struct. Enzyme's C++ header
// returns one of those for each argument without a derivative, and clang does not show which half is which.
func (s *site) hidesFloat(outputs []*output, fields []cabi.Field) bool {
	isExact := func(o *output, f cabi.Field) bool { return o.typ == f.Type }
	return strings.Contains(calleeOf(s.op), "6nodiff") && !slices.EqualFunc(outputs, fields, isExact)
}

func (c *Calls) pack(b *builder, s *site, a *answer, outputs []*output, fields []cabi.Field) *mlir.Value {
	if s.destination == nil && !slices.ContainsFunc(outputs, func(o *output) bool { return o.inMemory }) {
		if len(fields) == 1 && fields[0].Type == s.declared {
			a.build(b)
			return cabi.Convert(b.Builder, outputs[0].value, s.declared)
		}
		if llvm.StructDef.Accepts(s.declared) && slices.Equal(c.layout.Parts(s.declared), fields) {
			a.build(b)
			whole := llvm.Poison(b, s.declared)
			for i, o := range outputs {
				whole = llvm.InsertValue(b, whole, cabi.Convert(b.Builder, o.value, fields[i].Type), int64(i))
			}
			return whole
		}
	}
	whole := s.destination
	if whole == nil {
		whole = cabi.Temporary(b.Builder, s.declared)
		c.layout.Clear(b.Builder, s.declared, whole)
	}
	for i, o := range outputs {
		if o.inMemory {
			o.value = fields[i].Address(b.Builder, whole)
		}
	}
	a.build(b)
	for i, o := range outputs {
		if !o.inMemory {
			c.layout.Store(b.Builder, o.value, whole, fields[i])
		}
	}
	if s.destination != nil {
		return nil
	}
	return llvm.Load(b, s.declared, whole)
}
