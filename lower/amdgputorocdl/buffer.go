package amdgputorocdl

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gomlir/gomlir/dialects/amdgpu"
	"github.com/gomlir/gomlir/dialects/amdgpu/chipset"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/rocdl"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
)

// The last word of a buffer's resource.
const (
	// The hardware wants a format even for raw buffers: this one is a 32-bit float.
	formatBits = 7<<12 | 4<<15
	// These are for gfx10 and later, which choose how bounds are checked.
	reservedBit   = 1 << 24
	checkedBits   = 3 << 28
	uncheckedBits = 2 << 28
)

const (
	swizzleEnableBit = 1 << 14
	// maxRecords is how gfx1250, which has no flag for it, turns bounds checks off.
	maxRecords = 1<<45 - 1
)

func (l lowering) resource(space int64, base, size, swizzleStride *mlir.Value, checked bool) *mlir.Value {
	var stride *mlir.Value
	if swizzleStride != nil && l.chip.Has(chipset.CacheSwizzle) {
		wide := llvm.ZExt(l, mlir.I16, swizzleStride)
		stride = llvm.Or(l, wide, llvm.ConstantInt(l, mlir.I16, swizzleEnableBit), llvm.Disjoint)
	} else {
		stride = llvm.ConstantInt(l, mlir.I16, 0)
	}
	flags := int64(formatBits)
	switch {
	case l.chip.Has(chipset.WideBuffers):
		flags = 0
	case l.chip.Has(chipset.BufferCheckModes) && checked:
		flags |= reservedBit | checkedBits
	case l.chip.Has(chipset.BufferCheckModes):
		flags |= reservedBit | uncheckedBits
	}
	return rocdl.MakeBufferRsrc(l, llvm.NewPtrType(l.Context(), space), base, stride, size, l.i32(flags))
}

// elementBytes returns the size of a memref's elements, or why the memref cannot be a buffer.
func (l lowering) elementBytes(t *mlir.MemRefType) (int64, error) {
	types := tollvm.TypesOf(l.Rewriter)
	layout, ok := types.Layout().Of(types.Of(t.Elem()))
	if !ok || layout.Bits%8 != 0 {
		return 0, fmt.Errorf("a buffer's elements must be whole bytes, unlike %s", mlir.Brief(t.Elem()))
	}
	size := layout.Size()
	if mlir.BitWidth(t.Elem()) > 0 && size&(size-1) != 0 {
		return 0, fmt.Errorf("a buffer's elements must have no padding, unlike %s", t.Elem())
	}
	strides, _, _ := t.Strides()
	if slices.ContainsFunc(strides, func(stride int64) bool { return stride < 0 && stride != mlir.Dynamic }) {
		return 0, errors.New("a buffer's strides cannot be negative")
	}
	limit := int64(math.MaxUint32)
	if l.chip.Has(chipset.WideBuffers) {
		limit = maxRecords
	}
	if span, _ := amdgpu.BufferSpan(t); span > limit/max(size, 1) {
		return 0, fmt.Errorf("a buffer on %s has at most %d bytes", l.chip, limit)
	}
	return size, nil
}

// bufferSize builds the number of bytes that a memref spans from its first element.
func (l lowering) bufferSize(t *mlir.MemRefType, descriptor *mlir.Value, elementBytes int64, checked bool) *mlir.Value {
	if l.chip.Has(chipset.WideBuffers) && !checked {
		return l.i64(maxRecords)
	}
	if span, static := amdgpu.BufferSpan(t); static {
		return l.i64(span * elementBytes)
	}
	var span *mlir.Value
	d := tollvm.Descriptor{Value: descriptor}
	for i := range t.Rank() {
		extent := llvm.Mul(l, d.Size(l, i), d.Stride(l, i))
		if span != nil {
			extent = llvm.UMax(l, span, extent)
		}
		span = extent
	}
	if rowsMayOverlap(t) {
		span = llvm.UMax(l, span, l.reach(t, d))
	}
	return llvm.Mul(l, tollvm.Resize(l, mlir.I64, span, false), l.i64(elementBytes))
}

// rowsMayOverlap reports whether the last element may lie beyond the longest dimension.
func rowsMayOverlap(t *mlir.MemRefType) bool {
	strides, _, _ := t.Strides()
	return !t.IdentityLayout() && (t.Rank() > 1 || strides[0] < 1)
}

// reach builds the number of elements from the first to the last of a memref, both included.
func (l lowering) reach(t *mlir.MemRefType, d tollvm.Descriptor) *mlir.Value {
	types := tollvm.TypesOf(l.Rewriter)
	zero, one := types.ConstantIndex(l, 0), types.ConstantIndex(l, 1)
	reach, shortest := one, one
	for i := range t.Rank() {
		size := d.Size(l, i)
		reach = llvm.Add(l, reach, llvm.Mul(l, llvm.Sub(l, size, one), d.Stride(l, i)))
		shortest = llvm.UMin(l, shortest, size)
	}
	return llvm.Select(l, llvm.ICmp(l, shortest, zero, llvm.IntEQ), zero, reach)
}

var bufferSpaces = []int64{rocdl.FlatSpace, rocdl.GlobalSpace, rocdl.ConstantSpace}

func (l lowering) fatBufferCast(op, in *amdgpu.FatRawBufferCastOp) error {
	types, t, size := tollvm.TypesOf(l.Rewriter), shaped.MemRefOf(op.Source()), in.ValidBytes()
	if space, _ := types.Pointer(t).(*llvm.PtrType); !slices.Contains(bufferSpaces, space.AddressSpace()) {
		return errors.New("only global memory can be a buffer")
	}
	if size == nil {
		elementBytes, err := l.elementBytes(t)
		if err != nil {
			return fmt.Errorf("%w, unless validBytes is given", err)
		}
		size = l.bufferSize(t, in.Source(), elementBytes, op.BoundsCheck())
		// Unless it is reset, the offset lies inside the buffer too.
		if _, offset, _ := t.Strides(); offset != 0 && !op.ResetOffset() && (op.BoundsCheck() || !l.chip.Has(chipset.WideBuffers)) {
			skipped := tollvm.Resize(l, mlir.I64, tollvm.Descriptor{Value: in.Source()}.Offset(l), false)
			size = llvm.Add(l, size, llvm.Mul(l, skipped, l.i64(elementBytes)))
		}
	}
	var base, offset *mlir.Value
	source := (tollvm.Descriptor{Value: in.Source()})
	if op.ResetOffset() {
		base, offset = types.FirstElement(l, t, in.Source()), types.ConstantIndex(l, 0)
	} else {
		base, offset = source.Aligned(l), source.Offset(l)
	}
	fields := []*mlir.Value{tollvm.OffsetField: offset}
	if t.Rank() > 0 {
		fields = append(fields, llvm.ExtractValue(l, in.Source(), tollvm.SizesField), llvm.ExtractValue(l, in.Source(), tollvm.StridesField))
	}
	fat := l.resource(rocdl.FatRawSpace, base, size, in.CacheSwizzleStride(), op.BoundsCheck())
	fields[tollvm.AllocatedField], fields[tollvm.AlignedField] = fat, fat
	result := llvm.Poison(l, l.Type(op.Result().Type()))
	for i, field := range fields {
		result = llvm.InsertValue(l, result, field, int64(i))
	}
	return l.replace(op, result)
}
