package memref_test

import (
	"fmt"

	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
)

// Builders work out the type of each view.
func Example() {
	ctx := mlir.NewContext(memref.Dialect)
	b := mlir.NewBuilder(ctx)
	grid := memref.Alloc(b, ctx.MemRefType([]int64{4, 6}, mlir.F32, nil, nil))
	row := memref.SubView(b, grid, shaped.Slice{Offsets: shaped.Consts(2, 0), Sizes: shaped.Consts(1, 6), Strides: shaped.Consts(1, 1)}, 0)
	pairs := memref.ExpandShape(b, row, shaped.Groups{{0, 1}}, shaped.Consts(3, 2))
	fmt.Println(row.Type())
	fmt.Println(memref.Transpose(b, pairs, 1, 0).Type())
	// Output:
	// memref<6xf32, strided<[1], offset: 12>>
	// memref<2x3xf32, strided<[1, 2], offset: 12>>
}
