package stablehlo

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// The ops of control flow.
var (
	ReturnDef = &mlir.OpDef{
		Name: "stablehlo.return", Doc: "ends a region or a function, and gives its results.",
		Example:  "func.func @f(%x: tensor<f32>) -> tensor<f32> {\n  stablehlo.return %x : tensor<f32>\n}",
		Operands: mlir.Fields{{Name: "values", Variadic: true}},
		Traits:   mlir.Traits{mlir.Pure, mlir.Terminator, mlir.ReturnLike},
		Format:   "$values attr-dict (`:` type($values)^)?",
	}
	IfDef = &mlir.OpDef{
		Name: "stablehlo.if", Doc: "runs one of two regions.",
		Example:  `%r = "stablehlo.if"(%p) (` + branchRegions + `) : (tensor<i1>) -> tensor<f32>`,
		Operands: each(scalarOf(mlir.I1, "i1"), "pred"), Results: mlir.Fields{many(tensorOrToken, "outputs")},
		Regions: bodies("true_branch", "false_branch"), Traits: branching,
	}
	CaseDef = &mlir.OpDef{
		Name: "stablehlo.case", Doc: "runs the region that has a given number, or the last if none has.",
		Example:  `%r = "stablehlo.case"(%i) (` + branchRegions + `) : (tensor<i32>) -> tensor<f32>`,
		Operands: each(scalarOf(mlir.I32, "i32"), "index"), Results: mlir.Fields{many(tensorOrToken, "outputs")},
		Regions: mlir.Regions{{Name: "branches", Blocks: mlir.OneBlock, Variadic: true}}, Traits: branching,
	}
	WhileDef = &mlir.OpDef{
		Name: "stablehlo.while", Doc: "replaces values with what its body makes of them for as long as its condition holds.",
		Example: `%r = stablehlo.while(%x = %start) : tensor<f32>
cond {
  %p = stablehlo.compare LT, %x, %end : (tensor<f32>, tensor<f32>) -> tensor<i1>
  stablehlo.return %p : tensor<i1>
} do {
  %y = stablehlo.add %x, %x : tensor<f32>
  stablehlo.return %y : tensor<f32>
}`,
		Operands: mlir.Fields{many(anyValue, "inits")}, Results: mlir.Fields{many(anyValue, "outputs")}, Regions: bodies("cond", "body"),
		Traits: mlir.Traits{mlir.RecursiveEffects, inferred(func(s *site) []mlir.Type {
			types := mlir.TypesOf(s.operands)
			if s.op != nil {
				s.region(0, types, []mlir.Type{s.typed(nil, mlir.I1)})
				s.region(1, types, types)
			}
			return types
		})},
	}
	OptimizationBarrierDef = &mlir.OpDef{
		Name: "stablehlo.optimization_barrier", Doc: "gives its operands, once all of them are computed.",
		Example:  "%r:2 = stablehlo.optimization_barrier %a, %b : tensor<f32>, tensor<2xi32>",
		Operands: mlir.Fields{many(tensorOrToken, "inputs")}, Results: mlir.Fields{many(tensorOrToken, "outputs")},
		Traits: mlir.Traits{mlir.NoEffects, inferred(func(s *site) []mlir.Type { return mlir.TypesOf(s.operands) })},
	}
)

const branchRegions = "{\n  stablehlo.return %a : tensor<f32>\n}, {\n  stablehlo.return %b : tensor<f32>\n}"

var branching = mlir.Traits{mlir.RecursiveEffects, checked(func(s *site) {
	s.need(len(s.op.Regions()) > 0, "at least one branch")
	for i := range s.op.Regions() {
		s.region(i, nil, mlir.TypesOf(s.op.Results()))
	}
})}

// The ops that call something.
var (
	CompositeDef = &mlir.OpDef{
		Name: "stablehlo.composite", Doc: "is an op with a name of its own, which means the same as a call of its decomposition.",
		Example: `func.func private @gelu(tensor<f32>) -> tensor<f32>
func.func @f(%x: tensor<f32>) {
  %y = stablehlo.composite "nn.gelu" %x {decomposition = @gelu} : (tensor<f32>) -> tensor<f32>
  return
}`,
		Operands: mlir.Fields{many(anyValue, "inputs")}, Results: mlir.Fields{many(anyValue, "outputs")},
		Props: mlir.Props{
			{Name: "name", Is: mlir.String}, {Name: "decomposition", Is: mlir.FlatSymbolRef},
			{Name: "composite_attributes", Is: mlir.AnyDictAttr, Optional: true,
				MakeDefault: func(ctx *mlir.Context) mlir.Attribute { return ctx.DictAttr() }},
			{Name: "version", Is: mlir.Int32, Optional: true, Default: "0"},
		},
		Format: "$name $inputs" + signature,
	}
	CustomCallDef = &mlir.OpDef{
		Name: "stablehlo.custom_call", Doc: "does whatever its name means to the system that runs it.",
		Example:  "%r = stablehlo.custom_call @foo(%x) {has_side_effect = true} : (tensor<2xf32>) -> tensor<2xf32>",
		Operands: mlir.Fields{{Name: "inputs", Variadic: true}}, Results: mlir.Fields{{Name: "outputs", Variadic: true}},
		Props: mlir.Props{
			{Name: "call_target_name", Is: mlir.SymbolName}, flag("has_side_effect"),
			optional("backend_config", mlir.AnyAttrOf(mlir.String, mlir.AnyDictAttr)),
			{Name: "api_version", Optional: true, Default: "1",
				Is: mlir.IntWhere(mlir.Int32, "an i32 from 0 to 4", func(n int64) bool { return n >= 0 && n <= typedInterface })},
			emptyList("called_computations", mlir.FlatSymbolRef), optional("operand_layouts", mlir.ListOf(mlir.AnyDenseAttr)),
			optional("result_layouts", mlir.ListOf(mlir.AnyDenseAttr)), emptyList("output_operand_aliases", AliasDef),
		},
		Traits: mlir.Traits{checked(checkCustomCall)},
		Format: "$call_target_name `(` $inputs `)`" + signature,
	}
)

// typedInterface is the version of custom calls whose configuration is a dictionary.
const typedInterface = 4

func emptyList(name string, elem mlir.AttrConstraint) mlir.Prop {
	empty := func(ctx *mlir.Context) mlir.Attribute { return ctx.ArrayAttr() }
	return mlir.Prop{Name: name, Is: mlir.ListOf(elem), Optional: true, MakeDefault: empty}
}

func checkCustomCall(s *site) {
	if config := s.props.Prop("backend_config"); config != nil {
		_, isDict := config.(*mlir.DictAttr)
		s.need(isDict == (s.int("api_version") == typedInterface), "a dictionary in 'backend_config' for 'api_version' 4, and else a string")
	}
	operands, results := mlir.TypesOf(s.operands), mlir.TypesOf(s.op.Results())
	var output mlir.Type = s.ctx.TupleType(results...)
	if len(results) == 1 {
		output = results[0]
	}
	if tuple, ok := output.(*mlir.TupleType); ok {
		results = tuple.Elems()
	}
	s.need((s.props.Prop("operand_layouts") == nil) == (s.props.Prop("result_layouts") == nil),
		"layouts for both operands and results, or neither")
	s.layouts("operand_layouts", operands)
	s.layouts("result_layouts", results)
	for _, a := range mlir.ListValue(s.props.Prop("output_operand_aliases"), mlir.Cast[mlir.Defined]) {
		from := s.member(s.ctx.TupleType(operands...), append([]int64{mlir.IntValue(a.Param(1))}, mlir.IntsValue(a.Param(2))...))
		to := s.member(output, mlir.IntsValue(a.Param(0)))
		s.need(from == to, "an alias to join values of one type, not %s and %s", from, to)
	}
}

func (s *site) layouts(prop string, types []mlir.Type) {
	layouts, ok := s.props.Prop(prop).(*mlir.ArrayAttr)
	if !ok {
		return
	}
	s.need(layouts.Len() == len(types), "%d entries in '%s', not %d", len(types), prop, layouts.Len())
	for i, t := range types {
		rank, layout := 0, layouts.At(i).(*mlir.DenseAttr)
		if shaped, ok := t.(mlir.ShapedType); ok {
			rank = shaped.Rank()
		}
		s.need(layout.Shaped().Elem() == mlir.Index && layout.Len() == rank, "%d indices in entry %d of '%s'", rank, i, prop)
		s.distinct("'"+prop+"'", rank, layout.Ints())
	}
}

// member returns what lies at a path into nested tuples.
func (s *site) member(t mlir.Type, path []int64) mlir.Type {
	for _, i := range path {
		tuple, ok := t.(*mlir.TupleType)
		s.need(ok && i >= 0 && i < int64(len(tuple.Elems())), "a tuple with an element #%d, not %s", i, t)
		t = tuple.Elems()[i]
	}
	return t
}

// The ops on tuples and tokens.
var (
	TupleDef = &mlir.OpDef{
		Name: "stablehlo.tuple", Doc: "makes one value of several.",
		Example:  "%t = stablehlo.tuple %a, %b : tuple<tensor<f32>, tensor<2xi32>>",
		Operands: mlir.Fields{many(anyValue, "val")}, Results: each(anyTuple, "result"),
		Traits: pure(func(s *site) mlir.Type { return s.ctx.TupleType(mlir.TypesOf(s.operands)...) }),
		Format: "$val attr-dict `:` custom<TupleType>(type($val), type($result))",
	}
	GetTupleElementDef = &mlir.OpDef{
		Name: "stablehlo.get_tuple_element", Doc: "takes one value from a tuple.",
		Example:  "%a = stablehlo.get_tuple_element %t[0] : (tuple<tensor<f32>>) -> tensor<f32>",
		Operands: each(anyTuple, "operand"), Props: mlir.Props{{Name: "index", Is: mlir.Int32}}, Results: each(anyValue, "result"),
		Traits: pure(func(s *site) mlir.Type { return s.member(s.operands[0].Type(), []int64{s.int("index")}) }),
		Format: "$operand `[` $index `]`" + signature,
	}
	AfterAllDef = &mlir.OpDef{
		Name: "stablehlo.after_all", Doc: "gives a token that comes after all the given ones.",
		Example:  "%t = stablehlo.after_all %a, %b : !stablehlo.token",
		Operands: mlir.Fields{many(token, "inputs")}, Results: each(token, "result"), Traits: mlir.Traits{mlir.Pure},
	}
	CreateTokenDef = &mlir.OpDef{
		Name: "stablehlo.create_token", Doc: "gives a token that comes after nothing.",
		Example: "%t = stablehlo.create_token : !stablehlo.token",
		Results: each(token, "output"), Traits: mlir.Traits{mlir.Pure},
		Format: "attr-dict `:` qualified(type($output))",
	}
)

var token = mlir.Implied(mlir.TypeWhere("a token", TokenDef.Accepts),
	func(ctx *mlir.Context) mlir.Type { return ctx.DefinedType(TokenDef) })

// endsInToken checks the results of an op that receives values.
func endsInToken(s *site) {
	types := mlir.TypesOf(s.op.Results())
	s.need(len(types) > 0 && slices.IndexFunc(types, TokenDef.Accepts) == len(types)-1, "tensors and then one token as its results")
}
