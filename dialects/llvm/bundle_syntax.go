package llvm

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// parseBundlesDirective reads ["tag"(%a, %b : i1, i8), "other"()], if it is next,
// into the operands, their types and the tags.
func parseBundlesDirective(p *asm.Parser, params []asm.Param) {
	if !p.At("[") {
		return
	}
	var tags []mlir.Attribute
	p.List("[", "]", func() {
		tags = append(tags, p.Context().StringAttr(p.Quoted()))
		loc := p.Loc()
		p.Expect("(")
		operands, start := p.Operands(), len(params[1].Types)
		if len(operands) > 0 {
			p.Expect(":")
			params[1].Types = append(params[1].Types, p.Types()...)
		}
		p.Expect(")")
		if n := len(params[1].Types) - start; n != len(operands) {
			p.FailAt(loc, "the bundle has %d operands but %d types", len(operands), n)
		}
		params[0].Operands, params[0].Segments = append(params[0].Operands, operands...), append(params[0].Segments, int64(len(operands)))
	})
	if len(tags) > 0 {
		params[2].Attr = p.Context().ArrayAttr(tags...)
	}
}

func printBundlesDirective(p *asm.Printer, _ []asm.Param) { printBundles(p, "") }

// parseBundles reads any bundles into the op's properties, and returns their operands.
func parseBundles(p *asm.Parser) []*mlir.Value {
	var params [3]asm.Param
	parseBundlesDirective(p, params[:])
	p.SetAttr("op_bundle_sizes", p.Context().IntsAttr(mlir.I32, params[0].Segments...))
	p.SetAttr("op_bundle_tags", params[2].Attr)
	return p.ResolveEach(params[0].Operands, params[1].Types)
}

func printBundles(p *asm.Printer, before string) {
	bundles := BundlesOf(p.Op())
	if len(bundles) == 0 {
		return
	}
	p.Text(before + "[")
	for i, bundle := range bundles {
		p.Comma(i)
		p.Quoted(bundle.Tag)
		p.SuccessorArgs(bundle.Operands)
		if len(bundle.Operands) == 0 {
			p.Text("()")
		}
	}
	p.Text("]")
}
