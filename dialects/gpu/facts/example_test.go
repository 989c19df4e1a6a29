package facts_test

import (
	"fmt"

	"github.com/gomlir/gomlir/analysis/uniformity"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/gpu/facts"
	"github.com/gomlir/gomlir/mlir"
)

func Example() {
	ops, _ := asm.ParseFragment(mlir.NewContext(facts.Plugin), "in.mlir", `%r = gpu.block_dim x`)
	fmt.Println(uniformity.Declared(ops.Last().Last().Result(0)) == uniformity.Uniform)
	// Output: true
}
