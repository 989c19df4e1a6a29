package eval_test

import (
	"fmt"
	"testing"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/scf/eval"
	"github.com/gomlir/gomlir/internal/test/tooltest"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

func TestOps(t *testing.T) { tooltest.Evaluate(t, "testdata/ops.mlir") }

func TestOpsWhenLowered(t *testing.T) { tooltest.EvaluateLowered(t, "testdata/ops.mlir") }

func Example() {
	module, err := asm.Parse(mlir.NewContext(eval.Plugin, funcs.Dialect), "example.mlir", `
		func.func @f(%x: i8) -> i8 {
		  %r = scf.execute_region -> i8 { scf.yield %x : i8 }
		  return %r : i8
		}`)
	if err != nil {
		panic(err)
	}
	fmt.Println(interp.New(module).Call("f", 7))
	// Output: [7] <nil>
}
