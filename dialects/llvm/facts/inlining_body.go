package facts

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/inline"
)

// A body has the facts about a callee's ops.
type body struct {
	// obstacle says why an op works only in this function's own frame.
	obstacle error
	// reusesFrame says that a call must be a tail call.
	reusesFrame bool
	// passesVectors says that a call has an argument or result whose place depends on the target's features.
	passesVectors bool
	writes        bool

	allocates bool
	// fixedBytes is the size of the fixed allocas, and variableSizes has the counts of the entry block's other ones.
	fixedBytes    int64
	variableSizes []*mlir.Value
}

func bodyOf(site *inline.Site) *body {
	return inline.Fact(site, site.Callee, func(fn *mlir.Op) *body {
		b := new(body)
		for op := range fn.Region(0).Walk() {
			if b.obstacle == nil {
				b.obstacle = obstacleIn(site.Symbols, op)
			}
			b.writes = b.writes || mayWrite(op)
			if mlir.Is[mlir.Call](op) {
				b.reusesFrame = b.reusesFrame || reusesFrame(op)
				b.passesVectors = b.passesVectors || slices.ContainsFunc(slices.Concat(op.Operands(), op.Results()), holdsVector)
			} else if alloca, ok := mlir.As[*llvm.AllocaOp](op); ok {
				b.addAlloca(layoutOf(site), alloca, fn.Region(0).Entry())
			}
		}
		return b
	})
}

// frameIntrinsics are the starts of the names of the intrinsics whose meaning depends on the function that they are in.
var frameIntrinsics = []string{
	"llvm.addressofreturnaddress", "llvm.call.preallocated", "llvm.coro.id", "llvm.eh.dwarf.cfa", "llvm.eh.return", "llvm.eh.sjlj.setjmp",
	"llvm.eh.unwind.init", "llvm.experimental.convergence.", "llvm.experimental.deoptimize", "llvm.experimental.guard",
	"llvm.frameaddress", "llvm.gcroot", "llvm.icall.branch.funnel", "llvm.localaddress", "llvm.localescape", "llvm.returnaddress",
	"llvm.sponentry", "llvm.stackprotector", "llvm.swift.async.context.addr", "llvm.va_start",
}

func obstacleIn(symbols *mlir.Symbols, op *mlir.Op) error {
	var name string
	switch view := op.View().(type) {
	case *llvm.VAStartOp, *llvm.BlockTagOp, *llvm.IndirectBrOp, *llvm.CoroIDOp:
		return fmt.Errorf("the callee has '%s', which needs a function of its own", op.Name())
	case *llvm.CallIntrinsicOp:
		name = view.Intrin()
	case mlir.Call:
		target := op
		if ref, direct := view.CallTarget().(*mlir.SymbolRefAttr); direct {
			name, target = ref.Leaf(), cmp.Or(symbols.Resolve(op, ref), op)
		}
		for _, attr := range [...]string{"returns_twice", "noduplicate"} {
			if llvm.HasAttr(op, attr) || llvm.HasAttr(target, attr) {
				return fmt.Errorf("the callee makes a call that has the attribute %s", attr)
			}
		}
	default:
		return nil
	}
	if slices.ContainsFunc(frameIntrinsics, func(start string) bool { return strings.HasPrefix(name, start) }) {
		return fmt.Errorf("the callee calls %s, which needs a function of its own", name)
	}
	return nil
}

func mayWrite(op *mlir.Op) bool {
	return !mlir.AllEffects(op, func(_ *mlir.Op, e mlir.Effect) bool { return e.Kind&(mlir.Writes|mlir.Frees) == 0 })
}

func holdsVector(v *mlir.Value) bool {
	var holds func(mlir.Type) bool
	holds = func(t mlir.Type) bool {
		switch t := t.(type) {
		case *mlir.VectorType:
			return true
		case *llvm.ArrayType:
			return holds(t.Elem())
		case *llvm.StructType:
			return t.Named() || slices.ContainsFunc(t.Elems(), holds) // A named one may contain itself.
		}
		return false
	}
	return holds(v.Type())
}
