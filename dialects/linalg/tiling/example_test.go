package tiling_test

import (
	"fmt"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/linalg/tiling"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

func Example() {
	ctx := mlir.NewContext(linalg.Dialect, scf.Dialect)
	body, err := asm.ParseFragment(ctx, "example.mlir", `
		%init = linalg.fill ins(%zero : f32) outs(%space : tensor<8x6xf32>) -> tensor<8x6xf32>
		%r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x6xf32>) outs(%init : tensor<8x6xf32>) -> tensor<8x6xf32>`)
	if err != nil {
		panic(err)
	}
	matmul, r := body.Entry().Last(), rewrite.NewRewriter(ctx)

	op, _ := tiling.Of(matmul)
	tiled, err := tiling.Tile(r, op, tiling.Options{Sizes: shaped.Consts(2, 4)})
	if err != nil {
		panic(err)
	}
	producers := tiling.FuseProducers(r, tiled)

	fmt.Println(len(tiled.Loops), "loops around", producers[0].Name(), "and", tiled.Op.Name(), "on", tiled.Op.Result(0).Type())
	// Output: 2 loops around linalg.fill and linalg.matmul on tensor<2x?xf32>
}
