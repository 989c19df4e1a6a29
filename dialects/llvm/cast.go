package llvm

import (
	"errors"
	"fmt"

	"github.com/gomlir/gomlir/mlir"
)

// Verify checks that the result is wider than the operand and has its shape.
func (op *SExtOp) Verify() error { return verifyWidens(op.Arg().Type(), op.Res().Type()) }

// Verify checks that the result is wider than the operand and has its shape.
func (op *ZExtOp) Verify() error { return verifyWidens(op.Arg().Type(), op.Res().Type()) }

func verifyWidens(from, to mlir.Type) error {
	if !sameLanes(from, to) {
		return fmt.Errorf("cannot change the shape, from %s to %s", from, to)
	}
	if mlir.BitWidth(mlir.ElemType(to)) <= mlir.BitWidth(mlir.ElemType(from)) {
		return fmt.Errorf("must widen its operand, but %s is no wider than %s", to, from)
	}
	return nil
}

func sameLanes(a, b mlir.Type) bool {
	x, isVector := a.(*mlir.VectorType)
	y, alsoVector := b.(*mlir.VectorType)
	return isVector == alsoVector && (!isVector || x.NumElements() == y.NumElements() && x.Scalable() == y.Scalable())
}

// Verify checks that pointers stay pointers, in the same address space.
func (op *BitcastOp) Verify() error {
	from, to := op.Arg().Type(), op.Res().Type()
	fromPtr, _ := mlir.ElemType(from).(*PtrType)
	toPtr, _ := mlir.ElemType(to).(*PtrType)
	switch {
	case (fromPtr == nil) != (toPtr == nil):
		return errors.New("can cast pointers only from and to pointers")
	case fromPtr == nil:
	case is[*mlir.VectorType](from) != is[*mlir.VectorType](to):
		return errors.New("cannot cast between a pointer and a vector of pointers")
	case fromPtr != toPtr:
		return errors.New("cannot change the address space; use 'llvm.addrspacecast'")
	}
	return nil
}

// Fold removes a cast to the same type, and shortens a chain of bitcasts.
func (op *BitcastOp) Fold([]mlir.Attribute) mlir.FoldResult { return foldCastChain(op.Op()) }

// Fold removes a cast to the same type, and shortens a chain of such casts.
func (op *AddrSpaceCastOp) Fold([]mlir.Attribute) mlir.FoldResult { return foldCastChain(op.Op()) }

func foldCastChain(op *mlir.Op) mlir.FoldResult {
	arg, to := op.Operand(0), op.Result(0).Type()
	if arg.Type() == to {
		return arg
	}
	previous := arg.Op()
	if previous == nil || previous.Def() != op.Def() {
		return nil
	}
	origin := previous.Operand(0)
	if origin.Type() == to {
		return origin
	}
	op.SetOperand(0, origin)
	return mlir.InPlace
}

// ViewSource returns the pointer that is cast.
func (op *AddrSpaceCastOp) ViewSource() *mlir.Value { return op.Arg() }

// Verify checks that only a single pointer is said to be dereferenceable.
func (op *IntToPtrOp) Verify() error { return verifyDereferenceable(op.Dereferenceable(), op.Res()) }
