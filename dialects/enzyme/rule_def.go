package enzyme

import "github.com/gomlir/gomlir/mlir"

var functionType = mlir.Prop{Name: "function_type", Is: mlir.AttrIs[*mlir.FunctionType]("a function type")}

const ruleExample = `enzyme.custom_reverse_rule @square_rule {
  %cache = "enzyme.init"() : () -> !enzyme.Cache<f64>
  enzyme.custom_reverse_rule.augmented_primal (%x: f64) -> f64 {
    %slope = arith.addf %x, %x : f64
    "enzyme.push"(%cache, %slope) : (!enzyme.Cache<f64>, f64) -> ()
    %y = arith.mulf %x, %x : f64
    enzyme.yield %y : f64
  }
  enzyme.custom_reverse_rule.reverse (%dy: f64) -> f64 {
    %slope = "enzyme.pop"(%cache) : (!enzyme.Cache<f64>) -> f64
    %dx = arith.mulf %dy, %slope : f64
    enzyme.yield %dx : f64
  }
  enzyme.yield
} <{activity = [#enzyme.activity<enzyme_active>], function_type = (f64) -> f64, ret_activity = [#enzyme.activity<enzyme_active>]}>`

// RuleDef defines [RuleOp].
var RuleDef = &mlir.OpDef{
	Name: "enzyme.custom_reverse_rule",
	Doc: "is a rule for reverse mode, for the functions whose attribute enzyme.custom_rule names it. " +
		"Its body has the stacks and constants that its two parts share, and each call gets stacks of its own.",
	Example: ruleExample,
	Props: mlir.Props{
		{Name: mlir.SymbolNameProp, Is: mlir.SymbolName}, functionType, activity, retActivity,
		{Name: mlir.SymbolVisibilityProp, Is: mlir.String, Optional: true},
	},
	Regions: mlir.Regions{{Name: "body", Blocks: mlir.OneBlock}},
	Traits:  mlir.Traits{mlir.Symbol, mlir.IsolatedFromAbove},
	Format:  "$sym_name $body" + properties + "`` custom<Attributes>(attr-dict)",
}

var (
	partProps = mlir.Props{
		functionType, {Name: mlir.ArgAttrsProp, Is: mlir.ArrayOf(mlir.AnyDictAttr), Optional: true},
		{Name: mlir.ResultAttrsProp, Is: mlir.ArrayOf(mlir.AnyDictAttr), Optional: true}, {Name: "no_inline", Is: mlir.Unit},
	}
	partRegions = mlir.Regions{{Name: "body", Blocks: mlir.AtLeastOneBlock}}
	partTraits  = mlir.Traits{mlir.HasParent("enzyme.custom_reverse_rule"), mlir.AllocationScope, mlir.AffineScope}
)

// RulePrimalDef defines [RulePrimalOp].
var RulePrimalDef = &mlir.OpDef{
	Name:    "enzyme.custom_reverse_rule.augmented_primal",
	Doc:     "runs in place of a rule's function. It takes each argument, followed by its shadow if it is dup.",
	Example: ruleExample,
	Props:   partProps, Regions: partRegions, Traits: partTraits,
}

// RuleReverseDef defines [RuleReverseOp].
var RuleReverseDef = &mlir.OpDef{
	Name:    "enzyme.custom_reverse_rule.reverse",
	Doc:     "takes the adjoints of a rule's active results, and gives those of its active arguments.",
	Example: ruleExample,
	Props:   partProps, Regions: partRegions, Traits: partTraits,
}
