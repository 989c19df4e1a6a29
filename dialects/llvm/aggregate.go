package llvm

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// ExtractValue builds the op llvm.extractvalue and returns its result. See [ExtractValueOp].
func ExtractValue(b mlir.Creator, container *mlir.Value, position ...int64) *mlir.Value {
	part, err := ElemAt(container.Type(), position...)
	if err != nil {
		part = container.Type() // The verifier reports the position.
	}
	return b.Create(ExtractValueDef, mlir.Parts{
		Operands: []*mlir.Value{container},
		Results:  []mlir.Type{part},
		Props:    []mlir.Attribute{b.Context().IntsAttr(mlir.I64, position...)},
	}).Result(0)
}

// InsertValue builds the op llvm.insertvalue and returns its result. See [InsertValueOp].
func InsertValue(b mlir.Creator, container, value *mlir.Value, position ...int64) *mlir.Value {
	return b.Create(InsertValueDef, mlir.Parts{
		Operands: []*mlir.Value{container, value},
		Props:    []mlir.Attribute{b.Context().IntsAttr(mlir.I64, position...)},
	}).Result(0)
}

// Verify checks the position and the type found there.
func (op *ExtractValueOp) Verify() error { return verifyPart(op.Container(), op.Position(), op.Res()) }

// Verify checks the position and the type found there.
func (op *InsertValueOp) Verify() error { return verifyPart(op.Container(), op.Position(), op.Value()) }

func verifyPart(container *mlir.Value, position []int64, part *mlir.Value) error {
	want, err := ElemAt(container.Type(), position...)
	if err == nil && want != part.Type() {
		err = fmt.Errorf("finds %s at its position, not %s", mlir.Brief(want), mlir.Brief(part.Type()))
	}
	return err
}

// Fold looks through constants, other extractions and insertions.
func (op *ExtractValueOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	container, position := op.Container(), op.Position()
	if outer, ok := mlir.As[*ExtractValueOp](container); ok {
		return op.retarget(outer.Container(), slices.Concat(outer.Position(), position))
	}
	if consts[0] != nil {
		return constantPart(container, consts[0], position)
	}
	// Source is the oldest aggregate of the container's type that has the same part.
	source, rest := container, position
	for {
		insert, ok := mlir.As[*InsertValueOp](container)
		if !ok || insert.Container() == op.Container() { // Unreachable code may hold a cycle.
			break
		}
		written := insert.Position()
		if common := min(len(written), len(rest)); !slices.Equal(written[:common], rest[:common]) {
			container = insert.Container()
			if len(rest) == len(position) {
				source = container
			}
		} else if len(written) == len(rest) {
			return insert.Value()
		} else if len(written) < len(rest) {
			container, rest = insert.Value(), rest[common:]
		} else {
			break
		}
	}
	if source == op.Container() {
		return nil
	}
	return op.retarget(source, position)
}

func (op *ExtractValueOp) retarget(container *mlir.Value, position []int64) mlir.FoldResult {
	op.Op().SetOperand(0, container)
	op.SetPosition(position)
	return mlir.InPlace
}

func constantPart(container *mlir.Value, value mlir.Attribute, position []int64) mlir.FoldResult {
	t := container.Type()
	for _, i := range position {
		switch whole := value.(type) {
		case *ZeroAttr, *UndefAttr, *PoisonAttr:
		case *mlir.ArrayAttr:
			if i >= int64(whole.Len()) {
				return nil
			}
			value = whole.At(int(i))
		case mlir.ElementsAttr:
			array, ok := t.(*ArrayType)
			if !ok || !slices.Equal(whole.Shaped().Shape(), []int64{array.Len()}) {
				return nil
			}
			value = elementAt(container.Context(), whole, i)
		default:
			return nil
		}
		t, _ = ElemAt(t, i)
	}
	return value
}

// elementAt returns an element of a constant of rank one, or nil if it is not known.
func elementAt(ctx *mlir.Context, whole mlir.ElementsAttr, i int64) mlir.Attribute {
	switch whole := whole.(type) {
	case *mlir.DenseAttr:
		return whole.At(ctx, int(i))
	case *mlir.SparseAttr:
		if at := slices.Index(whole.Indices().Ints(), i); at >= 0 {
			return elementAt(ctx, whole.Values(), int64(at))
		}
		return zeroNumber(ctx, whole.Shaped().Elem())
	}
	return nil
}
