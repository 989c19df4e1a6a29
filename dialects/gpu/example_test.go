package gpu_test

import (
	"fmt"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/mlir"
)

func Example() {
	b := mlir.NewBuilder(mlir.NewContext(gpu.Dialect))
	module := mlir.NewModule(b)
	b.Point = mlir.AtEnd(module.Body())

	arith.AddI(b, gpu.ThreadID(b, gpu.DimensionX), gpu.LaneID(b))

	fmt.Println(module.Op())
	// Output:
	// module {
	//   %thread_id_x = gpu.thread_id  x
	//   %0 = gpu.lane_id
	//   %1 = arith.addi %thread_id_x, %0 : index
	// }
}
