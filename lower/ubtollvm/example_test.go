package ubtollvm_test

import (
	"fmt"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/lower/ubtollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

func Example() {
	module, err := asm.Parse(mlir.NewContext(ubtollvm.Plugin), "example", `%x = ub.poison : index`)
	if err == nil {
		err = pass.Apply(module, ubtollvm.Pass)
	}
	if err != nil {
		panic(err)
	}
	for op := range module.Region(0).Ops() {
		fmt.Println(op.Name())
	}
	// Output:
	// llvm.mlir.poison
}
