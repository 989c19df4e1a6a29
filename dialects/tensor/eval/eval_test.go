package eval_test

import (
	"fmt"
	"testing"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/tensor/eval"
	"github.com/gomlir/gomlir/internal/test/tooltest"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

func TestOps(t *testing.T) { tooltest.Evaluate(t, "testdata/ops.mlir") }

func TestLoopsChangeOnlyTheirOwnCopy(t *testing.T) { tooltest.Evaluate(t, "testdata/inplace.mlir") }

func Example() {
	module, err := asm.Parse(mlir.NewContext(eval.Plugin, funcs.Dialect), "example.mlir", `
		func.func @f(%x: tensor<1xi8>) -> tensor<2xi8> {
		  %r = tensor.concat dim(0) %x, %x : (tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
		  return %r : tensor<2xi8>
		}`)
	if err != nil {
		panic(err)
	}
	fmt.Println(interp.New(module).Call("f", []int{7}))
	// Output: [[7, 7]] <nil>
}
