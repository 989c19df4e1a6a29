package linalg

import "github.com/gomlir/gomlir/mlir"

var (
	anyArray     = mlir.AnyOf(mlir.AnyRankedMemRef, mlir.AnyRankedTensor)
	requiredMaps = mlir.Prop{Name: mapsProp.Name, Is: mapsProp.Is}
	oneToOne     = mlir.Fields{{Name: "input", Is: anyArray}, {Name: "init", Is: anyArray}}
)

const genericExample = `%r = linalg.generic {
  indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]
} ins(%m : tensor<4x8xindex>) outs(%init : tensor<4xindex>) {
^bb0(%x: index, %sum: index):
  %j = linalg.index 1 : index
  %weighted = arith.muli %x, %j : index
  %next = arith.addi %sum, %weighted : index
  linalg.yield %next : index
} -> tensor<4xindex>`

// The structured ops whose maps or bodies are not fixed.
var (
	GenericDef = structuredDef(mlir.OpDef{
		Name: "linalg.generic",
		Doc: "runs its body for each point of a nest of loops. A map for each operand says which element the body gets there, " +
			"and where what it yields goes.",
		Example: genericExample,
		Props: mlir.Props{
			requiredMaps, {Name: "iterator_types", Is: mlir.ListOf(IteratorDef)},
			{Name: "doc", Is: mlir.String, Optional: true}, {Name: "library_call", Is: mlir.String, Optional: true},
		},
	})
	MapDef = structuredDef(mlir.OpDef{
		Name:     "linalg.map",
		Doc:      "computes each element from those at the same place in its operands.",
		Example:  "%r = linalg.map { arith.addf } ins(%a, %b : tensor<4xf32>, tensor<4xf32>) outs(%init : tensor<4xf32>)",
		Operands: mlir.Fields{{Name: "inputs", Is: anyArray, Variadic: true}, {Name: "init", Is: anyArray}},
	})
	ReduceDef = structuredDef(mlir.OpDef{
		Name:     "linalg.reduce",
		Doc:      "combines the elements along some dimensions with those of its inits.",
		Example:  "%r = linalg.reduce { arith.addf } ins(%m : tensor<4x8xf32>) outs(%init : tensor<4xf32>) dimensions = [1]",
		Operands: mlir.Fields{{Name: "inputs", Is: anyArray, Variadic: true}, {Name: "inits", Is: anyArray, Variadic: true}},
		Props:    mlir.Props{{Name: "dimensions", Is: mlir.I64Array}},
		Traits:   mlir.Traits{mlir.EqualVariadics},
	})
	TransposeDef = structuredDef(mlir.OpDef{
		Name:     "linalg.transpose",
		Doc:      "reorders dimensions: dimension i of the output is dimension permutation[i] of the input.",
		Example:  "%r = linalg.transpose ins(%m : tensor<4x8xf32>) outs(%init : tensor<8x4xf32>) permutation = [1, 0]",
		Operands: oneToOne,
		Props:    mlir.Props{{Name: "permutation", Is: mlir.I64Array}},
	})
	BroadcastDef = structuredDef(mlir.OpDef{
		Name:     "linalg.broadcast",
		Doc:      "repeats its input along the given dimensions of the output.",
		Example:  "%r = linalg.broadcast ins(%row : tensor<8xf32>) outs(%init : tensor<4x8xf32>) dimensions = [0]",
		Operands: oneToOne,
		Props:    mlir.Props{{Name: "dimensions", Is: mlir.I64Array}},
	})
	ElementwiseDef = structuredDef(mlir.OpDef{
		Name: "linalg.elementwise",
		Doc:  "applies a function to each element. Its indexing_maps may transpose or broadcast the inputs.",
		Example: "%r = linalg.elementwise kind=#linalg.elementwise_kind<exp> " +
			"ins(%a : tensor<4xf32>) outs(%init : tensor<4xf32>) -> tensor<4xf32>",
		Props: mlir.Props{{Name: "kind", Is: KindDef}, mapsProp},
	})
	ContractDef = structuredDef(mlir.OpDef{
		Name: "linalg.contract",
		Doc:  "adds products to its output, summed over the loops that the output's map lacks.",
		Example: `linalg.contract
  indexing_maps = [affine_map<(i, k) -> (k, i)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>]
  ins(%m, %v : memref<8x4xf32>, memref<8xf32>) outs(%sums : memref<4xf32>)`,
		Props: mlir.Props{requiredMaps, castProp},
	})
)

// The ops in bodies.
var (
	YieldDef = &mlir.OpDef{
		Name:     "linalg.yield",
		Doc:      "ends the body of a structured op with an element for each output.",
		Example:  genericExample,
		Operands: mlir.Fields{{Name: "values", Variadic: true}},
		Traits:   mlir.Traits{mlir.Pure, mlir.ReturnLike, mlir.Terminator},
	}
	IndexDef = &mlir.OpDef{
		Name:    "linalg.index",
		Doc:     "gives the counter of one loop of the structured op that it is in.",
		Example: genericExample,
		Props:   mlir.Props{{Name: "dim", Is: mlir.IntWhere(mlir.Int64, "a dimension", func(n int64) bool { return n >= 0 })}},
		Results: mlir.Fields{{Name: "result", Is: mlir.Index}},
		Traits:  mlir.Traits{mlir.Speculatable},
		Format:  "$dim attr-dict `:` type($result)",
	}
)
