package llvmir

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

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
	if op.TailCallKind() == llvm.MustTail {
		x.checkMustTail(op)
	}
	x.putTail(op.TailCallKind())
	x.put("call")
	x.putFastMath(op.FastmathFlags(), op.Result())
	x.putCallSite(op, op.CConv(), op.VarCalleeType())
	if t := op.VarCalleeType(); op.TailCallKind() == llvm.MustTail && t != nil && x.fn.op.FunctionType().Variadic() {
		// Such a call passes on its caller's variadic arguments, and LLVM wants that spelt out.
		x.out = x.out[:len(x.out)-1]
		x.comma(len(op.CallArgs()))
		x.put("...)")
	}
	x.putCallAttrs(op.Op())
	x.putBundles(op.Op())
}

func (x *Exporter) putInvoke(op *llvm.InvokeOp) {
	x.checkInvoke(op)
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
	op := call.Op()
	x.require(!isEntryPoint(cconv), "has the calling convention of a kernel or shader, which cannot be called")
	x.putCConv(cconv)
	x.putResultAttrs(mlir.ResultAttrs(call, 0), resultTypeOf(op))
	var callee string
	switch target := call.CallTarget().(type) {
	case *mlir.SymbolRefAttr:
		callee = x.symbol(target.Leaf())
		if strings.HasPrefix(target.Leaf(), "llvm.") {
			x.checkNamedIntrinsic(target.Leaf(), call.CallArgs(), resultTypeOf(op))
		}
		x.putCodeSpace(x.spaceOf(x.symbols.Lookup(target.Leaf())))
	case *mlir.Value:
		x.putCodeSpace(target.Type().(*llvm.PtrType).AddressSpace())
	}
	if vararg != nil {
		x.put(" ", x.Type(vararg), " ", callee)
	} else {
		x.put(" ", x.resultType(op), " ", callee)
	}
	if pointer, ok := call.CallTarget().(*mlir.Value); ok {
		x.putValue(pointer)
	}
	x.checkSignatureAttrs(op, strings.HasPrefix(callee, "@llvm."))
	if op.Attrs().Get(metadataArgsAttr) == nil {
		x.putArgs(call.CallArgs(), func(i int) *mlir.DictAttr { return mlir.ArgAttrs(call, i) })
		return
	}
	types, args := x.withMetadata(op, call.CallArgs())
	x.require(vararg != nil && !slices.Contains(types[:len(vararg.Inputs())], "metadata"), "may pass metadata only as variadic arguments")
	x.put("(", strings.Join(args, ", "), ")")
}

// resultTypeOf returns nil for an op without a result.
func resultTypeOf(op *mlir.Op) mlir.Type {
	if len(op.Results()) == 0 {
		return nil
	}
	return op.Result(0).Type()
}

func (x *Exporter) putArgs(args []*mlir.Value, attrs func(i int) *mlir.DictAttr) {
	x.put("(")
	for i, arg := range args {
		x.comma(i)
		x.putArg(arg, attrs(i))
	}
	x.put(")")
}

func (x *Exporter) putArg(arg *mlir.Value, attrs *mlir.DictAttr) {
	x.put(x.Type(arg.Type()))
	x.putArgAttrs(attrs, arg.Type())
	x.put(" ")
	x.putValue(arg)
}

// putCallAttrs writes the attributes of the call that op stands for, with any that have been set.
func (x *Exporter) putCallAttrs(op *mlir.Op) {
	set := x.extras.funcAttrs
	if op.Def() == llvm.CallDef {
		for i, value := range op.Props() {
			if effects, ok := value.(*llvm.MemoryEffectsAttr); ok {
				set["memory"] = memoryText(effects)
			} else if value == mlir.UnitValue {
				keyword := keywordProps[op.Info().Props()[i].Name]
				set[keyword] = keyword
			}
		}
	}
	if op.Attrs().Get(noBuiltinAttr) != nil {
		set["nobuiltin"] = "nobuiltin"
	}
	x.setPassthrough(op.Attrs().Get(llvm.PassthroughAttrName))
	x.putFuncAttrs()
}

// keptAttrs returns element i of a discardable list of dictionaries, or nil.
func (x *Exporter) keptAttrs(name string, i int) *mlir.DictAttr {
	if dicts := x.listOf(x.op.Attrs().Get(name), mlir.AnyDictAttr, name); i < len(dicts) {
		return mlir.Cast[*mlir.DictAttr](dicts[i])
	}
	return nil
}

func (x *Exporter) putBundles(op *mlir.Op) {
	bundles := llvm.BundlesOf(op)
	for i, bundle := range bundles {
		x.checkBundle(bundle, bundles[:i])
		x.putIf(i == 0, " [ ")
		x.comma(i)
		x.put(quotedText(bundle.Tag), "(")
		x.putOperands(bundle.Operands)
		x.put(")")
	}
	x.putIf(len(bundles) > 0, " ]")
}

// fixedArgs has the number of fixed arguments of LLVM's variadic intrinsics, by the start of their names.
var fixedArgs = map[string]int{
	"llvm.experimental.stackmap": 2, "llvm.experimental.patchpoint": 4, "llvm.experimental.gc.statepoint": 5,
	"llvm.experimental.deoptimize": 0, "llvm.experimental.guard": 1, "llvm.localescape": 0, "llvm.icall.branch.funnel": 0,
	"llvm.fake.use": 0, "llvm.coro.suspend.retcon": 0, "llvm.coro.end.results": 0, "llvm.coro.end.async": 2, "llvm.coro.suspend.async": 3,
}

// fixedArgsOf returns how many arguments of a variadic intrinsic are fixed. It reports false for any other.
func (x *Exporter) fixedArgsOf(name string) (int, bool) {
	if fn, ok := mlir.As[*llvm.FuncOp](x.symbols.Lookup(name)); ok {
		return len(fn.FunctionType().Inputs()), fn.FunctionType().Variadic()
	}
	return byPrefix(fixedArgs, name)
}

// withMetadata returns the types and the texts of the arguments of a call, with those that are metadata among them.
func (x *Exporter) withMetadata(op *mlir.Op, values []*mlir.Value) (types, args []string) {
	types, args = x.typeTexts(mlir.TypesOf(values)), make([]string, len(values))
	for i, arg := range values {
		args[i] = x.capture(func() { x.putArg(arg, mlir.ArgAttrs(op, i)) })
	}
	for _, entry := range x.listOf(op.Attrs().Get(metadataArgsAttr), mlir.AnyArrayAttr, metadataArgsAttr) {
		pair := entry.(*mlir.ArrayAttr)
		if pair.Len() != 2 || !mlir.AnyIntegerAttr.AcceptsAttr(pair.At(0)) || uint64(mlir.IntValue(pair.At(0))) > uint64(len(args)) {
			x.failf("needs pairs of a position and metadata, in order, as '%s'", metadataArgsAttr)
		}
		at := int(mlir.IntValue(pair.At(0)))
		types, args = slices.Insert(types, at, "metadata"), slices.Insert(args, at, "metadata "+x.node(pair.At(1)))
	}
	return types, args
}

func (x *Exporter) putCallIntrinsic(op *llvm.CallIntrinsicOp) {
	types, args := x.withMetadata(op.Op(), op.Args())
	values := slices.Clone(op.Args())
	for i, t := range types {
		if t == "metadata" && len(values) < len(types) {
			values = slices.Insert(values, i, nil)
		}
	}
	x.checkNamedIntrinsic(op.Intrin(), values, resultTypeOf(op.Op()))
	fixed, variadic := x.fixedArgsOf(op.Intrin())
	if variadic {
		x.require(fixed <= len(types), "passes too few arguments to its intrinsic")
		types = append(types[:fixed], "...")
	}
	result, params := x.resultType(op.Op()), "("+strings.Join(types, ", ")+")"
	if fn, ok := mlir.As[*llvm.FuncOp](x.symbols.Lookup(op.Intrin())); ok {
		x.require(x.Type(fn.FunctionType()) == result+" "+params, "has other types than the declaration of its intrinsic")
	}
	x.put("call")
	x.putFastMath(op.FastmathFlags(), op.Result())
	x.putResultAttrs(mlir.ResultAttrs(op, 0), resultTypeOf(op.Op()))
	x.put(" ", result, " ")
	x.putIf(variadic, params, " ")
	x.put(x.external(op.Intrin(), result, params), "(", strings.Join(args, ", "), ")")
	x.putCallAttrs(op.Op())
	x.putBundles(op.Op())
}
