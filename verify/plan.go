package verify

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/internal/plumbing"
	"github.com/gomlir/gomlir/mlir"
)

// A plan is what the verifier works out once about each kind of op.
type plan struct {
	def               *mlir.OpDef
	operands, results fieldPlan
	// required has an entry for each property, with those that hold segment sizes.
	required []bool
	funcs    []mlir.VerifyFunc
	// traits are those that have something to check.
	traits mlir.Traits

	isolated, table, needsParent        bool
	verifier, function, symbolUser      bool
	regionVerifier, regionBranch, known bool
}

type fieldPlan struct {
	noun     string
	fields   mlir.Fields
	variable int
	// sizes is the position of the property with the fields' lengths, or -1.
	sizes int
}

func planOf(info *mlir.OpInfo) *plan {
	return plumbing.Memo(info, func() *plan { return newPlan(info) })
}

func newPlan(info *mlir.OpInfo) *plan {
	def := info.Def()
	if def == nil {
		return &plan{known: info.Context().AllowsUnregistered(info.Name()[:max(strings.IndexByte(info.Name(), '.'), 0)])}
	}
	p := &plan{
		def:      def,
		known:    true,
		operands: newFieldPlan("operand", def.Operands, info.PropIndex(mlir.OperandSegmentSizes)),
		results:  newFieldPlan("result", def.Results, info.PropIndex(mlir.ResultSegmentSizes)),
		funcs:    slices.Collect(mlir.AllAttached[mlir.VerifyFunc](info)),
		traits:   slices.DeleteFunc(slices.Clone(info.Traits()), checksNothing),

		isolated:       info.Has(mlir.IsolatedFromAbove),
		table:          info.Has(mlir.HasSymbolTable),
		needsParent:    info.Has(mlir.Terminator) || slices.ContainsFunc(info.Traits(), namesParents),
		verifier:       implements[mlir.Verifier](info),
		function:       implements[mlir.Function](info),
		symbolUser:     implements[mlir.SymbolVerifier](info),
		regionVerifier: implements[mlir.RegionVerifier](info),
		regionBranch:   implements[mlir.RegionBranch](info),
	}
	for i := range info.Props() {
		p.required = append(p.required, info.Props()[i].Required())
	}
	return p
}

func (p *plan) checksRegions() bool { return p.regionVerifier || p.regionBranch }

func checksNothing(t mlir.Trait) bool {
	fact, ok := t.(interface{ ChecksNothing() bool })
	return ok && fact.ChecksNothing()
}

func namesParents(t mlir.Trait) bool {
	_, ok := t.(interface{ Parents() []string })
	return ok
}

func implements[I any](info *mlir.OpInfo) bool {
	_, byView := info.Prototype().(I)
	_, attached := mlir.Attached[func(*mlir.Op) I](info)
	return byView || attached
}

func newFieldPlan(noun string, fields mlir.Fields, sizes int) fieldPlan {
	p := fieldPlan{noun: noun, fields: fields, sizes: sizes}
	for i := range fields {
		if fields[i].Variable() {
			p.variable++
		}
	}
	return p
}
