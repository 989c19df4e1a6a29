package tensor

import (
	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/mlir"
)

// The ops that read parts of a tensor, or give a copy with parts replaced.
var (
	ExtractDef = &mlir.OpDef{
		Name:     "tensor.extract",
		Doc:      "gives one element.",
		Example:  "%x = tensor.extract %t[%i, %j] : tensor<4x?xf32>",
		Operands: mlir.Fields{{Name: "tensor", Is: mlir.AnyRankedTensor}, shapeop.Indices("indices")},
		Results:  mlir.Fields{{Name: "result"}},
		Traits:   mlir.Traits{mlir.NoEffects, mlir.ElemOf("tensor", "result")},
		Format:   "$tensor `[` $indices `]` attr-dict `:` type($tensor)",
	}
	InsertDef = &mlir.OpDef{
		Name:     "tensor.insert",
		Doc:      "gives a tensor with one element replaced.",
		Example:  "%u = tensor.insert %x into %t[%i, %j] : tensor<4x?xf32>",
		Operands: mlir.Fields{{Name: "scalar"}, rankedDest, shapeop.Indices("indices")},
		Results:  ranked,
		Traits:   mlir.Traits{mlir.NoEffects, mlir.SameTypeOf("dest", "result"), mlir.ElemOf("dest", "scalar")},
		Format:   "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)",
	}
	ExtractSliceDef = &mlir.OpDef{
		Name:     "tensor.extract_slice",
		Doc:      "gives a slice of a tensor. Its type may leave out dimensions of size 1.",
		Example:  "%row = tensor.extract_slice %t[%i, 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<8xf32>",
		Operands: shapeop.SliceOperands(rankedSource),
		Props:    shapeop.SliceProps,
		Results:  ranked,
		Traits:   mlir.Traits{mlir.NoEffects},
		Format:   "$source " + shapeop.SliceFormat + " attr-dict `:` type($source) `to` type($result)",
	}
	InsertSliceDef = &mlir.OpDef{
		Name:     "tensor.insert_slice",
		Doc:      "gives a tensor with a slice replaced. The source's type may leave out dimensions of size 1.",
		Example:  "%u = tensor.insert_slice %row into %t[%i, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<4x8xf32>",
		Operands: shapeop.SliceOperands(rankedSource, rankedDest),
		Props:    shapeop.SliceProps,
		Results:  ranked,
		Traits:   mlir.Traits{mlir.NoEffects, mlir.SameTypeOf("dest", "result")},
		Format:   insertSliceFormat,
	}
	ParallelInsertSliceDef = &mlir.OpDef{
		Name: "tensor.parallel_insert_slice",
		Doc:  "puts one thread's slice into a tensor that the threads of scf.forall share.",
		Example: `%u = scf.forall (%i) in (4) shared_outs(%out = %t) -> (tensor<4x8xf32>) {
  scf.forall.in_parallel {
    tensor.parallel_insert_slice %row into %out[%i, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<4x8xf32>
  }
}`,
		Operands: shapeop.SliceOperands(rankedSource, rankedDest),
		Props:    shapeop.SliceProps,
		Format:   insertSliceFormat,
	}
	GatherDef = &mlir.OpDef{
		Name: "tensor.gather",
		Doc:  "gives a slice for each list of coordinates, which pick a place in the gathered dimensions.",
		Example: "%rows = tensor.gather %t[%at] gather_dims([0]) unique" +
			" : (tensor<4x8xf32>, tensor<2x1xindex>) -> tensor<2x8xf32>",
		Operands: mlir.Fields{rankedSource, coordinates},
		Props:    mlir.Props{{Name: "gather_dims", Is: mlir.I64Array}, {Name: "unique", Is: mlir.Unit}},
		Results:  ranked,
		Traits:   mlir.Traits{mlir.NoEffects},
		Format: "$source `[` $indices `]` `gather_dims` `(` $gather_dims `)` (`unique` $unique^)? attr-dict " +
			"`:` functional-type(operands, results)",
	}
	ScatterDef = &mlir.OpDef{
		Name: "tensor.scatter",
		Doc:  "gives a tensor with the slices replaced that tensor.gather would read. No two may overlap.",
		Example: "%u = tensor.scatter %rows into %t[%at] scatter_dims([0]) unique" +
			" : (tensor<2x8xf32>, tensor<4x8xf32>, tensor<2x1xindex>) -> tensor<4x8xf32>",
		Operands: mlir.Fields{rankedSource, rankedDest, coordinates},
		Props:    mlir.Props{{Name: "scatter_dims", Is: mlir.I64Array}, {Name: "unique", Is: mlir.Unit}},
		Results:  ranked,
		Traits:   mlir.Traits{mlir.NoEffects},
		Format: "$source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)` (`unique` $unique^)? " +
			"attr-dict `:` functional-type(operands, results)",
	}
)

const insertSliceFormat = "$source `into` $dest " + shapeop.SliceFormat + " attr-dict `:` type($source) `into` type($dest)"

var (
	integers    = mlir.ShapedOf(mlir.AnyRankedTensor, mlir.AnyOf(mlir.AnySignlessInteger, mlir.Index))
	coordinates = mlir.Field{Name: "indices", Is: integers}
)
