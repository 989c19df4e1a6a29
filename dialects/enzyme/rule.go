package enzyme

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/mlir"
)

// CustomRule is the attribute by which a function names an enzyme.custom_reverse_rule, or a list of them for different activities.
const CustomRule = "enzyme.custom_rule"

// RuleNames returns the names in a function's attribute [CustomRule].
func RuleNames(fn mlir.OpLike) (names []string) {
	attr := fn.Op().Attr(CustomRule)
	for _, each := range append([]mlir.Attribute{attr}, mlir.Cast[*mlir.ArrayAttr](attr).Elems()...) {
		if ref, ok := each.(*mlir.SymbolRefAttr); ok {
			names = append(names, ref.Root())
		}
	}
	return names
}

func verifyAttr(op *mlir.Op, attr mlir.NamedAttr) error {
	if attr.Name != CustomRule {
		return nil
	}
	entries := max(1, len(mlir.Cast[*mlir.ArrayAttr](attr.Value).Elems()))
	if len(RuleNames(op)) != entries || !mlir.Is[mlir.Function](op) {
		return fmt.Errorf("may have '%s' only if it is a function, and as a symbol or a list of them", CustomRule)
	}
	return nil
}

// Parts returns the op that runs in place of the rule's function and the one that runs in the reverse sweep, or nil for either.
func (op *RuleOp) Parts() (primal *RulePrimalOp, reverse *RuleReverseOp) {
	for inner := range op.Body().Ops() {
		switch part := inner.View().(type) {
		case *RulePrimalOp:
			primal = part
		case *RuleReverseOp:
			reverse = part
		}
	}
	return primal, reverse
}

// VerifyRegions checks that the rule has each part once, with the signature that its activities call for.
func (op *RuleOp) VerifyRegions() error {
	count := map[*mlir.OpDef]int{}
	for inner := range op.Body().Ops() {
		def := inner.Def()
		count[def]++
		if def != RulePrimalDef && def != RuleReverseDef && def != InitDef && (!mlir.IsEffectFree(inner) || len(inner.Regions()) > 0) {
			return fmt.Errorf("may hold only its two parts, enzyme.init and plain ops without effects, not '%s'", inner.Name())
		}
	}
	if count[RulePrimalDef] != 1 || count[RuleReverseDef] != 1 || len(op.Body().Args()) > 0 {
		return errors.New("needs one augmented_primal and one reverse, in a block without arguments")
	}
	params, results := op.FunctionType().Inputs(), op.FunctionType().Results()
	r, err := RequestOf(op).Complete(params, results)
	if err != nil {
		return err
	}
	var withShadows []mlir.Type
	for i, t := range params {
		withShadows = append(withShadows, t)
		if r.Args[i].HasShadow() {
			withShadows = append(withShadows, t)
		}
	}
	ctx := op.Op().Context()
	primal, reverse := op.Parts()
	if want := ctx.FunctionType(withShadows, results); primal.FunctionType() != want {
		return fmt.Errorf("needs an augmented_primal of type %s", mlir.Brief(want))
	}
	if want := ctx.FunctionType(activeAmong(results, r.Results), activeAmong(params, r.Args)); reverse.FunctionType() != want {
		return fmt.Errorf("needs a reverse of type %s", mlir.Brief(want))
	}
	return nil
}

func activeAmong(types []mlir.Type, activities []autodiff.Activity) (active []mlir.Type) {
	for i, t := range types {
		if activities[i].HasAdjoint() {
			active = append(active, t)
		}
	}
	return active
}

func verifyPart(body *mlir.Region, t *mlir.FunctionType) error {
	misfits := func(yield *mlir.Op) bool { return !mlir.HaveTypes(yield.Operands(), t.Results()) }
	if !mlir.HaveTypes(body.Args(), t.Inputs()) || slices.ContainsFunc(Yields(body), misfits) {
		return fmt.Errorf("must take and yield what its type %s says", mlir.Brief(t))
	}
	return nil
}

// VerifyRegions checks the body against the signature.
func (op *RulePrimalOp) VerifyRegions() error { return verifyPart(op.Body(), op.FunctionType()) }

// VerifyRegions checks the body against the signature.
func (op *RuleReverseOp) VerifyRegions() error { return verifyPart(op.Body(), op.FunctionType()) }

func parsePart(p *asm.Parser) {
	signature := p.Signature(false)
	p.SetAttr(functionType.Name, p.Context().FunctionType(signature.Inputs, signature.Results))
	p.AttrDictWithKeyword()
	p.Body(signature.Args)
}

func printPart(p *asm.Printer, t *mlir.FunctionType) {
	p.Text(" ")
	p.Signature(t.Inputs(), t.Results(), false)
	p.AttrDictWithKeyword(functionType.Name, mlir.ArgAttrsProp, mlir.ResultAttrsProp)
	p.Body()
}

// Parse reads a signature and a body.
func (*RulePrimalOp) Parse(p *asm.Parser) { parsePart(p) }

// Parse reads a signature and a body.
func (*RuleReverseOp) Parse(p *asm.Parser) { parsePart(p) }

// Print writes the signature and the body.
func (op *RulePrimalOp) Print(p *asm.Printer) { printPart(p, op.FunctionType()) }

// Print writes the signature and the body.
func (op *RuleReverseOp) Print(p *asm.Printer) { printPart(p, op.FunctionType()) }
