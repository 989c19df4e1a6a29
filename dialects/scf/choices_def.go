package scf

import "github.com/gomlir/gomlir/mlir"

// IfDef defines [IfOp].
var IfDef = &mlir.OpDef{
	Name:     "scf.if",
	Doc:      "runs its first region if a condition holds, and otherwise its second. Without results, the second may be empty.",
	Example:  "%r = scf.if %c -> (f32) {\n  scf.yield %x : f32\n} else {\n  scf.yield %y : f32\n}",
	Operands: mlir.Fields{{Name: "condition", Is: mlir.I1}},
	Results:  outputs,
	Regions:  mlir.Regions{{Name: "then", Blocks: mlir.OneBlock}, {Name: "else", Blocks: mlir.AtMostOneBlock}},
	Traits:   mlir.Traits{mlir.ImplicitTerminator{Def: YieldDef}, mlir.RecursiveEffects, mlir.NoRegionArgs},
}

// IndexSwitchDef defines [IndexSwitchOp].
var IndexSwitchDef = &mlir.OpDef{
	Name:     "scf.index_switch",
	Doc:      "runs the region of the case that equals an index, or else its default region.",
	Example:  "%r = scf.index_switch %i -> f32\ncase 2 {\n  scf.yield %x : f32\n}\ndefault {\n  scf.yield %y : f32\n}",
	Operands: mlir.Fields{{Name: "flag", Is: mlir.Index}},
	Results:  outputs,
	Props:    mlir.Props{{Name: "cases", Is: mlir.I64Array}},
	Regions:  mlir.Regions{{Name: "default", Blocks: mlir.OneBlock}, {Name: "caseRegions", Blocks: mlir.OneBlock, Variadic: true}},
	Traits:   mlir.Traits{mlir.ImplicitTerminator{Def: YieldDef}, mlir.RecursiveEffects},
	Format:   "$flag attr-dict (`->` type($outputs)^)? custom<Cases>($cases, $caseRegions) `\\n` `` `default` $default",
}

// ExecuteRegionDef defines [ExecuteRegionOp].
var ExecuteRegionDef = &mlir.OpDef{
	Name:    "scf.execute_region",
	Doc:     "runs its region once. It lets several blocks stand where only one is allowed.",
	Example: "%r = scf.execute_region -> i32 {\n  scf.yield %x : i32\n}",
	Results: outputs,
	Props:   mlir.Props{{Name: "no_inline", Is: mlir.Unit}},
	Regions: mlir.Regions{{Name: "body", Blocks: mlir.AtLeastOneBlock}},
	Traits:  mlir.Traits{mlir.RecursiveEffects, mlir.NoRegionArgs},
}

// YieldDef defines [YieldOp].
var YieldDef = &mlir.OpDef{
	Name:     "scf.yield",
	Doc:      "ends a region, and hands its operands to the op around it.",
	Example:  "%r:2 = scf.execute_region -> (i32, f32) {\n  scf.yield %n, %x : i32, f32\n}",
	Operands: mlir.Fields{{Name: "values", Variadic: true}},
	Traits: mlir.Traits{
		mlir.Pure, mlir.ReturnLike, mlir.Terminator,
		mlir.HasParent("scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while"),
	},
	Format: "attr-dict ($values^ `:` type($values))?",
}
