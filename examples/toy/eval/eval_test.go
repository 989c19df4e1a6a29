package eval_test

import (
	"fmt"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/examples/toy/eval"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

func Example() {
	module, err := asm.Parse(mlir.NewContext(eval.Plugin, funcs.Dialect), "example.mlir", `
		func.func @f(%x: i32) -> i32 {
		  %start = toy.start : !toy.counter<1 to 6>
		  %die = toy.repeat 8 times from %start : !toy.counter<1 to 6> {
		  ^bb0(%c: !toy.counter<1 to 6>):
		    %next = toy.next %c : !toy.counter<1 to 6>
		    toy.yield %next : !toy.counter<1 to 6>
		  }
		  %three = toy.read %die : !toy.counter<1 to 6>
		  %thirty = toy.scale %three by 10 : i32
		  %r = toy.add %thirty, %x : i32
		  return %r : i32
		}`)
	if err != nil {
		panic(err)
	}
	fmt.Println(interp.New(module).Call("f", 4))
	// Output: [34] <nil>
}
