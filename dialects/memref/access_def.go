package memref

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/mlir"
)

// The ops that read and write memory.
var (
	LoadDef = &mlir.OpDef{
		Name:     "memref.load",
		Doc:      "reads one element.",
		Example:  "%x = memref.load %m[%i, %j] : memref<4x?xf32>",
		Operands: mlir.Fields{{Name: "memref", Is: mlir.AnyRankedMemRef, Effects: mlir.Reads}, indices},
		Props:    accessProps,
		Results:  mlir.Fields{{Name: "result"}},
		Traits:   mlir.Traits{mlir.ElemOf("memref", "result")},
		Format:   "$memref `[` $indices `]` attr-dict `:` type($memref)",
	}
	StoreDef = &mlir.OpDef{
		Name:     "memref.store",
		Doc:      "writes one element.",
		Example:  "memref.store %x, %m[%i, %j] : memref<4x?xf32>",
		Operands: mlir.Fields{{Name: "value"}, {Name: "memref", Is: mlir.AnyRankedMemRef, Effects: mlir.Writes}, indices},
		Props:    accessProps,
		Traits:   mlir.Traits{mlir.ElemOf("memref", "value")},
		Format:   "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)",
	}
	CopyDef = &mlir.OpDef{
		Name:    "memref.copy",
		Doc:     "copies every element to a memref of the same shape.",
		Example: "memref.copy %from, %to : memref<?xf32> to memref<4xf32, strided<[2]>>",
		Operands: mlir.Fields{
			{Name: "source", Is: mlir.AnyMemRef, Effects: mlir.Reads},
			{Name: "target", Is: mlir.AnyMemRef, Effects: mlir.Writes},
		},
		Traits: mlir.Traits{mlir.SameOperandElemTypes, mlir.SameOperandShapes},
		Format: "$source `,` $target attr-dict `:` type($source) `to` type($target)",
	}
	PrefetchDef = &mlir.OpDef{
		Name:     "memref.prefetch",
		Doc:      "hints that an element will be needed soon. Its locality runs from 0, for one use, to 3.",
		Example:  "memref.prefetch %m[%i], read, locality<3>, data : memref<?xf32>",
		Operands: mlir.Fields{{Name: "memref", Is: mlir.AnyRankedMemRef, Effects: mlir.Writes}, indices},
		Props:    shapeop.PrefetchProps,
	}
	AtomicRMWDef = &mlir.OpDef{
		Name:     "memref.atomic_rmw",
		Doc:      "combines a value into one element atomically, and gives what the element was.",
		Example:  "%old = memref.atomic_rmw addf %x, %m[%i] : (f32, memref<8xf32>) -> f32",
		Operands: mlir.Fields{{Name: "value", Is: number}, updated, indices},
		Props:    mlir.Props{{Name: "kind", Is: arith.RMWKindDef}},
		Results:  mlir.Fields{{Name: "result", Is: number}},
		Traits:   mlir.Traits{mlir.SameTypeOf("value", "result"), mlir.ElemOf("memref", "value")},
		Format:   "$kind $value `,` $memref `[` $indices `]` attr-dict `:` `(` type($value) `,` type($memref) `)` `->` type($result)",
	}
	GenericAtomicRMWDef = &mlir.OpDef{
		Name:     "memref.generic_atomic_rmw",
		Doc:      "replaces one element atomically with what its body computes from it. The body may run several times.",
		Example:  atomicExample,
		Operands: mlir.Fields{updated, indices},
		Results:  mlir.Fields{{Name: "result", Is: number}},
		Regions:  mlir.Regions{{Name: "body"}},
		Traits:   mlir.Traits{mlir.ImplicitTerminator{Def: AtomicYieldDef}, mlir.ElemOf("memref", "result")},
		Format:   "$memref `[` $indices `]` `:` type($memref) $body attr-dict",
	}
	AtomicYieldDef = &mlir.OpDef{
		Name:     "memref.atomic_yield",
		Doc:      "ends the body of memref.generic_atomic_rmw with the element's new value.",
		Example:  atomicExample,
		Operands: mlir.Fields{{Name: "value"}},
		Traits:   mlir.Traits{mlir.Pure, mlir.ReturnLike, mlir.Terminator, mlir.HasParent("memref.generic_atomic_rmw")},
		Format:   "$value attr-dict `:` type($value)",
	}
	DMAStartDef = &mlir.OpDef{
		Name: "memref.dma_start",
		Doc: "starts to copy elements in the background. An element of a third memref is the tag to wait on. " +
			"Two more operands make it copy runs of elements that lie a stride apart.",
		Example:  "memref.dma_start %from[%i], %to[%j], %n, %tag[%k] : memref<64xf32>, memref<8xf32, 1>, memref<1xi32>",
		Operands: mlir.Fields{{Name: "operands", Variadic: true}},
	}
	DMAWaitDef = &mlir.OpDef{
		Name:     "memref.dma_wait",
		Doc:      "waits for the memref.dma_start with the same tag to finish.",
		Example:  "memref.dma_wait %tag[%k], %n : memref<1xi32>",
		Operands: mlir.Fields{{Name: "tag", Is: mlir.AnyRankedMemRef}, indices, {Name: "count", Is: mlir.Index}},
		Format:   "$tag `[` $indices `]` `,` $count attr-dict `:` type($tag)",
	}
)

const atomicExample = `%r = memref.generic_atomic_rmw %m[%i] : memref<8xf32> {
^bb0(%old: f32):
  %new = arith.negf %old : f32
  memref.atomic_yield %new : f32
}`

var (
	indices     = shapeop.Indices("indices")
	accessProps = mlir.Props{{Name: "nontemporal", Is: mlir.Bool, Optional: true, Default: "false"}, alignment}

	number  = mlir.AnyOf(mlir.AnySignlessInteger, mlir.AnyFloat)
	updated = mlir.Field{Name: "memref", Is: mlir.ShapedOf(mlir.AnyRankedMemRef, number), Effects: mlir.Reads | mlir.Writes}
)
