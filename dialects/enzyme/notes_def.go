package enzyme

import "github.com/gomlir/gomlir/mlir"

// Enzyme's analyses leave these attributes in IR. gomlir keeps them, and relies on its own analyses.

var function = mlir.Prop{Name: "function", Is: mlir.FlatSymbolRef}

// PseudoClassDef defines [PseudoClassAttr].
var PseudoClassDef = &mlir.AttrDef{
	Name:    "enzyme.pseudoclass",
	Doc:     "stands for the memory that is some loads away from an argument of a function.",
	Example: "#enzyme.pseudoclass<@f(0, 1)>",
	Params:  mlir.Props{function, {Name: "argument", Is: mlir.Int32}, {Name: "depth", Is: mlir.Int32}},
	Format:  "`<` $function `(` $argument `,` $depth `)` `>`",
}

// ArgOriginDef defines [ArgOriginAttr].
var ArgOriginDef = &mlir.AttrDef{
	Name:    "enzyme.argorigin",
	Doc:     "names an argument of a function.",
	Example: "#enzyme.argorigin<@f(0)>",
	Params:  mlir.Props{function, {Name: "position", Is: mlir.Int32}},
	Format:  "`<` $function `(` $position `)` `>`",
}

// RetOriginDef defines [RetOriginAttr].
var RetOriginDef = &mlir.AttrDef{
	Name:    "enzyme.retorigin",
	Doc:     "names a result of a function.",
	Example: "#enzyme.retorigin<@f(0)>",
	Params:  mlir.Props{function, {Name: "position", Is: mlir.Int32}},
	Format:  "`<` $function `(` $position `)` `>`",
}

// TypeTreeDef defines [TypeTreeAttr].
var TypeTreeDef = &mlir.AttrDef{
	Name:    "enzyme.type_tree",
	Doc:     "says what a value is, and what lies at each offset of the memory that it points to. The offset -1 is any.",
	Example: "#enzyme.type_tree<{-1: pointer {0: f64, 8: integer}}>",
	Params:  mlir.Props{{Name: "tree"}},
	Format:  "`<` custom<TypeTree>($tree) `>`",
}
