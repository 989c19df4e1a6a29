package enzyme

import "github.com/gomlir/gomlir/mlir"

// BroadcastDef defines [BroadcastOp].
var BroadcastDef = &mlir.OpDef{
	Name:     "enzyme.broadcast",
	Doc:      "repeats a scalar or a tensor along new leading dimensions.",
	Example:  `%v = "enzyme.broadcast"(%x) <{shape = array<i64: 2>}> : (f64) -> tensor<2xf64>`,
	Operands: mlir.Fields{{Name: "input"}},
	Props:    mlir.Props{{Name: "shape", Is: mlir.I64Array}},
	Results:  mlir.Fields{{Name: "output", Is: mlir.AnyRankedTensor}},
	Traits:   mlir.Traits{mlir.Pure},
}

// ConcatDef defines [ConcatOp].
var ConcatDef = &mlir.OpDef{
	Name:     "enzyme.concat",
	Doc:      "stacks scalars or tensors along a new leading dimension.",
	Example:  "%v = enzyme.concat(%x, %y) : (f64, f64) -> tensor<2xf64>",
	Operands: inputs,
	Results:  mlir.Fields{{Name: "output", Is: mlir.AnyRankedTensor}},
	Traits:   mlir.Traits{mlir.Pure},
	Format:   "`(` $inputs `)` attr-dict `:` functional-type($inputs, $output)",
}

// ExtractDef defines [ExtractOp].
var ExtractDef = &mlir.OpDef{
	Name:     "enzyme.extract",
	Doc:      "takes one entry of a tensor's leading dimension.",
	Example:  "%x = enzyme.extract %v[1] : (tensor<2xf64>) -> f64",
	Operands: mlir.Fields{{Name: "input", Is: mlir.AnyRankedTensor}},
	Props:    mlir.Props{{Name: "index", Is: mlir.Int64}},
	Results:  mlir.Fields{{Name: "output"}},
	Traits:   mlir.Traits{mlir.Pure},
	Format:   "$input `[` $index `]` attr-dict `:` functional-type($input, $output)",
}
