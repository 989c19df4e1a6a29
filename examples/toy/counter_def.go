package toy

import "github.com/gomlir/gomlir/mlir"

// RangeDef defines [RangeAttr].
var RangeDef = &mlir.AttrDef{
	Name:    "toy.range",
	Doc:     "is the integers from low to high, both included.",
	Example: "#toy.range<1 to 6>",
	Params:  mlir.Props{{Name: "low", Is: mlir.Int32}, {Name: "high", Is: mlir.Int32}},
	Format:  "`<` $low `to` $high `>`",
}

// CounterDef defines [CounterType].
var CounterDef = &mlir.TypeDef{
	Name:    "toy.counter",
	Doc:     "is an integer that stays within a range.",
	Example: "!toy.counter<1 to 6>",
	Params:  mlir.Props{{Name: "range", Is: RangeDef}},
	Format:  "`` $range",
}

// OverflowDef defines [Overflow].
var OverflowDef = &mlir.EnumDef{
	Doc:   "says what follows a counter's highest value: the lowest, or the same again.",
	Cases: mlir.Numbered("wrap", "saturate"),
}

// StartDef defines [StartOp].
var StartDef = &mlir.OpDef{
	Name:    "toy.start",
	Doc:     "gives a counter at the lowest value of its range.",
	Example: "%die = toy.start : !toy.counter<1 to 6>",
	Results: mlir.Fields{{Name: "counter", Is: CounterDef}},
	Traits:  mlir.Traits{mlir.Pure},
	Format:  "attr-dict `:` qualified(type($counter))",
}

// NextDef defines [NextOp].
var NextDef = &mlir.OpDef{
	Name:     "toy.next",
	Doc:      "gives the value after a counter's.",
	Example:  "%r = toy.next %die saturate : !toy.counter<1 to 6>",
	Operands: mlir.Fields{{Name: "counter", Is: CounterDef}},
	Props:    mlir.Props{{Name: "overflow", Is: OverflowDef, Default: "wrap"}},
	Results:  mlir.Fields{{Name: "result", Is: CounterDef}},
	Traits:   mlir.Traits{mlir.Pure, mlir.SameTypes},
	Format:   "$counter ($overflow^)? attr-dict `:` qualified(type($result))",
}

// ReadDef defines [ReadOp].
var ReadDef = &mlir.OpDef{
	Name:     "toy.read",
	Doc:      "gives a counter's value as an i32.",
	Example:  "%n = toy.read %die : !toy.counter<1 to 6>",
	Operands: mlir.Fields{{Name: "counter", Is: CounterDef}},
	Results:  mlir.Fields{{Name: "value", Is: mlir.I32}},
	Traits:   mlir.Traits{mlir.Pure},
	Format:   "$counter attr-dict `:` qualified(type($counter))",
}
