package llvm_test

import (
	"fmt"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

func Example() {
	ctx := mlir.NewContext(llvm.Dialect)
	b := mlir.NewBuilder(ctx)
	pair := llvm.NewStructType(ctx, mlir.I32, mlir.F64)
	fn := llvm.Func(b, "second", llvm.NewFuncType(ctx, mlir.F64, []mlir.Type{llvm.Ptr(ctx), mlir.I64}, false))

	b = fn.Define(b)
	field := llvm.GEP(b, pair, fn.Args()[0], fn.Args()[1], 1, llvm.InBounds)
	llvm.Return(b, llvm.Load(b, mlir.F64, field, llvm.Align(8)))

	fmt.Println(fn.Op())
	// Output:
	// llvm.func @second(%arg0: !llvm.ptr, %arg1: i64) -> f64 {
	//   %0 = llvm.getelementptr inbounds %arg0[%arg1, 1] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.struct<(i32, f64)>
	//   %1 = llvm.load %0 {alignment = 8 : i64} : !llvm.ptr -> f64
	//   llvm.return %1 : f64
	// }
}
