package facts_test

import (
	"fmt"
	"log"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/affine/facts"
	funcsfacts "github.com/gomlir/gomlir/dialects/funcs/facts"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/inline"
)

func Example() {
	module, err := asm.Parse(mlir.NewContext(facts.Plugin, funcsfacts.Plugin), "in.mlir", `
		func.func private @clear(%m: memref<8xi8>, %i: index, %x: i8) {
		  affine.store %x, %m[%i] : memref<8xi8>
		  return
		}
		func.func @f(%m: memref<8xi8>, %x: i8) {
		  affine.for %i = 0 to 8 {
		    func.call @clear(%m, %i, %x) : (memref<8xi8>, index, i8) -> ()
		  }
		  return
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
	//   func.func @f(%arg0: memref<8xi8>, %arg1: i8) {
	//     affine.for %arg2 = 0 to 8 {
	//       affine.store %arg1, %arg0[%arg2] : memref<8xi8>
	//     }
	//     return
	//   }
	// }
}
