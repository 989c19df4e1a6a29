package cleanup_test

import (
	"fmt"
	"log"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/cleanup"
)

func Example_stripDebugInfo() {
	module, err := asm.Parse(mlir.NewContext(mlir.AllowUnregistered), "in.mlir", `
		"demo.op"() : () -> () loc("a.c":1:2)`)
	if err == nil {
		err = pass.Apply(module, cleanup.StripDebugInfo)
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(asm.PrintOptions{Locations: true, LocalScope: true}.String(module))
	// Output:
	// module {
	//   "demo.op"() : () -> () loc(unknown)
	// } loc(unknown)
}
