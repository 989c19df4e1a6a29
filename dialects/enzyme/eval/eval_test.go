package eval_test

import (
	"fmt"
	"testing"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/enzyme/eval"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/internal/test/tooltest"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

func TestOps(t *testing.T) { tooltest.Evaluate(t, "testdata/ops.mlir") }

func TestOpsWhenLowered(t *testing.T) { tooltest.EvaluateLowered(t, "testdata/ops.mlir") }

// A stack that is not emptied is a leak.
func Example() {
	module, err := asm.Parse(mlir.NewContext(eval.Plugin, funcs.Dialect), "example.mlir", `
		func.func @f(%x: f64, %y: f64) -> f64 {
		  %stack = "enzyme.init"() : () -> !enzyme.Cache<f64>
		  "enzyme.push"(%stack, %x) : (!enzyme.Cache<f64>, f64) -> ()
		  "enzyme.push"(%stack, %y) : (!enzyme.Cache<f64>, f64) -> ()
		  %top = "enzyme.pop"(%stack) : (!enzyme.Cache<f64>) -> f64
		  return %top : f64
		}`)
	if err != nil {
		panic(err)
	}
	m := interp.New(module)
	fmt.Println(m.Call("f", 1, 2))
	fmt.Println(len(m.Leaks()), "leak")
	// Output:
	// [2.0] <nil>
	// 1 leak
}
