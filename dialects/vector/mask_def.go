package vector

import "github.com/gomlir/gomlir/mlir"

// ConstantMaskDef defines vector.constant_mask.
var ConstantMaskDef = &mlir.OpDef{
	Name:    "vector.constant_mask",
	Doc:     "gives the mask that enables a box of fixed sizes at the origin.",
	Example: "%mask = vector.constant_mask [3, 2] : vector<4x4xi1>",
	Props:   mlir.Props{{Name: "mask_dim_sizes", Is: mlir.I64Array}},
	Results: maskResult,
	Traits:  mlir.Traits{mlir.Pure},
	Format:  "$mask_dim_sizes attr-dict `:` type($result)",
}

// CreateMaskDef defines vector.create_mask.
var CreateMaskDef = &mlir.OpDef{
	Name:     "vector.create_mask",
	Doc:      "gives the mask that enables a box of the given sizes at the origin.",
	Example:  "%mask = vector.create_mask %rows, %columns : vector<4x4xi1>",
	Operands: mlir.Fields{{Name: "sizes", Is: mlir.Index, Variadic: true}},
	Results:  maskResult,
	Traits:   mlir.Traits{mlir.NoEffects},
	Format:   "$sizes attr-dict `:` type($result)",
}

// MaskDef defines vector.mask.
var MaskDef = &mlir.OpDef{
	Name:     "vector.mask",
	Doc:      "runs the one op in its region on the lanes that a mask enables.",
	Example:  "%r = vector.mask %mask { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32",
	Operands: mlir.Fields{{Name: "mask", Is: shapedMask}, {Name: "passthru", Optional: true}},
	Results:  mlir.Fields{{Name: "results", Variadic: true}},
	Regions:  mlir.Regions{{Name: "maskRegion", Blocks: mlir.OneBlock}},
	Traits:   mlir.Traits{mlir.RecursiveEffects, mlir.NoRegionArgs, mlir.ImplicitTerminator{Def: YieldDef}},
}

// YieldDef defines vector.yield.
var YieldDef = &mlir.OpDef{
	Name:     "vector.yield",
	Doc:      "gives the results of the vector.mask around it.",
	Example:  "%r = vector.mask %mask { vector.yield %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>",
	Operands: mlir.Fields{{Name: "values", Variadic: true}},
	Traits:   mlir.Traits{mlir.Pure, mlir.ReturnLike, mlir.Terminator},
	Format:   "attr-dict ($values^ `:` type($values))?",
}

var maskResult = mlir.Fields{{Name: "result", Is: mlir.ShapedOf(mlir.AnyVector, mlir.I1)}}
