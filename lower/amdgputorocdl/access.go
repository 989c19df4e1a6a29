package amdgputorocdl

import (
	"cmp"
	"fmt"

	"github.com/gomlir/gomlir/dialects/amdgpu"
	"github.com/gomlir/gomlir/dialects/amdgpu/chipset"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/rocdl"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
)

const maxAccessBits = 128

func bufferAccess(intrinsic *mlir.OpDef) func(lowering, amdgpu.BufferAccess, amdgpu.BufferAccess) error {
	return func(l lowering, op, in amdgpu.BufferAccess) error {
		if !l.chip.Has(chipset.RawBuffers) {
			return l.lacks("raw buffer ops, which need gfx9 or later")
		}
		t, result := shaped.MemRefOf(op.Memref()), mlir.First(op.Op().Results())
		elementBytes, sizeErr := l.elementBytes(t)
		data, dataErr := l.accessedType(intrinsic, l.Type(cmp.Or(result, op.Op().Operand(0)).Type()))
		if err := cmp.Or(sizeErr, dataErr); err != nil {
			return err
		}
		if needs := atomicNeeds(intrinsic, data); needs != 0 && !l.chip.Has(needs) {
			l.updateByLoop(op, in, elementBytes)
			return nil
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

// atomicNeeds returns the feature that an access to a buffer needs for a type, or 0.
func atomicNeeds(intrinsic *mlir.OpDef, t mlir.Type) chipset.Feature {
	switch intrinsic {
	case rocdl.RawPtrBufferAtomicFAddDef:
		return chipset.BufferAdd(mlir.ElemType(t))
	case rocdl.RawPtrBufferAtomicFMaxDef:
		return chipset.BufferMax(t)
	}
	return 0
}

// updateByLoop replaces an fadd or fmax that the chip lacks by an atomic op on a fat pointer, which LLVM
// makes a loop of compare-and-swap. Outside the buffer that reads zero, finds zero again, and ends.
func (l lowering) updateByLoop(op, in amdgpu.BufferAccess, elementBytes int64) {
	t, value, width := shaped.MemRefOf(op.Memref()), in.Op().Operand(0), l.i32(elementBytes)
	base := tollvm.TypesOf(l.Rewriter).FirstElement(l, t, in.Memref())
	if uniform := in.SgprOffset(); uniform != nil {
		base = llvm.GEP(l, mlir.I8, base, llvm.ZExt(l, mlir.I64, llvm.Mul(l, uniform, width)))
	}
	fat := l.resource(rocdl.FatRawSpace, base, l.bufferSize(t, in.Memref(), elementBytes, op.BoundsCheck()), nil, op.BoundsCheck())
	kind := llvm.RMWFMax
	if op.Op().Def() == amdgpu.RawBufferAtomicFAddDef {
		kind = llvm.RMWFAdd
	}
	address := llvm.GEP(l, mlir.I8, fat, llvm.Mul(l, l.position(t, in), width))
	llvm.AtomicRMW(l, address, value, kind, llvm.Monotonic, llvm.SyncScope("agent"), llvm.Align(bitsOf(value.Type())/8))
	l.Erase(op)
}

// accessedType returns the type in which an intrinsic moves a value of type t.
func (l lowering) accessedType(intrinsic *mlir.OpDef, t mlir.Type) (mlir.Type, error) {
	lanes, isVector := t.(*mlir.VectorType)
	swaps := intrinsic == rocdl.RawPtrBufferAtomicCmpSwapDef
	switch bits := bitsOf(t); {
	case swaps && bits != 32 && bits != 64:
		return nil, fmt.Errorf("only numbers of 32 or 64 bits can be compared and swapped, not %s", mlir.Brief(t))
	case swaps:
		return l.Context().IntType(int(bits)), nil
	case llvm.PtrDef.Accepts(t) || intrinsic == rocdl.RawPtrBufferAtomicFAddDef:
		return t, nil
	case bits != 8 && bits != 16 && (bits == 0 || bits > maxAccessBits || bits%32 != 0):
		return nil, fmt.Errorf("a buffer is accessed by one or two bytes or by up to four words, not as %s", mlir.Brief(t))
	case mlir.BitWidth(mlir.ElemType(t)) > 64 && t != l.Context().IntType(128):
		return l.row(bits/32, mlir.I32), nil
	case !isVector:
		return t, nil
	case lanes.NumElements() == 1 && bits >= 32:
		return lanes.Elem(), nil
	case mlir.BitWidth(lanes.Elem()) >= 32:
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
