package llvmir

import (
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// An externalList holds the functions that are called without being in the module.
type externalList struct {
	names      textList
	signatures []externalSignature
}

type externalSignature struct {
	result, params string
	// several says that calls disagree, as those of an intrinsic named without its overloads may.
	// It then stays undeclared, and LLVM declares each overload itself.
	several bool
}

func (x *Exporter) external(name, result, params string) string {
	if x.symbols.Lookup(name) == nil {
		list, signature := &x.externals, externalSignature{result: result, params: params}
		if i := list.names.add(name); i == len(list.signatures) {
			list.signatures = append(list.signatures, signature)
		} else if list.signatures[i] != signature && strings.HasPrefix(name, "llvm.") {
			list.signatures[i].several = true
		}
	}
	return "@" + identifierText(name)
}

func (x *Exporter) putExternals() {
	for i, name := range x.externals.names.texts {
		s := x.externals.signatures[i]
		x.putIf(!s.several, "\ndeclare ", s.result, " @", identifierText(name), s.params, "\n")
	}
}

// symbol returns the text of a name that the module must define.
func (x *Exporter) symbol(name string) string {
	if name == "" || strings.Contains(name, "\x00") {
		x.failf("needs the symbol %q, whose name LLVM IR does not allow", name)
	}
	if x.symbols.Lookup(name) == nil {
		x.failf("refers to %s, which is not defined", x.ctx.SymbolRefAttr(name))
	}
	return "@" + identifierText(name)
}

func (x *Exporter) resultType(op *mlir.Op) string {
	if len(op.Results()) == 0 {
		return "void"
	}
	return x.Type(op.Result(0).Type())
}

func (x *Exporter) putTail(kind llvm.TailKind) {
	if kind != llvm.TailUnknown {
		x.put(kind.String(), " ")
	}
}

func (x *Exporter) putCall(op *llvm.CallOp) {
	x.putTail(op.TailCallKind())
	x.put("call")
	x.putFastMath(op.FastmathFlags(), op.Result())
	x.putCallSite(op, op.CConv(), op.VarCalleeType())
	if t := op.VarCalleeType(); op.TailCallKind() == llvm.MustTail && t != nil {
		// Such a call passes on its caller's variadic arguments, and LLVM wants that spelt out.
		x.out = x.out[:len(x.out)-1]
		x.comma(len(op.CallArgs()))
		x.put("...)")
	}
	x.putCallAttrs(op.Op())
	x.putBundles(op.Op())
}

func (x *Exporter) putInvoke(op *llvm.InvokeOp) {
	x.put("invoke")
	x.putCallSite(op, op.CConv(), op.VarCalleeType())
	x.putCallAttrs(op.Op())
	x.putBundles(op.Op())
	x.put(" to ")
	x.putSuccessor(op.Op(), 0)
	x.put(" unwind ")
	x.putSuccessor(op.Op(), 1)
}

func (x *Exporter) putCallSite(call mlir.Call, cconv llvm.CConv, vararg *llvm.FuncType) {
	x.putCConv(cconv)
	x.putParamAttrs(mlir.ResultAttrs(call, 0))
	if vararg != nil {
		x.put(" ", x.Type(vararg), " ")
	} else {
		x.put(" ", x.resultType(call.Op()), " ")
	}
	switch target := call.CallTarget().(type) {
	case *mlir.SymbolRefAttr:
		x.put(x.symbol(target.Leaf()))
	case *mlir.Value:
		if space := target.Type().(*llvm.PtrType).AddressSpace(); space != 0 {
			x.failf("calls through a pointer in address space %d, which is not supported", space)
		}
		x.putValue(target)
	}
	x.putArgs(call.CallArgs(), func(i int) *mlir.DictAttr { return mlir.ArgAttrs(call, i) })
}

func (x *Exporter) putArgs(args []*mlir.Value, attrs func(i int) *mlir.DictAttr) {
	x.put("(")
	for i, arg := range args {
		x.comma(i)
		x.put(x.Type(arg.Type()))
		x.putParamAttrs(attrs(i))
		x.put(" ")
		x.putValue(arg)
	}
	x.put(")")
}

func (x *Exporter) putCallAttrs(op *mlir.Op) {
	var attrs []string
	for i, value := range op.Props() {
		if value == nil {
			continue
		}
		if effects, ok := value.(*llvm.MemoryEffectsAttr); ok {
			attrs = append(attrs, memoryText(effects))
		} else if value == mlir.UnitValue {
			attrs = append(attrs, keywordProps[op.Info().Props()[i].Name])
		}
	}
	if op.Attrs().Get("llvm.nobuiltin") != nil {
		attrs = append(attrs, "nobuiltin")
	}
	x.putAttrGroup(attrs)
}

func (x *Exporter) putBundles(op *mlir.Op) {
	bundles := llvm.BundlesOf(op)
	for i, bundle := range bundles {
		x.putIf(i == 0, " [ ")
		x.comma(i)
		x.put(quotedText(bundle.Tag), "(")
		x.putOperands(bundle.Operands)
		x.put(")")
	}
	x.putIf(len(bundles) > 0, " ]")
}

func (x *Exporter) putCallIntrinsic(op *llvm.CallIntrinsicOp) {
	x.put("call")
	x.putFastMath(op.FastmathFlags(), op.Result())
	x.putParamAttrs(mlir.ResultAttrs(op, 0))
	result, params := x.resultType(op.Op()), "("+strings.Join(x.typeTexts(mlir.TypesOf(op.Args())), ", ")+")"
	x.put(" ", result, " ", x.external(op.Intrin(), result, params))
	x.putArgs(op.Args(), func(i int) *mlir.DictAttr { return mlir.ArgAttrs(op, i) })
	x.putBundles(op.Op())
}

func (x *Exporter) putInlineAsm(op *llvm.InlineAsmOp) {
	x.putTail(op.TailCallKind())
	x.put("call ", x.resultType(op.Op()), " asm ")
	x.putIf(op.HasSideEffects(), "sideeffect ")
	x.putIf(op.IsAlignStack(), "alignstack ")
	dialect, _ := op.AsmDialect()
	x.putIf(dialect == llvm.AsmIntel, "inteldialect ")
	x.put(quotedText(op.AsmString()), ", ", quotedText(op.Constraints()))
	x.putArgs(op.Args(), func(i int) *mlir.DictAttr {
		if i >= op.OperandAttrs().Len() {
			return nil
		}
		return x.ctx.DictWith(nil, "llvm.elementtype", mlir.Cast[*mlir.DictAttr](op.OperandAttrs().At(i)).Get("elementtype"))
	})
}
