package llvm

import "github.com/gomlir/gomlir/mlir"

// GEPDef defines [GEPOp].
var GEPDef = &mlir.OpDef{
	Name: "llvm.getelementptr",
	Doc: "computes an address from a base and indices, without touching memory. The first index " +
		"counts whole elements, and each later one selects a part of the type reached so far.",
	Example:  "%q = llvm.getelementptr inbounds %p[%i, 1] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.struct<(i32, f64)>",
	Operands: mlir.Fields{{Name: "base", Is: ptrLike}, {Name: "dynamicIndices", Is: intLike, Variadic: true}},
	Results:  mlir.Fields{{Name: "res", Is: ptrLike}},
	Props: mlir.Props{
		{Name: "rawConstantIndices", Is: mlir.I32Array},
		{Name: "elem_type", Is: mlir.AnyTypeAttr},
		{Name: "noWrapFlags", Is: GEPFlagsDef, Default: "none"},
	},
	Traits: mlir.Traits{mlir.Pure},
	Format: "(custom<Flags>($noWrapFlags)^)? $base `[` custom<GEPIndices>($dynamicIndices, $rawConstantIndices) `]` attr-dict " +
		"`:` functional-type(operands, results) `,` $elem_type",
}
