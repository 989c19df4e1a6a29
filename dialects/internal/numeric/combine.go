package numeric

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// A Combine makes one scalar of two, for an atomic update or a reduction.
type Combine func(x, y interp.Value) interp.Value

// Combiner returns the function of a kind, for scalars like v or its elements.
func Combiner(c *interp.Compiler, kind arith.RMWKind, v *mlir.Value) Combine {
	if kind != arith.RMWAssign {
		return c.Combine(kind.Code(), v.Type())
	}
	return func(_, y interp.Value) interp.Value { return y }
}

// Identity returns what a reduction of a kind starts from, for scalars like v.
func Identity(c *interp.Compiler, kind arith.RMWKind, v *mlir.Value) interp.Value {
	switch {
	case kind == arith.RMWAssign:
		return interp.Value{}
	case mlir.AnyFloat.Accepts(v.Type()):
		return interp.Float(kind.Start(FormatOf(c, v)))
	}
	return interp.WideInt(kind.Code().IntIdentity(c.Width(v.Type())))
}
