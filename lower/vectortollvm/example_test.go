package vectortollvm_test

import (
	"fmt"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/lower/vectortollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

func Example() {
	module, err := asm.Parse(mlir.NewContext(vectortollvm.Plugin), "example", `%x = builtin.unrealized_conversion_cast to vector<4xi8>
		%y = vector.shuffle %x, %x [3, 4] : vector<4xi8>, vector<4xi8>`)
	if err == nil {
		err = pass.Apply(module, vectortollvm.Pass)
	}
	if err != nil {
		panic(err)
	}
	for op := range module.Region(0).Ops() {
		fmt.Println(op.Name())
	}
	// Output:
	// builtin.unrealized_conversion_cast
	// llvm.shufflevector
}
