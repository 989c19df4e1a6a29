package tollvm

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
)

// The positions in the struct that a ranked memref becomes. Sizes and strides are
// arrays with an element for each dimension, and are missing if there are none.
const (
	AllocatedField int64 = iota // the pointer to free
	AlignedField                // the pointer to the elements
	OffsetField
	SizesField
	StridesField
)

// The positions in the struct that an unranked memref becomes.
const (
	RankField   int64 = iota
	RankedField       // a pointer to the descriptor of the ranked memref
)

// fields returns the scalars in a memref's descriptor, or nil if it has none. The list is shared.
func (t *Types) fields(memref *mlir.MemRefType) []mlir.Type {
	return t.knownFields.of(memref, t.findFields)
}

func (t *Types) findFields(of mlir.Type) []mlir.Type {
	memref := of.(*mlir.MemRefType)
	pointer := t.Pointer(memref)
	if pointer == nil || t.Of(memref.Elem()) == nil {
		return nil
	}
	if !memref.Ranked() {
		return []mlir.Type{t.Index(), llvm.Ptr(t.ctx)}
	}
	strides, offset, strided := memref.Strides()
	if !strided || !t.fitIndex(memref.Shape()...) || !t.fitIndex(strides...) || !t.fitIndex(offset) {
		return nil
	}
	return append([]mlir.Type{pointer, pointer}, slices.Repeat([]mlir.Type{t.Index()}, 1+2*memref.Rank())...)
}

// fitIndex reports whether index can hold those of the numbers that are static.
func (t *Types) fitIndex(numbers ...int64) bool {
	return !slices.ContainsFunc(numbers, func(n int64) bool { return n != mlir.Dynamic && apint.New(64, n).SignedBitLen() > t.IndexWidth })
}

func (t *Types) descriptorType(memref *mlir.MemRefType) mlir.Type {
	fields := t.fields(memref)
	if fields == nil {
		return nil
	}
	if len(fields) > int(SizesField) {
		list := llvm.NewArrayType(t.ctx, int64(memref.Rank()), t.Index())
		fields = append(slices.Clip(fields[:SizesField]), list, list)
	}
	return llvm.NewStructType(t.ctx, fields...)
}

// A Descriptor is the value that a ranked memref becomes. Its setters build a new value and keep it.
type Descriptor struct{ Value *mlir.Value }

// NewDescriptor builds a descriptor of a memref type whose fields are all poison.
func (t *Types) NewDescriptor(b mlir.Creator, memref *mlir.MemRefType) *Descriptor {
	return &Descriptor{llvm.Poison(b, t.Of(memref))}
}

// StaticDescriptor builds the descriptor of a memref whose sizes, strides and offset are static.
func (t *Types) StaticDescriptor(b mlir.Creator, memref *mlir.MemRefType, allocated, aligned *mlir.Value) *Descriptor {
	strides, offset, _ := memref.Strides()
	d := t.NewDescriptor(b, memref)
	d.SetAllocated(b, allocated)
	d.SetAligned(b, aligned)
	d.SetOffset(b, t.ConstantIndex(b, offset))
	for i, size := range memref.Shape() {
		d.SetSize(b, i, t.ConstantIndex(b, size))
		d.SetStride(b, i, t.ConstantIndex(b, strides[i]))
	}
	return d
}

// Allocated builds the pointer to free.
func (d Descriptor) Allocated(b mlir.Creator) *mlir.Value {
	return llvm.ExtractValue(b, d.Value, AllocatedField)
}

// Aligned builds the pointer to the elements, before the offset.
func (d Descriptor) Aligned(b mlir.Creator) *mlir.Value {
	return llvm.ExtractValue(b, d.Value, AlignedField)
}

// Offset builds the position of the first element.
func (d Descriptor) Offset(b mlir.Creator) *mlir.Value {
	return llvm.ExtractValue(b, d.Value, OffsetField)
}

// Size builds the size of dimension i.
func (d Descriptor) Size(b mlir.Creator, i int) *mlir.Value {
	return llvm.ExtractValue(b, d.Value, SizesField, int64(i))
}

// Stride builds the stride of dimension i.
func (d Descriptor) Stride(b mlir.Creator, i int) *mlir.Value {
	return llvm.ExtractValue(b, d.Value, StridesField, int64(i))
}

// SetAllocated sets the pointer to free.
func (d *Descriptor) SetAllocated(b mlir.Creator, v *mlir.Value) { d.set(b, v, AllocatedField) }

// SetAligned sets the pointer to the elements.
func (d *Descriptor) SetAligned(b mlir.Creator, v *mlir.Value) { d.set(b, v, AlignedField) }

// SetOffset sets the position of the first element.
func (d *Descriptor) SetOffset(b mlir.Creator, v *mlir.Value) { d.set(b, v, OffsetField) }

// SetSize sets the size of dimension i.
func (d *Descriptor) SetSize(b mlir.Creator, i int, v *mlir.Value) { d.set(b, v, SizesField, int64(i)) }

// SetStride sets the stride of dimension i.
func (d *Descriptor) SetStride(b mlir.Creator, i int, v *mlir.Value) {
	d.set(b, v, StridesField, int64(i))
}

func (d *Descriptor) set(b mlir.Creator, v *mlir.Value, position ...int64) {
	d.Value = llvm.InsertValue(b, d.Value, v, position...)
}

// Pack builds the descriptor of a memref, which may be unranked, from what [Types.Unpack] gives.
func (t *Types) Pack(b mlir.Creator, memref *mlir.MemRefType, fields []*mlir.Value) *mlir.Value {
	d, rank := t.NewDescriptor(b, memref), max(len(fields)-int(SizesField), 0)/2
	for i, v := range fields[:len(fields)-2*rank] {
		d.set(b, v, int64(i))
	}
	for i := range rank {
		d.SetSize(b, i, fields[int(SizesField)+i])
		d.SetStride(b, i, fields[int(SizesField)+rank+i])
	}
	return d.Value
}

// Unpack builds each scalar of a descriptor, in the order in which functions take them.
func (t *Types) Unpack(b mlir.Creator, memref *mlir.MemRefType, descriptor *mlir.Value) []*mlir.Value {
	if !memref.Ranked() {
		return []*mlir.Value{llvm.ExtractValue(b, descriptor, RankField), llvm.ExtractValue(b, descriptor, RankedField)}
	}
	d := Descriptor{descriptor}
	fields := []*mlir.Value{d.Allocated(b), d.Aligned(b), d.Offset(b)}
	for i := range memref.Rank() {
		fields = append(fields, d.Size(b, i))
	}
	for i := range memref.Rank() {
		fields = append(fields, d.Stride(b, i))
	}
	return fields
}

// FirstElement builds the pointer to the element of a ranked memref whose indices are all zero.
func (t *Types) FirstElement(b mlir.Creator, memref *mlir.MemRefType, descriptor *mlir.Value) *mlir.Value {
	d := Descriptor{descriptor}
	base := d.Aligned(b)
	switch _, offset, _ := memref.Strides(); offset {
	case 0:
		return base
	case mlir.Dynamic:
		return llvm.GEP(b, t.Stored(memref.Elem()), base, d.Offset(b))
	default:
		return llvm.GEP(b, t.Stored(memref.Elem()), base, t.ConstantIndex(b, offset))
	}
}

// Element builds the pointer to an element of a ranked memref. The flags are those of the last step,
// without nuw if a stride may be negative.
func (t *Types) Element(b mlir.Creator, memref *mlir.MemRefType, descriptor *mlir.Value,
	indices []*mlir.Value, flags llvm.GEPFlags,
) *mlir.Value {
	strides, _, _ := memref.Strides()
	if !memref.IdentityLayout() && slices.ContainsFunc(strides, func(n int64) bool { return n < 0 || n == mlir.Dynamic }) {
		flags &^= llvm.GEPNUW
	}
	var overflow llvm.Overflow
	if flags&llvm.GEPNUSW != 0 {
		overflow |= llvm.NSW
	}
	if flags&llvm.GEPNUW != 0 {
		overflow |= llvm.NUW
	}
	base := t.FirstElement(b, memref, descriptor)
	var position *mlir.Value
	for i, term := range indices {
		if strides[i] == mlir.Dynamic {
			term = llvm.Mul(b, term, Descriptor{descriptor}.Stride(b, i), overflow)
		} else if strides[i] != 1 {
			term = llvm.Mul(b, term, t.ConstantIndex(b, strides[i]), overflow)
		}
		if position != nil {
			term = llvm.Add(b, position, term, overflow)
		}
		position = term
	}
	if position == nil {
		return base
	}
	return llvm.GEP(b, t.Stored(memref.Elem()), base, position, flags)
}
