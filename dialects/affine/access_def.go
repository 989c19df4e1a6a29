package affine

import (
	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/mlir"
)

// The ops that use memory at indices that a map gives.
var (
	LoadDef = load("affine.load", "reads one element.",
		"%x = affine.load %m[%i + 1, symbol(%n) - %j] : memref<8x?xf32>", nil, mlir.ElemOf("memref", "result"))
	VectorLoadDef = load("affine.vector_load", "reads a vector of neighbouring elements.",
		"%v = affine.vector_load %m[%i * 4] : memref<64xf32>, vector<4xf32>", vector)
	StoreDef = store("affine.store", "writes one element.",
		"affine.store %x, %m[%i floordiv 2] : memref<8xf32>", nil, mlir.ElemOf("memref", "value"))
	VectorStoreDef = store("affine.vector_store", "writes a vector to neighbouring elements.",
		"affine.vector_store %v, %m[%i * 4] : memref<64xf32>, vector<4xf32>", vector)
	PrefetchDef = &mlir.OpDef{
		Name:     "affine.prefetch",
		Doc:      "is memref.prefetch at the indices that a map gives.",
		Example:  "affine.prefetch %m[%i + 8], write, locality<0>, data : memref<?xf32>",
		Operands: mlir.Fields{{Name: "memref", Is: mlir.AnyRankedMemRef}, indices},
		Props:    append(mlir.Props{mapProp}, shapeop.PrefetchProps...),
	}
	DMAStartDef = &mlir.OpDef{
		Name:     "affine.dma_start",
		Doc:      "is memref.dma_start at the indices that its attributes src_map, dst_map and tag_map give.",
		Example:  "affine.dma_start %from[%i + 8], %to[0], %tag[0], %n : memref<64xf32>, memref<8xf32, 1>, memref<1xi32>",
		Operands: mlir.Fields{{Name: "operands", Variadic: true}},
	}
	DMAWaitDef = &mlir.OpDef{
		Name:     "affine.dma_wait",
		Doc:      "is memref.dma_wait at the indices that its attribute tag_map gives.",
		Example:  "affine.dma_wait %tag[%i mod 2], %n : memref<2xi32>",
		Operands: mlir.Fields{{Name: "tag", Is: mlir.AnyRankedMemRef}, indices, {Name: "count", Is: mlir.Index}},
	}
)

var (
	indices = shapeop.Indices("indices")
	vector  = shapeop.HasDims("a vector", mlir.AnyVector)
)

func load(name, doc, example string, result mlir.TypeConstraint, traits ...mlir.Trait) *mlir.OpDef {
	return &mlir.OpDef{
		Name: name, Doc: doc, Example: example, Traits: traits,
		Operands: mlir.Fields{{Name: "memref", Is: mlir.AnyRankedMemRef, Effects: mlir.Reads}, indices},
		Props:    mlir.Props{mapProp},
		Results:  mlir.Fields{{Name: "result", Is: result}},
	}
}

func store(name, doc, example string, value mlir.TypeConstraint, traits ...mlir.Trait) *mlir.OpDef {
	return &mlir.OpDef{
		Name: name, Doc: doc, Example: example, Traits: traits,
		Operands: mlir.Fields{{Name: "value", Is: value}, {Name: "memref", Is: mlir.AnyRankedMemRef, Effects: mlir.Writes}, indices},
		Props:    mlir.Props{mapProp},
	}
}
