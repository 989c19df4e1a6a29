package tape_test

import (
	"fmt"
	"log"
	"testing"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/enzyme/tape"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/tool"
)

func TestFiles(t *testing.T) {
	opt := tool.New("gomlir", tape.Plugin, funcs.Dialect)
	opt.Passes = append(opt.Passes, tape.RemoveUnnecessary, tape.ToMemRef)
	mlirtest.RunFiles(t, opt, "testdata/*.mlir")
}

func ExamplePromote() {
	fn, err := asm.ParseOptions{NoImplicitModule: true}.Parse(mlir.NewContext(tape.Plugin, funcs.Dialect), "in.mlir", `
		func.func @f(%x: f64) -> f64 {
		  %stack = "enzyme.init"() : () -> !enzyme.Cache<f64>
		  "enzyme.push"(%stack, %x) : (!enzyme.Cache<f64>, f64) -> ()
		  %y = "enzyme.pop"(%stack) : (!enzyme.Cache<f64>) -> f64
		  return %y : f64
		}`)
	if err == nil {
		err = tape.Promote(fn)
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(fn)
	// Output:
	// func.func @f(%arg0: f64) -> f64 {
	//   return %arg0 : f64
	// }
}
