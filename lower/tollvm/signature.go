package tollvm

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// BarePointersAttr is the unit attribute that does for one function what [Types.BarePointers] does for all.
const BarePointersAttr = "llvm.bareptr"

// A Signature says how a function's arguments and results are passed.
type Signature struct {
	// Args has, for each argument, the types that it is passed as.
	Args [][]mlir.Type
	// Result is a struct if there are several results, and nil if there are none.
	Result mlir.Type
}

// Signature converts the types of a function, and reports false if it cannot. A memref argument becomes the scalars of
// its descriptor, and a memref result the descriptor. With bare, both become one pointer, and must be wholly static.
func (t *Types) Signature(args, results []mlir.Type, bare bool) (Signature, bool) {
	s := Signature{Args: make([][]mlir.Type, len(args))}
	for i, arg := range args {
		if memref, ok := arg.(*mlir.MemRefType); ok && !bare {
			s.Args[i] = slices.Clone(t.fields(memref))
		} else {
			s.Args[i] = mlir.Maybe(t.passed(arg, bare))
		}
		if len(s.Args[i]) == 0 {
			return s, false
		}
	}
	passed := make([]mlir.Type, len(results))
	for i, result := range results {
		if passed[i] = t.passed(result, bare); passed[i] == nil {
			return s, false
		}
		s.Result = passed[i]
	}
	if len(results) > 1 {
		s.Result = llvm.NewStructType(t.ctx, passed...)
	}
	return s, true
}

// FuncType returns the type of functions with the signature.
func (s Signature) FuncType(ctx *mlir.Context, variadic bool) *llvm.FuncType {
	return llvm.NewFuncType(ctx, s.Result, slices.Concat(s.Args...), variadic)
}

func (t *Types) passed(from mlir.Type, bare bool) mlir.Type {
	memref, ok := from.(*mlir.MemRefType)
	switch {
	case !ok || !bare:
		return t.Of(from)
	case t.Of(memref) == nil || !isBare(memref):
		return nil
	}
	return t.Pointer(memref)
}

// isBare reports whether a pointer is all that a memref needs at run time.
func isBare(memref *mlir.MemRefType) bool {
	if !memref.Static() {
		return false
	}
	strides, offset, ok := memref.Strides()
	return ok && offset != mlir.Dynamic && !slices.Contains(strides, mlir.Dynamic)
}

// Args builds the arguments of a call from converted values and the types that they had.
func (t *Types) Args(b mlir.Creator, types []mlir.Type, values []*mlir.Value, bare bool) (args []*mlir.Value) {
	for i, v := range values {
		switch memref, ok := types[i].(*mlir.MemRefType); {
		case !ok:
			args = append(args, v)
		case bare:
			args = append(args, Descriptor{v}.Aligned(b))
		default:
			args = append(args, t.Unpack(b, memref, v)...)
		}
	}
	return args
}

var scalar = mlir.AnyOf(mlir.AnySignlessInteger, mlir.Index, mlir.AnyFloat)

// NeedsAligning reports whether an op that allocates a memref on the heap needs more alignment than malloc gives.
func NeedsAligning(alloc *mlir.Op) bool {
	return alloc.Prop("alignment") != nil || !scalar.Accepts(mlir.ElemType(alloc.Result(0).Type()))
}
