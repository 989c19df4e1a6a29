package deriv

import (
	"strings"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

var _ autodiff.Bytes = (*target)(nil)

// Declared goes by the name that clang gives a scalar type for alias analysis, and by the type of a local variable.
func (t *target) Declared(op *mlir.Op) mlir.Type {
	if variable, ok := mlir.As[*llvm.AllocaOp](op); ok {
		if array, ok := variable.ElemType().(*llvm.ArrayType); ok {
			return array.Elem()
		}
		return variable.ElemType()
	}
	tags := mlir.Cast[*mlir.ArrayAttr](op.Prop("tbaa")).Elems()
	if len(tags) != 1 || mlir.Cast[*llvm.TBAATagAttr](tags[0]) == nil {
		return nil
	}
	switch name := tags[0].(*llvm.TBAATagAttr).AccessType().ID(); {
	case name == "double":
		return mlir.F64
	case name == "float":
		return mlir.F32
	case name == "int" || name == "long" || name == "long long" || name == "short" || name == "_Bool" || name == "bool":
		_, own := accessed(op)
		return own
	case strings.HasSuffix(name, " pointer") || len(name) > 2 && name[0] == 'p' && '1' <= name[1] && name[1] <= '9' && name[2] == ' ':
		return t.ptr
	}
	return nil
}

func (t *target) sizeOf(typ mlir.Type) int64 {
	layout, _ := t.layout.Of(typ)
	align := max(layout.Align, 1)
	return ((layout.Bits+7)/8 + align - 1) / align * align
}

// An array of more bytes than longArray has the layout of its elements.
const longArray = 1024

// maxFields bounds the layout of one type. A larger one is taken to hold nothing that is known.
const maxFields = 1 << 12

func (t *target) Layout(typ mlir.Type) autodiff.Layout {
	if array, ok := typ.(*llvm.ArrayType); ok && t.sizeOf(typ) > longArray {
		return t.Layout(array.Elem())
	}
	l := autodiff.Layout{Size: t.sizeOf(typ)}
	if l.Fields = t.appendFields(nil, typ, 0); len(l.Fields) > maxFields {
		return autodiff.Layout{}
	}
	return l
}

func (t *target) appendFields(fields []autodiff.Field, typ mlir.Type, at int64) []autodiff.Field {
	repeat := func(elem mlir.Type, n int64) []autodiff.Field {
		for i := int64(0); i < n && len(fields) <= maxFields; i++ {
			fields = t.appendFields(fields, elem, at+i*t.sizeOf(elem))
		}
		return fields
	}
	if autodiff.KindOf(typ) == 0 {
		return fields
	}
	switch typ := typ.(type) {
	case *llvm.StructType:
		offsets, _ := typ.Offsets(t.layout)
		for i, offset := range offsets {
			fields = t.appendFields(fields, typ.Elems()[i], at+offset)
		}
		return fields
	case *llvm.ArrayType:
		return repeat(typ.Elem(), typ.Len())
	case *mlir.VectorType:
		return repeat(typ.Elem(), typ.Shape()[0])
	}
	return append(fields, autodiff.Field{Offset: at, Size: t.sizeOf(typ), Type: typ})
}
