package amdgputorocdl

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/gomlir/gomlir/dialects/amdgpu"
	"github.com/gomlir/gomlir/dialects/amdgpu/chipset"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/rocdl"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
)

func (l lowering) gatherToLDS(op, in *amdgpu.GatherToLDSOp) error {
	size := bitsOf(op.TransferType()) / 8
	switch {
	case !l.chip.Has(chipset.LoadToShared):
		return l.lacks("loads straight into shared memory, which are for gfx9 and gfx10")
	case size > 4 && !l.chip.Has(chipset.WideLoadToShared):
		return l.lacks("loads of more than 4 bytes into shared memory, which are for gfx950")
	}
	if err := cmp.Or(checkIndices(op.Src(), op.SrcIndices()), checkIndices(op.Dst(), op.DstIndices())); err != nil {
		return err
	}
	from, to := l.element(op.Src(), in.Src(), in.SrcIndices()), l.element(op.Dst(), in.Dst(), in.DstIndices())
	l.ReplaceWithOp(op, rocdl.LoadToLDS(l, from, to, size, 0, 0))
	return nil
}

func (l lowering) transposeLoad(op, in *amdgpu.TransposeLoadOp) error {
	switch {
	case !l.chip.Has(chipset.SharedTransposeRead):
		return l.lacks("transposing loads from shared memory, which are for gfx950")
	case mlir.BitWidth(shaped.MemRefOf(op.Src()).Elem()) < 8:
		return errors.New("the memref's elements must have at least 8 bits")
	}
	if err := checkIndices(op.Src(), op.SrcIndices()); err != nil {
		return err
	}
	t := l.Type(op.Result().Type())
	name := fmt.Sprintf("ds.read.tr%d.b%d", mlir.BitWidth(mlir.ElemType(t)), bitsOf(t))
	if mlir.BitWidth(mlir.ElemType(t)) < 16 {
		t = l.row(bitsOf(t)/32, mlir.I32)
	}
	return l.replace(op, l.intrinsic(name, t, []*mlir.Value{l.element(op.Src(), in.Src(), in.SrcIndices())}))
}

func (l lowering) needTensorMover() error {
	return l.chip.Require(chipset.AsyncTransfers, "tensor data mover")
}

func tensorTransfer(name string) func(lowering, *mlir.Op, *mlir.Op) error {
	return func(l lowering, op, in *mlir.Op) error {
		if err := l.needTensorMover(); err != nil {
			return err
		}
		groups := make([]*mlir.Value, 4)
		for i := range groups {
			groups[i] = llvm.ExtractValue(l, in.Operand(0), int64(i))
		}
		l.intrinsic(name, nil, groups, rocdl.Immediate("cachePolicy", 0))
		l.Erase(op)
		return nil
	}
}

// A dmaBase is either of the ops that make the first group of a descriptor.
type dmaBase interface {
	mlir.OpLike
	Global() *mlir.Value
	GlobalIndices() []*mlir.Value
	LDS() *mlir.Value
	LDSIndices() []*mlir.Value
	Base() *mlir.Value
}

// The fields of the first group.
const (
	gatherBit      = 30
	wideIndicesBit = 31
	addressBits    = 57
	kindShift      = 30
	imageKind      = 2
)

func (l lowering) dmaBase(op, in dmaBase) error {
	if err := cmp.Or(l.needTensorMover(), checkIndices(op.Global(), op.GlobalIndices()), checkIndices(op.LDS(), op.LDSIndices())); err != nil {
		return err
	}
	p := l.newPacker(4)
	mode := p.small[1]
	if gather, ok := op.Base().Type().(*amdgpu.TDMGatherBaseType); ok {
		mode = p.or(mode, p.small[1], gatherBit)
		if gather.IndexType() == mlir.I32 {
			mode = p.or(mode, p.small[1], wideIndicesBit)
		}
	}
	shared, global := l.element(op.LDS(), in.LDS(), in.LDSIndices()), l.element(op.Global(), in.Global(), in.GlobalIndices())
	shared, global = llvm.PtrToInt(l, mlir.I32, shared), llvm.PtrToInt(l, mlir.I64, global)
	low := p.word(global)
	high := llvm.And(l, p.shifted(global, 32), l.i32(1<<(addressBits-32)-1))
	return l.replace(op, p.group(mode, shared, low, p.or(high, p.small[imageKind], kindShift)))
}
