package prove_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove"
	"github.com/gomlir/gomlir/prove/smt"
	"github.com/gomlir/gomlir/tool/standard"
)

func Example() {
	module, err := asm.Parse(mlir.NewContext(standard.Plugins()), "double.mlir", `
		func.func @product(%x: i32) -> i32 {
		  %two = arith.constant 2 : i32
		  %r = arith.muli %x, %two : i32
		  return %r : i32
		}
		func.func @shift(%x: i32) -> i32 {
		  %one = arith.constant 1 : i32
		  %r = arith.shli %x, %one : i32
		  return %r : i32
		}`)
	if err != nil {
		log.Fatal(err)
	}
	symbols := mlir.NewSymbolTable(module)
	before, _ := mlir.As[mlir.Function](symbols.Lookup("product"))
	after, _ := mlir.As[mlir.Function](symbols.Lookup("shift"))

	solver, _ := smt.Find("") // Without one, only the simplest things are proved.
	prover := &prove.Prover{Solver: solver}
	defer prover.Close()
	verdict := prover.Check(context.Background(), prove.Query{Before: before, After: after})
	fmt.Println(verdict.Outcome)
	// Output: proved
}
