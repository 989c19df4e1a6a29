package cleanup_test

import (
	"fmt"
	"log"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/cleanup"
)

func Example_reconcileCasts() {
	module, err := asm.Parse(mlir.NewContext(mlir.AllowUnregistered), "in.mlir", `
		%a = "demo.make"() : () -> i64
		%b = builtin.unrealized_conversion_cast %a : i64 to index
		%c = builtin.unrealized_conversion_cast %b : index to i64
		"demo.use"(%c) : (i64) -> ()`)
	if err == nil {
		err = pass.Apply(module, cleanup.ReconcileCasts)
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(asm.PrintOptions{}.String(module))
	// Output:
	// module {
	//   %0 = "demo.make"() : () -> i64
	//   "demo.use"(%0) : (i64) -> ()
	// }
}
