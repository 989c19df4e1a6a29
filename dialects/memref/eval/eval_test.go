package eval_test

import (
	"fmt"
	"testing"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/memref/eval"
	"github.com/gomlir/gomlir/internal/test/tooltest"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

func TestOps(t *testing.T) { tooltest.Evaluate(t, "testdata/ops.mlir") }

func TestOpsWhenLowered(t *testing.T) { tooltest.EvaluateLowered(t, "testdata/ops.mlir") }

func Example() {
	module, err := asm.Parse(mlir.NewContext(eval.Plugin, funcs.Dialect), "example.mlir", `
		func.func @f(%x: memref<f32>) -> f32 {
		  %r = memref.load %x[] : memref<f32>
		  return %r : f32
		}`)
	if err != nil {
		panic(err)
	}
	fmt.Println(interp.New(module).Call("f", []float32{1.5}))
	// Output: [1.5] <nil>
}
