package llvmir

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// This file and the other export_check files hold the rules of LLVM's verifier that the dialect's lacks.

// isDeclaration reports whether the linker gets no definition from a symbol.
func isDeclaration(op *mlir.Op) bool {
	linkage := llvm.Linkage(mlir.EnumValue(op.Prop("linkage")))
	switch view := op.View().(type) {
	case *llvm.FuncOp:
		return view.Body().Empty() || linkage == llvm.LinkageAvailableExternally
	case *llvm.GlobalOp:
		bare := view.Value() == nil && view.Initializer().Empty()
		return bare && linkage == llvm.LinkageExternal || linkage == llvm.LinkageExternWeak || linkage == llvm.LinkageAvailableExternally
	}
	return false
}

func (x *Exporter) checkDLLStorage(storage string, linkage llvm.Linkage, visibility llvm.Visibility) {
	local := linkage == llvm.LinkageInternal || linkage == llvm.LinkagePrivate
	x.require(!local && visibility != llvm.VisibilityHidden, "is hidden or local, and so cannot be imported or exported by a DLL")
	if storage == "dllimport" {
		x.require(isDeclaration(x.op) && x.op.Prop("dso_local") == nil && visibility == llvm.VisibilityDefault,
			"is imported from a DLL, and so cannot be defined here or be dso_local")
	}
}

func (x *Exporter) checkGlobal(op *llvm.GlobalOp, value constValue) {
	t, linkage := op.GlobalType(), op.Linkage()
	hasValue := op.Value() != nil || !op.Initializer().Empty()
	x.require(!llvm.FuncTypeDef.Accepts(t) && !llvm.X86AMXDef.Accepts(t) && !isScalable(t), "has a type that no global of LLVM IR can have")
	if !isDeclaration(op.Op()) && !llvm.TargetTypeDef.Accepts(t) {
		x.checkSized(t)
	}
	if linkage == llvm.LinkageCommon {
		x.require(!op.Constant() && op.Comdat() == nil && x.isZero(value),
			"has 'common' linkage, and so must be a zero variable in no comdat")
	}
	switch op.SymName() {
	case "llvm.used", "llvm.compiler.used", "llvm.global_ctors", "llvm.global_dtors":
		x.require(linkage == llvm.LinkageAppending || !hasValue, "needs 'appending' linkage to have this name")
	}
}

func (x *Exporter) isZero(c constValue) bool {
	if n, ok := c.bits(); ok {
		return n.IsZero()
	}
	switch a := c.attr.(type) {
	case *llvm.ZeroAttr:
		return true
	case *mlir.StringAttr:
		return strings.Trim(a.Text(), "\x00") == ""
	case *llvm.UndefAttr, *llvm.PoisonAttr:
		return false
	}
	n, ok := partCount(c.typ)
	for i := int64(0); ok && i < n; i++ {
		ok = c.expr == "" && x.isZero(x.part(c, i))
	}
	return ok || c.expr == "0xM"+strings.Repeat("0", 32)
}

// checkAlias follows an alias to what it stands for, which must be defined and not be the alias itself.
func (x *Exporter) checkAlias(alias *llvm.AliasOp) {
	seen := map[*mlir.Op]bool{}
	for pending := []*mlir.Op{alias.Op()}; len(pending) > 0; pending = pending[1:] {
		found := false
		for address := range mlir.All[*llvm.AddressOfOp](pending[0]) {
			target := x.symbols.Lookup(address.GlobalName())
			found = true
			x.require(target != alias.Op(), "stands for itself")
			x.require(!isDeclaration(target) || alias.Linkage() == llvm.LinkageAvailableExternally, "must stand for a definition")
			if inner, ok := mlir.As[*llvm.AliasOp](target); ok && !seen[target] {
				weak := inner.Linkage() == llvm.LinkageWeak || inner.Linkage() == llvm.LinkageLinkonce
				x.require(!weak, "cannot stand for an alias that the linker may replace")
				seen[target], pending = true, append(pending, target)
			}
		}
		x.require(found || x.constantOf(pending[0].Region(0).Entry().Last().Operand(0)).expr != "", "must stand for an address")
	}
}

// isEntryPoint reports whether functions of a convention are started only from outside.
func isEntryPoint(cconv llvm.CConv) bool {
	switch cconv {
	case llvm.CConvAMDGPUKernel, llvm.CConvSPIRKernel, llvm.CConvAMDGPUVS, llvm.CConvAMDGPUGS, llvm.CConvAMDGPUPS, llvm.CConvAMDGPUCS,
		llvm.CConvAMDGPUHS, llvm.CConvAMDGPULS, llvm.CConvAMDGPUES:
		return true
	}
	return false
}

func (x *Exporter) checkFunc(fn *llvm.FuncOp) {
	t, cconv, intrinsic := fn.FunctionType(), x.extras.cconv, strings.HasPrefix(fn.SymName(), "llvm.")
	if !fn.Body().Empty() {
		x.require(!intrinsic, "has a body, but its name is that of an intrinsic")
		x.require(fn.Linkage() != llvm.LinkageExternWeak && fn.Linkage() != llvm.LinkageAppending,
			"has a linkage that no definition can have")
	}
	for _, part := range append(t.Results(), t.Inputs()...) {
		x.checkHasValues(part)
		if llvm.LabelDef.Accepts(part) || !intrinsic && (isAbstract(part) || llvm.X86AMXDef.Accepts(part)) {
			x.failf("takes or returns %s, which only an intrinsic can", mlir.Brief(part))
		}
	}
	if cconv == llvm.CConvAMDGPUKernel || cconv == llvm.CConvSPIRKernel {
		x.require(len(t.Results()) == 0, "is a kernel, and so cannot return a value")
	}
	if isEntryPoint(cconv) && cconv != llvm.CConvSPIRKernel {
		for i := range t.Inputs() {
			attrs := mlir.ArgAttrs(fn, i)
			x.require(attrs.Get("llvm.byval") == nil && attrs.Get("llvm.sret") == nil,
				"is a kernel, and so cannot have 'llvm.byval' or 'llvm.sret'")
		}
	}
	if cconv == llvm.CConvX86Intr && len(t.Inputs()) > 0 {
		x.require(mlir.ArgAttrs(fn, 0).Get("llvm.byval") != nil, "handles an interrupt, and so needs 'llvm.byval' on its first argument")
	}
	fixedOnly := []llvm.CConv{llvm.CConvFast, llvm.CConvCold, llvm.CConvIntelOCLBuiltin, llvm.CConvPTXKernel, llvm.CConvPTXDevice}
	x.require(!t.Variadic() || !isEntryPoint(cconv) && !slices.Contains(fixedOnly, cconv), "cannot be variadic with its calling convention")
	x.require(!x.HasFuncAttr("builtin"), "has the attribute 'builtin', which is for calls")
	x.require(!x.HasFuncAttr("jumptable") || llvm.UnnamedAddr(mlir.EnumValue(fn.Op().Prop("unnamed_addr"))).String() == "unnamed_addr",
		"needs unnamed_addr to have 'jumptable'")
	if x.HasFuncAttr("naked") {
		x.require(!slices.ContainsFunc(fn.Args(), func(arg *mlir.Value) bool { return !arg.Unused() }),
			"is naked, and so cannot use its arguments")
	}
	x.checkSignatureAttrs(fn.Op(), intrinsic)
}

var exclusiveFuncAttrs = [][2]string{
	{"noinline", "alwaysinline"}, {"optnone", "optsize"}, {"optnone", "minsize"}, {"optnone", "optdebug"}, {"optdebug", "optsize"},
	{"optdebug", "minsize"}, {"sanitize_realtime", "sanitize_realtime_blocking"},
	{"aarch64_pstate_sm_enabled", "aarch64_pstate_sm_compatible"},
}

var statesOfZA = []string{"aarch64_new_za", "aarch64_in_za", "aarch64_out_za", "aarch64_inout_za", "aarch64_preserves_za"}

// checkFuncAttrs holds the rules about the attributes that have been set for a function or a call.
func (x *Exporter) checkFuncAttrs() {
	if len(x.extras.funcAttrs) > 1 {
		for _, pair := range exclusiveFuncAttrs {
			if x.HasFuncAttr(pair[0]) && x.HasFuncAttr(pair[1]) {
				x.failf("cannot have both '%s' and '%s'", pair[0], pair[1])
			}
		}
		if first := slices.IndexFunc(statesOfZA, x.HasFuncAttr); first >= 0 {
			x.require(!slices.ContainsFunc(statesOfZA[first+1:], x.HasFuncAttr), "can say only one thing about the state ZA")
		}
	}
	x.require(!x.HasFuncAttr("optnone") || x.HasFuncAttr("noinline"), "needs 'noinline' to have 'optnone'")
}

// checkQuotedAttr holds the values that LLVM allows some string attributes.
func (x *Exporter) checkQuotedAttr(key, value string) {
	valid := true
	switch key {
	case "frame-pointer":
		_, valid = llvm.FramePointerDef.Lookup(value)
	case "less-precise-fpmad", "no-infs-fp-math", "no-nans-fp-math", "no-signed-zeros-fp-math", "no-jump-tables", "no-inline-line-tables":
		valid = value == "" || value == "true" || value == "false"
	case "denormal-fp-math", "denormal-fp-math-f32":
		for _, mode := range strings.SplitN(value, ",", 2) {
			valid = valid && slices.Contains([]string{"", "ieee", "preserve-sign", "positive-zero", "dynamic"}, mode)
		}
	case "patchable-function-entry", "patchable-function-prefix", "warn-stack-size":
		_, err := strconv.ParseUint(value, 10, 32)
		valid = err == nil
	}
	if !valid {
		x.failf("has the value %q for the attribute %q, which LLVM refuses", value, key)
	}
}

func (x *Exporter) checkModuleFlag(flag *llvm.ModuleFlagAttr) {
	number, isNumber := flag.Value().(*mlir.IntegerAttr)
	valid := true
	switch flag.Behavior() {
	case llvm.ModFlagBehaviorRequire:
		valid = false
	case llvm.ModFlagBehaviorAppend, llvm.ModFlagBehaviorAppendUnique:
		valid = !isNumber && !mlir.String.AcceptsAttr(flag.Value())
	case llvm.ModFlagBehaviorMax:
		valid = isNumber
	case llvm.ModFlagBehaviorMin:
		valid = isNumber && number.Int64() >= 0
	}
	if !valid || flag.Key() == "wchar_size" && !isNumber {
		x.failf("has the module flag %q, whose value does not fit its key or its behaviour '%s'", flag.Key(), flag.Behavior())
	}
}
