package irdl

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// The irdl dialect is only ever read, so its hand-written syntax has no printer.
var dialect = &mlir.Dialect{
	Name: "irdl",
	Defs: &mlir.Definitions{
		Ops: entries(dialectDef, typeDef, attributeDef, operationDef, parametersDef, operandsDef, resultsDef, attributesDef, regionsDef,
			regionDef, isDef, baseDef, parametricDef, anyDef, anyOfDef, allOfDef, predicateDef),
		Types:  []mlir.TypeEntry{{Def: constraintType}, {Def: regionType}},
		Attrs:  []mlir.AttrEntry{{Def: variadicitiesDef}},
		Syntax: asm.Syntax,
	},
	Attach: func(r *mlir.Registry) {
		for _, def := range []*mlir.OpDef{dialectDef, typeDef, attributeDef, operationDef} {
			mlir.Attach(r, def, asm.OpSyntax{Parse: parseDefinition})
		}
		for _, def := range []*mlir.OpDef{parametersDef, operandsDef, resultsDef, regionsDef} {
			mlir.Attach(r, def, asm.OpSyntax{Parse: parseList})
		}
		mlir.Attach(r, attributesDef, asm.OpSyntax{Parse: parseAttributes})
	},
}

func entries(defs ...*mlir.OpDef) (list []mlir.OpEntry) {
	for _, def := range defs {
		list = append(list, mlir.OpEntry{Def: def})
	}
	return list
}

// The cases of variadicityDef.
const (
	single = iota
	optional
	variadic
)

var (
	constraintType = &mlir.TypeDef{Name: "irdl.attribute"}
	regionType     = &mlir.TypeDef{Name: "irdl.region"}

	variadicityDef   = &mlir.EnumDef{Cases: mlir.Numbered("single", "optional", "variadic")}
	variadicitiesDef = &mlir.AttrDef{
		Name:   "irdl.variadicity_array",
		Params: mlir.Props{{Name: "value", Is: mlir.ListOf(variadicityDef), Optional: true}},
		Format: "`[` (`]`) : ($value^ `]`)?",
	}

	dialectDef   = definition("irdl.dialect", mlir.IsolatedFromAbove, mlir.HasSymbolTable, mlir.HasParent("builtin.module"))
	typeDef      = definition("irdl.type", mlir.HasParent("irdl.dialect"))
	attributeDef = definition("irdl.attribute", mlir.HasParent("irdl.dialect"))
	operationDef = definition("irdl.operation", mlir.HasParent("irdl.dialect"))

	names         = mlir.Prop{Name: "names", Is: mlir.ArrayOf(mlir.String)}
	variadicities = mlir.Prop{Name: "variadicity", Is: variadicitiesDef}
	parametersDef = list("irdl.parameters", constraintType, names)
	operandsDef   = list("irdl.operands", constraintType, names, variadicities)
	resultsDef    = list("irdl.results", constraintType, names, variadicities)
	regionsDef    = list("irdl.regions", regionType, names)
	attributesDef = list("irdl.attributes", constraintType, mlir.Prop{Name: "attributeValueNames", Is: names.Is})

	args      = mlir.Fields{{Name: "args", Is: constraintType, Variadic: true}}
	regionDef = &mlir.OpDef{
		Name:     "irdl.region",
		Operands: args,
		Props: mlir.Props{
			{Name: "numberOfBlocks", Is: mlir.IntWhere(mlir.Int32, "a positive i32", func(n int64) bool { return n > 0 }), Optional: true},
			{Name: "constrainedArguments", Is: mlir.Unit},
		},
		Results: mlir.Fields{{Name: "output", Is: regionType}},
		Format:  "(`(` $args $constrainedArguments^ `)`)? (`with` `size` $numberOfBlocks^)? attr-dict",
	}

	anyDef        = constraintOp("irdl.any", "", nil)
	anyOfDef      = constraintOp("irdl.any_of", "`(` $args `)`", args)
	allOfDef      = constraintOp("irdl.all_of", "`(` $args `)`", args)
	isDef         = constraintOp("irdl.is", "$expected", nil, mlir.Prop{Name: "expected"})
	predicateDef  = constraintOp("irdl.c_pred", "$pred", nil, mlir.Prop{Name: "pred", Is: mlir.String})
	parametricDef = constraintOp("irdl.parametric", "$base_type `<` $args `>`", args, mlir.Prop{Name: "base_type", Is: mlir.SymbolRef})
	baseDef       = constraintOp("irdl.base", "($base_ref^)? ($base_name^)?", nil,
		mlir.Prop{Name: "base_ref", Is: mlir.SymbolRef, Optional: true}, mlir.Prop{Name: "base_name", Is: mlir.String, Optional: true})

	inDefinition = mlir.HasParent("irdl.type", "irdl.attribute", "irdl.operation")
)

func definition(name string, traits ...mlir.Trait) *mlir.OpDef {
	return &mlir.OpDef{
		Name:    name,
		Props:   mlir.Props{{Name: mlir.SymbolNameProp, Is: mlir.SymbolName}},
		Regions: mlir.Regions{{Name: "body", Blocks: mlir.OneBlock}},
		Traits:  append(traits, mlir.Symbol, mlir.NoTerminator, mlir.NoRegionArgs),
	}
}

func list(name string, of *mlir.TypeDef, props ...mlir.Prop) *mlir.OpDef {
	parent := mlir.HasParent("irdl.operation")
	if name == "irdl.parameters" {
		parent = mlir.HasParent("irdl.type", "irdl.attribute")
	}
	return &mlir.OpDef{Name: name, Operands: mlir.Fields{{Name: "args", Is: of, Variadic: true}}, Props: props, Traits: mlir.Traits{parent}}
}

func constraintOp(name, format string, operands mlir.Fields, props ...mlir.Prop) *mlir.OpDef {
	return &mlir.OpDef{Name: name, Operands: operands, Props: props, Results: mlir.Fields{{Name: "output", Is: constraintType}},
		Traits: mlir.Traits{inDefinition}, Format: format + " attr-dict"}
}

func parseDefinition(p *asm.Parser) {
	p.SetAttr(mlir.SymbolNameProp, p.Context().StringAttr(p.Symbol()))
	p.AttrDictWithKeyword()
	body := new(mlir.Region)
	if p.At("{") {
		body = p.Region()
	}
	if body.Empty() {
		body.Append(p.Context().NewBlock())
	}
	p.AddRegion(body)
}

// parseList reads (name: %constraint, name: optional %constraint).
func parseList(p *asm.Parser) {
	ctx, def := p.Context(), p.OpInfo().Def()
	counted := p.OpInfo().PropIndex(variadicities.Name) >= 0
	var labels, counts []mlir.Attribute
	p.List("(", ")", func() {
		labels = append(labels, ctx.StringAttr(p.Keyword()))
		p.Expect(":")
		count, given := variadicityDef.Lookup(p.Peek())
		if given && counted {
			p.Keyword()
		}
		counts = append(counts, ctx.EnumAttr(variadicityDef, count))
		p.AddOperands(p.Resolve(p.Operand(), ctx.DefinedType(def.Operands[0].Is.(*mlir.TypeDef))))
	})
	p.SetAttr(names.Name, ctx.ArrayAttr(labels...))
	if counted {
		p.SetAttr(variadicities.Name, ctx.DefinedAttr(variadicitiesDef, ctx.ArrayAttr(counts...)))
	}
	p.AttrDict()
}

// parseAttributes reads {"name" = %constraint}, if it is there.
func parseAttributes(p *asm.Parser) {
	ctx := p.Context()
	var labels []mlir.Attribute
	if p.At("{") {
		p.List("{", "}", func() {
			labels = append(labels, ctx.StringAttr(p.Quoted()))
			p.Expect("=")
			p.AddOperands(p.Resolve(p.Operand(), ctx.DefinedType(constraintType)))
		})
	}
	p.SetAttr(attributesDef.Props[0].Name, ctx.ArrayAttr(labels...))
	p.AttrDict()
}
