package facts

import (
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/inline"
)

// reusesFrame reports whether op is a call that a program can count on not to grow the stack.
func reusesFrame(op *mlir.Op) bool {
	call, ok := mlir.As[*llvm.CallOp](op)
	if !ok {
		return false
	}
	switch call.CConv() {
	case llvm.CConvTail, llvm.CConvSwiftTail, llvm.CConvGHC, llvm.CConvHiPE:
		return mayBeTail(call.TailCallKind())
	}
	return call.TailCallKind() == llvm.MustTail
}

func mayBeTail(kind llvm.TailKind) bool { return kind == llvm.Tail || kind == llvm.MustTail }

// weakenTailCalls deals with the promise of a tail call, that it touches nothing in its function's frame. That holds
// for the new frame if the inlined call promised it too, and no argument has been copied there.
func weakenTailCalls(site *inline.Site, copied bool) {
	weakest := llvm.TailUnknown
	if call, ok := mlir.As[*llvm.CallOp](site.Call); ok && mayBeTail(call.TailCallKind()) && !copied {
		weakest = llvm.Tail
	}
	type tailCall interface {
		TailCallKind() llvm.TailKind
		SetTailCallKind(llvm.TailKind)
	}
	for op := range inlined(site) {
		if call, ok := op.View().(tailCall); ok && mayBeTail(call.TailCallKind()) {
			call.SetTailCallKind(weakest)
		}
	}
}
