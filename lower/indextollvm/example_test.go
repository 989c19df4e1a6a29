package indextollvm_test

import (
	"fmt"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/lower/indextollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

func Example() {
	module, err := asm.Parse(mlir.NewContext(indextollvm.Plugin), "example", `%bits = index.sizeof`)
	if err == nil {
		err = pass.Apply(module, indextollvm.Pass)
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
