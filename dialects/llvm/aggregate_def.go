package llvm

import "github.com/gomlir/gomlir/mlir"

// The ops on structs and arrays.
var (
	ExtractValueDef = &mlir.OpDef{
		Name:     "llvm.extractvalue",
		Doc:      "is the part of a struct or array at a constant position.",
		Example:  "%x = llvm.extractvalue %s[1, 0] : !llvm.struct<(i32, array<2 x f32>)>",
		Operands: mlir.Fields{{Name: "container", Is: AnyAggregate}},
		Results:  anyResult,
		Props:    mlir.Props{{Name: "position", Is: mlir.I64Array}},
		Traits:   mlir.Traits{mlir.Pure},
		Format:   "$container `` $position attr-dict `:` type($container) custom<PartType>(type($res), ref(type($container)), ref($position))",
	}
	InsertValueDef = &mlir.OpDef{
		Name:     "llvm.insertvalue",
		Doc:      "is a struct or array with the part at a constant position replaced.",
		Example:  "%t = llvm.insertvalue %x, %s[1] : !llvm.struct<(i32, f32)>",
		Operands: mlir.Fields{{Name: "container", Is: AnyAggregate}, {Name: "value", Is: anyPrimitive}},
		Results:  mlir.Fields{{Name: "res", Is: AnyAggregate}},
		Props:    mlir.Props{{Name: "position", Is: mlir.I64Array}},
		Traits:   mlir.Traits{mlir.Pure, mlir.SameTypeOf("container", "res")},
		Format: "$value `,` $container `` $position attr-dict `:` type($container) " +
			"custom<PartType>(type($value), ref(type($container)), ref($position))",
	}
)
