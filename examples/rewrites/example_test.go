package rewrites_test

import (
	"context"
	"os"

	"github.com/gomlir/gomlir/tool"
	"github.com/gomlir/gomlir/tool/standard"
)

func Example() {
	standard.New("gomlir").Run(context.Background(), tool.Streams{Stdout: os.Stdout, Stderr: os.Stdout},
		"opt", "average.mlir", "--rules", "shifts.rules")
	// Output:
	// module {
	//   func.func @scaled_average(%arg0: i32, %arg1: i32) -> (i32, i32) {
	//     %c2_i32 = arith.constant 2 : i32
	//     %c10_i32 = arith.constant 10 : i32
	//     %0 = arith.addi %arg0, %arg1 : i32
	//     %1 = arith.divsi %0, %c2_i32 : i32
	//     %c3_i32 = arith.constant 3 : i32
	//     %2 = arith.shli %1, %c3_i32 : i32
	//     %3 = arith.muli %1, %c10_i32 : i32
	//     return %2, %3 : i32, i32
	//   }
	// }
}
