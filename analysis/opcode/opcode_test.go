package opcode_test

import (
	"fmt"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

func ExampleDefine() {
	below := &mlir.OpDef{Name: "calc.below", Operands: mlir.Fields{{Name: "a"}, {Name: "b"}}, Results: mlir.Fields{{Name: "is", Is: mlir.I1}}}
	ctx := mlir.NewContext(&mlir.Dialect{
		Name: "calc",
		Defs: &mlir.Definitions{Ops: []mlir.OpEntry{{Def: below}}},
		Attach: func(r *mlir.Registry) {
			opcode.Define(r, func(*mlir.Op) opcode.Operation {
				return opcode.Operation{Code: opcode.ICmp, Predicate: opcode.Less | opcode.Unsigned}
			}, below)
		},
	})
	op := mlir.NewBuilder(ctx).Create(below, mlir.Parts{Operands: ctx.NewBlock(mlir.I8, mlir.I8).Args()})
	fmt.Println(opcode.Of(op).Code, opcode.Of(op).Predicate.Swapped() == opcode.Greater|opcode.Unsigned)
	// Output: icmp true
}
