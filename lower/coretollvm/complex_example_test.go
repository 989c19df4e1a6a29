package coretollvm_test

import (
	"fmt"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/lower/coretollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

func Example_complex() {
	module, err := asm.Parse(mlir.NewContext(coretollvm.Complex), "example", `%i = complex.constant [0.0, 1.0] : complex<f64>`)
	if err == nil {
		err = pass.Apply(module, coretollvm.ComplexPass)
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
