package gpu

import (
	"math/bits"

	"github.com/gomlir/gomlir/mlir"
)

// ReductionDef defines #gpu.all_reduce_op.
var ReductionDef = keywords("all_reduce_op", "is how the values of work-items are combined.",
	"add", "mul", "minui", "minsi", "minnumf", "maxui", "maxsi", "maxnumf", "and", "or", "xor", "minimumf", "maximumf")

// ShuffleModeDef defines #gpu.shuffle_mode.
var ShuffleModeDef = keywords("shuffle_mode", "says how an offset picks another lane.", "xor", "down", "up", "idx")

// BroadcastDef defines #gpu.broadcast.
var BroadcastDef = keywords("broadcast", "says which lane gives its value to all.", "first_active_lane", "specific_lane")

// BarrierDef defines gpu.barrier.
var BarrierDef = &mlir.OpDef{
	Name:    "gpu.barrier",
	Doc:     "waits for all work-items of the block, and makes their writes visible to each other.",
	Example: "gpu.barrier",
	Format:  "attr-dict",
}

// AllReduceDef defines gpu.all_reduce.
var AllReduceDef = &mlir.OpDef{
	Name:     "gpu.all_reduce",
	Doc:      "combines a value from each work-item of the block, by a named reduction or by its region.",
	Example:  "%r = gpu.all_reduce add %x uniform {\n} : (f32) -> f32",
	Operands: mlir.Fields{{Name: "value", Is: number}},
	Props:    mlir.Props{{Name: "op", Is: ReductionDef, Optional: true}, uniform},
	Results:  mlir.Fields{{Name: "result", Is: number}},
	Regions:  mlir.Regions{{Name: "body"}},
	Traits:   mlir.Traits{mlir.SameTypes, mlir.IsolatedFromAbove},
	Format:   "custom<Reduction>($op) $value (`uniform` $uniform^)? $body attr-dict `:` functional-type(operands, results)",
}

// SubgroupReduceDef defines gpu.subgroup_reduce.
var SubgroupReduceDef = &mlir.OpDef{
	Name:     "gpu.subgroup_reduce",
	Doc:      "combines a value from each lane of the subgroup, or of each cluster of its lanes.",
	Example:  "%r = gpu.subgroup_reduce add %x cluster(size = 4, stride = 2) : (f32) -> f32",
	Operands: mlir.Fields{{Name: "value", Is: numberOrRow}},
	Props: mlir.Props{{Name: "op", Is: ReductionDef}, uniform,
		{Name: "cluster_size", Is: powerOfTwo, Optional: true}, {Name: "cluster_stride", Is: powerOfTwo, Default: "1"}},
	Results: mlir.Fields{{Name: "result", Is: numberOrRow}},
	Traits:  mlir.Traits{mlir.SameTypes},
	Format: "custom<Reduction>($op) $value (`uniform` $uniform^)? " +
		"(`cluster` `(` `size` `=` $cluster_size^ (`,` `stride` `=` $cluster_stride^)? `)`)? attr-dict `:` functional-type(operands, results)",
}

// YieldDef defines gpu.yield.
var YieldDef = &mlir.OpDef{
	Name:     "gpu.yield",
	Doc:      "gives the results of a region of gpu.all_reduce or gpu.warp_execute_on_lane_0.",
	Example:  warpExample,
	Operands: yielded,
	Traits:   mlir.Traits{mlir.Pure, mlir.ReturnLike, mlir.Terminator},
	Format:   yieldSyntax,
}

// ShuffleDef defines gpu.shuffle.
var ShuffleDef = &mlir.OpDef{
	Name:     "gpu.shuffle",
	Doc:      "gives the value of another lane, and whether that lane is among the first width.",
	Example:  "%r, %valid = gpu.shuffle xor %x, %offset, %width : f32",
	Operands: mlir.Fields{{Name: "value", Is: numberOrRow}, {Name: "offset", Is: mlir.I32}, {Name: "width", Is: mlir.I32}},
	Props:    mlir.Props{{Name: "mode", Is: ShuffleModeDef}},
	Results:  mlir.Fields{{Name: "shuffleResult", Is: numberOrRow}, {Name: "valid", Is: mlir.I1}},
	Traits:   mlir.Traits{Convergent, mlir.NamedResults, mlir.SameTypeOf("value", "shuffleResult")},
	Format:   "$mode $value `,` $offset `,` $width attr-dict `:` type($value)",
}

// RotateDef defines gpu.rotate.
var RotateDef = &mlir.OpDef{
	Name:     "gpu.rotate",
	Doc:      "gives the value of the lane that is an offset further round the first width, and whether this lane is among those.",
	Example:  "%r, %valid = gpu.rotate %x, 1, 16 : f32",
	Operands: mlir.Fields{{Name: "value", Is: numberOrRow}},
	Props:    mlir.Props{{Name: "offset", Is: mlir.Int32}, {Name: "width", Is: powerOfTwo}},
	Results:  mlir.Fields{{Name: "rotateResult", Is: numberOrRow}, {Name: "valid", Is: mlir.I1}},
	Traits:   mlir.Traits{Convergent, mlir.NamedResults, mlir.SameTypeOf("value", "rotateResult")},
	Format:   "$value `,` $offset `,` $width attr-dict `:` type($value)",
}

// SubgroupBroadcastDef defines gpu.subgroup_broadcast.
var SubgroupBroadcastDef = &mlir.OpDef{
	Name:     "gpu.subgroup_broadcast",
	Doc:      "gives every lane of the subgroup the value of one.",
	Example:  "%r = gpu.subgroup_broadcast %x, specific_lane %lane : f32",
	Operands: mlir.Fields{{Name: "src"}, {Name: "lane", Is: mlir.I32, Optional: true}},
	Props:    mlir.Props{{Name: "broadcast_type", Is: BroadcastDef}},
	Results:  mlir.Fields{{Name: "result"}},
	Traits:   mlir.Traits{Convergent, mlir.Elementwise, mlir.SameTypeOf("src", "result")},
	Format:   "$src `,` $broadcast_type ($lane^)? attr-dict" + typeSyntax,
}

// WarpExecuteDef defines gpu.warp_execute_on_lane_0.
var WarpExecuteDef = &mlir.OpDef{
	Name:     "gpu.warp_execute_on_lane_0",
	Doc:      "runs its region on one lane. A vector there may stand for a piece of it in each lane outside.",
	Example:  warpExample,
	Operands: mlir.Fields{{Name: "laneid", Is: mlir.Index}, {Name: "args", Variadic: true}},
	Props:    mlir.Props{{Name: "warp_size", Is: mlir.Int64}},
	Results:  mlir.Fields{{Name: "results", Variadic: true}},
	Regions:  mlir.Regions{{Name: "warpRegion", Blocks: mlir.OneBlock}},
	Traits:   mlir.Traits{Convergent, mlir.RecursiveEffects, mlir.ImplicitTerminator{Def: YieldDef}},
}

const warpExample = `%r = gpu.warp_execute_on_lane_0(%lane)[32] args(%piece : vector<1xf32>) -> (vector<1xf32>) {
^bb0(%whole: vector<32xf32>):
  gpu.yield %whole : vector<32xf32>
}`

var (
	number      = mlir.AnyOf(mlir.AnySignlessInteger, mlir.AnyFloat)
	numberOrRow = mlir.AnyOf(number, mlir.ShapedOf(fixedRow, number))
	fixedRow    = mlir.TypeWhere("a vector of rank 1 and fixed size", func(t mlir.Type) bool {
		row, ok := t.(*mlir.VectorType)
		return ok && row.Rank() == 1 && !row.Scalable()
	})
	powerOfTwo = mlir.IntWhere(mlir.Int32, "a power of two", func(n int64) bool { return bits.OnesCount32(uint32(n)) == 1 })
	uniform    = mlir.Prop{Name: "uniform", Is: mlir.Unit}
)
