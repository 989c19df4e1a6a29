package chlo_test

import (
	"fmt"
	"testing"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/chlo"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/verify"
)

func TestDefinitions(t *testing.T) { mlirtest.CheckDialect(t, chlo.Dialect) }

func Example() {
	ops, err := asm.ParseFragment(mlir.NewContext(chlo.Dialect), "example.mlir",
		"%top:2 = chlo.top_k(%x, k = 2) : tensor<8xf32> -> (tensor<3xf32>, tensor<3xi32>)")
	if err != nil {
		panic(err)
	}
	fmt.Println(verify.Op(ops.Entry().First()))
	// Output: example.mlir:1:10: error: 'chlo.top_k' op gives (tensor<2xf32>, tensor<2xi32>), not (tensor<3xf32>, tensor<3xi32>)
}
