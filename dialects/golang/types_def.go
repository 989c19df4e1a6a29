package golang

import "github.com/gomlir/gomlir/mlir"

// ValueDef defines [ValueType].
var ValueDef = &mlir.TypeDef{
	Name:    "go.value",
	Doc:     "is a type of Go that refers to no memory which the function reads, such as a string.",
	Example: `!go.value<"string">`,
	Params:  mlir.Props{{Name: "spelling", Is: mlir.String}},
	Format:  "`<` $spelling `>`",
}

// RefDef defines [RefType].
var RefDef = &mlir.TypeDef{
	Name:    "go.ref",
	Doc:     "is a pointer, a slice, a map, a function or an interface. Its flag says whether floats may be reached from it.",
	Example: `!go.ref<"[]float64", true>`,
	Params:  mlir.Props{{Name: "spelling", Is: mlir.String}, {Name: "floats", Is: mlir.Bool}},
	Format:  "`<` $spelling `,` $floats `>`",
}
