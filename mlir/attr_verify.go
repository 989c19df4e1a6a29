package mlir

import (
	"errors"
	"fmt"
	"slices"
)

// VerifyAttr checks the rules of one type or attribute, but not of those in it.
// The parser does so for all that it reads; constructors do not.
func VerifyAttr(a Attribute) error {
	switch a := a.(type) {
	case Defined:
		return verifyDefined(a)
	case *ComplexType:
		if !is[*IntegerType](a.elem) && !is[*FloatType](a.elem) {
			return fmt.Errorf("the parts of a complex number must be integers or floats, not %s", Brief(a.elem))
		}
	case *VectorType:
		if slices.ContainsFunc(a.shape, func(size int64) bool { return size <= 0 }) {
			return errors.New("the sizes of a vector must be positive constants")
		}
		return checkElem(isScalar(a.elem), "vector", a.elem)
	case *TensorType:
		if err := checkSizes("tensor", a.shape); err != nil {
			return err
		}
		return checkElem(isScalar(a.elem) || is[*ComplexType](a.elem) || is[*VectorType](a.elem) || is[Defined](a.elem), "tensor", a.elem)
	case *MemRefType:
		return a.verify()
	case *SparseAttr:
		return a.verify()
	}
	return nil
}

func isScalar(t Type) bool {
	if d, ok := t.(Defined); ok {
		return d.Info().typeDef.Scalar
	}
	return isNumber(t) || is[*OpaqueType](t)
}

func checkElem(ok bool, container string, elem Type) error {
	if !ok {
		return fmt.Errorf("%s cannot be the element of a %s", Brief(elem), container)
	}
	return nil
}

func checkSizes(container string, shape []int64) error {
	if slices.ContainsFunc(shape, func(size int64) bool { return size < 0 && size != Dynamic }) {
		return fmt.Errorf("the sizes of a %s cannot be negative", container)
	}
	return nil
}

func (t *MemRefType) verify() error {
	if err := checkSizes("memref", t.shape); err != nil {
		return err
	}
	switch t.space.(type) {
	case nil, *IntegerAttr, *StringAttr, *DictAttr, Defined, *OpaqueAttr:
	default:
		return fmt.Errorf("%s cannot be a memory space", Brief(t.space))
	}
	rank := t.Rank()
	switch layout := t.layout.(type) {
	case nil, *OpaqueAttr:
	case *StridedAttr:
		rank = len(layout.strides)
	case MemRefLayout:
		rank = layout.Map().Dims
	default:
		return fmt.Errorf("%s cannot be the layout of a memref", Brief(layout))
	}
	if rank != t.Rank() {
		return fmt.Errorf("the memref has rank %d, but its layout has rank %d", t.Rank(), rank)
	}
	return checkElem(isScalar(t.elem) || is[*ComplexType](t.elem) || is[*VectorType](t.elem) || is[*MemRefType](t.elem), "memref", t.elem)
}

func (a *SparseAttr) verify() error {
	shape, rows, values := a.typ.Shape(), a.indices.typ.Shape(), a.values.Shaped().Shape()
	fits := len(rows) == 2 && rows[1] == int64(len(shape)) || len(rows) == 1 && len(shape) == 1
	if !fits || len(values) != 1 || values[0] != rows[0] {
		return fmt.Errorf("sparse elements of %s need a list of values, and for each a row of %d indices", a.typ, len(shape))
	}
	for i := range a.indices.Len() {
		if index := a.indices.Int(i).Int64(); index < 0 || index >= shape[i%len(shape)] {
			return fmt.Errorf("the sparse index %d is outside %s", index, a.typ)
		}
	}
	return nil
}
