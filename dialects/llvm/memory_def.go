package llvm

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

const (
	dereferenceableFormat = "(`dereferenceable` `` $dereferenceable^)?"
	syncScopeFormat       = "(`syncscope` `(` $syncscope^ `)`)?"
	atomicFormat          = "(`atomic` " + syncScopeFormat + " $ordering^)?"
)

var (
	dereferenceableProp = mlir.Prop{Name: "dereferenceable", Is: DereferenceableDef, Optional: true}
	volatileProp        = mlir.Prop{Name: "volatile_", Is: mlir.Unit}
	syncScopeProp       = mlir.Prop{Name: "syncscope", Is: mlir.String, Optional: true}

	// accessProps are the properties that loads and stores share.
	accessProps = mlir.Props{
		alignmentProp, volatileProp, {Name: "nontemporal", Is: mlir.Unit}, {Name: "invariantGroup", Is: mlir.Unit},
		{Name: "ordering", Is: OrderingDef, Default: "not_atomic"}, syncScopeProp,
	}
)

// The ops that allocate, read and write memory.
var (
	AllocaDef = &mlir.OpDef{
		Name:     "llvm.alloca",
		Doc:      "allocates an array on the stack, until the function returns.",
		Example:  "%p = llvm.alloca %n x f32 {alignment = 16 : i64} : (i64) -> !llvm.ptr",
		Operands: mlir.Fields{{Name: "arraySize", Is: mlir.AnySignlessInteger}},
		Results:  mlir.Fields{{Name: "res", Is: PtrDef, Effects: mlir.Allocates}},
		Props:    mlir.Props{{Name: "elem_type", Is: mlir.AnyTypeAttr}, alignmentProp, {Name: "inalloca", Is: mlir.Unit}},
	}
	LoadDef = &mlir.OpDef{
		Name:     "llvm.load",
		Doc:      "reads a value from memory, atomically if it has an ordering.",
		Example:  "%v = llvm.load %p atomic acquire {alignment = 4 : i64} : !llvm.ptr -> i32",
		Operands: mlir.Fields{{Name: "addr", Is: PtrDef, Effects: mlir.Reads}},
		Results:  mlir.Fields{{Name: "res", Is: AnyLoadable}},
		Props:    slices.Concat(accessProps, mlir.Props{{Name: "invariant", Is: mlir.Unit}, dereferenceableProp}, accessMetadataProps),
		Format: "(`volatile` $volatile_^)? $addr " + atomicFormat + " (`invariant` $invariant^)? (`invariant_group` $invariantGroup^)? " +
			dereferenceableFormat + " attr-dict `:` qualified(type($addr)) `->` type($res)",
	}
	StoreDef = &mlir.OpDef{
		Name:     "llvm.store",
		Doc:      "writes a value to memory, atomically if it has an ordering.",
		Example:  "llvm.store volatile %v, %p : f32, !llvm.ptr",
		Operands: mlir.Fields{{Name: "value", Is: AnyLoadable}, {Name: "addr", Is: PtrDef, Effects: mlir.Writes}},
		Props:    slices.Concat(accessProps, accessMetadataProps),
		Format: "(`volatile` $volatile_^)? $value `,` $addr " + atomicFormat + " (`invariant_group` $invariantGroup^)? " +
			"attr-dict `:` type($value) `,` qualified(type($addr))",
	}
)
