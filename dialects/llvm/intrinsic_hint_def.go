package llvm

import "github.com/gomlir/gomlir/mlir"

// The intrinsics that inform the optimizer.
var (
	AssumeDef = intrinsicShape{
		operands: mlir.Fields{{Name: "cond", Is: mlir.I1}, bundleOperands}, props: bundleProps, args: "cond",
		format:  "$cond (custom<OpBundles>($op_bundle_operands, type($op_bundle_operands), $op_bundle_tags)^)? `:` type($cond) attr-dict",
		example: `$op %true ["align"(%p, %n : !llvm.ptr, i64)] : i1`,
	}.op("assume", "promises that a condition holds, and what its bundles say.")
	ExpectDef = intrinsicShape{
		operands: operandsOf(mlir.AnySignlessInteger, "val expected"), result: AnyType, traits: pureOfOneType, overloads: "val",
		format: "$val `,` $expected attr-dict `:` type($val)", example: "%r = $op %x, %likely : i64",
	}.op("expect", "gives val, and says what it most likely is.")
	ExpectWithProbabilityDef = intrinsicShape{
		operands: operandsOf(mlir.AnySignlessInteger, "val expected"), result: AnyType, traits: pureOfOneType, overloads: "val",
		props:  mlir.Props{needs("prob", mlir.FloatOf(mlir.F64))},
		format: "$val `,` $expected `,` $prob attr-dict `:` type($val)", example: "%r = $op %x, %likely, 7.500000e-01 : i64",
	}.op("expect.with.probability", "gives val, and says how likely it is to be the expected value.")
	IsConstantDef = intrinsicShape{
		operands: operandsOf(AnyType, "val"), result: mlir.I1, traits: pureIntrinsic, overloads: "val", example: `%r = "$op"(%x) : (i32) -> i1`,
	}.op("is.constant", "tells whether the optimizer finds a value to be constant.")
	SSACopyDef = intrinsicShape{
		operands: operandsOf(nil, "operand"), result: AnyType, traits: pureOfOneType, overloads: "operand",
		format: "$operand attr-dict `:` type($operand)", example: "%r = $op %x : f32",
	}.op("ssa.copy", "gives a value a second name.")

	VarAnnotationDef = intrinsicShape{
		operands: annotated("val", PtrDef, true), traits: mlir.Traits{mlir.SameTypeOf("annotation", "fileName", "attr")},
		overloads: "val annotation",
		example:   `"$op"(%p, %text, %file, %line, %args) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> ()`,
	}.op("var.annotation", "attaches a string to a local variable.")
	PtrAnnotationDef = intrinsicShape{
		operands: annotated("ptr", PtrDef, true), result: PtrDef, overloads: "res fileName",
		traits:  mlir.Traits{mlir.SameTypeOf("res", "ptr"), mlir.SameTypeOf("annotation", "fileName", "attr")},
		example: `%q = "$op"(%p, %text, %file, %line, %args) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> !llvm.ptr`,
	}.op("ptr.annotation", "gives a pointer back, with a string attached.")
	AnnotationDef = intrinsicShape{
		operands: annotated("integer", mlir.AnySignlessInteger, false), result: mlir.AnySignlessInteger, overloads: "res fileName",
		traits:  mlir.Traits{mlir.SameTypeOf("res", "integer"), mlir.SameTypeOf("annotation", "fileName")},
		example: `%r = "$op"(%x, %text, %file, %line) : (i16, !llvm.ptr, !llvm.ptr, i32) -> i16`,
	}.op("annotation", "gives an integer back, with a string attached.")
)

func annotated(name string, is mlir.TypeConstraint, withArgs bool) mlir.Fields {
	fields := mlir.Fields{{Name: name, Is: is}, {Name: "annotation", Is: PtrDef}, {Name: "fileName", Is: PtrDef}, {Name: "line", Is: mlir.I32}}
	if withArgs {
		fields = append(fields, mlir.Field{Name: "attr", Is: PtrDef})
	}
	return fields
}

// The intrinsics that inform a debugger. LLVM IR writes them as debug records.
var (
	DbgDeclareDef = debugVariable("addr", PtrDef, "!llvm.ptr").op("dbg.declare", "says where a source variable is stored.")
	DbgValueDef   = debugVariable("value", AnyType, "i32").op("dbg.value", "says what a source variable holds from here on.")
	DbgLabelDef   = intrinsicShape{
		props: mlir.Props{needs("label", DILabelDef)}, format: "$label attr-dict", example: "$op <scope = " + exampleFile + `, name = "done">`,
	}.op("dbg.label", "says that a source label is here.")
)

func debugVariable(name string, is mlir.TypeConstraint, exampleType string) intrinsicShape {
	empty := func(ctx *mlir.Context) mlir.Attribute { return ctx.DefinedAttr(DIExpressionDef) }
	return intrinsicShape{
		operands: operandsOf(is, name),
		props:    mlir.Props{needs("varInfo", DILocalVariableDef), {Name: "locationExpr", Is: DIExpressionDef, MakeDefault: empty}},
		args:     name + " varInfo locationExpr",
		format:   "qualified($varInfo) (qualified($locationExpr)^)? `=` $" + name + " `:` qualified(type($" + name + ")) attr-dict",
		example:  "$op " + exampleLocal + " = %x : " + exampleType,
	}
}
