package complex

import (
	"errors"
	"fmt"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// Verify checks that a complex number and a scalar of as many bits are converted, unless nothing is.
func (op *BitcastOp) Verify() error {
	from, to := op.Operand().Type(), op.Result().Type()
	if from == to {
		return nil
	}
	pair, scalar := from, to
	if partType(pair) == nil {
		pair, scalar = to, from
	}
	if partType(pair) == nil || !mlir.AnyInteger.Accepts(scalar) && !mlir.AnyFloat.Accepts(scalar) {
		return errors.New("must convert between a complex number and an integer or float")
	}
	if 2*mlir.BitWidth(partType(pair)) != mlir.BitWidth(scalar) {
		return fmt.Errorf("cannot convert %s to %s: their widths differ", from, to)
	}
	return nil
}

// Fold drops a cast to the same type.
func (op *BitcastOp) Fold([]mlir.Attribute) mlir.FoldResult {
	if op.Operand().Type() == op.Result().Type() {
		return op.Operand()
	}
	return nil
}

// joinBitcasts makes one cast of two, of which arith.bitcast may be either.
var joinBitcasts = rewrite.On("complex-join-bitcasts", func(r *rewrite.Rewriter, op *BitcastOp) {
	if inner := op.Operand().Op(); inner != op.Op() && (mlir.Is[*BitcastOp](inner) || mlir.Is[*arith.BitcastOp](inner)) {
		recast(r, op.Op(), inner.Operand(0))
		return
	}
	for user := range op.Result().Users() {
		if mlir.Is[*arith.BitcastOp](user) {
			r.StandAt(user)
			recast(r, user, op.Operand())
			return
		}
	}
})

func recast(r *rewrite.Rewriter, op *mlir.Op, x *mlir.Value) {
	switch from, to := x.Type(), op.Result(0).Type(); {
	case partType(from) == nil && partType(to) == nil:
		r.Replace(op, arith.Bitcast(r, to, x))
	case from == to || partType(from) == nil || partType(to) == nil:
		r.Replace(op, Bitcast(r, to, x))
	}
}
