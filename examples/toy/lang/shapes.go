package lang

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

// A ShapeInferrer is an op that can tell the shape of its result from those of its operands.
type ShapeInferrer interface {
	mlir.OpLike
	InferShape() ([]int64, error)
}

// InferShapes needs a program whose calls are all inlined. Each op then comes after those that give its operands.
var InferShapes = &pass.Pass{
	Name: "lang-infer-shapes",
	Doc:  "gives each array the type of its shape.",
	Run: func(r *pass.Run) error {
		if call, ok := mlir.As[*funcs.CallOp](firstCall(r.Op)); ok {
			return mlir.Errorf(call.Op().Loc(), "cannot inline %s, so its shapes are unknown: it is recursive or too large", call.Callee())
		}
		for op := range mlir.All[ShapeInferrer](r.Op) {
			shape, err := op.InferShape()
			if err != nil {
				return op.Op().Errorf("%v", err)
			}
			op.Op().Result(0).SetType(r.Op.Context().TensorType(shape, mlir.F64, nil))
		}
		return nil
	},
}

func firstCall(root *mlir.Op) *mlir.Op {
	for call := range mlir.All[*funcs.CallOp](root) {
		return call.Op()
	}
	return nil
}

func commonShape(op *mlir.Op) ([]int64, error) {
	first, second := typeOf(op.Operand(0)).Shape(), typeOf(op.Operand(1)).Shape()
	if !slices.Equal(first, second) {
		return nil, fmt.Errorf("needs two arrays of one shape, not %v and %v", first, second)
	}
	return first, nil
}

// InferShape gives the shape of both operands.
func (op *AddOp) InferShape() ([]int64, error) { return commonShape(op.Op()) }

// InferShape gives the shape of both operands.
func (op *SubOp) InferShape() ([]int64, error) { return commonShape(op.Op()) }

// InferShape gives the shape of both operands.
func (op *MulOp) InferShape() ([]int64, error) { return commonShape(op.Op()) }

// InferShape gives the shape of both operands.
func (op *CumsumOp) InferShape() ([]int64, error) {
	if typeOf(op.Input()).Rank() == 0 {
		return nil, errors.New("needs an array with at least one dimension")
	}
	return commonShape(op.Op())
}

// InferShape gives the shape that was forgotten.
func (op *CastOp) InferShape() ([]int64, error) { return typeOf(op.Input()).Shape(), nil }

// InferShape gives the input's shape backwards.
func (op *TransposeOp) InferShape() ([]int64, error) {
	return reversed(typeOf(op.Input()).Shape()), nil
}

func reversed(list []int64) []int64 {
	list = slices.Clone(list)
	slices.Reverse(list)
	return list
}
