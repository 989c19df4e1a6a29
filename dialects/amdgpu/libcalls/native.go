package libcalls

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

var nativeNames = []string{
	"cos", "divide", "exp", "exp2", "exp10", "log", "log2", "log10", "powr", "recip", "rsqrt", "sin", "sincos", "sqrt", "tan",
}

// A nativeChoice lists the functions that the user wants replaced.
type nativeChoice []string

// native returns the native variant of a function, if it is chosen and available, and otherwise declines.
func (chosen nativeChoice) native(r *rewrite.Rewriter, c *call, name string, params ...Param) (helper, bool) {
	switch {
	case c.prefixed || c.elem() != mlir.F32 || !slices.Contains(nativeNames, c.name):
		r.Decline("the callee has no native variant")
	case !slices.Contains(chosen, c.name) || !slices.Contains(chosen, name):
		r.Decline("the function is not among those chosen")
	default:
		return c.helper(r, "native_"+name, params...)
	}
	return helper{}, false
}

func (chosen nativeChoice) redirect(r *rewrite.Rewriter, c *call) {
	if c.is("sincos") {
		return
	}
	if native, ok := chosen.native(r, c, c.name, c.Params...); ok {
		c.redirect(r, native)
	}
}

func (chosen nativeChoice) splitSinCos(r *rewrite.Rewriter, c *call) {
	if !c.is("sincos") {
		return
	}
	sin, haveSin := chosen.native(r, c, "sin", c.Params[0])
	cos, haveCos := chosen.native(r, c, "cos", c.Params[0])
	if haveSin && haveCos {
		sine := c.invoke(r, sin, llvm.FastMathNone, c.args[0])
		llvm.Store(r, c.invoke(r, cos, llvm.FastMathNone, c.args[0]), c.args[1])
		r.Replace(c.op, sine)
	}
}
