package affine

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/mlir"
)

// The loops and the conditional.
var (
	ForDef = &mlir.OpDef{
		Name: "affine.for",
		Doc: "counts by a fixed step, from the greatest result of one map up to the least result of another. " +
			"It may carry values from each round to the next.",
		Example: forExample,
		Operands: mlir.Fields{
			shapeop.Indices("lower_bound_operands"), shapeop.Indices("upper_bound_operands"), {Name: "inits", Variadic: true},
		},
		Props: mlir.Props{
			{Name: "lowerBoundMap", Is: mlir.AnyAffineMapAttr}, {Name: "upperBoundMap", Is: mlir.AnyAffineMapAttr},
			{Name: "step", Is: mlir.IntOf(mlir.Index)},
		},
		Results: anyResults,
		Regions: mlir.Regions{{Name: "body", Blocks: mlir.OneBlock}},
		Traits:  mlir.Traits{structured, mlir.AllocationScope},
	}
	ParallelDef = &mlir.OpDef{
		Name: "affine.parallel",
		Doc:  "runs its body once for each point of a box of indices, in any order, and reduces what the rounds yield.",
		Example: `%sum = affine.parallel (%i, %j) = (0, 0) to (min(8, symbol(%n)), 16) step (1, 2) reduce ("addf") -> (f32) {
  affine.yield %x : f32
}`,
		Operands: mlir.Fields{shapeop.Indices("map_operands")},
		Props: mlir.Props{
			{Name: "reductions", Is: mlir.ListOf(arith.RMWKindDef)},
			{Name: "lowerBoundsMap", Is: mlir.AnyAffineMapAttr}, {Name: "lowerBoundsGroups", Is: groupSizes},
			{Name: "upperBoundsMap", Is: mlir.AnyAffineMapAttr}, {Name: "upperBoundsGroups", Is: groupSizes},
			{Name: "steps", Is: mlir.ListOf(mlir.Int64)},
		},
		Results: anyResults,
		Regions: mlir.Regions{{Name: "body", Blocks: mlir.OneBlock}},
		Traits:  mlir.Traits{structured, mlir.AllocationScope},
	}
	IfDef = &mlir.OpDef{
		Name: "affine.if",
		Doc:  "runs its first region if its operands are a point of an integer set, and otherwise its second.",
		Example: `%r = affine.if affine_set<(d0)[s0] : (s0 - d0 - 1 >= 0)>(%i)[%n] -> f32 {
  affine.yield %x : f32
} else {
  affine.yield %y : f32
}`,
		Operands: mlir.Fields{shapeop.Indices("set_operands")},
		Props:    mlir.Props{{Name: "condition", Is: mlir.AnyIntegerSetAttr}},
		Results:  anyResults,
		Regions:  mlir.Regions{{Name: "then", Blocks: mlir.OneBlock}, {Name: "else"}},
		Traits:   mlir.Traits{structured, mlir.NoRegionArgs},
	}
	YieldDef = &mlir.OpDef{
		Name:     "affine.yield",
		Doc:      "ends a region of affine.for, affine.parallel or affine.if with a value for each result.",
		Example:  forExample,
		Operands: mlir.Fields{{Name: "values", Variadic: true}},
		Traits:   mlir.Traits{mlir.Pure, mlir.Terminator, mlir.ReturnLike, mlir.HasParent("affine.for", "affine.parallel", "affine.if")},
		Format:   "attr-dict ($values^ `:` type($values))?",
	}
)

const forExample = `%sum = affine.for %i = 0 to %n step 2 iter_args(%partial = %zero) -> (f32) {
  %next = arith.addf %partial, %x : f32
  affine.yield %next : f32
}`

var (
	anyResults = mlir.Fields{{Name: "results", Variadic: true}}
	structured = mlir.Traits{mlir.ImplicitTerminator{Def: YieldDef}, mlir.RecursiveEffects}
	groupSizes = mlir.AttrWhere(mlir.AnyDenseAttr, "dense elements of type i32", func(a mlir.Attribute) bool {
		return mlir.ElemType(mlir.TypeOfAttr(a)) == mlir.Type(mlir.I32)
	})
)
