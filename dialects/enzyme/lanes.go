package enzyme

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// widened returns the type of a shadow, seed or derivative of a t at the given width, or nil if there is none.
func widened(ctx *mlir.Context, t mlir.Type, width int) mlir.Type {
	if width == 1 {
		return t
	}
	if m, ok := t.(*mlir.MemRefType); ok && m.Ranked() && m.IdentityLayout() {
		return ctx.MemRefType(append([]int64{int64(width)}, m.Shape()...), m.Elem(), nil, m.Space())
	}
	return batched(ctx, t, int64(width))
}

// batched returns the tensor type that has t at each place of the leading dimensions, or nil.
func batched(ctx *mlir.Context, t mlir.Type, leading ...int64) mlir.Type {
	if tensor, ok := t.(*mlir.TensorType); ok && tensor.Static() {
		return ctx.TensorType(slices.Concat(leading, tensor.Shape()), tensor.Elem(), nil)
	}
	if result := ctx.TensorType(leading, t, nil); mlir.VerifyAttr(result) == nil {
		return result
	}
	return nil
}

func verifyBatched(v *mlir.Value, t mlir.Type, leading ...int64) error {
	if slices.ContainsFunc(leading, func(n int64) bool { return n <= 0 }) {
		return errors.New("needs leading sizes that are positive")
	}
	switch want := batched(v.Context(), t, leading...); {
	case want == nil:
		return fmt.Errorf("takes scalars and tensors of static shape, not %s", mlir.Brief(t))
	case want != v.Type():
		return fmt.Errorf("expects %s, but has %s", mlir.Brief(want), mlir.Brief(v.Type()))
	}
	return nil
}

// Verify checks the result's type.
func (op *BroadcastOp) Verify() error {
	return verifyBatched(op.Output(), op.Input().Type(), op.Shape()...)
}

// Verify checks that the result has an entry for each input.
func (op *ConcatOp) Verify() error {
	for _, v := range op.Inputs() {
		if err := verifyBatched(op.Output(), v.Type(), int64(len(op.Inputs()))); err != nil {
			return err
		}
	}
	if len(op.Inputs()) == 0 {
		return errors.New("needs an input")
	}
	return nil
}

// Verify checks the index and the result's type.
func (op *ExtractOp) Verify() error {
	shape := op.Input().Type().(*mlir.TensorType).Shape()
	if len(shape) == 0 || op.Index() < 0 || op.Index() >= shape[0] {
		return fmt.Errorf("has the index %d, which is outside %s", op.Index(), op.Input().Type())
	}
	return verifyBatched(op.Input(), op.Output().Type(), shape[0])
}

// VerifySymbols checks that the inputs and outputs are the function's, batched.
func (op *BatchOp) VerifySymbols(symbols *mlir.Symbols) error {
	return verifyCallee(op.Op(), symbols, verifyBatch)
}

func verifyBatch(batch *mlir.Op, args, results []mlir.Type) error {
	op := (*BatchOp)(batch)
	if len(args) != len(op.Inputs()) || len(results) != len(op.Outputs()) {
		return fmt.Errorf("needs %d inputs and %d outputs, as @%s has", len(args), len(results), op.Fn())
	}
	if slices.ContainsFunc(op.BatchShape(), func(n int64) bool { return n <= 0 }) {
		return errors.New("needs leading sizes that are positive")
	}
	types := slices.Concat(args, results)
	for i, v := range slices.Concat(op.Inputs(), op.Outputs()) {
		if i < len(args) && v.Type() == args[i] {
			continue
		}
		if err := verifyBatched(v, types[i], op.BatchShape()...); err != nil {
			return err
		}
	}
	return nil
}
