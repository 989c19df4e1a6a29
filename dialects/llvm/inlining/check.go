package inlining

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/inline"
)

func check(site *inline.Site) error {
	for _, check := range [...]func(*inline.Site) error{checkCallee, checkCall, checkArgs, checkAttrs, checkTarget, checkBody} {
		if err := check(site); err != nil {
			return err
		}
	}
	return nil
}

func checkCallee(site *inline.Site) error {
	op := site.Callee.Op()
	switch fn, isLLVM := mlir.As[*llvm.FuncOp](op); {
	case op.Attr("no_inline") != nil:
		return errors.New("the callee is marked no_inline")
	case isLLVM && fn.FunctionType().Variadic():
		return errors.New("the callee is variadic")
	case op.Attr("personality") != nil:
		return errors.New("the callee has a personality")
	case interposable(site):
		return errors.New("the linker may replace the callee")
	}
	return nil
}

func interposable(site *inline.Site) bool {
	fn := site.Callee.Op()
	linkage := fn.Prop("linkage")
	if linkage == nil {
		linkage = fn.Attr("llvm.linkage")
	}
	if linkage != nil {
		switch llvm.Linkage(mlir.EnumValue(linkage)) {
		case llvm.LinkageWeak, llvm.LinkageLinkonce, llvm.LinkageExternWeak, llvm.LinkageCommon:
			return true
		case llvm.LinkagePrivate, llvm.LinkageInternal:
			return false
		}
	}
	local := fn.Attr("dso_local") != nil || mlir.EnumValue(fn.Prop("visibility_")) != 0
	return !local && moduleOf(site).interposes
}

// A module has the facts about a symbol table.
type module struct {
	layout *mlir.DataLayout
	// interposes says that the dynamic linker may replace any function that is not known to be local.
	interposes bool
}

func moduleOf(site *inline.Site) module {
	return inline.Fact(site, cmp.Or(mlir.NearestSymbolTable(site.Callee), site.Callee.Op()), func(table *mlir.Op) module {
		m := module{layout: llvm.DataLayoutOf(table)}
		for op := range table.Region(0).Ops() {
			if flags, ok := mlir.As[*llvm.ModuleFlagsOp](op); ok {
				m.interposes = m.interposes || slices.ContainsFunc(flags.Flags().Elems(), turnsOnInterposition)
			}
		}
		return m
	})
}

func turnsOnInterposition(a mlir.Attribute) bool {
	flag, ok := a.(*llvm.ModuleFlagAttr)
	return ok && flag.Key() == "SemanticInterposition" && !mlir.IsInt(flag.Value(), 0)
}

func checkCall(site *inline.Site) error {
	call, ok := mlir.As[*llvm.CallOp](site.Call)
	if !ok {
		return nil
	}
	switch convention := site.Callee.Op().Prop("CConv"); {
	case call.NoInline():
		return errors.New("the call is marked no_inline")
	case len(call.OpBundleSizes()) > 0:
		return errors.New("the call has operand bundles")
	case convention != nil && llvm.CConv(mlir.EnumValue(convention)) != call.CConv():
		return errors.New("the call and the callee have different calling conventions")
	}
	for _, name := range ownFrameAttrs {
		if llvm.HasAttr(call, name) {
			return fmt.Errorf("the call has the attribute %s", name)
		}
	}
	return nil
}

func checkArgs(site *inline.Site) error {
	for i, arg := range site.Call.CallArgs() {
		passed, taken := mlir.ArgAttrs(site.Call, i), mlir.ArgAttrs(site.Callee, i)
		for _, name := range [...]string{"llvm.inalloca", "llvm.preallocated", "llvm.swifterror", "llvm.swiftasync"} {
			if passed.Get(name) != nil || taken.Get(name) != nil {
				return fmt.Errorf("argument %d is %s", i, name)
			}
		}
		if copied := passed.Get("llvm.byval"); copied != nil && copied != taken.Get("llvm.byval") {
			return fmt.Errorf("the call and the callee disagree on how argument %d is passed by value", i)
		}
		pointee, byValue := taken.Get("llvm.byval").(mlir.Type)
		if !byValue {
			continue
		}
		dl := moduleOf(site).layout
		ptr, isPointer := arg.Type().(*llvm.PtrType)
		layout, sized := dl.Of(pointee)
		if !isPointer || !sized || layout.Scalable || ptr.AddressSpace() != mlir.IntValue(dl.Named("dlti.alloca_memory_space")) {
			return fmt.Errorf("argument %d is passed by value, and cannot be copied to the stack", i)
		}
	}
	return nil
}

func checkBody(site *inline.Site) error {
	callee := bodyOf(site)
	switch {
	case callee.obstacle != nil:
		return callee.obstacle
	case callee.reusesFrame && reusesFrame(site.Call.Op()):
		return errors.New("both the call and one in the callee must be tail calls")
	case slices.ContainsFunc(callee.variableSizes, func(size *mlir.Value) bool { return willBeConstant(site, size) }):
		return errors.New("an alloca of the callee would get a fixed size, and then last until the caller returns")
	}
	return nil
}
