package eval_test

import (
	"fmt"
	"testing"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/index/eval"
	"github.com/gomlir/gomlir/internal/test/tooltest"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

func TestOps(t *testing.T) { tooltest.Evaluate(t, "testdata/ops.mlir") }

func TestOpsWhenLowered(t *testing.T) { tooltest.EvaluateLowered(t, "testdata/ops.mlir") }

func Example() {
	module, err := asm.Parse(mlir.NewContext(eval.Plugin, funcs.Dialect), "example.mlir", `
		func.func @f(%x: index) -> index {
		  %r = index.mul %x, %x
		  return %r : index
		}`)
	if err != nil {
		panic(err)
	}
	fmt.Println(interp.New(module).Call("f", 12))
	// Output: [144] <nil>
}
