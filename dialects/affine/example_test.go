package affine_test

import (
	"fmt"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
)

func Example() {
	ctx := mlir.NewContext(affine.Dialect)
	module := mlir.NewModule(mlir.NewBuilder(ctx)).Op()
	b := mlir.NewBuilder(ctx).At(mlir.AtEnd(module.Region(0).Entry()))

	data := memref.Alloc(b, ctx.MemRefType([]int64{16}, mlir.F32, nil, nil))
	odd := affinemap.Map{Dims: 1, Results: []affinemap.Expr{affinemap.Dim(0).Add(affinemap.Const(1))}}
	affine.BuildFor(b, affine.Const(0), affine.Const(16), 2, nil, func(b *mlir.Builder, i *mlir.Value, _ []*mlir.Value) []*mlir.Value {
		x := affine.Load(b, data, affine.Dims(i))
		affine.Store(b, arith.NegF(b, x), data, affine.Applied{Map: odd, Operands: []*mlir.Value{i}})
		return nil
	})
	fmt.Println(module)
	// Output:
	// module {
	//   %alloc = memref.alloc() : memref<16xf32>
	//   affine.for %arg0 = 0 to 16 step 2 {
	//     %0 = affine.load %alloc[%arg0] : memref<16xf32>
	//     %1 = arith.negf %0 : f32
	//     affine.store %1, %alloc[%arg0 + 1] : memref<16xf32>
	//   }
	// }
}

func ExampleBuildParallel() {
	ctx := mlir.NewContext(affine.Dialect)
	module := mlir.NewModule(mlir.NewBuilder(ctx)).Op()
	b := mlir.NewBuilder(ctx).At(mlir.AtEnd(module.Region(0).Entry()))

	isEven := affinemap.Set{Dims: 1, Constraints: []affinemap.Constraint{{Expr: affinemap.Dim(0).Mod(affinemap.Const(2)), IsEquality: true}}}
	constant := func(n int64) func(*mlir.Builder) []*mlir.Value {
		return func(b *mlir.Builder) []*mlir.Value { return []*mlir.Value{arith.ConstantInt(b, mlir.I32, n)} }
	}
	count := []mlir.Type{mlir.I32}
	affine.BuildParallel(b, []affine.Range{{Lower: affine.Const(0), Upper: affine.Const(9), Step: 3}}, []arith.RMWKind{arith.RMWAddI}, count,
		func(b *mlir.Builder, counters []*mlir.Value) []*mlir.Value {
			return affine.BuildIf(b, count, isEven, counters, constant(1), constant(0)).Results()
		})
	fmt.Println(module)
	// Output:
	// module {
	//   %0 = affine.parallel (%arg0) = (0) to (9) step (3) reduce ("addi") -> (i32) {
	//     %1 = affine.if affine_set<(d0) : (d0 mod 2 == 0)>(%arg0) -> i32 {
	//       %c1_i32 = arith.constant 1 : i32
	//       affine.yield %c1_i32 : i32
	//     } else {
	//       %c0_i32 = arith.constant 0 : i32
	//       affine.yield %c0_i32 : i32
	//     }
	//     affine.yield %1 : i32
	//   }
	// }
}
