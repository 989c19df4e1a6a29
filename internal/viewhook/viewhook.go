// Package viewhook lets an engine take a hook that is written for a view, an interface or *mlir.Op.
package viewhook

import (
	"fmt"
	"reflect"

	"github.com/gomlir/gomlir/mlir"
)

// Defs returns the given definitions, or if there are none that of the view T.
func Defs[T any](defs []*mlir.OpDef) []*mlir.OpDef {
	if len(defs) > 0 {
		return defs
	}
	var none T
	view, ok := any(none).(mlir.View)
	if !ok {
		panic(fmt.Sprintf("a hook for %v needs the definitions of its ops", reflect.TypeFor[T]()))
	}
	return []*mlir.OpDef{view.Def()}
}

// Of returns op as a T. It panics if op is none, as the hook was then given the wrong definitions.
func Of[T any](op *mlir.Op) T {
	view, ok := any(op).(T)
	if !ok {
		if view, ok = mlir.As[T](op); !ok {
			panic(fmt.Sprintf("a hook for %v is attached to '%s', which is none", reflect.TypeFor[T](), op.Name()))
		}
	}
	return view
}
