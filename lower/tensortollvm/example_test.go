package tensortollvm_test

import (
	"fmt"
	"log"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/lower/tensortollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

func Example() {
	module, err := asm.Parse(mlir.NewContext(funcs.Dialect, tensor.Dialect, llvm.Dialect), "example.mlir", `
		func.func @get(%pair: tensor<2xf64>, %i: index) -> f64 {
			%x = tensor.extract %pair[%i] : tensor<2xf64>
			return %x : f64
		}`)
	if err == nil {
		err = pass.Apply(module, tensortollvm.Pass)
	}
	if err != nil {
		log.Fatal(err)
	}
	for op := range module.WalkPost() {
		fmt.Print(op.Name(), " ")
	}
	// Output: arith.index_cast llvm.extractelement func.return func.func builtin.module
}
