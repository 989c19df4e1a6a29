package amdgputorocdl

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/dialects/amdgpu"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/rocdl"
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
	maxRecords    = 1<<45 - 1
	maxAccessBits = 128
)

func (l lowering) resource(space int64, base, size, swizzleStride *mlir.Value, checked bool) *mlir.Value {
	var stride *mlir.Value
	if swizzleStride != nil && l.chip.Major == 9 && l.since(gfx942) {
		wide := llvm.ZExt(l, mlir.I16, swizzleStride)
		stride = llvm.Or(l, wide, llvm.ConstantInt(l, mlir.I16, swizzleEnableBit), llvm.Disjoint)
	} else {
		stride = llvm.ConstantInt(l, mlir.I16, 0)
	}
	flags := int64(formatBits)
	switch {
	case l.since(gfx1250):
		flags = 0
	case l.chip.Major >= 10 && checked:
		flags |= reservedBit | checkedBits
	case l.chip.Major >= 10:
		flags |= reservedBit | uncheckedBits
	}
	return rocdl.MakeBufferRsrc(l, llvm.NewPtrType(l.Context(), space), base, stride, size, l.i32(flags))
}

// elementBytes returns the size of a memref's elements, which must be whole bytes.
func (l lowering) elementBytes(t *mlir.MemRefType) (int64, error) {
	types := tollvm.TypesOf(l.Rewriter)
	layout, ok := types.Layout().Of(types.Of(t.Elem()))
	if !ok || layout.Bits%8 != 0 {
		return 0, fmt.Errorf("a buffer's elements must be whole bytes, unlike %s", mlir.Brief(t.Elem()))
	}
	return layout.Size(), nil
}

// bufferSize builds the number of bytes that a memref spans from its first element.
func (l lowering) bufferSize(t *mlir.MemRefType, descriptor *mlir.Value, elementBytes int64, checked bool) *mlir.Value {
	if l.since(gfx1250) && !checked {
		return l.i64(maxRecords)
	}
	strides, _, _ := t.Strides()
	if t.Static() && !slices.Contains(strides, mlir.Dynamic) {
		span := int64(1 - min(t.Rank(), 1))
		for i, size := range t.Shape() {
			span = max(span, size*strides[i])
		}
		return l.i64(span * elementBytes)
	}
	var span *mlir.Value
	for i := range t.Rank() {
		d := tollvm.Descriptor{Value: descriptor}
		extent := llvm.Mul(l, d.Size(l, i), d.Stride(l, i))
		if span != nil {
			extent = llvm.UMax(l, span, extent)
		}
		span = extent
	}
	return llvm.Mul(l, tollvm.Resize(l, mlir.I64, span, false), l.i64(elementBytes))
}

func (l lowering) fatBufferCast(op, in *amdgpu.FatRawBufferCastOp) error {
	types, t, size := tollvm.TypesOf(l.Rewriter), memrefOf(op.Source()), in.ValidBytes()
	if size == nil {
		elementBytes, err := l.elementBytes(t)
		if err != nil {
			return fmt.Errorf("%w, unless validBytes is given", err)
		}
		size = l.bufferSize(t, in.Source(), elementBytes, op.BoundsCheck())
	}
	var base, offset *mlir.Value
	if source := (tollvm.Descriptor{Value: in.Source()}); op.ResetOffset() {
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

func bufferAccess(intrinsic *mlir.OpDef) func(lowering, amdgpu.BufferAccess, amdgpu.BufferAccess) error {
	return func(l lowering, op, in amdgpu.BufferAccess) error {
		if l.chip.Major < 9 {
			return l.lacks("raw buffer ops, which need gfx9 or later")
		}
		t, result := memrefOf(op.Memref()), mlir.First(op.Op().Results())
		elementBytes, sizeErr := l.elementBytes(t)
		data, dataErr := l.accessedType(intrinsic, l.Type(cmp.Or(result, op.Op().Operand(0)).Type()))
		if err := cmp.Or(sizeErr, dataErr); err != nil {
			return err
		}
		width := l.i32(elementBytes)
		var args []*mlir.Value
		for _, v := range in.Op().Operands()[:len(op.Op().Def().Operands)-3] {
			args = append(args, l.bitcast(data, v))
		}
		base := tollvm.TypesOf(l.Rewriter).FirstElement(l, t, in.Memref())
		size := l.bufferSize(t, in.Memref(), elementBytes, op.BoundsCheck())
		args = append(args, l.resource(rocdl.BufferResourceSpace, base, size, nil, op.BoundsCheck()), llvm.Mul(l, l.position(t, in), width))
		uniform := in.SgprOffset()
		if uniform == nil {
			uniform = l.i32(0)
		}
		args = append(args, llvm.Mul(l, uniform, width), l.i32(0))
		if result != nil {
			return l.replace(op, rocdl.Build(l, intrinsic, data, args).Result(0))
		}
		l.ReplaceWithOp(op, rocdl.Build(l, intrinsic, nil, args))
		return nil
	}
}

// accessedType returns the type in which an intrinsic moves a value of type t.
func (l lowering) accessedType(intrinsic *mlir.OpDef, t mlir.Type) (mlir.Type, error) {
	lanes, isVector := t.(*mlir.VectorType)
	switch bits := bitsOf(t); {
	case !isVector && intrinsic == rocdl.RawPtrBufferAtomicCmpSwapDef && bits > 0:
		return l.Context().IntType(int(bits)), nil
	case !isVector:
		return t, nil
	case bits > maxAccessBits || bits > 32 && bits%32 != 0:
		return nil, fmt.Errorf("a buffer is accessed by up to 32 bits or by up to four words, not by %d bits", bits)
	case lanes.NumElements() == 1 && bits >= 32:
		return lanes.Elem(), nil
	case mlir.BitWidth(lanes.Elem()) >= 32 || bits == 0 || intrinsic == rocdl.RawPtrBufferAtomicFAddDef:
		return t, nil
	case bits > 32:
		return l.row(bits/32, mlir.I32), nil
	default:
		return l.Context().IntType(int(bits)), nil
	}
}

// position builds, as an i32, how many elements from the first one an access starts.
func (l lowering) position(t *mlir.MemRefType, in amdgpu.BufferAccess) (position *mlir.Value) {
	strides, _, _ := t.Strides()
	for i, term := range in.Indices() {
		if strides[i] == mlir.Dynamic {
			term = llvm.Mul(l, term, tollvm.Resize(l, mlir.I32, tollvm.Descriptor{Value: in.Memref()}.Stride(l, i), false))
		} else if strides[i] != 1 {
			term = llvm.Mul(l, term, l.i32(strides[i]))
		}
		if position != nil {
			term = llvm.Add(l, position, term)
		}
		position = term
	}
	if position == nil {
		position = l.i32(0)
	}
	if offset, _ := in.IndexOffset(); offset != 0 {
		return llvm.Add(l, position, l.i32(offset))
	}
	return position
}
