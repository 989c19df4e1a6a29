package llvm

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

var (
	intOrPtr = mlir.AnyOf(mlir.AnySignlessInteger, PtrDef)
	rmwType  = mlir.AnyOf(intOrPtr, AnyFloat, AnyVector)
)

// The atomic ops. Loads and stores may be atomic too.
var (
	AtomicRMWDef = &mlir.OpDef{
		Name:     "llvm.atomicrmw",
		Doc:      "combines a value with one in memory, in one step, and is what was there before.",
		Example:  `%old = llvm.atomicrmw add %p, %v syncscope("agent") monotonic : !llvm.ptr, i32`,
		Operands: mlir.Fields{{Name: "ptr", Is: PtrDef}, {Name: "val", Is: rmwType}},
		Results:  mlir.Fields{{Name: "res", Is: rmwType}},
		Props: slices.Concat(mlir.Props{
			{Name: "bin_op", Is: RMWKindDef}, {Name: "ordering", Is: OrderingDef}, syncScopeProp, alignmentProp, volatileProp,
		}, accessMetadataProps),
		Traits: mlir.Traits{mlir.SameTypeOf("val", "res")},
		Format: "(`volatile` $volatile_^)? $bin_op $ptr `,` $val " + syncScopeFormat +
			" $ordering attr-dict `:` qualified(type($ptr)) `,` type($val)",
	}
	CmpXchgDef = &mlir.OpDef{
		Name:     "llvm.cmpxchg",
		Doc:      "stores a value if memory holds an expected one, in one step. It is what was there, and whether it stored.",
		Example:  "%pair = llvm.cmpxchg weak %p, %expected, %new acq_rel monotonic : !llvm.ptr, i32",
		Operands: mlir.Fields{{Name: "ptr", Is: PtrDef}, {Name: "cmp", Is: intOrPtr}, {Name: "val", Is: intOrPtr}},
		Results:  mlir.Fields{{Name: "res", Is: StructDef}},
		Props: slices.Concat(mlir.Props{
			{Name: "success_ordering", Is: OrderingDef}, {Name: "failure_ordering", Is: OrderingDef},
			syncScopeProp, alignmentProp, {Name: "weak", Is: mlir.Unit}, volatileProp,
		}, accessMetadataProps),
		Traits: mlir.Traits{mlir.SameTypeOf("val", "cmp"), &mlir.Relation{
			From: "val", To: "res", Summary: "a struct of the type of 'val' and i1",
			Derive: func(ctx *mlir.Context, val mlir.Type) mlir.Type {
				return ctx.DefinedType(StructDef, nil, ctx.TypesAttr(val, mlir.I1))
			},
		}},
		Format: "(`weak` $weak^)? (`volatile` $volatile_^)? $ptr `,` $cmp `,` $val " + syncScopeFormat +
			" $success_ordering $failure_ordering attr-dict `:` qualified(type($ptr)) `,` type($val)",
	}
	FenceDef = &mlir.OpDef{
		Name:    "llvm.fence",
		Doc:     "orders the accesses before it with those after it.",
		Example: `llvm.fence syncscope("workgroup") release`,
		Props:   mlir.Props{{Name: "ordering", Is: OrderingDef}, syncScopeProp},
		Format:  syncScopeFormat + " $ordering attr-dict",
	}
)
