package golang

import "github.com/gomlir/gomlir/mlir"

const typed = " attr-dict `:` functional-type(operands, results)"

var (
	allocated = mlir.Fields{{Name: "result", Is: RefDef, Effects: mlir.Allocates}}
	reference = mlir.Fields{{Name: "result", Is: RefDef}}
	guard     = mlir.Field{Name: "guard", Is: mlir.I1, Optional: true}
)

// NewDef defines [NewOp].
var NewDef = &mlir.OpDef{
	Name:    "go.new",
	Doc:     "points to a new variable.",
	Example: `%p = go.new : !go.ref<"*float64", true>`,
	Results: allocated,
	Format:  "attr-dict `:` type($result)",
}

// MakeDef defines [MakeOp].
var MakeDef = &mlir.OpDef{
	Name:     "go.make",
	Doc:      "makes a slice of a length and a capacity, or without those a map.",
	Example:  `%s = go.make(%n, %n) : (i64, i64) -> !go.ref<"[]float64", true>`,
	Operands: mlir.Fields{{Name: "sizes", Is: mlir.I64, Variadic: true}},
	Results:  allocated,
	Format:   "`(` $sizes `)`" + typed,
}

// GrowDef defines [GrowOp].
var GrowDef = &mlir.OpDef{
	Name:     "go.grow",
	Doc:      "makes the slice that append would, for more elements than there is room for. Its contents are yet to be stored.",
	Example:  `%t = go.grow %s by %n : (!go.ref<"[]int", false>, i64) -> !go.ref<"[]int", false>`,
	Operands: mlir.Fields{{Name: "slice", Is: RefDef}, {Name: "count", Is: mlir.I64}},
	Results:  allocated,
	Format:   "$slice `by` $count" + typed,
}

// GlobalDef defines [GlobalOp].
var GlobalDef = &mlir.OpDef{
	Name:    "go.global",
	Doc:     "points to a variable of a package.",
	Example: `%p = go.global "«os».Args" : !go.ref<"*[]string", false>`,
	Props:   mlir.Props{{Name: "name", Is: mlir.String}},
	Results: reference,
	Traits:  mlir.Traits{mlir.Pure},
	Format:  "$name attr-dict `:` type($result)",
}

// FieldDef defines [FieldOp].
var FieldDef = &mlir.OpDef{
	Name:     "go.field",
	Doc:      "points to a field of a struct, which lies some bytes into it.",
	Example:  `%y = go.field %p "y" at 8 : (!go.ref<"*vec", true>) -> !go.ref<"*float64", true>`,
	Operands: mlir.Fields{{Name: "base", Is: RefDef}},
	Props:    mlir.Props{{Name: "name", Is: mlir.String}, {Name: "offset", Is: mlir.Int64}},
	Results:  reference,
	Traits:   mlir.Traits{mlir.NoEffects},
	Format:   "$base $name `at` $offset" + typed,
}

// IndexDef defines [IndexOp].
var IndexDef = &mlir.OpDef{
	Name:     "go.index",
	Doc:      "points to an element, of some bytes, of a slice or of an array that is pointed to.",
	Example:  `%p = go.index %s[%i] by 8 : (!go.ref<"[]int", false>, i64) -> !go.ref<"*int", false>`,
	Operands: mlir.Fields{{Name: "base", Is: RefDef}, {Name: "position", Is: mlir.I64}},
	Props:    mlir.Props{{Name: "stride", Is: mlir.Int64}},
	Results:  reference,
	Traits:   mlir.Traits{mlir.NoEffects},
	Format:   "$base `[` $position `]` `by` $stride" + typed,
}

// ViewDef defines [ViewOp].
var ViewDef = &mlir.OpDef{
	Name:     "go.view",
	Doc:      "slices or converts its first operand. The result starts a multiple of the stride further on.",
	Example:  `%t = go.view "$0[$1:]" by 8 (%s, %i) : (!go.ref<"[]int", false>, i64) -> !go.ref<"[]int", false>`,
	Operands: mlir.Fields{{Name: "base", Is: RefDef}, {Name: "bounds", Is: mlir.I64, Variadic: true}},
	Props:    mlir.Props{{Name: "text", Is: mlir.String}, {Name: "stride", Is: mlir.Int64}},
	Results:  reference,
	Traits:   mlir.Traits{mlir.NoEffects},
	Format:   "$text `by` $stride `(` operands `)`" + typed,
}

// SameDef defines [SameOp].
var SameDef = &mlir.OpDef{
	Name:     "go.same",
	Doc:      "tells whether two pointers, or two maps, are the same.",
	Example:  `%b = go.same %p, %q : (!go.ref<"*int", false>, !go.ref<"*int", false>) -> i1`,
	Operands: mlir.Fields{{Name: "lhs", Is: RefDef}, {Name: "rhs", Is: RefDef}},
	Results:  mlir.Fields{{Name: "result", Is: mlir.I1}},
	Traits:   mlir.Traits{mlir.Pure},
	Format:   "$lhs `,` $rhs" + typed,
}

// LoadDef defines [LoadOp].
var LoadDef = &mlir.OpDef{
	Name:     "go.load",
	Doc:      "reads a variable that is no struct and no array.",
	Example:  `%x = go.load %p : (!go.ref<"*float64", true>) -> f64`,
	Operands: mlir.Fields{{Name: "ref", Is: RefDef, Effects: mlir.Reads}},
	Results:  mlir.Fields{{Name: "result"}},
	Format:   "$ref" + typed,
}

// StoreDef defines [StoreOp].
var StoreDef = &mlir.OpDef{
	Name:     "go.store",
	Doc:      "writes a variable that is no struct and no array, unless its guard is false.",
	Example:  `go.store %p, %x : (!go.ref<"*float64", true>, f64) -> ()`,
	Operands: mlir.Fields{{Name: "ref", Is: RefDef, Effects: mlir.Writes}, {Name: "value"}, guard},
	Format:   "$ref `,` $value (`if` $guard^)?" + typed,
}

var entryProps = mlir.Props{{Name: "path", Is: mlir.String}, {Name: "declared", Is: mlir.String}}

// LookupDef defines [LookupOp].
var LookupDef = &mlir.OpDef{
	Name:     "go.lookup",
	Doc:      "reads a part of a map's entry, or zero. The path selects the part, which has the declared type.",
	Example:  `%x = go.lookup %m[%k] ".y" as "float64" : (!go.ref<"map[int64]vec", true>, i64) -> f64`,
	Operands: mlir.Fields{{Name: "ref", Is: RefDef, Effects: mlir.Reads}, {Name: "key"}},
	Props:    entryProps,
	Results:  mlir.Fields{{Name: "result"}},
	Format:   "$ref `[` $key `]` $path `as` $declared" + typed,
}

// UpdateDef defines [UpdateOp].
var UpdateDef = &mlir.OpDef{
	Name:     "go.update",
	Doc:      "writes a part of a map's entry, which it adds if need be, unless its guard is false.",
	Example:  `go.update %m[%k] ".y" as "float64", %x : (!go.ref<"map[int64]vec", true>, i64, f64) -> ()`,
	Operands: mlir.Fields{{Name: "ref", Is: RefDef, Effects: mlir.Writes}, {Name: "key"}, {Name: "value"}, guard},
	Props:    entryProps,
	Format:   "$ref `[` $key `]` $path `as` $declared `,` $value (`if` $guard^)?" + typed,
}
