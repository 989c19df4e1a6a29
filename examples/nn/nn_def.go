package nn

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// ReluDef defines [ReluOp].
var ReluDef = &mlir.OpDef{
	Name:     "nn.relu",
	Doc:      "gives its input if that is positive, and zero if it is negative.",
	Example:  "%y = nn.relu %x : f32",
	Operands: mlir.Fields{{Name: "input", Is: mlir.AnyFloat}},
	Results:  mlir.Fields{{Name: "output", Is: mlir.AnyFloat}},
	Traits:   mlir.Traits{mlir.Pure, mlir.SameTypes, opcode.Expands(relu)},
	Format:   "$input attr-dict `:` type($output)",
}

func relu(_ *mlir.Op, x []*opcode.Term) *opcode.Term {
	return x[0].Apply(opcode.Maximum, x[0].Float(0))
}
