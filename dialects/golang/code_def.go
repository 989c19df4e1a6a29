package golang

import "github.com/gomlir/gomlir/mlir"

var (
	textProp = mlir.Prop{Name: "text", Is: mlir.String}
	argsList = mlir.Fields{{Name: "args", Variadic: true}}
)

const applied = "`(` $args `)` attr-dict `:` functional-type($args, results)"

// ZeroDef defines [ZeroOp].
var ZeroDef = &mlir.OpDef{
	Name:    "go.zero",
	Doc:     "gives the zero value of a type.",
	Example: `%nil = go.zero : !go.ref<"[]float64", true>`,
	Results: mlir.Fields{{Name: "result", Is: mlir.AnyOf(ValueDef, RefDef)}},
	Traits:  mlir.Traits{mlir.Pure},
	Format:  "attr-dict `:` type($result)",
}

// EvalDef defines [EvalOp].
var EvalDef = &mlir.OpDef{
	Name:     "go.eval",
	Doc:      "gives the value of an expression that touches no memory and has no derivative.",
	Example:  `%n = go.eval "int64(len($0))"(%s) : (!go.value<"string">) -> i64`,
	Operands: argsList,
	Props:    mlir.Props{textProp},
	Results:  mlir.Fields{{Name: "result"}},
	Traits:   mlir.Traits{mlir.NoEffects},
	Format:   "$text " + applied,
}

// ConductDef defines [Conduct].
var ConductDef = &mlir.EnumDef{
	Doc: "says what code that stays Go may do. Quiet code writes nothing that the function reads. Code that writes passes no derivative " +
		"all the same. Code that prints makes text or bits of floats, and code that parses makes floats of those. " +
		"Opaque code may do anything, and so may guessed code, which is not expected to run.",
	Cases: mlir.Numbered("quiet", "writes", "prints", "parses", "opaque", "guessed"),
}

// CallDef defines [CallOp].
var CallDef = &mlir.OpDef{
	Name:     "go.call",
	Doc:      "runs code that stays Go. Why says what keeps a derivative from following it.",
	Example:  `%r = go.call quiet "«math/rand».Float64()"() : () -> f64`,
	Operands: argsList,
	Props:    mlir.Props{{Name: "conduct", Is: ConductDef}, textProp, {Name: "why", Is: mlir.String, Optional: true}},
	Results:  mlir.Fields{{Name: "outputs", Variadic: true}},
	Format:   "$conduct $text " + applied,
}

// PanicDef defines [PanicOp].
var PanicDef = &mlir.OpDef{
	Name:     "go.panic",
	Doc:      "panics with the value of an expression.",
	Example:  `go.panic "$0"(%s) : (!go.value<"string">) -> ()`,
	Operands: argsList,
	Props:    mlir.Props{textProp},
	Traits:   mlir.Traits{mlir.Terminator},
	Format:   "$text " + applied,
}

// MathDef defines [MathOp].
var MathDef = &mlir.OpDef{
	Name:     "go.math",
	Doc:      "calls a function of package math.",
	Example:  `%r = go.math "Hypot"(%x, %y) : (f64, f64) -> f64`,
	Operands: argsList,
	Props:    mlir.Props{{Name: "function", Is: mlir.String}},
	Results:  mlir.Fields{{Name: "result", Is: mlir.F64}},
	Traits:   mlir.Traits{mlir.Pure},
	Format:   "$function " + applied,
}

// DetachDef defines [DetachOp].
var DetachDef = &mlir.OpDef{
	Name:     "go.detach",
	Doc:      "gives a float without its derivative.",
	Example:  "%r = go.detach %x : f64",
	Operands: mlir.Fields{{Name: "value", Is: mlir.AnyOf(mlir.F32, mlir.F64)}},
	Results:  mlir.Fields{{Name: "result"}},
	Traits:   mlir.Traits{mlir.Pure, mlir.SameTypes},
	Format:   "$value attr-dict `:` type($result)",
}

// DependDef defines [DependOp].
var DependDef = &mlir.OpDef{
	Name:    "go.depend",
	Doc:     "gives a float, and adds to its derivative that of another times a slope.",
	Example: "%r = go.depend %y on %x by %slope : f64",
	Operands: mlir.Fields{
		{Name: "value", Is: mlir.AnyOf(mlir.F32, mlir.F64)}, {Name: "variable"}, {Name: "slope"},
	},
	Results: mlir.Fields{{Name: "result"}},
	Traits:  mlir.Traits{mlir.Pure, mlir.SameTypes},
	Format:  "$value `on` $variable `by` $slope attr-dict `:` type($result)",
}

// AcquireDef defines [AcquireOp].
var AcquireDef = &mlir.OpDef{
	Name:    "go.acquire",
	Doc:     "points to a variable from a pool, which keeps its memory from one run of a derivative to the next.",
	Example: `%arena = go.acquire : !go.value<"*gomlirArena[float64]">`,
	Results: mlir.Fields{{Name: "result", Is: ValueDef, Effects: mlir.Allocates}},
	Format:  "attr-dict `:` type($result)",
}

// ReleaseDef defines [ReleaseOp].
var ReleaseDef = &mlir.OpDef{
	Name:     "go.release",
	Doc:      "resets such a variable, and returns it to its pool.",
	Example:  `go.release %arena : !go.value<"*gomlirArena[float64]">`,
	Operands: mlir.Fields{{Name: "pooled", Is: ValueDef}},
	Format:   "$pooled attr-dict `:` type($pooled)",
}

var tagProp = mlir.Prop{Name: "tag", Is: mlir.String}

// WrapDef defines [WrapOp].
var WrapDef = &mlir.OpDef{
	Name: "go.wrap",
	Doc: "makes an interface or a function, which holds its operand if it has one. The tag names the dynamic type or the code. " +
		"If it is boxed, an interface holds a copy of what the operand points to, which must never change.",
	Example:  `%i = go.wrap "*int" as "any($0)"(%p) : (!go.ref<"*int", false>) -> !go.ref<"any", true>`,
	Operands: mlir.Fields{{Name: "args", Variadic: true, Effects: mlir.Reads}},
	Props:    mlir.Props{tagProp, textProp, {Name: "boxed", Is: mlir.Unit}},
	Results:  mlir.Fields{{Name: "result", Is: RefDef}},
	Format:   "$tag `as` $text " + applied,
}

// HoldsDef defines [HoldsOp].
var HoldsDef = &mlir.OpDef{
	Name:     "go.holds",
	Doc:      "tells whether an interface or a function has a tag.",
	Example:  `%ok = go.holds "int" as "gomlirIs[int]($0)"(%i) : (!go.ref<"any", true>) -> i1`,
	Operands: mlir.Fields{{Name: "wrapper", Is: RefDef}},
	Props:    mlir.Props{tagProp, textProp},
	Results:  mlir.Fields{{Name: "result", Is: mlir.I1}},
	Traits:   mlir.Traits{mlir.Pure},
	Format:   "$tag `as` $text `(` $wrapper `)` attr-dict `:` functional-type($wrapper, results)",
}

// UnwrapDef defines [UnwrapOp].
var UnwrapDef = &mlir.OpDef{
	Name: "go.unwrap",
	Doc: "gives what an interface or a function with a tag was made of. " +
		"Given says that the caller of a derivative may have made the interface's shadow.",
	Example:  `%p = go.unwrap "*int" as "gomlirAs[*int]($0)"(%i) : (!go.ref<"any", true>) -> !go.ref<"*int", false>`,
	Operands: mlir.Fields{{Name: "wrapper", Is: RefDef}},
	Props:    mlir.Props{tagProp, textProp, {Name: "boxed", Is: mlir.Unit}, {Name: "given", Is: mlir.Unit}},
	Results:  mlir.Fields{{Name: "result"}},
	Traits:   mlir.Traits{mlir.NoEffects},
	Format:   "$tag `as` $text `(` $wrapper `)` attr-dict `:` functional-type($wrapper, results)",
}
