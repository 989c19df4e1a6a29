package libcalls

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/analysis/known"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

const (
	// finite allows an approximation that is wrong for NaNs and infinities.
	finite = llvm.FastMathApprox | llvm.FastMathNoNaNs | llvm.FastMathNoInfs
	// ordinary rules out the operands at which powr and roots differ from their nearest relatives.
	ordinary = llvm.FastMathNoNaNs | llvm.FastMathNoInfs | llvm.FastMathNoSignedZeros

	// maxProducts is the largest exponent for which multiplying beats exp2 and log2.
	maxProducts = 12
)

func (c *call) isPower() bool { return c.is("pow", "powr", "pown") }

// mayCompute reports whether the call may become plain arithmetic, and otherwise declines.
func (c *call) mayCompute(r *rewrite.Rewriter) bool {
	strict := llvm.HasAttr(c.caller, "strictfp")
	if strict {
		r.Decline("the caller is strictfp")
	}
	return !strict
}

// constantExponent returns the second operand if it is the same constant in all lanes, and otherwise declines.
func (c *call) constantExponent(r *rewrite.Rewriter) (float64, bool) {
	y, ok := splatOf(c.args[1])
	if !ok {
		r.Decline("the second operand is not one constant")
	}
	return y, ok
}

func specialExponent(r *rewrite.Rewriter, c *call) {
	if !c.isPower() || !c.mayCompute(r) {
		return
	}
	switch y, ok := c.constantExponent(r); {
	case !ok:
	case y == 0 || y == 1 || y == 2 || y == -1:
		if !c.is("powr") || c.has(r, ordinary) {
			r.Replace(c.op, product(r, c.args[0], int(y), c.flags))
		}
	case math.Abs(y) != 0.5:
		r.Decline("the exponent is none of 0, 1, 2, -1, 0.5 and -0.5")
	case c.has(r, ordinary):
		name := "sqrt"
		if y < 0 {
			name = "rsqrt"
		}
		if root, ok := c.helper(r, name, c.Params[0]); ok {
			r.Replace(c.op, c.invoke(r, root, c.flags, c.args[0]))
		}
	}
}

// product builds x to the power n by repeated squaring.
func product(b mlir.Creator, x *mlir.Value, n int, flags llvm.FastMath) *mlir.Value {
	switch {
	case n == 0:
		return llvm.ConstantFloat(b, x.Type(), 1)
	case n == -1:
		return reciprocal(b, x, flags)
	case n < 0:
		// The product overflows where the power is merely tiny.
		flags &^= llvm.FastMathNoInfs
		return reciprocal(b, product(b, x, -n, flags), flags)
	}
	var result *mlir.Value
	for square := x; ; square = llvm.FMul(b, square, square, flags) {
		if n&1 != 0 && result == nil {
			result = square
		} else if n&1 != 0 {
			result = llvm.FMul(b, result, square, flags)
		}
		n >>= 1
		if n == 0 {
			return result
		}
	}
}

func reciprocal(b mlir.Creator, x *mlir.Value, flags llvm.FastMath) *mlir.Value {
	return llvm.FDiv(b, llvm.ConstantFloat(b, x.Type(), 1), x, flags)
}

func powToPowr(r *rewrite.Rewriter, c *call) {
	if !c.is("pow") {
		return
	}
	x, y := c.classOf(0), c.classOf(1)
	switch {
	case !x.Never(known.Negative|known.NegInf) || !x.Never(known.NegZero) && !c.flags.Has(llvm.FastMathNoSignedZeros):
		r.Decline("the base may be negative")
	case !y.Never(known.Zero) && !x.Always(known.Positive):
		r.Decline("the exponent may be zero while the base is zero, infinite or NaN")
	case !y.Always(known.Finite) && c.mayBeOne(0):
		r.Decline("the base may be 1 while the exponent is infinite or NaN")
	default:
		if powr, ok := c.helper(r, "powr", c.Params...); ok {
			c.redirect(r, powr)
		}
	}
}

func powToPown(r *rewrite.Rewriter, c *call) {
	if !c.is("pow") || !c.mayCompute(r) || !c.hasWholeExponent(r) {
		return
	}
	pown, ok := c.helper(r, "pown", c.Params[0], ints(c.Params[0]))
	if !ok {
		return
	}
	r.SetOperand(c.op, 1, toInts(r, c.args[1], pown.Params[1].Type(r.Context())))
	if attrs := c.op.ArgAttrs(); attrs.Len() == 2 {
		r.SetAttr(c.op, mlir.ArgAttrsProp, r.Context().ArrayAttr(attrs.At(0), r.Context().DictAttr()))
	}
	c.redirect(r, pown)
}

// hasWholeExponent reports whether pow's exponent is known to be an i32, and otherwise declines.
func (c *call) hasWholeExponent(r *rewrite.Rewriter) bool {
	whole := fitsInt(c.args[1])
	if !whole {
		r.Decline("the exponent is not known to be a whole number of 32 bits")
	}
	return whole
}

func powToProducts(r *rewrite.Rewriter, c *call) {
	if !c.isPower() || !c.mayCompute(r) || !c.has(r, finite) {
		return
	}
	if n, ok := c.constantExponent(r); ok && n == math.Trunc(n) && math.Abs(n) <= maxProducts {
		r.Replace(c.op, product(r, c.args[0], int(n), c.flags))
	} else if ok {
		r.Decline("the exponent is not a small whole number")
	}
}

// base2 returns a builder of exp2 or log2: the intrinsic, or for doubles a call if that is available.
func (c *call) base2(r *rewrite.Rewriter, name string, flags llvm.FastMath) (func(*mlir.Value) *mlir.Value, bool) {
	if c.elem() != mlir.F64 {
		return func(x *mlir.Value) *mlir.Value {
			return r.Create(expandedIntrinsics[name], mlir.Parts{Operands: []*mlir.Value{x}}, flags).Result(0)
		}, true
	}
	h, ok := c.helper(r, name, c.Params[0])
	return func(x *mlir.Value) *mlir.Value { return c.invoke(r, h, flags, x) }, ok
}

func powToExpLog(r *rewrite.Rewriter, c *call) {
	if !c.isPower() || !c.mayCompute(r) || !c.has(r, finite) {
		return
	}
	x, y, base := c.args[0], c.args[1], lanesOf(c.args[0])
	signed := !c.is("powr") && (base == nil || slices.ContainsFunc(base, math.Signbit))
	if signed && c.is("pow") && !c.hasWholeExponent(r) {
		return
	}
	// The logarithm of zero is infinite, and its product with y can be so for any tiny power.
	flags := c.flags &^ llvm.FastMathNoInfs
	exp2, ok := c.base2(r, "exp2", flags)
	if !ok {
		return
	}
	var log *mlir.Value
	if base != nil {
		for i := range base {
			base[i] = math.Abs(base[i])
		}
		log = c.valueOf(r, "log2", base)
	} else if log2, ok := c.base2(r, "log2", flags); !ok {
		return
	} else if signed {
		log = log2(llvm.FAbs(r, x, c.flags))
	} else {
		log = log2(x)
	}
	if c.is("pown") {
		y = llvm.SIToFP(r, c.typ(), y)
	}
	result := exp2(llvm.FMul(r, y, log, flags))
	// Zero to the power zero is 1, but zero times infinity is NaN.
	if !c.is("powr") && !c.classOf(0).Never(known.Zero) && !c.classOf(1).Never(known.Zero) {
		e := expansion{r, x, flags}
		result = e.where(e.is(y, llvm.FloatOEQ, 0), 1, result)
	}
	if signed {
		result = withSignIfOdd(r, result, x, c.args[1])
	}
	r.Replace(c.op, result)
}

// withSignIfOdd gives a magnitude the sign of x where n, an integer or a whole float, is odd.
func withSignIfOdd(b mlir.Creator, magnitude, x, n *mlir.Value) *mlir.Value {
	width := mlir.BitWidth(mlir.ElemType(x.Type()))
	bits := b.Context().WithElem(x.Type(), b.Context().IntType(width))
	switch {
	case n.Type() == x.Type():
		n = toInts(b, n, bits)
	case width > 32:
		n = llvm.ZExt(b, bits, n)
	case width < 32:
		n = llvm.Trunc(b, bits, n)
	}
	sign := llvm.And(b, llvm.Bitcast(b, bits, x), llvm.Shl(b, n, llvm.ConstantInt(b, bits, int64(width-1))))
	return llvm.Bitcast(b, x.Type(), llvm.Or(b, llvm.Bitcast(b, bits, magnitude), sign))
}

func specialDegree(r *rewrite.Rewriter, c *call) {
	if !c.is("rootn") || !c.mayCompute(r) {
		return
	}
	x := c.args[0]
	switch n, ok := c.constantExponent(r); {
	case !ok:
	case n == 1 || n == -1:
		r.Replace(c.op, product(r, x, int(n), c.flags))
	case n == 3:
		if cbrt, ok := c.helper(r, "cbrt", c.Params[0]); ok {
			r.Replace(c.op, c.invoke(r, cbrt, c.flags, x))
		}
	case math.Abs(n) != 2:
		r.Decline("the degree is none of 1, 2, 3, -1 and -2")
	case !c.has(r, ordinary) || !c.mayInline(r):
	case n == 2:
		r.Replace(c.op, llvm.Sqrt(r, x, c.flags))
	default:
		fused := c.flags | llvm.FastMathContract
		r.Replace(c.op, reciprocal(r, llvm.Sqrt(r, x, fused), fused))
	}
}
