package bufferization

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/mlir"
)

var sameElements = mlir.Traits{mlir.SameShapes, mlir.SameElemTypes}

// The ops.
var (
	AllocTensorDef = &mlir.OpDef{
		Name:    "bufferization.alloc_tensor",
		Doc:     "gives a tensor that will get a buffer of its own: a copy of another, or one of unspecified elements.",
		Example: "%t = bufferization.alloc_tensor(%n) : tensor<?x4xf32>",
		Operands: mlir.Fields{
			shapeop.Indices("dynamic_sizes"), {Name: "copy", Is: mlir.AnyTensor, Optional: true},
			{Name: "size_hint", Is: mlir.Index, Optional: true},
		},
		Props:   mlir.Props{{Name: "memory_space", Optional: true}},
		Results: mlir.Fields{{Name: "result", Is: mlir.AnyTensor}},
	}
	DeallocTensorDef = &mlir.OpDef{
		Name:     "bufferization.dealloc_tensor",
		Doc:      "frees the buffer that a tensor will get.",
		Example:  "bufferization.dealloc_tensor %t : tensor<4xf32>",
		Operands: mlir.Fields{{Name: "tensor", Is: mlir.AnyTensor}},
		Format:   "$tensor attr-dict `:` type($tensor)",
	}
	MaterializeInDestinationDef = &mlir.OpDef{
		Name:     "bufferization.materialize_in_destination",
		Doc:      "puts the elements of a tensor into a memref, or into the buffer that another tensor will get.",
		Example:  "bufferization.materialize_in_destination %t in writable %m : (tensor<4xf32>, memref<4xf32>) -> ()",
		Operands: mlir.Fields{{Name: "source", Is: mlir.AnyTensor}, {Name: "dest", Is: mlir.AnyShaped}},
		Props:    mlir.Props{{Name: "restrict", Is: mlir.Unit}, {Name: "writable", Is: mlir.Unit}},
		Results:  mlir.Fields{{Name: "result", Is: mlir.AnyTensor, Optional: true}},
		Traits:   mlir.Traits{mlir.SameOperandElemTypes, mlir.SameOperandShapes},
		Format:   "$source `in` (`restrict` $restrict^)? (`writable` $writable^)? $dest attr-dict `:` functional-type(operands, results)",
	}
	ToTensorDef = &mlir.OpDef{
		Name: "bufferization.to_tensor",
		Doc: "gives the tensor of a buffer's elements. With restrict, no other tensor is made from that memory; " +
			"with writable, ops on the tensor may work in it.",
		Example:  "%t = bufferization.to_tensor %m restrict : memref<4xf32> to tensor<4xf32>",
		Operands: mlir.Fields{{Name: "buffer", Is: mlir.AnyMemRef, Effects: mlir.Reads}},
		Props:    mlir.Props{{Name: "restrict", Is: mlir.Unit}, {Name: "writable", Is: mlir.Unit}},
		Results:  mlir.Fields{{Name: "result", Is: mlir.AnyTensor}},
		Traits:   sameElements,
		Format:   "$buffer (`restrict` $restrict^)? (`writable` $writable^)? attr-dict `:` type($buffer) `to` type($result)",
	}
	ToBufferDef = &mlir.OpDef{
		Name:     "bufferization.to_buffer",
		Doc:      "gives the buffer that a tensor will get. With read_only, nothing writes to it.",
		Example:  "%m = bufferization.to_buffer %t read_only : tensor<4xf32> to memref<4xf32>",
		Operands: mlir.Fields{{Name: "tensor", Is: mlir.AnyTensor}},
		Props:    mlir.Props{{Name: "read_only", Is: mlir.Unit}},
		Results:  mlir.Fields{{Name: "buffer", Is: mlir.AnyMemRef, Effects: mlir.Allocates | mlir.Writes}},
		Traits:   sameElements,
		Format:   "$tensor (`read_only` $read_only^)? attr-dict `:` type($tensor) `to` type($buffer)",
	}
	CloneDef = &mlir.OpDef{
		Name:     "bufferization.clone",
		Doc:      "gives a buffer with the elements of another, to be freed on its own. Neither may be written to afterwards.",
		Example:  "%copy = bufferization.clone %m : memref<4xf32> to memref<4xf32>",
		Operands: mlir.Fields{{Name: "input", Is: mlir.AnyMemRef, Effects: mlir.Reads}},
		Results:  mlir.Fields{{Name: "output", Is: mlir.AnyMemRef, Effects: mlir.Allocates | mlir.Writes}},
		Format:   "$input attr-dict `:` type($input) `to` type($output)",
	}
	DeallocDef = &mlir.OpDef{
		Name: "bufferization.dealloc",
		Doc: "frees, once each, the buffers whose conditions hold, unless a retained memref is part of them. " +
			"For each retained memref it says whether it was spared in that way.",
		Example: "%owned = bufferization.dealloc (%a : memref<4xf32>) if (%c) retain (%b : memref<4xf32>)",
		Operands: mlir.Fields{
			{Name: "memrefs", Is: mlir.AnyMemRef, Variadic: true}, {Name: "conditions", Is: mlir.I1, Variadic: true},
			{Name: "retained", Is: mlir.AnyMemRef, Variadic: true},
		},
		Results: mlir.Fields{{Name: "updated_conditions", Is: mlir.I1, Variadic: true}},
		Traits: mlir.Traits{mlir.InferredBy(func(p *mlir.Parts) ([]mlir.Type, error) {
			return slices.Repeat([]mlir.Type{mlir.I1}, len(p.OperandGroup(2))), nil
		})},
		Format: "(` ` `` `(` $memrefs^ `:` type($memrefs) `)` `if` ` ` `(` $conditions `)`)? " +
			"(`retain` ` ` `(` $retained^ `:` type($retained) `)`)? attr-dict",
	}
)
