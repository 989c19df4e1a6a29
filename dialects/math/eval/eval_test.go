package eval_test

import (
	"fmt"
	"testing"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/math/eval"
	"github.com/gomlir/gomlir/internal/test/tooltest"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

func TestOps(t *testing.T) { tooltest.Evaluate(t, "testdata/ops.mlir") }

func TestExtremes(t *testing.T) { tooltest.Evaluate(t, "testdata/extremes.mlir") }

func TestOpsWhenLowered(t *testing.T) { tooltest.EvaluateLowered(t, "testdata/ops.mlir") }

func Example() {
	module, err := asm.Parse(mlir.NewContext(eval.Plugin, funcs.Dialect), "example.mlir", `
		func.func @f(%x: f64) -> f64 {
		  %r = math.sqrt %x : f64
		  return %r : f64
		}`)
	if err != nil {
		panic(err)
	}
	fmt.Println(interp.New(module).Call("f", 6.25))
	// Output: [2.5] <nil>
}
