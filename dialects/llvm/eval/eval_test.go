package eval_test

import (
	"fmt"
	"testing"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/llvm/eval"
	"github.com/gomlir/gomlir/internal/test/tooltest"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

func TestOps(t *testing.T) { tooltest.Evaluate(t, "testdata/ops.mlir") }

func TestNarrowPointers(t *testing.T) { tooltest.Evaluate(t, "testdata/narrow.mlir") }

func Example() {
	module, err := asm.Parse(mlir.NewContext(eval.Plugin, funcs.Dialect), "example.mlir", `
		func.func @f(%x: !llvm.ptr) -> i8 {
		  %r = llvm.load %x : !llvm.ptr -> i8
		  return %r : i8
		}`)
	if err != nil {
		panic(err)
	}
	fmt.Println(interp.New(module).Call("f", "A"))
	// Output: [65] <nil>
}
