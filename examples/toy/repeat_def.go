package toy

import "github.com/gomlir/gomlir/mlir"

// RepeatDef defines [RepeatOp].
var RepeatDef = &mlir.OpDef{
	Name: "toy.repeat",
	Doc:  "passes a value through its body a fixed number of times.",
	Example: `%r = toy.repeat 3 times from %a : i32 {
^bb0(%x: i32):
  %twice = toy.add %x, %x : i32
  toy.yield %twice : i32
}`,
	Operands: mlir.Fields{{Name: "initial"}},
	Props:    mlir.Props{{Name: "count", Is: mlir.IntWhere(mlir.Int64, "an i64 that is not negative", func(n int64) bool { return n >= 0 })}},
	Results:  mlir.Fields{{Name: "result"}},
	Regions:  mlir.Regions{{Name: "body", Blocks: mlir.OneBlock}},
	Traits:   mlir.Traits{mlir.RecursiveEffects, mlir.SameTypes},
	Format:   "$count `times` `from` $initial `:` type($result) $body attr-dict",
}

// YieldDef defines [YieldOp].
var YieldDef = &mlir.OpDef{
	Name: "toy.yield",
	Doc:  "ends a round of toy.repeat, with the value for the next.",
	Example: `%r = toy.repeat 2 times from %a : f32 {
^bb0(%x: f32):
  toy.yield %x : f32
}`,
	Operands: mlir.Fields{{Name: "value"}},
	Traits:   mlir.Traits{mlir.Pure, mlir.Terminator, mlir.ReturnLike, mlir.HasParent("toy.repeat")},
	Format:   "$value attr-dict `:` type($value)",
}
