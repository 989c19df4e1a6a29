package llvm

import (
	"fmt"
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

// Ptr returns the type of pointers in address space 0.
func Ptr(ctx *mlir.Context) *PtrType { return NewPtrType(ctx, 0) }

// NewPtrType returns the type of pointers in an address space.
func NewPtrType(ctx *mlir.Context, addressSpace int64) *PtrType {
	return ctx.DefinedType(PtrDef, ctx.IntAttr(mlir.UI32, addressSpace)).(*PtrType)
}

// Verify checks that the element type has a size.
func (t *ArrayType) Verify() error {
	switch t.Elem().(type) {
	case *VoidType, *LabelType, *MetadataType, *FuncType, *TokenType:
		return fmt.Errorf("invalid array element type: %s", mlir.Brief(t.Elem()))
	}
	return nil
}

// NewFuncType returns the type of functions from inputs to result. A nil result is void.
func NewFuncType(ctx *mlir.Context, result mlir.Type, inputs []mlir.Type, variadic bool) *FuncType {
	if result == nil {
		result = NewVoidType(ctx)
	}
	return ctx.DefinedType(FuncTypeDef, result, ctx.TypesAttr(inputs...), mlir.UnitIf(variadic)).(*FuncType)
}

// Results returns the result type alone, or nothing if it is void.
func (t *FuncType) Results() []mlir.Type { return resultList(t.Result()) }

func resultList(t mlir.Type) []mlir.Type {
	if t == nil || is[*VoidType](t) {
		return nil
	}
	return []mlir.Type{t}
}

// Verify checks that the inputs and the result can be passed.
func (t *FuncType) Verify() error {
	switch t.Result().(type) {
	case *FuncType, *MetadataType, *LabelType:
		return fmt.Errorf("invalid function result type: %s", mlir.Brief(t.Result()))
	}
	for _, input := range t.Inputs() {
		if is[*VoidType](input) || is[*FuncType](input) {
			return fmt.Errorf("invalid function argument type: %s", mlir.Brief(input))
		}
	}
	return nil
}

// InMemory reports whether values of the type may be loaded, stored and allocated.
func (t *TargetType) InMemory() bool { return t.hasZero() || strings.HasPrefix(t.Name(), "dx.") }

func (t *TargetType) hasZero() bool {
	return strings.HasPrefix(t.Name(), "spirv.") || t.Name() == "aarch64.svcount" || t.Name() == "riscv.vector.tuple"
}

func (t *TargetType) canBeGlobal() bool {
	return hasAnyPrefix(t.Name(), "spirv.", "dx.") || t.Name() == "amdgcn.named.barrier"
}

// IsCompatible reports whether LLVM IR has the type t, with everything in it.
func IsCompatible(t mlir.Type) bool {
	switch t := t.(type) {
	case *mlir.VectorType:
		return t.Rank() == 1 && IsCompatible(t.Elem())
	case *ArrayType, *StructType, *FuncType, *TargetType:
		return allCompatible(t, map[mlir.Type]bool{})
	}
	return isOuterCompatible(t)
}

func allCompatible(t mlir.Type, seen map[mlir.Type]bool) bool {
	var parts []mlir.Type
	switch t := t.(type) {
	case *ArrayType:
		parts = []mlir.Type{t.Elem()}
	case *StructType:
		parts = t.Elems()
	case *FuncType:
		parts = append(t.Results(), t.Inputs()...)
	case *TargetType:
		parts = t.Types()
	default:
		return IsCompatible(t)
	}
	if seen[t] {
		return true
	}
	seen[t] = true
	for _, part := range parts {
		if !allCompatible(part, seen) {
			return false
		}
	}
	return true
}

// ElemAt returns the type that is found by following position into nested structs and arrays.
func ElemAt(aggregate mlir.Type, position ...int64) (mlir.Type, error) {
	for _, i := range position {
		switch t := aggregate.(type) {
		case *ArrayType:
			if i < 0 || uint64(i) >= uint64(t.Len()) {
				return nil, fmt.Errorf("position %d is out of bounds in %s", i, mlir.Brief(t))
			}
			aggregate = t.Elem()
		case *StructType:
			if i < 0 || i >= int64(len(t.Elems())) {
				return nil, fmt.Errorf("position %d is out of bounds in %s", i, mlir.Brief(t))
			}
			aggregate = t.Elems()[i]
		default:
			return nil, fmt.Errorf("expected an LLVM struct or array type, got %s", mlir.Brief(t))
		}
	}
	return aggregate, nil
}

func is[T mlir.Attribute](a mlir.Attribute) bool {
	_, ok := a.(T)
	return ok
}
