package llvm

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

// unmergeable reports whether a block that holds op must stay apart from its twins: LLVM wants to see where
// an operand comes from, or it matters which threads run the op together.
func unmergeable(op *mlir.Op) bool {
	switch op.Def() {
	case CallIntrinsicDef, InlineAsmDef, CallBrDef, LandingpadDef, ThreadLocalAddressDef, EHTypeIDForDef, CoroIDDef:
		return true
	case CallDef, InvokeDef:
		if isConvergent(op) || HasAttr(op, "nomerge") || BundlesOf(op) != nil || callsIntrinsic(callSite{op}) {
			return true
		}
	}
	return slices.ContainsFunc(op.Operands(), func(v *mlir.Value) bool { return is[*TokenType](v.Type()) || isSwiftError(v) })
}

// isConvergent takes each call in a convergent function to be so, as it may have the attribute from its callee.
func isConvergent(call *mlir.Op) bool {
	fn, ok := mlir.Enclosing[*FuncOp](call)
	return call.Prop("convergent") != nil || HasAttr(call, "convergent") || ok && fn.Convergent()
}

func callsIntrinsic(c callSite) bool {
	return c.callee() != nil && strings.HasPrefix(c.callee().Leaf(), "llvm.")
}

func isSwiftError(v *mlir.Value) bool {
	const name = "llvm.swifterror"
	if v.IsArg() {
		return v.Block().IsEntry() && mlir.ArgAttrs(v.Block().Parent(), v.Index()).Get(name) != nil
	}
	return v.Op().Attrs().Get(name) != nil
}
