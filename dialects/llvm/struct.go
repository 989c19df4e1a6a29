package llvm

import (
	"fmt"

	"github.com/gomlir/gomlir/mlir"
)

// NewStructType returns the literal struct of the given fields.
func NewStructType(ctx *mlir.Context, fields ...mlir.Type) *StructType {
	return literalStruct(ctx, fields, false)
}

// NewPackedStructType returns the literal struct that has no padding between the given fields.
func NewPackedStructType(ctx *mlir.Context, fields ...mlir.Type) *StructType {
	return literalStruct(ctx, fields, true)
}

func literalStruct(ctx *mlir.Context, fields []mlir.Type, packed bool) *StructType {
	return ctx.DefinedType(StructDef, nil, ctx.TypesAttr(fields...), mlir.UnitIf(packed)).(*StructType)
}

// NamedStructType returns the context's one struct of that name. It is opaque
// until [StructType.SetBody] is called.
func NamedStructType(ctx *mlir.Context, name string) *StructType {
	return ctx.DefinedType(StructDef, ctx.StringAttr(name)).(*StructType)
}

// SetBody gives a named struct its fields. It reports false if the struct is
// literal, or was defined otherwise before.
func (t *StructType) SetBody(packed bool, fields ...mlir.Type) bool {
	return t.Named() && t.Bind(t.Context().TypesAttr(fields...), mlir.UnitIf(packed))
}

// SetOpaque settles that a named struct has no fields. It reports false if the
// struct is literal, or has been given fields.
func (t *StructType) SetOpaque() bool { return t.Named() && t.Bind() }

// Named reports whether the struct is identified by a name.
func (t *StructType) Named() bool { return t.Param(0) != nil }

// Name returns the name of a named struct.
func (t *StructType) Name() string { return mlir.StringValue(t.Param(0)) }

// Defined reports whether the struct is literal, has fields or was settled to be opaque.
func (t *StructType) Defined() bool {
	_, bound := t.Bound()
	return bound || !t.Named()
}

// Opaque reports whether the struct's fields are unknown.
func (t *StructType) Opaque() bool {
	fields, _ := t.body()
	return fields == nil
}

// Elems returns the types of the fields. The slice belongs to the type.
func (t *StructType) Elems() []mlir.Type {
	fields, _ := t.body()
	return mlir.TypesValue(fields)
}

// Packed reports whether the fields lie together without padding.
func (t *StructType) Packed() bool {
	_, packed := t.body()
	return packed != nil
}

func (t *StructType) body() (fields, packed mlir.Attribute) {
	if !t.Named() {
		return t.Param(1), t.Param(2)
	}
	if bound, _ := t.Bound(); len(bound) > 0 {
		return bound[0], bound[1]
	}
	return nil, nil
}

// Verify checks that each field has a size.
func (t *StructType) Verify() error { return verifyFields(t.Elems()) }

func verifyFields(fields []mlir.Type) error {
	for _, field := range fields {
		switch field.(type) {
		case *VoidType, *LabelType, *MetadataType, *FuncType, *TokenType:
			return fmt.Errorf("invalid LLVM structure element type: %s", mlir.Brief(field))
		}
	}
	return nil
}
