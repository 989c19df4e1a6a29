package enzyme

import "github.com/gomlir/gomlir/mlir"

// CacheDef defines [CacheType].
var CacheDef = &mlir.TypeDef{
	Name:    "enzyme.Cache",
	Doc:     "is a stack of values. It holds memory only while it is not empty.",
	Example: "!enzyme.Cache<f64>",
	Params:  mlir.Props{{Name: "elem", Is: mlir.AnyTypeAttr}},
	Format:  "`<` $elem `>`",
}

// GradientDef defines [GradientType].
var GradientDef = &mlir.TypeDef{
	Name:    "enzyme.Gradient",
	Doc:     "is a cell that holds one value.",
	Example: "!enzyme.Gradient<f64>",
	Params:  mlir.Props{{Name: "elem", Is: mlir.AnyTypeAttr}},
	Format:  "`<` $elem `>`",
}

// holds is the rule that a value has the type of a stack's or a cell's elements.
func holds(container, value string) mlir.Trait {
	return &mlir.Relation{From: container, To: value, Summary: "the element type of '" + container + "'",
		Derive: func(_ *mlir.Context, t mlir.Type) mlir.Type {
			if d, ok := t.(mlir.Defined); ok && len(d.Params()) == 1 {
				return mlir.TypeOfAttr(d.Param(0))
			}
			return nil
		}}
}

// InitDef defines [InitOp].
var InitDef = &mlir.OpDef{
	Name:    "enzyme.init",
	Doc:     "makes an empty stack, or a cell. It lives until its function returns, or with heap until enzyme.free.",
	Example: `%tape = "enzyme.init"() : () -> !enzyme.Cache<f64>`,
	Props:   mlir.Props{{Name: "heap", Is: mlir.Unit}},
	Results: mlir.Fields{{Name: "storage", Is: mlir.AnyOf(CacheDef, GradientDef), Effects: mlir.Allocates}},
}

// FreeDef defines [FreeOp].
var FreeDef = &mlir.OpDef{
	Name:     "enzyme.free",
	Doc:      "ends the life of an empty stack, or of a cell, that is on the heap.",
	Example:  `"enzyme.free"(%tape) : (!enzyme.Cache<f64>) -> ()`,
	Operands: mlir.Fields{{Name: "storage", Is: mlir.AnyOf(CacheDef, GradientDef), Effects: mlir.Frees}},
}

// PushDef defines [PushOp].
var PushDef = &mlir.OpDef{
	Name:     "enzyme.push",
	Doc:      "puts a value on a stack.",
	Example:  `"enzyme.push"(%tape, %x) : (!enzyme.Cache<f64>, f64) -> ()`,
	Operands: mlir.Fields{{Name: "cache", Is: CacheDef, Effects: mlir.Reads | mlir.Writes}, {Name: "value"}},
	Traits:   mlir.Traits{holds("cache", "value")},
}

// PopDef defines [PopOp].
var PopDef = &mlir.OpDef{
	Name:     "enzyme.pop",
	Doc:      "takes the last value off a stack.",
	Example:  `%x = "enzyme.pop"(%tape) : (!enzyme.Cache<f64>) -> f64`,
	Operands: mlir.Fields{{Name: "cache", Is: CacheDef, Effects: mlir.Reads | mlir.Writes}},
	Results:  mlir.Fields{{Name: "value"}},
	Traits:   mlir.Traits{holds("cache", "value")},
}

// GetDef defines [GetOp].
var GetDef = &mlir.OpDef{
	Name:     "enzyme.get",
	Doc:      "reads a cell.",
	Example:  `%x = "enzyme.get"(%cell) : (!enzyme.Gradient<f64>) -> f64`,
	Operands: mlir.Fields{{Name: "gradient", Is: GradientDef, Effects: mlir.Reads}},
	Results:  mlir.Fields{{Name: "value"}},
	Traits:   mlir.Traits{holds("gradient", "value")},
}

// SetDef defines [SetOp].
var SetDef = &mlir.OpDef{
	Name:     "enzyme.set",
	Doc:      "writes a cell.",
	Example:  `"enzyme.set"(%cell, %x) : (!enzyme.Gradient<f64>, f64) -> ()`,
	Operands: mlir.Fields{{Name: "gradient", Is: GradientDef, Effects: mlir.Writes}, {Name: "value"}},
	Traits:   mlir.Traits{holds("gradient", "value")},
}

// FillZeroDef defines [FillZeroOp].
var FillZeroDef = &mlir.OpDef{
	Name:     "enzyme.fill_zero",
	Doc:      "sets each element of a memref to zero.",
	Example:  "enzyme.fill_zero %m : memref<?xf64>",
	Operands: mlir.Fields{{Name: "memref", Is: mlir.AnyRankedMemRef, Effects: mlir.Writes}},
	Format:   "$memref attr-dict `:` type($memref)",
}

// PlaceholderDef defines [PlaceholderOp].
var PlaceholderDef = &mlir.OpDef{
	Name:    "enzyme.placeholder",
	Doc:     "stands for a value that is not built yet. It must be replaced before the IR is run or lowered.",
	Example: "%x = enzyme.placeholder : f64",
	Results: mlir.Fields{{Name: "output", Effects: mlir.Allocates}},
	Format:  "attr-dict `:` type($output)",
}

// BinomialProgressDef defines [BinomialProgressOp].
var BinomialProgressDef = &mlir.OpDef{
	Name: "enzyme.binomial_progress",
	Doc: "says how many of some steps to advance before the next checkpoint, so that reversing them " +
		"with a budget of checkpoints repeats the fewest.",
	Example:  "%n = enzyme.binomial_progress %steps, %budget : index",
	Operands: mlir.Fields{{Name: "steps", Is: mlir.AnyOf(mlir.Index, mlir.I64, mlir.I32)}, {Name: "budget"}},
	Results:  mlir.Fields{{Name: "advance"}},
	Traits:   mlir.Traits{mlir.Pure, mlir.SameTypes},
	Format:   "$steps `,` $budget attr-dict `:` type($advance)",
}
