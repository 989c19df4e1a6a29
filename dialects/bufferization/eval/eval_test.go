package eval_test

import (
	"fmt"
	"testing"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/bufferization/eval"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/internal/test/tooltest"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

func TestOps(t *testing.T) { tooltest.Evaluate(t, "testdata/ops.mlir") }

func Example() {
	module, err := asm.Parse(mlir.NewContext(eval.Plugin, funcs.Dialect), "example.mlir", `
		func.func @f(%m: memref<2xi8>) -> tensor<2xi8> {
		  %t = bufferization.to_tensor %m : memref<2xi8> to tensor<2xi8>
		  return %t : tensor<2xi8>
		}`)
	if err != nil {
		panic(err)
	}
	fmt.Println(interp.New(module).Call("f", []int8{7, 8}))
	// Output: [[7, 8]] <nil>
}
