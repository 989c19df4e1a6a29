package autodiff

import "github.com/gomlir/gomlir/mlir"

// A Kind says what the values of a type may hold. An integer has neither bit.
type Kind uint8

// The kinds.
const (
	// Real values have derivatives.
	Real Kind = 1 << iota
	// Pointer values refer to memory.
	Pointer
)

// A KindFunc gives the kind of the instances of the type that it is attached to.
// A type without one may hold anything.
type KindFunc func(mlir.Type) Kind

// KindOf returns the kind of t.
func KindOf(t mlir.Type) Kind {
	switch t := t.(type) {
	case *mlir.IntegerType, *mlir.IndexType, *mlir.NoneType, *mlir.FunctionType:
		return 0
	case *mlir.FloatType:
		return Real
	case *mlir.MemRefType:
		return Pointer
	case interface{ Elem() mlir.Type }:
		if _, defined := t.(mlir.Defined); !defined {
			return KindOf(t.Elem())
		}
	}
	if d, ok := t.(mlir.Defined); ok {
		if kindOf, ok := mlir.Attached[KindFunc](d.Info()); ok {
			return kindOf(t)
		}
	}
	return Real | Pointer
}

// isWord reports whether t is an integer that could hold an address.
func isWord(t mlir.Type) bool { return KindOf(t) == 0 && mlir.BitWidth(t) == 64 }
