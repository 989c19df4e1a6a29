package deriv

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/internal/cabi"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// This file calls the rules that are written in C.

// inputsOf returns the parameters of fn but for the memory of its result, and the type of that result, or nil.
func inputsOf(fn *llvm.FuncOp, args int) (inputs []mlir.Type, result mlir.Type) {
	inputs, results := fn.Signature()
	if inMemory := cabi.Pointee(fn, 0, cabi.StructReturn); inMemory != nil && len(inputs) > args {
		return inputs[1:], inMemory
	}
	if len(results) == 0 {
		return inputs, nil
	}
	return inputs, results[0]
}

func (r registration) reject(s *autodiff.Sweep, fn *llvm.FuncOp, fault string) {
	s.Report(mlir.Errorf(s.Loc, "the rule @%s %s", fn.SymName(), fault).Notef(r.source.Loc(), "it is registered here"))
}

// call calls a registered function. It returns the fields of the result for the first of some lists of types that fits it.
func (r registration) call(s *autodiff.Sweep, fn *llvm.FuncOp, args []*mlir.Value, choices ...[]mlir.Type) ([]*mlir.Value, bool) {
	inputs, declared := inputsOf(fn, len(args))
	if !mlir.HaveTypes(args, inputs) {
		r.reject(s, fn, "must be a function of "+mlir.TypeList(mlir.TypesOf(args)))
		return nil, false
	}
	for _, types := range choices {
		if len(types) == 0 || declared == nil {
			continue
		}
		if fields, ok := (cabi.Layout{DataLayout: r.layout}).Fit(types, declared); ok {
			return r.unpack(s, fn, args, types, fields), true
		}
	}
	if len(choices) > 0 && !slices.ContainsFunc(choices, func(types []mlir.Type) bool { return len(types) == 0 }) {
		r.reject(s, fn, "must return "+mlir.TypeList(choices[0])+", as one value or a struct")
		return nil, false
	}
	return r.unpack(s, fn, args, nil, nil), true
}

func (r registration) unpack(s *autodiff.Sweep, fn *llvm.FuncOp, args []*mlir.Value, types []mlir.Type, fields []cabi.Field) []*mlir.Value {
	var values []*mlir.Value
	layout := cabi.Layout{DataLayout: r.layout}
	_, declared := inputsOf(fn, len(args))
	inMemory := len(fn.FunctionType().Inputs()) > len(args)
	switch {
	case inMemory:
	case len(fields) == 0 || len(fields) == 1 && types[0] == declared:
		return cabi.Call(s, fn, args).Op().Results()[:len(fields)]
	case llvm.StructDef.Accepts(declared) && slices.Equal(layout.Parts(declared), fields):
		whole := cabi.Call(s, fn, args).Result()
		for i, t := range types {
			values = append(values, cabi.Convert(s.Builder, llvm.ExtractValue(s, whole, int64(i)), t))
		}
		return values
	}
	// The memory is made on the spot, as the reverse sweep may become a function of its own.
	stack := llvm.StackSave(s, r.ptr)
	whole := r.Cell(s.Builder, declared)
	if inMemory {
		cabi.Call(s, fn, append([]*mlir.Value{whole}, args...))
	} else {
		llvm.Store(s, cabi.Call(s, fn, args).Result(), whole)
	}
	for i, t := range types {
		values = append(values, layout.Load(s.Builder, t, whole, fields[i]))
	}
	llvm.StackRestore(s, stack)
	return values
}

// withShadows returns a call's arguments, each of the given kinds followed by its shadow.
func (r registration) withShadows(s *autodiff.Sweep, op *mlir.Op, kinds autodiff.Kind) (args []*mlir.Value) {
	if s.Request().Width > 1 {
		s.Errorf("a rule that is registered from C serves only a width of 1")
	}
	for i, v := range op.Operands() {
		args = append(args, v)
		if autodiff.KindOf(v.Type())&kinds == 0 {
			continue
		}
		if r.mayBeOneStruct(op, i) && mlir.ArgAttrs(r.function(1).Op(), len(args)).Get(noUndef) == nil {
			r.reject(s, r.function(1),
				"may take a struct and its shadow whole, but would get them field by field: pass the struct by pointer")
		}
		args = append(args, s.Shadow(v))
	}
	return args
}

const noUndef = "llvm.noundef"

// mayBeOneStruct reports whether argument i of a call and the next are alike, and lack the mark that clang gives each scalar.
func (t *target) mayBeOneStruct(call *mlir.Op, i int) bool {
	isPart := func(i int) bool {
		return mlir.ArgAttrs(call, i).Get(noUndef) == nil && !mlir.Is[*llvm.PoisonOp](call.Operand(i))
	}
	return i+1 < len(call.Operands()) && call.Operand(i).Type() == call.Operand(i+1).Type() && t.sizeOf(call.Operand(i).Type()) == 8 &&
		isPart(i) && isPart(i+1) && strings.Contains(mlir.StringValue(t.symbols.Op().Attr("llvm.ident")), "clang")
}

// forward calls a rule in place of the function. A rule returns the result and its tangent, or only the tangent.
func (r registration) forward(s *autodiff.Sweep, op *mlir.Op) {
	results := mlir.TypesOf(op.Results())
	choices := [][]mlir.Type{slices.Concat(results, results)}
	if !slices.ContainsFunc(op.Operands(), isPointer) { // so the function may run as well
		choices = append(choices, results)
	} else if len(results) == 1 && autodiff.KindOf(results[0]) == 0 {
		choices = append(choices, results)
	}
	values, ok := r.call(s, r.function(1), r.withShadows(s, op, autodiff.Real|autodiff.Pointer), choices...)
	switch {
	case !ok:
	case len(values) == 2:
		s.Replace(op, values[0])
		s.SetShadow(op.Result(0), values[1])
	case len(values) == 1 && autodiff.KindOf(results[0]) != 0:
		s.SetShadow(op.Result(0), values[0])
	default:
		s.Replace(op, values...)
	}
}

func isPointer(v *mlir.Value) bool { return autodiff.KindOf(v.Type())&autodiff.Pointer != 0 }
func isReal(v *mlir.Value) bool    { return autodiff.KindOf(v.Type()) == autodiff.Real }

// reverse calls a rule's two halves. The first returns the tape, the result and, for a pointer, its shadow. The second
// takes the result's adjoint and the tape last, and returns the derivatives by the floats among the arguments.
func (r registration) reverse(s *autodiff.Sweep, op *mlir.Op) func() {
	args, y := r.withShadows(s, op, autodiff.Pointer), mlir.First(op.Results())
	results, seeds := mlir.TypesOf(op.Results()), 0
	if y != nil && isPointer(y) {
		results = append(results, y.Type())
	} else if y != nil && isReal(y) {
		seeds = 1
	}
	// A rule without a tape may still return one.
	choices := [][]mlir.Type{append([]mlir.Type{r.ptr}, results...), results}
	second, _ := inputsOf(r.function(2), 0)
	hasTape := len(second) > len(args)+seeds
	if hasTape {
		choices = [][]mlir.Type{append([]mlir.Type{second[len(second)-1]}, results...)}
	}
	// Without pointers the function may run as well, and give the result.
	_, declared := inputsOf(r.function(1), len(args))
	onlyTape := declared == nil && !hasTape || hasTape && declared == choices[0][0]
	if onlyTape && len(results) == 1 && !slices.ContainsFunc(op.Operands(), isPointer) {
		choices, results = [][]mlir.Type{mlir.Maybe(declared)}, nil
	}
	values, ok := r.call(s, r.function(1), args, choices...)
	if !ok {
		return nil
	}
	made := values[len(values)-len(results):]
	if len(made) >= len(op.Results()) {
		s.Replace(op, made[:len(op.Results())]...)
	}
	if len(made) == 2 {
		s.SetShadow(y, made[1])
	}
	return func() {
		if seeds > 0 {
			args = append(args, s.Adjoint(y))
		}
		if hasTape {
			args = append(args, values[0])
		}
		floats := slices.DeleteFunc(slices.Clone(op.Operands()), func(v *mlir.Value) bool { return !isReal(v) })
		adjoints, _ := r.call(s, r.function(2), args, mlir.TypesOf(floats))
		for i, adjoint := range adjoints {
			s.Accumulate(floats[i], adjoint)
		}
	}
}
