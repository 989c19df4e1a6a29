package cf

import "github.com/gomlir/gomlir/mlir"

// AssertDef defines [AssertOp].
var AssertDef = &mlir.OpDef{
	Name:     "cf.assert",
	Doc:      "stops the program with a message unless a condition holds.",
	Example:  `cf.assert %ok, "index out of range"`,
	Operands: mlir.Fields{{Name: "condition", Is: mlir.I1}},
	Props:    mlir.Props{{Name: "msg", Is: mlir.String}},
	Traits:   mlir.Traits{mlir.Effect{Kind: mlir.Writes}},
	Format:   "$condition `,` $msg attr-dict",
}

// BrDef defines [BrOp].
var BrDef = &mlir.OpDef{
	Name:       "cf.br",
	Doc:        "goes to a block, and passes it arguments.",
	Example:    "cf.br ^next(%x : i32)\n^next(%y: i32):",
	Operands:   mlir.Fields{{Name: "args", Variadic: true}},
	Successors: mlir.Successors{{Name: "dest", Args: "args"}},
	Traits:     mlir.Traits{mlir.NoEffects, mlir.Terminator},
	Format:     "$dest (`(` $args^ `:` type($args) `)`)? attr-dict",
}

// CondBrDef defines [CondBrOp].
var CondBrDef = &mlir.OpDef{
	Name:       "cf.cond_br",
	Doc:        "goes to its first block if a condition holds, and otherwise to its second.",
	Example:    "cf.cond_br %c, ^join(%x : i32), ^join(%y : i32)\n^join(%z: i32):",
	Operands:   mlir.Fields{{Name: "condition", Is: mlir.I1}, {Name: "true_args", Variadic: true}, {Name: "false_args", Variadic: true}},
	Props:      mlir.Props{{Name: "branch_weights", Is: mlir.I32Array, Optional: true}},
	Successors: mlir.Successors{{Name: "true_dest", Args: "true_args"}, {Name: "false_dest", Args: "false_args"}},
	Traits:     mlir.Traits{mlir.NoEffects, mlir.Terminator},
	Format: "$condition (`weights` `(` $branch_weights^ `)`)? `,` " +
		"$true_dest (`(` $true_args^ `:` type($true_args) `)`)? `,` " +
		"$false_dest (`(` $false_args^ `:` type($false_args) `)`)? attr-dict",
}

var denseInts = mlir.AttrWhere(mlir.AnyDenseAttr, "dense integers", func(a mlir.Attribute) bool {
	elem := mlir.ElemType(mlir.TypeOfAttr(a))
	return mlir.AnyInteger.Accepts(elem) || mlir.Index.Accepts(elem)
})

// SwitchDef defines [SwitchOp].
var SwitchDef = &mlir.OpDef{
	Name:    "cf.switch",
	Doc:     "goes to the block of the first case that equals an integer, or else to its default block.",
	Example: "cf.switch %flag : i32, [\n  default: ^join(%x : f32),\n  7: ^join(%y : f32)\n]\n^join(%z: f32):",
	Operands: mlir.Fields{
		{Name: "flag", Is: mlir.AnyInteger},
		{Name: "default_args", Variadic: true},
		{Name: "case_args", Variadic: true, Segments: "case_operand_segments"},
	},
	Props:      mlir.Props{{Name: "case_values", Is: denseInts, Optional: true}, {Name: "case_operand_segments", Is: mlir.I32Array}},
	Successors: mlir.Successors{{Name: "default_dest", Args: "default_args"}, {Name: "case_dests", Variadic: true, Args: "case_args"}},
	Traits:     mlir.Traits{mlir.NoEffects, mlir.Terminator},
}
