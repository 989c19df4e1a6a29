package llvmir

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir/internal/ll"
	"github.com/gomlir/gomlir/mlir"
)

// putLinkage writes how the linker sees the current op, each keyword after a space.
func (x *Exporter) putLinkage(declaration bool) {
	linkage := llvm.Linkage(mlir.EnumValue(x.op.Prop("linkage")))
	visibility := llvm.Visibility(mlir.EnumValue(x.op.Prop("visibility_")))
	if visibility != llvm.VisibilityDefault && (linkage == llvm.LinkageInternal || linkage == llvm.LinkagePrivate) {
		x.failf("has '%s' linkage, and so cannot be '%s'", linkage, visibility)
	}
	x.putIf(linkage != llvm.LinkageExternal || declaration, " ", linkage.String())
	x.putIf(x.op.Prop("dso_local") != nil, " dso_local")
	x.putIf(visibility != llvm.VisibilityDefault, " ", visibility.String())
	if storage := x.keyword(dllStorageAttr, "dllimport", "dllexport"); storage != "" {
		x.checkDLLStorage(storage, linkage, visibility)
		x.put(" ", storage)
	}
	if x.op.Attr("thread_local_") != nil {
		model := x.keyword(threadModelAttr, "localdynamic", "initialexec", "localexec")
		x.put(" thread_local")
		x.putIf(model != "", "(", model, ")")
	}
}

func (x *Exporter) putUnnamedAddr() {
	kind := llvm.UnnamedAddr(mlir.EnumValue(x.op.Prop("unnamed_addr")))
	x.putIf(kind != llvm.UnnamedAddrNone, " ", kind.String())
}

// putPlacement writes the section, partition, comdat and alignment of the current op.
func (x *Exporter) putPlacement(separator string) {
	if section := mlir.StringValue(x.op.Prop("section")); section != "" {
		x.put(separator, "section ", quotedText(section))
	}
	if partition := mlir.StringValue(x.op.Attr(partitionAttr)); partition != "" {
		x.put(separator, "partition ", quotedText(partition))
	}
	if comdat := x.op.Prop("comdat"); comdat != nil {
		x.require(!isDeclaration(x.op), "is only declared here, and so cannot be in a comdat")
		x.put(separator, "comdat($", identifierText(mlir.StringValue(comdat)), ")")
	}
	x.putAlign(separator, mlir.IntValue(x.op.Prop("alignment")))
}

// initializer returns the constant that a region computes.
func (x *Exporter) initializer(region *mlir.Region) constValue {
	for op := range region.Ops() {
		if len(op.Results()) > 0 && x.constantOf(op.Result(0)) == nil {
			x.op = op
			x.failf("cannot be evaluated to a constant, as an initializer must be")
		}
	}
	return *x.constantOf(region.Entry().Last().Operand(0))
}

var sanitizerKeyword = mlir.AttrWhere(mlir.String, "a sanitizer's keyword for a global", func(a mlir.Attribute) bool {
	return ll.IsSanitizer(mlir.StringValue(a))
})

func (x *Exporter) putGlobal(op *llvm.GlobalOp) {
	t, linkage := op.GlobalType(), op.Linkage()
	value := constValue{typ: t, attr: llvm.NewUndefAttr(x.ctx)}
	declaration := linkage == llvm.LinkageExternWeak
	switch {
	case op.Value() != nil:
		value = x.constantOfAttr(t, op.Value())
	case !op.Initializer().Empty():
		value = x.initializer(op.Initializer())
	case linkage == llvm.LinkageCommon:
		value.attr = llvm.NewZeroAttr(x.ctx)
	case linkage == llvm.LinkageExternal:
		declaration = true
	}
	x.checkGlobal(op, value)
	x.put(x.symbol(op.SymName()), " =")
	x.putLinkage(declaration)
	x.putUnnamedAddr()
	x.putIf(op.AddrSpace() != 0, " addrspace(", decimalText(op.AddrSpace()), ")")
	x.putIf(op.ExternallyInitialized(), " externally_initialized")
	x.putIf(op.Constant(), " constant ")
	x.putIf(!op.Constant(), " global ")
	if declaration {
		x.put(x.Type(t))
	} else {
		x.putTypedConstant(value)
	}
	x.putPlacement(", ")
	if model := x.keyword(codeModelAttr, "tiny", "small", "kernel", "medium", "large"); model != "" {
		x.put(", code_model ", quotedText(model))
	}
	for _, word := range x.listOf(op.Op().Attr(sanitizersAttr), sanitizerKeyword, sanitizersAttr) {
		x.put(", ", mlir.StringValue(word))
	}
	for _, expr := range op.DbgExprs().Elems() {
		x.Attach("dbg", x.globalVariable(expr.(*llvm.DIGlobalVariableExpressionAttr)))
	}
	x.setPassthrough(op.Op().Prop("target_specific_attrs"))
	x.translateAttrs()
	x.putAttachments(", !")
	x.putFuncAttrs()
	x.put("\n")
}

func (x *Exporter) putAlias(op *llvm.AliasOp) {
	x.put(x.symbol(op.SymName()), " =")
	x.putLinkage(false)
	x.putUnnamedAddr()
	x.put(" alias ", x.Type(op.AliasType()), ", ")
	// LLVM reads these expressions here only without their type.
	target := x.initializer(op.Initializer())
	if keyword, _, _ := strings.Cut(target.expr, " "); slices.Contains([]string{"getelementptr", "bitcast", "addrspacecast", "inttoptr"},
		keyword) {
		x.putConstant(target)
	} else {
		x.putTypedConstant(target)
	}
	x.checkAlias(op)
	x.putPlacement(", ")
	x.translateAttrs()
	x.require(len(x.extras.attachments) == 0, "cannot have metadata in LLVM IR")
	x.put("\n")
}

func (x *Exporter) putIFunc(op *llvm.IFuncOp) {
	x.put(x.symbol(op.SymName()), " =")
	x.putLinkage(false)
	x.putUnnamedAddr()
	x.put(" ifunc ", x.Type(op.IFuncType()), ", ", x.addressIn(op.AddressSpace(), op.Resolver()))
	x.putPlacement(", ")
	x.translateAttrs()
	x.putAttachments(", !")
	x.put("\n")
}
