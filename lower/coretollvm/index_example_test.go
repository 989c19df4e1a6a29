package coretollvm_test

import (
	"fmt"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/lower/coretollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

func Example_index() {
	module, err := asm.Parse(mlir.NewContext(coretollvm.Index), "example", `%bits = index.sizeof`)
	if err == nil {
		err = pass.Apply(module, coretollvm.IndexPass)
	}
	if err != nil {
		panic(err)
	}
	for op := range module.Region(0).Ops() {
		fmt.Println(op.Name())
	}
	// Output:
	// llvm.mlir.constant
}
