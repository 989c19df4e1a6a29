package checker

import "github.com/gomlir/gomlir/mlir"

// Dialect holds the function in which [Config.Rule] tries a rule. The rule's context must have it.
var Dialect = &mlir.Dialect{
	Name: "checker",
	Doc:  "holds the function in which a rule is tried.",
	Defs: &mlir.Definitions{Ops: []mlir.OpEntry{
		{Def: harnessDef, View: func(op *mlir.Op) mlir.View { return (*harness)(op) }},
		{Def: returnDef},
	}},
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

// A harness is a function whose body says what its signature is.
type harness mlir.Op

func (h *harness) Op() *mlir.Op                { return (*mlir.Op)(h) }
func (*harness) Def() *mlir.OpDef              { return harnessDef }
func (*harness) SetSignature(_, _ []mlir.Type) {}

func (h *harness) Signature() (args, results []mlir.Type) {
	body := h.Op().Region(0).Entry()
	return mlir.TypesOf(body.Args()), mlir.TypesOf(body.Last().Operands())
}
