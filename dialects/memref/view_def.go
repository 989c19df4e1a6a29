package memref

import (
	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/mlir"
)

// The ops that give another view of the same memory.
var (
	CastDef = cast("memref.cast", "forgets or asserts a memref's rank, sizes, strides or offset.",
		"%any = memref.cast %m : memref<4xf32> to memref<?xf32>", mlir.NoEffects)
	MemorySpaceCastDef = cast("memref.memory_space_cast", "refers to the same memory through another memory space.",
		"%flat = memref.memory_space_cast %m : memref<4xf32, 3> to memref<4xf32>", mlir.NoEffects)
	AssumeAlignmentDef = &mlir.OpDef{
		Name:     "memref.assume_alignment",
		Doc:      "gives its operand, with the promise that its first element is aligned to so many bytes.",
		Example:  "%aligned = memref.assume_alignment %m, 16 : memref<4xf32>",
		Operands: mlir.Fields{{Name: "memref", Is: mlir.AnyRankedMemRef}},
		Props:    mlir.Props{{Name: "alignment", Is: powerOfTwo(mlir.Int32)}},
		Results:  mlir.Fields{{Name: "result", Is: mlir.AnyRankedMemRef}},
		Traits:   mlir.Traits{mlir.NoEffects, mlir.SameTypes},
		Format:   "$memref `,` $alignment attr-dict `:` type($memref)",
	}
	DistinctObjectsDef = &mlir.OpDef{
		Name:     "memref.distinct_objects",
		Doc:      "gives its operands, with the promise that no two overlap.",
		Example:  "%x, %y = memref.distinct_objects %a, %b : memref<?xf32>, memref<4xi32>",
		Operands: mlir.Fields{{Name: "memrefs", Is: mlir.AnyRankedMemRef, Variadic: true}},
		Results:  mlir.Fields{{Name: "results", Is: mlir.AnyRankedMemRef, Variadic: true}},
		Traits: mlir.Traits{mlir.NoEffects, mlir.InferredBy(func(p *mlir.Parts) ([]mlir.Type, error) {
			return mlir.TypesOf(p.Operands), nil
		})},
		Format: "$memrefs attr-dict `:` type($memrefs)",
	}
	SubViewDef = &mlir.OpDef{
		Name:     "memref.subview",
		Doc:      "refers to a slice of a memref. Its type may leave out dimensions of size 1.",
		Example:  "%row = memref.subview %m[%i, 0] [1, 8] [1, 1] : memref<4x8xf32> to memref<8xf32, strided<[1], offset: ?>>",
		Operands: shapeop.SliceOperands(mlir.Field{Name: "source", Is: strided}),
		Props:    shapeop.SliceProps,
		Results:  mlir.Fields{{Name: "result", Is: strided}},
		Traits:   mlir.Traits{mlir.NoEffects},
		Format:   "$source " + shapeop.SliceFormat + " attr-dict `:` type($source) `to` type($result)",
	}
	ReinterpretCastDef = &mlir.OpDef{
		Name: "memref.reinterpret_cast",
		Doc:  "refers to a memref's buffer with a new offset, sizes and strides, whatever the old ones were.",
		Example: "%grid = memref.reinterpret_cast %m to offset: [0], sizes: [%n, 4], strides: [4, 1]" +
			" : memref<?xf32> to memref<?x4xf32>",
		Operands: shapeop.SliceOperands(mlir.Field{Name: "source", Is: mlir.AnyMemRef}),
		Props:    shapeop.SliceProps,
		Results:  mlir.Fields{{Name: "result", Is: strided}},
		Traits:   mlir.Traits{mlir.NoEffects},
		Format: "$source `to` `offset` `` `:` custom<DynamicIndexList>($offsets, $static_offsets) " +
			"`` `,` `sizes` `` `:` custom<DynamicIndexList>($sizes, $static_sizes) " +
			"`` `,` `strides` `` `:` custom<DynamicIndexList>($strides, $static_strides) " +
			"attr-dict `:` type($source) `to` type($result)",
	}
	ReshapeDef = &mlir.OpDef{
		Name:    "memref.reshape",
		Doc:     "refers to contiguous memory in the shape that another memref holds.",
		Example: "%grid = memref.reshape %m(%shape) : (memref<?xf32>, memref<2xindex>) -> memref<?x?xf32>",
		Operands: mlir.Fields{
			{Name: "source", Is: mlir.AnyMemRef},
			{Name: "shape", Is: mlir.ShapedOf(rankOne, mlir.AnyOf(mlir.AnySignlessInteger, mlir.Index)), Effects: mlir.Reads},
		},
		Results: mlir.Fields{{Name: "result", Is: mlir.AnyMemRef}},
		Format:  "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)",
	}
	CollapseShapeDef = &mlir.OpDef{
		Name:     "memref.collapse_shape",
		Doc:      "merges each group of contiguous dimensions into one.",
		Example:  "%flat = memref.collapse_shape %m [[0, 1], [2]] : memref<2x3x4xf32> into memref<6x4xf32>",
		Operands: mlir.Fields{{Name: "src", Is: strided}},
		Props:    shapeop.CollapseProps,
		Results:  mlir.Fields{{Name: "result", Is: strided}},
		Traits:   mlir.Traits{mlir.NoEffects},
		Format:   shapeop.CollapseFormat,
	}
	ExpandShapeDef = &mlir.OpDef{
		Name:     "memref.expand_shape",
		Doc:      "splits each dimension into a group of dimensions.",
		Example:  "%grid = memref.expand_shape %m [[0, 1]] output_shape [%n, 4] : memref<?xf32> into memref<?x4xf32>",
		Operands: mlir.Fields{{Name: "src", Is: strided}, shapeop.Indices("output_shape")},
		Props:    shapeop.ExpandProps,
		Results:  mlir.Fields{{Name: "result", Is: strided}},
		Traits:   mlir.Traits{mlir.NoEffects},
		Format:   shapeop.ExpandFormat,
	}
	TransposeDef = &mlir.OpDef{
		Name:     "memref.transpose",
		Doc:      "refers to a memref with its dimensions in another order.",
		Example:  "%t = memref.transpose %m (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32, strided<[1, 3]>>",
		Operands: mlir.Fields{{Name: "source", Is: strided}},
		Props:    mlir.Props{{Name: "permutation", Is: mlir.AnyAffineMapAttr}},
		Results:  mlir.Fields{{Name: "result", Is: strided}},
		Traits:   mlir.Traits{mlir.NoEffects},
	}
	ViewDef = &mlir.OpDef{
		Name:    "memref.view",
		Doc:     "refers to a buffer of bytes, from some byte on, as a contiguous memref of any shape and element type.",
		Example: "%grid = memref.view %bytes[%shift][%n] : memref<2048xi8> to memref<?x4xf32>",
		Operands: mlir.Fields{
			{Name: "source", Is: mlir.ShapedOf(rankOne, mlir.I8)}, {Name: "byte_shift", Is: mlir.Index}, shapeop.Indices("sizes"),
		},
		Results: mlir.Fields{{Name: "result", Is: mlir.AnyRankedMemRef}},
		Traits:  mlir.Traits{mlir.Pure},
		Format:  "$source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type($result)",
	}
)

var strided = shapeop.Where("a ranked memref with strides", mlir.AnyRankedMemRef, func(t mlir.ShapedType) bool {
	_, _, ok := t.(*mlir.MemRefType).Strides()
	return ok
})

func cast(name, doc, example string, effects mlir.Trait) *mlir.OpDef {
	return &mlir.OpDef{
		Name: name, Doc: doc, Example: example,
		Operands: mlir.Fields{{Name: "source", Is: mlir.AnyMemRef}},
		Results:  mlir.Fields{{Name: "result", Is: mlir.AnyMemRef}},
		Traits:   mlir.Traits{effects, mlir.SameShapes, mlir.SameElemTypes},
		Format:   "$source attr-dict `:` type($source) `to` type($result)",
	}
}
