package nn_test

import (
	"fmt"
	"log"
	"os"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/examples/nn"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/tool/standard"
	"github.com/gomlir/gomlir/verify"
)

func Example_parse() {
	ctx := mlir.NewContext(standard.Plugins())
	module, err := asm.Parse(ctx, "square.mlir", `
		func.func @square(%x: f32) -> f32 {
		  %y = arith.mulf %x, %x : f32
		  return %y : f32
		}`)
	if err != nil {
		log.Fatal(err)
	}

	for op := range module.Walk() {
		fmt.Println(op.Name(), len(op.Operands()))
	}

	for product := range mlir.All[*arith.MulFOp](module) {
		fmt.Println(product.LHS() == product.RHS(), product.Result().Type())
	}

	if err := asm.Print(os.Stdout, module); err != nil {
		log.Fatal(err)
	}
	// Output:
	// builtin.module 0
	// func.func 0
	// arith.mulf 2
	// func.return 1
	// true f32
	// module {
	//   func.func @square(%arg0: f32) -> f32 {
	//     %0 = arith.mulf %arg0, %arg0 : f32
	//     return %0 : f32
	//   }
	// }
}

// build returns a module whose one function computes relu(relu(w*x) * relu(w*x)).
func build() (*mlir.ModuleOp, *funcs.FuncOp) {
	b := mlir.NewBuilder(mlir.NewContext(standard.Plugins(), nn.Dialect))
	module := mlir.NewModule(b)
	b.Point = mlir.AtEnd(module.Body())
	loss := funcs.Define(b, "loss", []mlir.Type{mlir.F32, mlir.F32}, func(b *mlir.Builder, args []*mlir.Value) []*mlir.Value {
		y := nn.Relu(b, arith.MulF(b, args[0], args[1]))
		return []*mlir.Value{nn.Relu(b, arith.MulF(b, y, y))}
	})
	if err := verify.Op(module); err != nil {
		log.Fatal(err)
	}
	return module, loss
}

func Example_rewrite() {
	module, loss := build()
	if err := rewrite.Apply(module, nn.ReluOfSquare); err != nil {
		log.Fatal(err)
	}
	fmt.Println(loss.Op())
	// Output:
	// func.func @loss(%arg0: f32, %arg1: f32) -> f32 {
	//   %0 = arith.mulf %arg0, %arg1 : f32
	//   %1 = nn.relu %0 : f32
	//   %2 = arith.mulf %1, %1 : f32
	//   return %2 : f32
	// }
}

func Example_gradient() {
	module, loss := build()
	_, err := autodiff.Differentiate(loss, autodiff.Request{
		Mode: autodiff.Reverse,
		Name: "slope",
		Args: []autodiff.Activity{autodiff.Active, autodiff.Const},
	})
	if err != nil {
		log.Fatal(err)
	}

	results, err := interp.New(module).Call("slope", 3.0, 2.0, 1.0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(results[0].Float(), results[1].Float())
	// Output: 36 24
}
