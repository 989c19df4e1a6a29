package llvm

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// parseLinkKeywords reads the keywords that say how the linker sees a symbol.
func parseLinkKeywords(p *asm.Parser) {
	parseKeywordProp(p, "linkage", LinkageDef)
	parseKeywordProp(p, "visibility_", VisibilityDef)
	if p.OpInfo().PropIndex("thread_local_") >= 0 {
		p.SetAttr("thread_local_", mlir.UnitIf(p.Accept("thread_local")))
	}
	parseKeywordProp(p, "unnamed_addr", UnnamedAddrDef)
}

// completeLinkProps fills in what neither keywords nor the dictionary gave.
func completeLinkProps(p *asm.Parser) {
	if p.GivenAttr("linkage") == nil {
		p.SetAttr("linkage", LinkageExternal.Attr(p.Context()))
	}
	if p.GivenAttr("unnamed_addr") == nil {
		p.SetAttr("unnamed_addr", UnnamedAddrNone.Attr(p.Context()))
	}
}

// printLinkKeywords writes what parseLinkKeywords reads. Only a function leaves out "external".
func printLinkKeywords(p *asm.Printer) {
	op := p.Op()
	linkage := Linkage(mlir.EnumValue(op.Prop("linkage")))
	printKeyword(p, linkage)
	if linkage == LinkageExternal && op.Def() != FuncDef {
		p.Text(" external")
	}
	printKeyword(p, Visibility(mlir.EnumValue(op.Prop("visibility_"))))
	if op.Prop("thread_local_") != nil {
		p.Text(" thread_local")
	}
	printKeyword(p, UnnamedAddr(mlir.EnumValue(op.Prop("unnamed_addr"))))
}

// printSymbolAttrs writes the dictionary of a symbol, without what its keywords say.
func printSymbolAttrs(write func(omit ...string), omit ...string) {
	write(append(omit, mlir.SymbolNameProp, "linkage", "visibility_", "thread_local_", "unnamed_addr", "comdat")...)
}

func parseSymbolName(p *asm.Parser) {
	p.SetAttr(mlir.SymbolNameProp, p.Context().StringAttr(p.Symbol()))
}

func printSymbolName(p *asm.Printer, name string) {
	p.Text(" ")
	p.Symbol(name)
}

func parseComdat(p *asm.Parser) {
	if p.Accept("comdat") {
		p.Expect("(")
		p.SetAttr("comdat", p.AttrOf(mlir.SymbolRef))
		p.Expect(")")
	}
}

func printComdat(p *asm.Printer, comdat *mlir.SymbolRefAttr) {
	if comdat != nil {
		p.Text(" comdat(")
		p.Attr(comdat)
		p.Text(")")
	}
}

func parseInitializer(p *asm.Parser) {
	if p.At("{") {
		p.AddRegion(p.Region())
	}
}

// Parse reads "internal constant @g(value) comdat(@c::@s) {attrs} : type { initializer }".
func (*GlobalOp) Parse(p *asm.Parser) {
	parseLinkKeywords(p)
	p.SetAttr("constant", mlir.UnitIf(p.Accept("constant")))
	parseSymbolName(p)
	p.Expect("(")
	if !p.Accept(")") {
		p.SetAttr("value", p.Attr())
		p.Expect(")")
	}
	parseComdat(p)
	p.AttrDict()
	completeLinkProps(p)
	if text, ok := p.GivenAttr("value").(*mlir.StringAttr); ok && !p.At(":") {
		p.SetAttr("global_type", NewArrayType(p.Context(), int64(len(text.Text())), mlir.I8))
		return
	}
	p.SetAttr("global_type", p.ColonType())
	parseInitializer(p)
}

// Print writes what [GlobalOp.Parse] reads.
func (op *GlobalOp) Print(p *asm.Printer) {
	printLinkKeywords(p)
	if op.Constant() {
		p.Text(" constant")
	}
	printSymbolName(p, op.SymName())
	p.Text("(")
	if op.Value() != nil {
		p.Attr(op.Value())
	}
	p.Text(")")
	printComdat(p, op.Comdat())
	printSymbolAttrs(p.AttrDict, "global_type", "constant", "value")
	if !is[*mlir.StringAttr](op.Value()) {
		p.Text(" : ")
		p.Type(op.GlobalType())
		p.Body()
	}
}

// Parse reads "external @a {attrs} : type { initializer }".
func (*AliasOp) Parse(p *asm.Parser) {
	parseLinkKeywords(p)
	parseSymbolName(p)
	p.AttrDict()
	completeLinkProps(p)
	p.SetAttr("alias_type", p.ColonType())
	p.AddRegion(p.Region())
}

// Print writes what [AliasOp.Parse] reads.
func (op *AliasOp) Print(p *asm.Printer) {
	printLinkKeywords(p)
	printSymbolName(p, op.SymName())
	printSymbolAttrs(p.AttrDict, "alias_type")
	p.Text(" : ")
	p.Type(op.AliasType())
	p.Body()
}

// Parse reads "external @f : type, !llvm.ptr @resolver {attrs}".
func (*IFuncOp) Parse(p *asm.Parser) {
	parseLinkKeywords(p)
	parseSymbolName(p)
	p.SetAttr("i_func_type", p.ColonType())
	p.Expect(",")
	p.SetAttr("resolver_type", p.Type())
	p.SetAttr("resolver", p.Context().SymbolRefAttr(p.Symbol()))
	p.AttrDict()
	completeLinkProps(p)
}

// Print writes what [IFuncOp.Parse] reads.
func (op *IFuncOp) Print(p *asm.Printer) {
	printLinkKeywords(p)
	printSymbolName(p, op.SymName())
	p.Text(" : ")
	p.Types([]mlir.Type{op.IFuncType(), op.ResolverType()})
	printSymbolName(p, op.Resolver())
	omit := []string{"i_func_type", "resolver_type", "resolver"}
	if op.AddressSpace() == 0 {
		omit = append(omit, "address_space")
	}
	printSymbolAttrs(p.AttrDict, omit...)
}

// Parse reads "internal fastcc @f(%x: i32, ...) -> i32 vscale_range(1, 2) comdat(@c::@s) attributes {} { body }".
func (*FuncOp) Parse(p *asm.Parser) {
	ctx := p.Context()
	parseLinkKeywords(p)
	parseKeywordProp(p, "CConv", CConvDef)
	parseSymbolName(p)
	loc, s := p.Loc(), p.Signature(true)
	if len(s.Results) > 1 {
		p.FailAt(loc, "an LLVM function has at most one result")
	}
	for _, t := range slices.Concat(s.Inputs, s.Results) {
		if !IsCompatible(t) {
			p.FailAt(loc, "an LLVM function cannot take or return %s", mlir.Brief(t))
		}
	}
	t := NewFuncType(ctx, cmp.Or(s.Results...), s.Inputs, s.Variadic)
	if err := t.Verify(); err != nil {
		p.FailAt(loc, "%v", err)
	}
	p.SetAttr("function_type", t)
	if p.Accept("vscale_range") {
		p.Expect("(")
		low := parseWrapping(p, mlir.I32)
		p.Expect(",")
		p.SetAttr("vscale_range", NewVScaleRangeAttr(ctx, low, parseWrapping(p, mlir.I32)))
		p.Expect(")")
	}
	parseComdat(p)
	p.AttrDictWithKeyword()
	completeLinkProps(p)
	p.Body(s.Args)
}

// Print writes what [FuncOp.Parse] reads.
func (op *FuncOp) Print(p *asm.Printer) {
	printLinkKeywords(p)
	printKeyword(p, op.CConv())
	printSymbolName(p, op.SymName())
	t := op.FunctionType()
	p.Signature(t.Inputs(), t.Results(), t.Variadic())
	if bounds := op.VscaleRange(); bounds != nil {
		p.Buf = fmt.Appendf(p.Buf, " vscale_range(%d, %d)", bounds.MinRange().Int64(), bounds.MaxRange().Int64())
	}
	printComdat(p, op.Comdat())
	printSymbolAttrs(p.AttrDictWithKeyword, "function_type", "CConv", "vscale_range", mlir.ArgAttrsProp, mlir.ResultAttrsProp)
	p.Body()
}
