package facts_test

import (
	"fmt"

	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/dialects/tensor/facts"
	"github.com/gomlir/gomlir/mlir"
)

func Example() {
	body, err := asm.ParseFragment(mlir.NewContext(tensor.Dialect, facts.Plugin), "example.mlir", `
		%flat = tensor.collapse_shape %m [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
		%x = tensor.extract %flat[%i] : tensor<6xf32>`)
	if err != nil {
		panic(err)
	}
	model := cost.Model{Target: new(cost.Default())}
	for op := range body.Ops() {
		fmt.Println(op.Name(), model.Op(op))
	}
	// Output:
	// tensor.collapse_shape 0
	// tensor.extract 1
}
