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

// DefineType gives the types of a definition their kind. A type without one may hold anything.
func DefineType[T mlir.Type](r *mlir.Registry, def *mlir.TypeDef, kindOf func(t T) Kind) {
	mlir.Attach(r, def, kindFunc(func(t mlir.Type) Kind { return kindOf(t.(T)) }))
}

type kindFunc func(mlir.Type) Kind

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
		if kindOf, ok := mlir.Attached[kindFunc](d.Info()); ok {
			return kindOf(t)
		}
	}
	return Real | Pointer
}

// isWord reports whether t is an integer that could hold an address.
func isWord(t mlir.Type) bool { return KindOf(t) == 0 && mlir.BitWidth(t) == 64 }
