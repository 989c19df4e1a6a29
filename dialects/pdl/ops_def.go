package pdl

import "github.com/gomlir/gomlir/mlir"

var (
	inPattern = mlir.HasParent("pdl.pattern")
	inRewrite = mlir.HasParent("pdl.rewrite")
)

// PatternDef defines pdl.pattern.
var PatternDef = &mlir.OpDef{
	Name:    "pdl.pattern",
	Doc:     "describes some ops, and how to rewrite them. Patterns of higher benefit are tried first.",
	Example: "pdl.pattern @drop : benefit(1) {\n  %op = operation \"my.op\"\n  rewrite %op {\n    erase %op\n  }\n}",
	Props: mlir.Props{
		{Name: "benefit", Is: mlir.IntWhere(mlir.IntOf(mlir.I16), "an i16 that is not negative", func(n int64) bool { return n >= 0 })},
		{Name: "sym_name", Is: mlir.SymbolName, Optional: true},
	},
	Regions:        mlir.Regions{{Name: "bodyRegion", Blocks: mlir.OneBlock}},
	Traits:         mlir.Traits{mlir.IsolatedFromAbove, mlir.OptionalSymbol},
	Format:         "($sym_name^)? `:` `benefit` `(` $benefit `)` attr-dict-with-keyword $bodyRegion",
	DefaultDialect: "pdl",
}

// RewriteDef defines pdl.rewrite.
var RewriteDef = &mlir.OpDef{
	Name:    "pdl.rewrite",
	Doc:     "ends a pattern with what it does: the ops of a region, or a native rewrite that is given the root and further arguments.",
	Example: "pdl.pattern : benefit(1) {\n  %op = operation\n  rewrite %op with \"native\"\n}",
	Operands: mlir.Fields{
		{Name: "root", Is: OperationTypeDef, Optional: true}, {Name: "externalArgs", Is: anyHandle, Variadic: true},
	},
	Props:   mlir.Props{{Name: "name", Is: mlir.String, Optional: true}},
	Regions: mlir.Regions{{Name: "bodyRegion", Blocks: mlir.AtMostOneBlock}},
	Traits:  mlir.Traits{mlir.Terminator, inPattern, mlir.NoTerminator, mlir.NoRegionArgs},
	Format: "($root^)? (`with` $name^ (`(` $externalArgs^ `:` type($externalArgs) `)`)?)? ($bodyRegion^)? " +
		"attr-dict-with-keyword",
	DefaultDialect: "pdl",
}

// OperationDef defines pdl.operation.
var OperationDef = &mlir.OpDef{
	Name:    "pdl.operation",
	Doc:     "matches an op by its name, operands, attributes and result types. In a rewrite it builds one.",
	Example: `%op = pdl.operation "my.op"(%x : !pdl.value) {"size" = %size} -> (%t : !pdl.type)`,
	Operands: mlir.Fields{
		{Name: "operandValues", Is: someValues, Variadic: true},
		{Name: "attributeValues", Is: AttributeTypeDef, Variadic: true},
		{Name: "typeValues", Is: someTypes, Variadic: true},
	},
	Props:   mlir.Props{{Name: "opName", Is: mlir.String, Optional: true}, {Name: "attributeValueNames", Is: mlir.ArrayOf(mlir.String)}},
	Results: mlir.Fields{{Name: "handle", Is: OperationTypeDef}},
	Format: "($opName^)? (`(` $operandValues^ `:` type($operandValues) `)`)? " +
		"custom<NamedAttributes>($attributeValues, $attributeValueNames) (`->` `(` $typeValues^ `:` type($typeValues) `)`)? attr-dict",
}

// OperandDef defines pdl.operand.
var OperandDef = &mlir.OpDef{
	Name:     "pdl.operand",
	Doc:      "matches any value, or any of a type.",
	Example:  "%x = pdl.operand : %t",
	Operands: mlir.Fields{{Name: "valueType", Is: TypeTypeDef, Optional: true}},
	Results:  mlir.Fields{{Name: "value", Is: ValueTypeDef}},
	Traits:   mlir.Traits{inPattern},
	Format:   "(`:` $valueType^)? attr-dict",
}

// OperandsDef defines pdl.operands.
var OperandsDef = &mlir.OpDef{
	Name:     "pdl.operands",
	Doc:      "matches any list of values, or any of some types.",
	Example:  "%xs = pdl.operands : %ts",
	Operands: mlir.Fields{{Name: "valueType", Is: typeRange, Optional: true}},
	Results:  mlir.Fields{{Name: "value", Is: valueRange}},
	Traits:   mlir.Traits{inPattern},
	Format:   "(`:` $valueType^)? attr-dict",
}

// AttributeDef defines pdl.attribute.
var AttributeDef = &mlir.OpDef{
	Name:     "pdl.attribute",
	Doc:      "is a given attribute, or matches any, or any of a type.",
	Example:  "%seven = pdl.attribute = 7 : i32",
	Operands: mlir.Fields{{Name: "valueType", Is: TypeTypeDef, Optional: true}},
	Props:    mlir.Props{{Name: "value", Is: mlir.AnyAttr, Optional: true}},
	Results:  mlir.Fields{{Name: "attr", Is: AttributeTypeDef}},
	Format:   "(`:` $valueType^)? (`=` $value^)? attr-dict-with-keyword",
}

// TypeDef defines pdl.type.
var TypeDef = &mlir.OpDef{
	Name:    "pdl.type",
	Doc:     "is a given type, or matches any.",
	Example: "%t = pdl.type : i32",
	Props:   mlir.Props{{Name: "constantType", Is: mlir.AnyTypeAttr, Optional: true}},
	Results: mlir.Fields{{Name: "result", Is: TypeTypeDef}},
	Format:  "attr-dict (`:` $constantType^)?",
}

// TypesDef defines pdl.types.
var TypesDef = &mlir.OpDef{
	Name:    "pdl.types",
	Doc:     "is a given list of types, or matches any.",
	Example: "%ts = pdl.types : [i32, f32]",
	Props:   mlir.Props{{Name: "constantTypes", Is: mlir.ArrayOf(mlir.AnyTypeAttr), Optional: true}},
	Results: mlir.Fields{{Name: "result", Is: typeRange}},
	Format:  "attr-dict (`:` $constantTypes^)?",
}

// ResultDef defines pdl.result.
var ResultDef = &mlir.OpDef{
	Name:     "pdl.result",
	Doc:      "gives one result of an op.",
	Example:  "%first = pdl.result 0 of %op",
	Operands: mlir.Fields{{Name: "parent", Is: OperationTypeDef}},
	Props:    mlir.Props{{Name: "index", Is: mlir.Int32}},
	Results:  mlir.Fields{{Name: "val", Is: ValueTypeDef}},
	Traits:   mlir.Traits{mlir.Pure},
	Format:   "$index `of` $parent attr-dict",
}

// ResultsDef defines pdl.results.
var ResultsDef = &mlir.OpDef{
	Name:     "pdl.results",
	Doc:      "gives all results of an op, or those of one of its fields.",
	Example:  "%second = pdl.results 1 of %op -> !pdl.range<value>",
	Operands: mlir.Fields{{Name: "parent", Is: OperationTypeDef}},
	Props:    mlir.Props{{Name: "index", Is: mlir.Int32, Optional: true}},
	Results:  mlir.Fields{{Name: "val", Is: someValues}},
	Traits:   mlir.Traits{mlir.Pure},
	Format:   "($index^)? `of` $parent custom<ResultsType>(ref($index), type($val)) attr-dict",
}

// RangeDef defines pdl.range.
var RangeDef = &mlir.OpDef{
	Name:     "pdl.range",
	Doc:      "joins values, or types, and lists of them into one list.",
	Example:  "%all = pdl.range %x, %xs : !pdl.value, !pdl.range<value>",
	Operands: mlir.Fields{{Name: "arguments", Is: anyHandle, Variadic: true}},
	Results:  mlir.Fields{{Name: "result", Is: mlir.AnyOf(typeRange, valueRange)}},
	Traits:   mlir.Traits{mlir.Pure, inRewrite},
	Format:   "($arguments^ `:` type($arguments))? custom<RangeType>(ref(type($arguments)), type($result)) attr-dict",
}

// ReplaceDef defines pdl.replace.
var ReplaceDef = &mlir.OpDef{
	Name:    "pdl.replace",
	Doc:     "replaces an op by values, or by the results of another op.",
	Example: "pdl.replace %op with(%x : !pdl.value)",
	Operands: mlir.Fields{
		{Name: "opValue", Is: OperationTypeDef}, {Name: "replOperation", Is: OperationTypeDef, Optional: true},
		{Name: "replValues", Is: someValues, Variadic: true},
	},
	Traits: mlir.Traits{inRewrite},
	Format: "$opValue `with` (`(` $replValues^ `:` type($replValues) `)`)? ($replOperation^)? attr-dict",
}

// EraseDef defines pdl.erase.
var EraseDef = &mlir.OpDef{
	Name:     "pdl.erase",
	Doc:      "erases an op.",
	Example:  "pdl.erase %op",
	Operands: mlir.Fields{{Name: "opValue", Is: OperationTypeDef}},
	Traits:   mlir.Traits{inRewrite},
	Format:   "$opValue attr-dict",
}

// ApplyNativeConstraintDef defines pdl.apply_native_constraint.
var ApplyNativeConstraintDef = &mlir.OpDef{
	Name:     "pdl.apply_native_constraint",
	Doc:      "asks a named function whether the pattern may apply, and for further things that it needs.",
	Example:  `pdl.apply_native_constraint "is_small"(%x : !pdl.value)`,
	Operands: mlir.Fields{{Name: "args", Is: anyHandle, Variadic: true}},
	Props:    mlir.Props{{Name: "name", Is: mlir.String}, {Name: "isNegated", Is: mlir.Bool, Default: "false"}},
	Results:  mlir.Fields{{Name: "results", Is: anyHandle, Variadic: true}},
	Traits:   mlir.Traits{inPattern},
	Format:   "$name `(` $args `:` type($args) `)` (`:` type($results)^)? attr-dict",
}

// ApplyNativeRewriteDef defines pdl.apply_native_rewrite.
var ApplyNativeRewriteDef = &mlir.OpDef{
	Name:     "pdl.apply_native_rewrite",
	Doc:      "lets a named function do a part of a rewrite.",
	Example:  `%twice = pdl.apply_native_rewrite "double"(%n : !pdl.attribute) : !pdl.attribute`,
	Operands: mlir.Fields{{Name: "args", Is: anyHandle, Variadic: true}},
	Props:    mlir.Props{{Name: "name", Is: mlir.String}},
	Results:  mlir.Fields{{Name: "results", Is: anyHandle, Variadic: true}},
	Traits:   mlir.Traits{inRewrite},
	Format:   "$name (`(` $args^ `:` type($args) `)`)? (`:` type($results)^)? attr-dict",
}
