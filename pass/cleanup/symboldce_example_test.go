package cleanup_test

import (
	"fmt"
	"log"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/cleanup"
)

func Example_symbolDCE() {
	module, err := asm.Parse(mlir.NewContext(funcs.Dialect), "in.mlir", `
		func.func private @used()
		func.func private @unused()
		func.func @main() {
		  call @used() : () -> ()
		  return
		}`)
	if err == nil {
		err = pass.Apply(module, cleanup.SymbolDCE)
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(module)
	// Output:
	// module {
	//   func.func private @used()
	//   func.func @main() {
	//     call @used() : () -> ()
	//     return
	//   }
	// }
}
