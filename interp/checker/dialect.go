package checker

import "github.com/gomlir/gomlir/mlir"

// Dialect holds the function in which [Config.Rule] tries a rule. The rule's context must have it.
var Dialect = &mlir.Dialect{
	Name: "checker",
	Doc:  "holds the function in which a rule is tried.",
	Defs: &mlir.Definitions{Ops: []mlir.OpEntry{
		{Def: harnessDef, View: func(op *mlir.Op) mlir.View { return (*harness)(op) }},
		{Def: returnDef},
		{Def: constantDef, View: func(op *mlir.Op) mlir.View { return (*constantOp)(op) }},
		{Def: computeDef}, {Def: isPoisonDef}, {Def: elementsDef}, {Def: splatDef},
	}},
	Attach: attachLogic,
}

var (
	harnessDef = &mlir.OpDef{
		Name:    "checker.harness",
		Doc:     "is a function of the variables of a rule.",
		Props:   mlir.Props{{Name: mlir.SymbolNameProp, Is: mlir.SymbolName}},
		Regions: mlir.Regions{{Name: "body", Blocks: mlir.OneBlock}},
		Traits:  mlir.Traits{mlir.Symbol, mlir.IsolatedFromAbove, mlir.AllocationScope, mlir.AffineScope},
	}
	returnDef = &mlir.OpDef{
		Name:     "checker.return",
		Doc:      "gives the results of the op that a rule is tried on.",
		Operands: mlir.Fields{{Name: "values", Variadic: true}},
		Traits:   mlir.Traits{mlir.Terminator, mlir.ReturnLike},
	}
)

// newHarness starts a function in a module of its own, and returns a builder at the end of its body.
func newHarness(ctx *mlir.Context, params []mlir.Type) (*harness, *mlir.Builder) {
	b := mlir.NewBuilder(ctx)
	b.Point = mlir.AtEnd(mlir.NewModule(b).Body())
	fn := b.Create(harnessDef, mlir.Parts{}, mlir.With(mlir.SymbolNameProp, ctx.StringAttr("rule")))
	b.Point = mlir.AtEnd(b.AddBlock(fn.Region(0), params...))
	return (*harness)(fn), b
}

// A harness is a function whose body says what its signature is.
type harness mlir.Op

func (h *harness) Op() *mlir.Op                { return (*mlir.Op)(h) }
func (*harness) Def() *mlir.OpDef              { return harnessDef }
func (*harness) SetSignature(_, _ []mlir.Type) {}

func (h *harness) Signature() (args, results []mlir.Type) {
	body := h.Op().Region(0).Entry()
	return mlir.TypesOf(body.Args()), mlir.TypesOf(body.Last().Operands())
}

func (h *harness) body() *mlir.Block { return h.Op().Region(0).Entry() }

// copyAs puts a copy with another name beside h.
func (h *harness) copyAs(name string) *harness {
	ctx := h.Op().Context()
	twin := mlir.NewBuilder(ctx).At(mlir.After(h)).Clone(h, nil)
	twin.SetAttr(mlir.SymbolNameProp, ctx.StringAttr(name))
	return (*harness)(twin)
}
