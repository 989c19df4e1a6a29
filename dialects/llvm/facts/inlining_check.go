package facts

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
	}
	return nil
}

func layoutOf(site *inline.Site) *mlir.DataLayout {
	table := cmp.Or(mlir.NearestSymbolTable(site.Callee), site.Callee.Op())
	return inline.Fact(site, table, func(table *mlir.Op) *mlir.DataLayout { return llvm.DataLayoutOf(table) })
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
		dl := layoutOf(site)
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
