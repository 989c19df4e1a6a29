package complextostandard

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/complex"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// lowerBitcast puts the real part in the low bits, as the memory of a little-endian target has it.
var lowerBitcast = rewrite.On("complex-bitcast-to-standard", func(r *rewrite.Rewriter, op *complex.BitcastOp) {
	pair, scalar, packs := op.Operand().Type(), op.Result().Type(), true
	if !mlir.AnyComplex.Accepts(pair) {
		pair, scalar, packs = scalar, pair, false
	}
	t, ok := pair.(*mlir.ComplexType)
	if !ok || !mlir.AnyFloat.Accepts(t.Elem()) || !mlir.AnyFloat.Accepts(scalar) && !mlir.IsSignless(scalar) {
		r.Decline("it is not between floats and a float or signless integer")
		return
	}
	b, width := builder{to: r, t: t.Elem(), part: t.Elem()}, mlir.BitWidth(t.Elem())
	half, whole := r.Context().IntType(width), r.Context().IntType(2*width)
	shift := arith.ConstantInt(r, whole, int64(width))
	if packs {
		z := b.split(op.Operand())
		widened := func(part *mlir.Value) *mlir.Value { return arith.ExtUI(r, whole, arith.Bitcast(r, half, part)) }
		r.Replace(op, arith.Bitcast(r, scalar, arith.OrI(r, widened(z.Re), arith.ShLI(r, widened(z.Im), shift))))
		return
	}
	all := arith.Bitcast(r, whole, op.Operand())
	low := func(v *mlir.Value) *mlir.Value { return arith.Bitcast(r, b.t, arith.TruncI(r, half, v)) }
	r.Replace(op, b.join(b.number(low(all), low(arith.ShRUI(r, all, shift)))))
})
