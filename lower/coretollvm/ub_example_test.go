package coretollvm_test

import (
	"fmt"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/lower/coretollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

func Example_ub() {
	module, err := asm.Parse(mlir.NewContext(coretollvm.UB), "example", `%x = ub.poison : index`)
	if err == nil {
		err = pass.Apply(module, coretollvm.UBPass)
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
