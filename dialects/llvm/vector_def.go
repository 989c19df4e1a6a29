package llvm

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// The ops on the lanes of vectors.
var (
	ExtractElementDef = &mlir.OpDef{
		Name:     "llvm.extractelement",
		Doc:      "is one lane of a vector.",
		Example:  "%x = llvm.extractelement %v[%i : i32] : vector<4xf32>",
		Operands: mlir.Fields{{Name: "vector", Is: AnyVector}, {Name: "position", Is: mlir.AnySignlessInteger}},
		Results:  anyResult,
		Traits:   mlir.Traits{mlir.Pure, mlir.ElemOf("vector", "res"), opcode.ExtractLane},
		Format:   "$vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)",
	}
	InsertElementDef = &mlir.OpDef{
		Name:    "llvm.insertelement",
		Doc:     "is a vector with one lane replaced.",
		Example: "%w = llvm.insertelement %x, %v[%i : i32] : vector<4xf32>",
		Operands: mlir.Fields{
			{Name: "vector", Is: AnyVector}, {Name: "value", Is: anyPrimitive}, {Name: "position", Is: mlir.AnySignlessInteger},
		},
		Results: mlir.Fields{{Name: "res", Is: AnyVector}},
		Traits:  mlir.Traits{mlir.Pure, mlir.ElemOf("vector", "value"), mlir.SameTypeOf("vector", "res"), opcode.InsertLane},
		Format:  "$value `,` $vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)",
	}
	ShuffleVectorDef = &mlir.OpDef{
		Name:     "llvm.shufflevector",
		Doc:      "picks lanes from two vectors laid end to end. Where the mask is -1, the lane is poison.",
		Example:  "%w = llvm.shufflevector %a, %b [0, 4, -1] : vector<4xf32>",
		Operands: mlir.Fields{{Name: "v1", Is: AnyVector}, {Name: "v2", Is: AnyVector}},
		Results:  mlir.Fields{{Name: "res", Is: AnyVector}},
		Props:    mlir.Props{{Name: "mask", Is: mlir.I32Array}},
		Traits:   mlir.Traits{mlir.Pure, mlir.SameTypeOf("v1", "v2"), opcode.Shuffle},
		Format:   "$v1 `,` $v2 $mask attr-dict `:` type($v1) custom<ShuffleType>(type($res), ref(type($v1)), ref($mask))",
	}
)
