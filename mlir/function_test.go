package mlir_test

import (
	"fmt"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/verify"
)

func ExampleFunctionDef() {
	funcDef := mlir.FunctionDef(mlir.OpDef{Name: "toy.func", Doc: "defines a function."})
	toy := &mlir.Dialect{Name: "toy", Defs: &mlir.Definitions{Ops: []mlir.OpEntry{{Def: funcDef}}, Syntax: asm.Syntax}}

	module, _ := asm.Parse(mlir.NewContext(toy), "f.mlir", "toy.func private @f(i32 {toy.mark}) -> f32")
	fn, _ := mlir.As[mlir.Function](module.Region(0).Entry().First())
	args, _ := fn.Signature()
	fn.SetSignature(args, args)
	fmt.Println(fn.Op())

	mlir.SetVisibility(fn, mlir.Public)
	fmt.Println(mlir.DiagnosticsOf(verify.Op(module), nil)[0].Message)
	// Output:
	// toy.func private @f(i32 {toy.mark}) -> i32
	// 'toy.func' op only declares its symbol, so it cannot be public
}

func ExampleDenseAttr_Reshape() {
	ctx := mlir.NewContext()
	row := ctx.DenseInts(ctx.TensorType([]int64{6}, mlir.I8, nil), 1, 2, 3, 4, 5, 6)
	fmt.Println(row.Reshape(ctx, 2, 3))
	// Output: dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
}
