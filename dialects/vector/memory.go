package vector

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/mlir"
)

// Verify checks the memref's layout and elements, and the indices.
func (op *LoadOp) Verify() error { return verifyContiguous(op.Base(), op.Indices(), op.Result()) }

// Verify checks the memref's layout and elements, and the indices.
func (op *StoreOp) Verify() error {
	return verifyContiguous(op.Base(), op.Indices(), op.ValueToStore())
}

func verifyContiguous(base *mlir.Value, indices []*mlir.Value, value *mlir.Value) error {
	memory, t := base.Type().(*mlir.MemRefType), typeOf(value)
	if t.Scalable() || t.NumElements() > 1 {
		if strides, _, ok := memory.Strides(); !ok || len(strides) > 0 && strides[len(strides)-1] != 1 {
			return errors.New("needs a memref whose last stride is 1")
		}
	}
	if mlir.AnyVector.Accepts(memory.Elem()) {
		return cmp.Or(wantType("its vector", value, memory.Elem()), verifyIndices(base, indices))
	}
	return verifyAccess(base, indices, value)
}

func verifyIndices(base *mlir.Value, indices []*mlir.Value) error {
	if rank := base.Type().(mlir.ShapedType).Rank(); len(indices) != rank {
		return fmt.Errorf("needs %d indices, not %d", rank, len(indices))
	}
	return nil
}

// verifyAccess checks the element type and indices, and that some other vectors have the shape of value.
func verifyAccess(base *mlir.Value, indices []*mlir.Value, value *mlir.Value, others ...*mlir.Value) error {
	if want, got := mlir.ElemType(base.Type()), typeOf(value).Elem(); want != got {
		return fmt.Errorf("needs a vector of %s, not of %s", mlir.Brief(want), mlir.Brief(got))
	}
	for _, other := range others {
		if !slices.Equal(typeOf(other).Shape(), typeOf(value).Shape()) {
			return fmt.Errorf("needs %s to have the shape of %s", mlir.Brief(other.Type()), mlir.Brief(value.Type()))
		}
	}
	return verifyIndices(base, indices)
}

// Verify checks the elements, the indices and the mask's shape.
func (op *MaskedLoadOp) Verify() error {
	return verifyAccess(op.Base(), op.Indices(), op.Result(), op.Mask())
}

// Verify checks the elements, the indices and the mask's shape.
func (op *MaskedStoreOp) Verify() error {
	return verifyAccess(op.Base(), op.Indices(), op.ValueToStore(), op.Mask())
}

// Verify checks the elements, the indices and the mask's length.
func (op *ExpandLoadOp) Verify() error {
	return cmp.Or(verifyAccess(op.Base(), op.Indices(), op.Result()), verifyLength(op.Mask(), op.Result()))
}

// Verify checks the elements, the indices and the mask's length.
func (op *CompressStoreOp) Verify() error {
	return cmp.Or(verifyAccess(op.Base(), op.Indices(), op.ValueToStore()), verifyLength(op.Mask(), op.ValueToStore()))
}

func verifyLength(mask, value *mlir.Value) error {
	if want := typeOf(value).Shape()[0]; typeOf(mask).Shape()[0] != want {
		return fmt.Errorf("needs a mask of length %d", want)
	}
	return nil
}

// Verify checks the elements, the offsets, and the shapes of the indices and the mask.
func (op *GatherOp) Verify() error {
	return verifyAccess(op.Base(), op.Offsets(), op.Result(), op.Indices(), op.Mask())
}

// Verify checks the elements, the offsets, and the shapes of the indices and the mask.
func (op *ScatterOp) Verify() error {
	return verifyAccess(op.Base(), op.Offsets(), op.ValueToStore(), op.Indices(), op.Mask())
}

// Verify checks that both memrefs are the same contiguous elements.
func (op *TypeCastOp) Verify() error {
	from, to := op.Memref().Type().(*mlir.MemRefType), op.Result().Type().(*mlir.MemRefType)
	switch {
	case !from.Static() || !isRowMajor(from) || !to.IdentityLayout():
		return errors.New("needs memrefs of static shape and the identity layout")
	case from.Space() != to.Space():
		return errors.New("cannot change the memory space")
	case mlir.ElemType(from.Elem()) != mlir.ElemType(to.Elem()) || !slices.Equal(wholeShape(from), wholeShape(to)):
		return fmt.Errorf("cannot view %s as %s", mlir.Brief(from), mlir.Brief(to))
	}
	return nil
}

func isRowMajor(t *mlir.MemRefType) bool {
	strides, offset, ok := t.Strides()
	return t.IdentityLayout() || ok && offset == 0 && slices.Equal(strides, rowmajor.Strides(t.Shape()))
}

func wholeShape(t *mlir.MemRefType) []int64 {
	if elem, ok := t.Elem().(*mlir.VectorType); ok {
		return slices.Concat(t.Shape(), elem.Shape())
	}
	return t.Shape()
}

// ViewSource returns the memref.
func (op *TypeCastOp) ViewSource() *mlir.Value { return op.Memref() }
