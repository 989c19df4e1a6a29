package dlti

import (
	"errors"
	"fmt"
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

// A LayoutKey is a dialect's type that may be a key of a [SpecAttr], and checks its value there.
// A type that is only an [mlir.SizedType] may be a key with any value.
type LayoutKey interface {
	VerifyLayoutEntry(value mlir.Attribute) error
}

// LayoutEntries makes the attribute an [mlir.LayoutSpec].
func (a *SpecAttr) LayoutEntries() []mlir.LayoutEntry {
	var list []mlir.LayoutEntry
	for _, e := range a.Entries() {
		list = append(list, mlir.LayoutEntry{Key: e.Key(), Value: e.Value()})
	}
	return list
}

func (a *SpecAttr) verifyOn(op *mlir.Op) error {
	around := mlir.DataLayoutOf(op.Parent())
	for _, e := range a.Entries() {
		var err error
		if t, ok := e.Key().(mlir.Type); ok {
			err = verifyTypeEntry(t, e.Value())
		} else if outer := around.Lookup(e.Key()); outer != nil && outer != e.Value() {
			err = fmt.Errorf("contradicts the value %s of an enclosing layout", mlir.Brief(outer))
		} else {
			err = verifyNamedEntry(op.Context(), mlir.StringValue(e.Key()), e.Value())
		}
		if err != nil {
			return fmt.Errorf("data layout entry %s %w", e.Key(), err)
		}
	}
	return nil
}

func verifyTypeEntry(t mlir.Type, value mlir.Attribute) error {
	switch t.(type) {
	case *mlir.IndexType:
		if _, ok := value.(*mlir.IntegerAttr); !ok {
			return errors.New("must be an integer")
		}
		return nil
	case *mlir.IntegerType, *mlir.FloatType:
		return verifyAlignments(value)
	}
	if key, ok := mlir.AttrAs[LayoutKey](t); ok {
		return key.VerifyLayoutEntry(value)
	}
	if _, sized := mlir.AttrAs[mlir.SizedType](t); sized || mlir.IsOpaque(t) {
		return nil
	}
	return errors.New("is for a type whose layout cannot be set")
}

func verifyAlignments(value mlir.Attribute) error {
	dense, ok := value.(*mlir.DenseAttr)
	if !ok || dense.Shaped().Elem() != mlir.I64 || dense.Len() < 1 || dense.Len() > 2 {
		return errors.New("must be one or two dense i64 elements")
	}
	if dense.Int(dense.Len()-1).UCmp(dense.Int(0)) < 0 {
		return errors.New("prefers an alignment below the required one")
	}
	return nil
}

func verifyNamedEntry(ctx *mlir.Context, key string, value mlir.Attribute) error {
	switch key {
	case endianness:
		if value != ctx.StringAttr("big") && value != ctx.StringAttr("little") {
			return errors.New(`must be "big" or "little"`)
		}
	case manglingMode, defaultMemorySpace, allocaMemorySpace, ProgramMemorySpace, globalMemorySpace,
		stackAlignment, FunctionPointerAlignment, legalIntWidths:
	default:
		if strings.HasPrefix(key, "dlti.") {
			return errors.New("is not one that dlti knows")
		}
	}
	return nil
}
