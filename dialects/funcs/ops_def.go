package funcs

import "github.com/gomlir/gomlir/mlir"

var (
	argAttrs    = mlir.Prop{Name: mlir.ArgAttrsProp, Is: mlir.ArrayOf(mlir.AnyDictAttr), Optional: true}
	resultAttrs = mlir.Prop{Name: mlir.ResultAttrsProp, Is: mlir.ArrayOf(mlir.AnyDictAttr), Optional: true}
	noInline    = mlir.Prop{Name: "no_inline", Is: mlir.Unit}
)

// FuncDef defines [FuncOp].
var FuncDef = mlir.FunctionDef(mlir.OpDef{
	Name:           "func.func",
	Doc:            "defines a function, or without a body declares one that is defined elsewhere.",
	Example:        "func.func @first(%x: i32, %y: f32) -> i32 {\n  return %x : i32\n}",
	Props:          mlir.Props{noInline},
	Traits:         mlir.Traits{mlir.AffineScope, mlir.AllocationScope},
	DefaultDialect: "func",
})

// ReturnDef defines [ReturnOp].
var ReturnDef = &mlir.OpDef{
	Name:     "func.return",
	Doc:      "leaves a function, and hands its operands to the caller.",
	Example:  "func.func @same(%x: f32) -> f32 {\n  func.return %x : f32\n}",
	Operands: mlir.Fields{{Name: "values", Variadic: true}},
	Traits:   mlir.Traits{mlir.Pure, mlir.HasParent("func.func"), mlir.ReturnLike, mlir.Terminator},
	Format:   "attr-dict ($values^ `:` type($values))?",
}

// CallDef defines [CallOp].
var CallDef = &mlir.OpDef{
	Name:     "func.call",
	Doc:      "calls a function of the nearest symbol table.",
	Example:  "func.func @again(%x: i32) -> f32 {\n  %r = func.call @again(%x) : (i32) -> f32\n  return %r : f32\n}",
	Operands: mlir.Fields{{Name: "args", Variadic: true}},
	Results:  mlir.Fields{{Name: "outputs", Variadic: true}},
	Props:    mlir.Props{{Name: "callee", Is: mlir.FlatSymbolRef}, argAttrs, resultAttrs, noInline},
	Format:   "$callee `(` $args `)` attr-dict `:` functional-type($args, $outputs)",
}

// CallIndirectDef defines [CallIndirectOp].
var CallIndirectDef = &mlir.OpDef{
	Name:     "func.call_indirect",
	Doc:      "calls the function that a value refers to.",
	Example:  "%r = func.call_indirect %f(%x) : (i32) -> f32",
	Operands: mlir.Fields{{Name: "callee", Is: mlir.AnyFunction}, {Name: "args", Variadic: true}},
	Results:  mlir.Fields{{Name: "outputs", Variadic: true}},
	Props:    mlir.Props{argAttrs, resultAttrs},
	Traits: mlir.Traits{
		fromCallee("args", "the callee's argument types", (*mlir.FunctionType).Inputs),
		fromCallee("outputs", "the callee's result types", (*mlir.FunctionType).Results),
	},
	Format: "$callee `(` $args `)` attr-dict `:` type($callee)",
}

func fromCallee(field, summary string, types func(*mlir.FunctionType) []mlir.Type) mlir.Trait {
	return &mlir.Relation{From: "callee", To: field, Summary: summary, DeriveAll: func(_ *mlir.Context, t mlir.Type) []mlir.Type {
		if callee, ok := t.(*mlir.FunctionType); ok {
			return types(callee)
		}
		return nil
	}}
}

// ConstantDef defines [ConstantOp].
var ConstantDef = &mlir.OpDef{
	Name:    "func.constant",
	Doc:     "gives a function as a value.",
	Example: "func.func @self() {\n  %f = func.constant @self : () -> ()\n  return\n}",
	Results: mlir.Fields{{Name: "f"}},
	Props:   mlir.Props{{Name: "value", Is: mlir.FlatSymbolRef}},
	Traits:  mlir.Traits{mlir.ConstantLike, mlir.Pure, mlir.NamedResults},
	Format:  "attr-dict $value `:` type($f)",
}
