package enzyme

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/mlir"
)

// OrderingDef defines [Ordering].
var OrderingDef = &mlir.EnumDef{
	Doc: "says how an atomic update is ordered with other accesses, as in LLVM.",
	Cases: mlir.EnumCases{
		{Name: "not_atomic"}, {Name: "unordered", Value: 1}, {Name: "monotonic", Value: 2}, {Name: "acquire", Value: 4},
		{Name: "release", Value: 5}, {Name: "acq_rel", Value: 6}, {Name: "seq_cst", Value: 7},
	},
}

var (
	indices     = mlir.Field{Name: "indices", Is: mlir.Index, Variadic: true}
	sizes       = mlir.Field{Name: "sizes", Is: mlir.Index, Variadic: true}
	staticSizes = mlir.Prop{Name: "static_sizes", Is: mlir.I64Array}

	number  = mlir.AnyOf(mlir.AnySignlessInteger, mlir.AnyFloat)
	updated = mlir.Fields{
		{Name: "value", Is: number}, {Name: "memref", Is: mlir.AnyRankedMemRef, Effects: mlir.Reads | mlir.Writes}, indices,
	}
	rmwKind   = mlir.Prop{Name: "kind", Is: arith.RMWKindDef}
	alignment = mlir.Prop{Name: "alignment", Is: mlir.Int64, Optional: true}
	rmwTraits = mlir.Traits{mlir.SameTypeOf("value", "result"), mlir.ElemOf("memref", "value")}
)

const (
	elementFormat = "$memref `[` $indices `]` `(` custom<DynamicIndexList>($sizes, $static_sizes) `)` attr-dict `:` type($memref)"
	rmwFormat     = arith.FastMathSyntax + properties + "attr-dict `:` `(` type($value) `,` type($memref) `)` `->` type($result)"
)

// LoadDef defines [LoadOp].
var LoadDef = &mlir.OpDef{
	Name:     "enzyme.load",
	Doc:      "is memref.load, with a note of the memref's sizes.",
	Example:  "%x = enzyme.load %m[%i] ([%n]) : memref<?xf64>",
	Operands: mlir.Fields{{Name: "memref", Is: mlir.AnyRankedMemRef, Effects: mlir.Reads}, indices, sizes},
	Props:    mlir.Props{staticSizes},
	Results:  mlir.Fields{{Name: "result"}},
	Traits:   mlir.Traits{mlir.ElemOf("memref", "result")},
	Format:   elementFormat,
}

// StoreDef defines [StoreOp].
var StoreDef = &mlir.OpDef{
	Name:     "enzyme.store",
	Doc:      "is memref.store, with a note of the memref's sizes.",
	Example:  "enzyme.store %x, %m[%i] ([%n]) : memref<?xf64>",
	Operands: mlir.Fields{{Name: "value"}, {Name: "memref", Is: mlir.AnyRankedMemRef, Effects: mlir.Writes}, indices, sizes},
	Props:    mlir.Props{staticSizes},
	Traits:   mlir.Traits{mlir.ElemOf("memref", "value")},
	Format:   "$value `,` " + elementFormat,
}

// AtomicRMWDef defines [AtomicRMWOp].
var AtomicRMWDef = &mlir.OpDef{
	Name:     "enzyme.atomic_rmw",
	Doc:      "is memref.atomic_rmw with an ordering.",
	Example:  "%old = enzyme.atomic_rmw addf %x, %m[%i] monotonic : (f64, memref<4xf64>) -> f64",
	Operands: updated,
	Props:    mlir.Props{rmwKind, {Name: "ordering", Is: OrderingDef}, alignment, arith.FastMathProp},
	Results:  mlir.Fields{{Name: "result"}},
	Traits:   rmwTraits,
	Format:   "$kind $value `,` $memref `[` $indices `]` $ordering " + rmwFormat,
}

// AffineAtomicRMWDef defines [AffineAtomicRMWOp].
var AffineAtomicRMWDef = &mlir.OpDef{
	Name:     "enzyme.affine_atomic_rmw",
	Doc:      "is enzyme.atomic_rmw at the element that an affine map gives.",
	Example:  "%old = enzyme.affine_atomic_rmw addf %x, %m, (affine_map<(d0) -> (d0 + 1)>)[%i] monotonic : (f64, memref<4xf64>) -> f64",
	Operands: updated,
	Props: mlir.Props{
		rmwKind, {Name: "ordering", Is: OrderingDef, Optional: true}, {Name: "map", Is: mlir.AnyAffineMapAttr},
		alignment, arith.FastMathProp,
	},
	Results: mlir.Fields{{Name: "result"}},
	Traits:  rmwTraits,
	Format:  "$kind $value `,` $memref `,` `(` $map `)` `[` $indices `]` ($ordering^)? " + rmwFormat,
}

// DumpDef defines [DumpOp].
var DumpDef = &mlir.OpDef{
	Name:     "enzyme.dump",
	Doc:      "gives its operand, and asks the program that runs it to show that with a label.",
	Example:  `%y = enzyme.dump %x <{label = "x"}> : (f64) -> f64`,
	Operands: mlir.Fields{{Name: "value"}},
	Props:    mlir.Props{{Name: "label", Is: mlir.String}},
	Results:  mlir.Fields{{Name: "output"}},
	Traits:   mlir.Traits{mlir.SameTypes},
	Format:   "$value" + properties + "attr-dict `:` functional-type($value, $output)",
}
