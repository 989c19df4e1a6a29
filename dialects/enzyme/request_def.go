package enzyme

import "github.com/gomlir/gomlir/mlir"

// ActivityDef defines [Activity].
var ActivityDef = &mlir.EnumDef{
	Doc:    "says what part an argument or a result has in a derivative.",
	Attr:   "enzyme.activity",
	Type:   mlir.I32,
	Format: "`` custom<Activity>($value)",
	Cases: mlir.EnumCases{
		{Name: "enzyme_active", Value: 0, GoName: "Active"},
		{Name: "enzyme_dup", Value: 1, GoName: "Dup"},
		{Name: "enzyme_const", Value: 2, GoName: "Const"},
		{Name: "enzyme_dupnoneed", Value: 3, GoName: "DupNoNeed"},
		{Name: "enzyme_activenoneed", Value: 4, GoName: "ActiveNoNeed"},
		{Name: "enzyme_constnoneed", Value: 5, GoName: "ConstNoNeed"},
	},
}

var (
	inputs  = mlir.Fields{{Name: "inputs", Variadic: true}}
	outputs = mlir.Fields{{Name: "outputs", Variadic: true}}

	positive = mlir.IntWhere(mlir.Int64, "a positive i64", func(n int64) bool { return n > 0 })

	fn          = mlir.Prop{Name: "fn", Is: mlir.FlatSymbolRef}
	activity    = mlir.Prop{Name: "activity", Is: mlir.ListOf(ActivityDef)}
	retActivity = mlir.Prop{Name: "ret_activity", Is: mlir.ListOf(ActivityDef)}
	width       = mlir.Prop{Name: "width", Is: positive, Default: "1"}
	strongZero  = mlir.Prop{Name: "strong_zero", Is: mlir.Bool, Default: "false"}
	atomicAdd   = mlir.Prop{Name: "atomic_add", Is: mlir.Bool, Default: "false"}
	// inlined names the function that a region was, and has no effect.
	inlined = mlir.Prop{Name: "fn", Is: mlir.String, Optional: true}
)

const (
	// properties reads any spelling of them that Enzyme has had, and prints <{...}>.
	properties   = " `` custom<Properties>(\"\") prop-dict "
	callFormat   = "$fn `(` $inputs `)`" + properties + "attr-dict `:` functional-type($inputs, $outputs)"
	regionFormat = "`(` $inputs `)` $body" + properties + "`` custom<Attributes>(attr-dict) `:` functional-type($inputs, $outputs)"
)

// AutoDiffDef defines [AutoDiffOp].
var AutoDiffDef = &mlir.OpDef{
	Name: "enzyme.autodiff",
	Doc: "asks for a function's derivative in reverse mode. Its inputs are the arguments, each with its shadow, and then the seeds. " +
		"Its outputs are the needed results, and then the derivatives of the active arguments.",
	Example: "%dx = enzyme.autodiff @f(%x, %seed) <{activity = [#enzyme.activity<enzyme_active>], " +
		"ret_activity = [#enzyme.activity<enzyme_activenoneed>]}> : (f64, f64) -> f64",
	Operands: inputs, Results: outputs,
	Props:  mlir.Props{fn, activity, retActivity, width, strongZero, atomicAdd},
	Format: callFormat,
}

// FwdDiffDef defines [FwdDiffOp].
var FwdDiffDef = &mlir.OpDef{
	Name: "enzyme.fwddiff",
	Doc:  "asks for a function's derivative in forward mode. Each argument and result that is dup is followed by its tangent.",
	Example: "%dy = enzyme.fwddiff @f(%x, %t) <{activity = [#enzyme.activity<enzyme_dup>], " +
		"ret_activity = [#enzyme.activity<enzyme_dupnoneed>]}> : (f64, f64) -> f64",
	Operands: inputs, Results: outputs,
	Props:  mlir.Props{fn, activity, retActivity, width, strongZero},
	Format: callFormat,
}

// JacobianDef defines [JacobianOp].
var JacobianDef = &mlir.OpDef{
	Name: "enzyme.jacobian",
	Doc:  "asks for the derivative of each active result of a function by each active argument, by results first.",
	Example: "%j:2 = enzyme.jacobian @f(%x) <{activity = [#enzyme.activity<enzyme_active>], " +
		"ret_activity = [#enzyme.activity<enzyme_activenoneed>, #enzyme.activity<enzyme_activenoneed>]}> : (f64) -> (f64, f64)",
	Operands: inputs, Results: outputs,
	Props:  mlir.Props{fn, activity, retActivity, {Name: width.Name, Is: positive, Optional: true}, strongZero},
	Format: callFormat,
}

// AutoDiffRegionDef defines [AutoDiffRegionOp].
var AutoDiffRegionDef = &mlir.OpDef{
	Name: "enzyme.autodiff_region",
	Doc:  "is enzyme.autodiff on a region. Values that the region takes from around it are constant.",
	Example: "%dx = enzyme.autodiff_region(%x, %seed) {\n^bb0(%a: f64):\n  enzyme.yield %a : f64\n} " +
		"<{activity = [#enzyme.activity<enzyme_active>], " +
		"ret_activity = [#enzyme.activity<enzyme_activenoneed>]}> : (f64, f64) -> f64",
	Operands: inputs, Results: outputs,
	Props:   mlir.Props{activity, retActivity, width, strongZero, atomicAdd, inlined},
	Regions: mlir.Regions{{Name: "body", Blocks: mlir.AtLeastOneBlock}},
	Format:  regionFormat,
}

// FwdDiffRegionDef defines [FwdDiffRegionOp].
var FwdDiffRegionDef = &mlir.OpDef{
	Name: "enzyme.fwddiff_region",
	Doc:  "is enzyme.fwddiff on a region. Values that the region takes from around it are constant.",
	Example: "%dy = enzyme.fwddiff_region(%x, %t) {\n^bb0(%a: f64):\n  enzyme.yield %a : f64\n} " +
		"<{activity = [#enzyme.activity<enzyme_dup>], " +
		"ret_activity = [#enzyme.activity<enzyme_dupnoneed>]}> : (f64, f64) -> f64",
	Operands: inputs, Results: outputs,
	Props:   mlir.Props{activity, retActivity, width, strongZero, inlined},
	Regions: mlir.Regions{{Name: "body", Blocks: mlir.AtLeastOneBlock}},
	Format:  regionFormat,
}

// TapeDef defines [TapeType].
var TapeDef = &mlir.TypeDef{
	Name:    "enzyme.Tape",
	Doc:     "is what the forward sweep of a derivative leaves for the reverse sweep.",
	Example: "!enzyme.Tape",
}

const splitActivities = "<{activity = [#enzyme.activity<enzyme_active>], ret_activity = [#enzyme.activity<enzyme_active>]}>"

// SplitPrimalDef defines [SplitPrimalOp].
var SplitPrimalDef = &mlir.OpDef{
	Name:     "enzyme.autodiff_split_mode.primal",
	Doc:      "asks for the forward sweep of enzyme.autodiff. Its outputs are the needed results, and then the tape.",
	Example:  "%y, %tape = enzyme.autodiff_split_mode.primal @f(%x) " + splitActivities + " : (f64) -> (f64, !enzyme.Tape)",
	Operands: inputs, Results: outputs,
	Props:  mlir.Props{fn, activity, retActivity, width, strongZero},
	Format: callFormat,
}

// SplitReverseDef defines [SplitReverseOp].
var SplitReverseDef = &mlir.OpDef{
	Name: "enzyme.autodiff_split_mode.reverse",
	Doc: "asks for the reverse sweep of enzyme.autodiff. Its inputs are the seeds and then the tape, " +
		"which must come from the same block and serves once.",
	Example:  "%dx = enzyme.autodiff_split_mode.reverse @f(%seed, %tape) " + splitActivities + " : (f64, !enzyme.Tape) -> f64",
	Operands: inputs, Results: outputs,
	Props:  mlir.Props{fn, activity, retActivity},
	Format: callFormat,
}

// YieldDef defines [YieldOp].
var YieldDef = &mlir.OpDef{
	Name:     "enzyme.yield",
	Doc:      "returns from a region that is differentiated, or from a part of a rule.",
	Example:  "enzyme.yield %y : f64",
	Operands: mlir.Fields{{Name: "values", Variadic: true}},
	Traits: mlir.Traits{mlir.Pure, mlir.Terminator, mlir.ReturnLike, mlir.HasParent("enzyme.autodiff_region", "enzyme.fwddiff_region",
		"enzyme.custom_reverse_rule", "enzyme.custom_reverse_rule.augmented_primal", "enzyme.custom_reverse_rule.reverse")},
	Format: "attr-dict ($values^ `:` type($values))?",
}

// BatchDef defines [BatchOp].
var BatchDef = &mlir.OpDef{
	Name:     "enzyme.batch",
	Doc:      "maps a function over the leading dimensions of tensors. An input of the function's own type serves every call.",
	Example:  "%ys = enzyme.batch @f(%xs) <{batch_shape = array<i64: 4>}> : (tensor<4xf64>) -> tensor<4xf64>",
	Operands: inputs, Results: outputs,
	Props:  mlir.Props{fn, {Name: "batch_shape", Is: mlir.I64Array}},
	Format: callFormat,
}

// IgnoreDerivativesDef defines [IgnoreDerivativesOp].
var IgnoreDerivativesDef = &mlir.OpDef{
	Name:     "enzyme.ignore_derivatives",
	Doc:      "gives its operand, with no derivative.",
	Example:  "%y = enzyme.ignore_derivatives %x : f64 -> f64",
	Operands: mlir.Fields{{Name: "input"}},
	Results:  mlir.Fields{{Name: "output"}},
	Traits:   mlir.Traits{mlir.Pure, mlir.SameTypes},
	Format:   "$input attr-dict `:` type($input) `->` type($output)",
}
