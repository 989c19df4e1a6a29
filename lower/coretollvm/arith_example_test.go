package coretollvm_test

import (
	"fmt"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/lower/coretollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

func Example_arith() {
	module, err := asm.Parse(mlir.NewContext(coretollvm.Arith), "example", `%x = ub.poison : i8
		%y = arith.shli %x, %x : i8`)
	if err == nil {
		err = pass.Apply(module, coretollvm.ArithPass)
	}
	if err != nil {
		panic(err)
	}
	for op := range module.Region(0).Ops() {
		fmt.Println(op.Name())
	}
	// Output:
	// ub.poison
	// llvm.shl
}
