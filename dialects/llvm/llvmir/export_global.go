package llvmir

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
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
	x.putIf(x.op.Attr("thread_local_") != nil, " thread_local")
}

func (x *Exporter) putUnnamedAddr() {
	kind := llvm.UnnamedAddr(mlir.EnumValue(x.op.Prop("unnamed_addr")))
	x.putIf(kind != llvm.UnnamedAddrNone, " ", kind.String())
}

// putPlacement writes the section, comdat and alignment of the current op.
func (x *Exporter) putPlacement(separator string) {
	if section := mlir.StringValue(x.op.Prop("section")); section != "" {
		x.put(separator, "section ", quotedText(section))
	}
	if comdat := x.op.Prop("comdat"); comdat != nil {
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
	for _, expr := range op.DbgExprs().Elems() {
		x.Attach("dbg", x.globalVariable(expr.(*llvm.DIGlobalVariableExpressionAttr)))
	}
	x.setPassthrough(op.TargetSpecificAttrs())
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
	if keyword, _, _ := strings.Cut(target.expr, " "); slices.Contains([]string{"getelementptr", "bitcast", "addrspacecast", "inttoptr"}, keyword) {
		x.putConstant(target)
	} else {
		x.putTypedConstant(target)
	}
	x.put("\n")
}

func (x *Exporter) putIFunc(op *llvm.IFuncOp) {
	x.put(x.symbol(op.SymName()), " =")
	x.putLinkage(false)
	x.putUnnamedAddr()
	x.put(" ifunc ", x.Type(op.IFuncType()), ", ", x.Type(op.ResolverType()), " ", x.symbol(op.Resolver()), "\n")
}

func (x *Exporter) putFunc(fn *llvm.FuncOp) {
	defined := !fn.Body().Empty()
	x.fn.numValues, x.fn.subprogram, x.extras.cconv = 0, "", fn.CConv()
	if subprogram := fn.Subprogram(); subprogram != nil && defined == isDefinition(subprogram) {
		x.fn.subprogram = x.node(subprogram)
		x.Attach("dbg", x.fn.subprogram)
	} else if subprogram != nil {
		x.warnf("loses its debug info, whose 'Definition' flag does not match the function")
	}
	x.attachFuncProps(fn)
	x.setFuncProps(fn.Op())
	x.setPassthrough(fn.Passthrough())
	x.translateAttrs()
	if defined {
		x.put("\ndefine")
	} else {
		x.put("\ndeclare")
		x.putAttachments(" !")
	}
	x.putLinkage(false)
	x.putCConv(x.extras.cconv)
	x.putParamAttrs(mlir.ResultAttrs(fn, 0))
	x.put(" ", x.Type(fn.FunctionType().Result()), " ", x.symbol(fn.SymName()))
	x.putParams(fn.FunctionType(), func(i int) {
		x.putParamAttrs(mlir.ArgAttrs(fn, i))
		if defined {
			x.put(" ")
			x.putValue(fn.Args()[i])
		}
	})
	x.putUnnamedAddr()
	x.putFuncAttrs()
	x.putPlacement(" ")
	if collector, ok := fn.GarbageCollector(); ok {
		x.put(" gc ", quotedText(collector))
	}
	if personality, ok := fn.Personality(); ok && defined {
		x.put(" personality ptr ", x.symbol(personality))
	}
	if defined {
		x.putAttachments(" !")
		x.put(" {\n")
		x.putBody(fn.Body())
		x.put("}")
	}
	x.put("\n")
}

func (x *Exporter) attachFuncProps(fn *llvm.FuncOp) {
	if count, ok := fn.FunctionEntryCount(); ok {
		x.Attach("prof", x.Tuple(`!"function_entry_count"`, "i64 "+decimalText(count)))
	}
	if hint := fn.VecTypeHint(); hint != nil {
		signed := "i32 0"
		if hint.IsSigned() {
			signed = "i32 1"
		}
		x.Attach("vec_type_hint", x.Tuple(x.Type(hint.Hint())+" undef", signed))
	}
	for _, name := range []string{"work_group_size_hint", "reqd_work_group_size"} {
		if sizes := fn.Op().Prop(name); sizes != nil {
			x.Attach(name, x.Tuple(int32Texts(mlir.IntsValue(sizes))...))
		}
	}
	if size, ok := fn.IntelReqdSubGroupSize(); ok {
		x.Attach("intel_reqd_sub_group_size", x.Tuple("i32 "+decimalText(size)))
	}
}
