package tensor_test

import (
	"fmt"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/mlir"
)

func Example() {
	ctx := mlir.NewContext(tensor.Dialect)
	module := mlir.NewModule(mlir.NewBuilder(ctx)).Op()
	b := mlir.NewBuilder(ctx).At(mlir.AtEnd(module.Region(0).Entry()))

	iota := tensor.BuildGenerate(b, ctx.TensorType([]int64{4}, mlir.Index, nil), nil,
		func(_ *mlir.Builder, indices []*mlir.Value) *mlir.Value { return indices[0] })
	padded := tensor.Pad(b, iota, shaped.Consts(1), shaped.Consts(1), arith.ConstantIndex(b, 0))
	tensor.ExpandShape(b, padded, shaped.Groups{{0, 1}}, shaped.Consts(2, 3))
	fmt.Println(module)
	// Output:
	// module {
	//   %generated = tensor.generate  {
	//   ^bb0(%arg0: index):
	//     tensor.yield %arg0 : index
	//   } : tensor<4xindex>
	//   %c0 = arith.constant 0 : index
	//   %padded = tensor.pad %generated low[1] high[1] {
	//   ^bb0(%arg0: index):
	//     tensor.yield %c0 : index
	//   } : tensor<4xindex> to tensor<6xindex>
	//   %expanded = tensor.expand_shape %padded [[0, 1]] output_shape [2, 3] : tensor<6xindex> into tensor<2x3xindex>
	// }
}
