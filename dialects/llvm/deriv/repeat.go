package deriv

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// Repeatable returns a copy of a reverse sweep that frees nothing, so that it can run any number of times, each
// on a copy from [CopyTape]. The derivative must have been made with NoMinCut and NoRematerialize. It reports false if the sweep may change
// what the forward sweep left, as it does the shadows of the function's own memory and of globals.
func Repeatable(m *autodiff.Module, backward *mlir.Op) (*mlir.Op, bool) {
	t, fn := targetOf(m), (*llvm.FuncOp)(backward)
	if !t.onlyPops(fn, map[*llvm.FuncOp]bool{}) {
		return nil, false
	}
	return t.withoutFrees(fn).Op(), true
}

const (
	trimName       = tapePrefix + "trim"
	repeatedSuffix = ".again"
)

func (t *target) calleeOf(op *mlir.Op) (*llvm.FuncOp, bool) {
	return mlir.As[*llvm.FuncOp](t.symbols.Lookup(mlir.StringValue(op.Prop("callee"))))
}

// onlyPops reports whether fn does no more than take values off the tape, compute, and reach memory through those values.
func (t *target) onlyPops(fn *llvm.FuncOp, seen map[*llvm.FuncOp]bool) bool {
	name := fn.SymName()
	_, isMath := autodiff.MathRule(name)
	switch {
	case seen[fn] || name == trimName || hasAnyPrefix(name, popName, stopName, tanhName, prefetchName):
		return true
	case fn.Body().Empty() || strings.HasPrefix(name, tapePrefix):
		return isMath
	}
	seen[fn] = true
	for op := range fn.Body().Walk() {
		if address, ok := mlir.As[*llvm.AddressOfOp](op); ok {
			global, ok := mlir.As[*llvm.GlobalOp](t.symbols.Lookup(address.GlobalName()))
			if !ok || !global.Constant() && !strings.HasPrefix(global.SymName(), "__autodiff_sink") {
				return false
			}
		} else if op.Def() == llvm.CallDef || op.Def() == llvm.InvokeDef {
			if callee, direct := t.calleeOf(op); !direct || !t.onlyPops(callee, seen) {
				return false
			}
		}
	}
	return true
}

func (t *target) withoutFrees(fn *llvm.FuncOp) *llvm.FuncOp {
	name := fn.SymName()
	if made, ok := mlir.As[*llvm.FuncOp](t.symbols.Lookup(name + repeatedSuffix)); ok {
		return made
	}
	twin := (*llvm.FuncOp)(mlir.NewBuilder(t.ctx).Clone(fn.Op(), nil))
	twin.SetSymName(name + repeatedSuffix)
	t.symbols.Insert(twin)
	for _, call := range slices.Collect(mlir.All[*llvm.CallOp](twin)) {
		switch callee, _ := t.calleeOf(call.Op()); {
		case callee == nil || callee.SymName() == "free": // onlyPops has let only the one that frees a chunk pass
			call.Op().Erase()
		case callee.SymName() == trimName || callee.Linkage() == llvm.LinkageInternal && strings.HasPrefix(callee.SymName(), "reverse_"):
			call.SetCallee(t.withoutFrees(callee).SymName())
		}
	}
	return twin
}
