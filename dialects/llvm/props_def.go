package llvm

import "github.com/gomlir/gomlir/mlir"

// Fields and properties that many ops share.
var (
	anyResult = mlir.Fields{{Name: "res", Is: AnyType}}

	fastMathProp  = mlir.Prop{Name: "fastmathFlags", Is: FastMathDef, Default: "none"}
	alignmentProp = mlir.Prop{Name: "alignment", Is: mlir.Int64, Optional: true}

	dictList     = mlir.ArrayOf(mlir.AnyDictAttr)
	argAttrProps = mlir.Props{
		{Name: mlir.ArgAttrsProp, Is: dictList, Optional: true},
		{Name: mlir.ResultAttrsProp, Is: dictList, Optional: true},
	}

	bundleOperands = mlir.Field{Name: "op_bundle_operands", Is: AnyType, Variadic: true, Segments: "op_bundle_sizes"}
	bundleProps    = mlir.Props{
		{Name: "op_bundle_sizes", Is: mlir.I32Array},
		{Name: "op_bundle_tags", Is: mlir.AnyArrayAttr, Optional: true},
	}
)
