package prove

import (
	"slices"

	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/constfold"
)

type constantOf func(e *Encoder, t mlir.Type) Value

// DefineConstant says which value of a type the attributes of a definition stand for.
func DefineConstant(r *mlir.Registry, def *mlir.AttrDef, value func(e *Encoder, t mlir.Type) Value) {
	mlir.Attach(r, def, constantOf(value))
}

// Zero returns the value of a type whose numbers are zero and whose pointers are null.
func (e *Encoder) Zero(t mlir.Type) (v Value) {
	for _, leaf := range e.leaves(t) {
		l := Plain(e.terms.Int(leaf.width, 0))
		if leaf.pointer {
			l.Block = e.terms.Int(blockBits, 0)
		}
		v = append(v, l)
	}
	return v
}

// Poison returns the value of a type whose lanes are all poison.
func (e *Encoder) Poison(t mlir.Type) Value { return e.Zero(t).PoisonIf(e.terms.Bool(true)) }

// Constant returns the value that an attribute stands for as a t.
func (e *Encoder) Constant(a mlir.Attribute, t mlir.Type) Value {
	if constfold.IsPoison(a) {
		return e.Poison(t)
	}
	switch a := a.(type) {
	case nil:
		e.Failf("is a constant without a value")
	case *mlir.IntegerAttr:
		if a.Type() == t && a.Value().Width() == e.Width(t) {
			return Value{Plain(e.terms.Const(a.Value()))}
		}
	case *mlir.ArrayAttr:
		if parts, ok := e.parts(t); ok && len(parts) == a.Len() {
			var v Value
			for i, part := range parts {
				v = append(v, e.Constant(a.At(i), part.t)...)
			}
			return v
		}
	case mlir.Defined:
		if value, ok := mlir.Attached[constantOf](a.Info()); ok {
			return value(e, t)
		}
		e.Failf("uses %s, which has no meaning for the prover", mlir.Brief(a))
	}
	return e.literal(a, t)
}

// literal leaves the many forms of numbers to the interpreter.
func (e *Encoder) literal(a mlir.Attribute, t mlir.Type) Value {
	if !e.holdsPointer(t) {
		if e.literals == nil {
			e.literals = interp.New(moduleOf(e.op))
		}
		if v, err := e.literals.Value(t, a); err == nil {
			return e.lanesOf(v, t)
		}
	}
	e.Failf("cannot use %s as a value of type %s", mlir.Brief(a), t)
	return nil
}

func (e *Encoder) lanesOf(v interp.Value, t mlir.Type) Value {
	parts, isAggregate := e.parts(t)
	switch {
	case v.IsPoison():
		return e.Poison(t)
	case !isAggregate:
		return Value{Plain(e.terms.Const(v.WideInt(e.Width(t))))}
	}
	lanes := make([]Value, len(parts))
	for i, part := range parts {
		lanes[i] = e.lanesOf(v.Elem(i), part.t)
	}
	return slices.Concat(lanes...)
}

func moduleOf(op *mlir.Op) *mlir.Op {
	for op.Parent() != nil && !op.Has(mlir.HasSymbolTable) {
		op = op.Parent()
	}
	return op
}
