package memref

import (
	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/mlir"
)

// The ops that make and free memory.
var (
	AllocDef = allocation("memref.alloc", "allocates memory on the heap, until memref.dealloc frees it.",
		"%m = memref.alloc(%n) {alignment = 64} : memref<?x4xf32>")
	AllocaDef = allocation("memref.alloca", "allocates memory on the stack, until the enclosing allocation scope ends.",
		"%m = memref.alloca() : memref<4xf32>")
	ReallocDef = &mlir.OpDef{
		Name:    "memref.realloc",
		Doc:     "frees a buffer and gives one of another size that starts with the same elements.",
		Example: "%grown = memref.realloc %m(%n) : memref<4xf32> to memref<?xf32>",
		Operands: mlir.Fields{
			{Name: "source", Is: rankOne, Effects: mlir.Reads | mlir.Frees},
			{Name: "size", Is: mlir.Index, Optional: true},
		},
		Props:   mlir.Props{alignment},
		Results: mlir.Fields{{Name: "result", Is: rankOne, Effects: mlir.Allocates}},
		Format:  "$source (`(` $size^ `)`)? attr-dict `:` type($source) `to` type($result)",
	}
	DeallocDef = &mlir.OpDef{
		Name:     "memref.dealloc",
		Doc:      "frees what memref.alloc allocated.",
		Example:  "memref.dealloc %m : memref<4xf32>",
		Operands: mlir.Fields{{Name: "memref", Is: mlir.AnyMemRef, Effects: mlir.Frees}},
		Format:   "$memref attr-dict `:` type($memref)",
	}
	AllocaScopeDef = &mlir.OpDef{
		Name:    "memref.alloca_scope",
		Doc:     "runs its body, and then frees the stack memory that the body allocated.",
		Example: "%r = memref.alloca_scope -> (f32) {\n  memref.alloca_scope.return %x : f32\n}",
		Results: mlir.Fields{{Name: "results", Variadic: true}},
		Regions: mlir.Regions{{Name: "body", Blocks: mlir.OneBlock}},
		Traits: mlir.Traits{
			mlir.AllocationScope, mlir.RecursiveEffects, mlir.NoRegionArgs, mlir.ImplicitTerminator{Def: AllocaScopeReturnDef},
		},
	}
	AllocaScopeReturnDef = &mlir.OpDef{
		Name:     "memref.alloca_scope.return",
		Doc:      "ends the body of memref.alloca_scope with its results.",
		Example:  "%r = memref.alloca_scope -> (f32) {\n  memref.alloca_scope.return %x : f32\n}",
		Operands: mlir.Fields{{Name: "values", Variadic: true}},
		Traits:   mlir.Traits{mlir.Pure, mlir.ReturnLike, mlir.Terminator, mlir.HasParent("memref.alloca_scope")},
		Format:   "attr-dict ($values^ `:` type($values))?",
	}
	GlobalDef = &mlir.OpDef{
		Name: "memref.global",
		Doc: "names memory that lasts as long as the program. Its initial value is elements, a unit attribute " +
			"if it is uninitialized, or absent if it is defined elsewhere.",
		Example: `memref.global "private" constant @primes : memref<3xi32> = dense<[2, 3, 5]>`,
		Props: mlir.Props{
			{Name: "sym_name", Is: mlir.SymbolName},
			{Name: "sym_visibility", Is: mlir.String, Optional: true},
			{Name: "type", Is: mlir.TypeAttrOf(static)},
			{Name: "initial_value", Optional: true},
			{Name: "constant", Is: mlir.Unit},
			alignment,
		},
		Traits: mlir.Traits{mlir.Symbol},
		Format: "($sym_visibility^)? (`constant` $constant^)? $sym_name `:` custom<TypeAndInitialValue>($type, $initial_value) attr-dict",
	}
	GetGlobalDef = &mlir.OpDef{
		Name:    "memref.get_global",
		Doc:     "refers to the memory of a memref.global.",
		Example: "memref.global @table : memref<3xi32>\n%m = memref.get_global @table : memref<3xi32>",
		Props:   mlir.Props{{Name: "name", Is: mlir.FlatSymbolRef}},
		Results: mlir.Fields{{Name: "result", Is: static}},
		Traits:  mlir.Traits{mlir.Pure},
		Format:  "$name `:` type($result) attr-dict",
	}
)

var (
	rankOne = shapeop.Where("a memref of rank 1", mlir.AnyRankedMemRef, func(t mlir.ShapedType) bool { return t.Rank() == 1 })
	static  = shapeop.Where("a memref of static shape", mlir.AnyRankedMemRef, mlir.ShapedType.Static)

	alignment = mlir.Prop{Name: "alignment", Is: powerOfTwo(mlir.Int64), Optional: true}
)

func powerOfTwo(integer mlir.AttrConstraint) mlir.AttrConstraint {
	return mlir.IntWhere(integer, integer.Describe()+" that is a power of two", func(n int64) bool { return n > 0 && n&(n-1) == 0 })
}

func allocation(name, doc, example string) *mlir.OpDef {
	return &mlir.OpDef{
		Name: name, Doc: doc, Example: example,
		Operands: mlir.Fields{shapeop.Indices("dynamic_sizes"), shapeop.Indices("symbols")},
		Props:    mlir.Props{alignment},
		Results:  mlir.Fields{{Name: "result", Is: mlir.AnyRankedMemRef, Effects: mlir.Allocates}},
		Format:   "`(` $dynamic_sizes `)` (`` `[` $symbols^ `]`)? attr-dict `:` type($result)",
	}
}
