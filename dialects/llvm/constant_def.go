package llvm

import "github.com/gomlir/gomlir/mlir"

// The constants.
var (
	ConstantDef = &mlir.OpDef{
		Name: "llvm.mlir.constant",
		Doc: "is a number, or a string, vector, array or struct of numbers. " +
			"An integer attribute of another width is sign-extended or truncated.",
		Example: "%c = llvm.mlir.constant(42 : i32) : i32",
		Results: anyResult,
		Props:   mlir.Props{{Name: "value"}},
		Traits:  mlir.Traits{mlir.Pure, mlir.ConstantLike},
		Format:  "`(` $value `)` attr-dict `:` type($res)",
	}
	ZeroDef = typedConstant("zero", "is the value whose bits are all zero, such as the null pointer.",
		"!llvm.ptr", AnyType, mlir.ConstantLike)
	UndefDef  = typedConstant("undef", "may be any value of its type, and another at each use.", "i32", AnyType, mlir.ConstantLike)
	PoisonDef = typedConstant("poison", "is the value that spoils whatever is computed from it.",
		"vector<4xf32>", AnyType, mlir.ConstantLike)
	NoneTokenDef = typedConstant("none", "is the token that stands for no token.", "!llvm.token", TokenDef)

	AddressOfDef          = symbolAddress("mlir.addressof", "is the address of a global, function, alias or ifunc.", "global_name", "@counter")
	DSOLocalEquivalentDef = symbolAddress("dso_local_equivalent",
		"is the address of a function, or of a stub for it, within the shared object.", "function_name", "@mayThrow")
)

func typedConstant(name, doc, example string, result mlir.TypeConstraint, traits ...mlir.Trait) *mlir.OpDef {
	return &mlir.OpDef{
		Name:    "llvm.mlir." + name,
		Doc:     doc,
		Example: "%c = llvm.mlir." + name + " : " + example,
		Results: mlir.Fields{{Name: "res", Is: result}},
		Traits:  append(traits, mlir.Pure),
		Format:  "attr-dict `:` qualified(type($res))",
	}
}

func symbolAddress(name, doc, prop, example string) *mlir.OpDef {
	return &mlir.OpDef{
		Name:    "llvm." + name,
		Doc:     doc,
		Example: "%p = llvm." + name + " " + example + " : !llvm.ptr",
		Results: mlir.Fields{{Name: "res", Is: PtrDef}},
		Props:   mlir.Props{{Name: prop, Is: mlir.FlatSymbolRef}},
		Traits:  mlir.Traits{mlir.Pure, mlir.ConstantLike},
		Format:  "$" + prop + " attr-dict `:` qualified(type($res))",
	}
}
