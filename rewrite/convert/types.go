package convert

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// Types is a type converter. It may also be a [Materializer].
type Types interface {
	// Convert returns the types, any number of them, whose values stand for one of type t. It reports
	// false if it has no rule for t. Callers do not write to the list.
	Convert(t mlir.Type) ([]mlir.Type, bool)
}

// TypeFunc is a converter of one type to one. It returns nil if it has no rule.
type TypeFunc func(mlir.Type) mlir.Type

// Convert calls f.
func (f TypeFunc) Convert(t mlir.Type) ([]mlir.Type, bool) {
	to := f(t)
	return mlir.Maybe(to), to != nil
}

// A TypeRule converts one type to one, which it makes in the context of the IR. It returns nil if it has no rule.
type TypeRule func(ctx *mlir.Context, t mlir.Type) mlir.Type

// In returns the converter for the IR of one context.
func (f TypeRule) In(ctx *mlir.Context) Types {
	return TypeFunc(func(t mlir.Type) mlir.Type { return f(ctx, t) })
}

// Check is legal for the ops that [HasLegalTypes] accepts, and illegal for the others. It suits [Target.Check].
func (f TypeRule) Check(op *mlir.Op) Legality { return LegalIf(HasLegalTypes(f.In(op.Context()), op)) }

// TypesFunc is a converter of one type to any number.
type TypesFunc func(mlir.Type) ([]mlir.Type, bool)

// Convert calls f.
func (f TypesFunc) Convert(t mlir.Type) ([]mlir.Type, bool) { return f(t) }

// A Materializer builds real conversions in place of the casts that remain at the end.
type Materializer interface {
	// Materialize returns a value for each type of the cast, or nil, having built nothing, to leave it an
	// unrealized cast. What it builds is not converted.
	Materialize(b *mlir.Builder, cast Cast) []*mlir.Value
}

// checkMaterializer fails for a converter whose method Materialize would never be called.
func checkMaterializer(types Types) error {
	if _, ok := types.(Materializer); ok || types == nil {
		return nil
	}
	t := reflect.TypeOf(types)
	if _, found := t.MethodByName("Materialize"); found {
		return fmt.Errorf("the method Materialize of %s must be Materialize(*mlir.Builder, convert.Cast) []*mlir.Value", t)
	}
	if _, found := reflect.PointerTo(t).MethodByName("Materialize"); found {
		return fmt.Errorf("the method Materialize of %s has a pointer receiver, so Types must be a pointer", t)
	}
	return nil
}

// A Cast is a place where converted and unconverted IR meet.
type Cast struct {
	// Inputs are to be turned into values of the given Types. There are none for a value that was dropped.
	Inputs []*mlir.Value
	Types  []mlir.Type
	// Source is true if an op that was not converted needs a value of the old type, and false if a
	// converted op needs values of the new types.
	Source bool
	// Original is the old type of the value that Inputs stand for.
	Original mlir.Type
}

// IsLegal reports whether the converter leaves all these types as they are.
func IsLegal(converter Types, types ...mlir.Type) bool {
	return !slices.ContainsFunc(types, func(t mlir.Type) bool {
		to, ok := converter.Convert(t)
		return !ok || len(to) != 1 || to[0] != t
	})
}

// HasLegalTypes reports whether the converter leaves alone the types of op's operands, results and block
// arguments, and its signature if it is a function. It suits [Target.Check].
func HasLegalTypes(converter Types, op *mlir.Op) bool {
	types := slices.Concat(mlir.TypesOf(op.Operands()), mlir.TypesOf(op.Results()))
	for _, region := range op.Regions() {
		for b := range region.Blocks() {
			types = append(types, mlir.TypesOf(b.Args())...)
		}
	}
	if fn, ok := mlir.As[mlir.Function](op); ok {
		args, results := fn.Signature()
		types = slices.Concat(types, args, results)
	}
	return IsLegal(converter, types...)
}
