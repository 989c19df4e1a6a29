package memref

import (
	"errors"
	"slices"

	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/mlir"
)

// The ops that describe a memref.
var (
	DimDef = &mlir.OpDef{
		Name:     "memref.dim",
		Doc:      "gives the size of one dimension.",
		Example:  "%n = memref.dim %m, %i : memref<4x?xf32>",
		Operands: mlir.Fields{{Name: "source", Is: shapeop.HasDims("a memref", mlir.AnyMemRef)}, {Name: "index", Is: mlir.Index}},
		Results:  mlir.Fields{{Name: "result", Is: mlir.Index}},
		Traits:   mlir.Traits{mlir.NoEffects},
		Format:   "attr-dict $source `,` $index `:` type($source)",
	}
	RankDef = &mlir.OpDef{
		Name:     "memref.rank",
		Doc:      "gives the number of dimensions.",
		Example:  "%rank = memref.rank %m : memref<*xf32>",
		Operands: mlir.Fields{{Name: "memref", Is: mlir.AnyMemRef}},
		Results:  mlir.Fields{{Name: "result", Is: mlir.Index}},
		Traits:   mlir.Traits{mlir.Pure},
		Format:   "$memref attr-dict `:` type($memref)",
	}
	ExtractAlignedPointerAsIndexDef = &mlir.OpDef{
		Name:     "memref.extract_aligned_pointer_as_index",
		Doc:      "gives the address of a memref's buffer, without its offset.",
		Example:  "%address = memref.extract_aligned_pointer_as_index %m : memref<4xf32> -> index",
		Operands: mlir.Fields{{Name: "source", Is: mlir.AnyMemRef}},
		Results:  mlir.Fields{{Name: "result", Is: mlir.Index}},
		Traits:   mlir.Traits{mlir.NoEffects},
		Format:   "$source `:` type($source) `->` type(results) attr-dict",
	}
	ExtractStridedMetadataDef = &mlir.OpDef{
		Name:     "memref.extract_strided_metadata",
		Doc:      "takes a memref apart into its buffer, offset, sizes and strides, which memref.reinterpret_cast puts together.",
		Example:  "%base, %offset, %size, %stride = memref.extract_strided_metadata %m : memref<?xf32> -> memref<f32>, index, index, index",
		Operands: mlir.Fields{{Name: "source", Is: strided}},
		Results: mlir.Fields{
			{Name: "base_buffer", Is: mlir.AnyRankedMemRef}, {Name: "offset", Is: mlir.Index},
			shapeop.Indices("sizes"), shapeop.Indices("strides"),
		},
		Traits: mlir.Traits{mlir.Pure, mlir.EqualVariadics, mlir.NamedResults, mlir.InferredBy(func(p *mlir.Parts) ([]mlir.Type, error) {
			if t, ok := p.Operands[0].Type().(*mlir.MemRefType); ok {
				return metadataTypes(p.Context(), t), nil
			}
			return nil, errors.New("needs a memref")
		})},
		Format: "$source `:` type($source) `->` type(results) attr-dict",
	}
)

func metadataTypes(ctx *mlir.Context, t *mlir.MemRefType) []mlir.Type {
	base := ctx.MemRefType(nil, t.Elem(), nil, t.Space())
	return append([]mlir.Type{base}, slices.Repeat([]mlir.Type{mlir.Index}, 1+2*t.Rank())...)
}
