package inlining_test

import (
	"fmt"
	"log"
	"testing"

	"github.com/gomlir/gomlir/asm"
	funcsinlining "github.com/gomlir/gomlir/dialects/funcs/inlining"
	"github.com/gomlir/gomlir/dialects/memref/inlining"
	"github.com/gomlir/gomlir/internal/passtest"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/inline"
)

func Example() {
	module, err := asm.Parse(mlir.NewContext(funcsinlining.Plugin, inlining.Plugin), "in.mlir", `
		func.func private @fill(memref<64xi8>)
		func.func private @work() {
		  %buffer = memref.alloca() : memref<64xi8>
		  call @fill(%buffer) : (memref<64xi8>) -> ()
		  return
		}
		func.func @forever() {
		  cf.br ^loop
		^loop:
		  call @work() : () -> ()
		  cf.br ^loop
		}`)
	if err == nil {
		err = pass.Apply(module, inline.Pass)
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(module)
	// Output:
	// module {
	//   func.func private @fill(memref<64xi8>)
	//   func.func @forever() {
	//     %alloca = memref.alloca() : memref<64xi8>
	//     cf.br ^bb1
	//   ^bb1:  // 2 preds: ^bb0, ^bb1
	//     call @fill(%alloca) : (memref<64xi8>) -> ()
	//     cf.br ^bb1
	//   }
	// }
}

func TestFiles(t *testing.T) { passtest.Run(t, "testdata/*.mlir") }
