package facts_test

import (
	"fmt"
	"log"
	"testing"

	"github.com/gomlir/gomlir/asm"
	funcsfacts "github.com/gomlir/gomlir/dialects/funcs/facts"
	"github.com/gomlir/gomlir/dialects/memref/facts"
	"github.com/gomlir/gomlir/internal/test/tooltest"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/inline"
)

func Example_inlining() {
	module, err := asm.Parse(mlir.NewContext(funcsfacts.Plugin, facts.Plugin), "in.mlir", `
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

func TestInliningFiles(t *testing.T) { tooltest.RunPasses(t, "testdata/inlining/*.mlir") }
