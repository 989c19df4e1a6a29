package libcalls

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// privateSpace is the address space of a work-item's stack.
const privateSpace = 5

func (c *call) isMergeable() bool { return c.is("sin", "cos") && !c.prefixed }

func mergeSinCos(r *rewrite.Rewriter, c *call) {
	if !c.isMergeable() || !c.mayCompute(r) {
		return
	}
	x := c.args[0]
	if c.elem() == mlir.F16 || x.Region() != c.caller.Body() || !x.IsArg() && x.Op().Has(mlir.Terminator) {
		r.Decline("the angle is a half, or there is no place after its definition")
		return
	}
	calls, flags, both := []*call(nil), c.flags, false
	for user := range x.Users() {
		if op, ok := mlir.As[*llvm.CallOp](user); ok {
			if other, _ := c.lib.match(op); other != nil && other.isMergeable() {
				calls, flags, both = append(calls, other), flags&other.flags, both || other.name != c.name
			}
		}
	}
	if !both {
		r.Decline("the function does not take both the sine and the cosine of the angle")
		return
	}
	sincos, ok := c.helper(r, "sincos", c.Params[0], pointerTo(c.Params[0], privateSpace))
	if !ok {
		if sincos, ok = c.helper(r, "sincos", c.Params[0], pointerTo(c.Params[0], 0)); !ok {
			return
		}
	}
	sine, cosine := c.sineAndCosine(r, sincos, flags)
	for _, merged := range slices.Backward(calls) {
		if merged.is("sin") {
			r.Replace(merged.op, sine)
		} else {
			r.Replace(merged.op, cosine)
		}
	}
}

// sineAndCosine calls sincos as early as the angle allows.
func (c *call) sineAndCosine(r *rewrite.Rewriter, sincos helper, flags llvm.FastMath) (sine, cosine *mlir.Value) {
	x, entry := c.args[0], c.caller.Body().Entry()
	r.Point = llvm.AfterAllocas(entry)
	slot := llvm.AllocaIn(r, privateSpace, c.typ(), llvm.ConstantInt(r, mlir.I32, 1))
	if x.Block() != entry || !x.IsArg() && slot.Op().IsBefore(x.Op()) {
		if r.Point = mlir.AfterValue(x); r.Point.Before.Def() == llvm.LandingpadDef {
			r.Point = mlir.After(r.Point.Before)
		}
	}
	out := slot
	if t := sincos.Params[1].Type(r.Context()); t != slot.Type() {
		out = llvm.AddrSpaceCast(r, t, slot)
	}
	sine = c.invoke(r, sincos, flags, x, out)
	return sine, llvm.Load(r, c.typ(), slot)
}
