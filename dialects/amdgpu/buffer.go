package amdgpu

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/rewrite"
)

// A BufferAccess is any of the raw_buffer ops.
type BufferAccess interface {
	mlir.OpLike
	Memref() *mlir.Value
	Indices() []*mlir.Value
	SgprOffset() *mlir.Value
	IndexOffset() (int64, bool)
	BoundsCheck() bool
}

var bufferDefs = []*mlir.OpDef{
	RawBufferLoadDef, RawBufferStoreDef, RawBufferAtomicCmpSwapDef,
	RawBufferAtomicFAddDef, RawBufferAtomicFMaxDef, RawBufferAtomicSMaxDef, RawBufferAtomicUMinDef,
}

func verifyBufferAccess(op *mlir.Op) error {
	access, _ := mlir.As[BufferAccess](op)
	if !isGlobal(access.Memref()) {
		return errors.New("needs a memref in global memory")
	}
	if rank := shaped.MemRefOf(access.Memref()).Rank(); len(access.Indices()) != rank {
		return fmt.Errorf("has %d indices for a memref of rank %d", len(access.Indices()), rank)
	}
	return nil
}

var dropOutOfBounds = rewrite.On("drop-out-of-bounds-access", func(r *rewrite.Rewriter, op BufferAccess) {
	if !isOutOfBounds(op) {
		return
	}
	result := mlir.First(op.Op().Results())
	if result == nil {
		r.Erase(op)
	} else if zero := zeroOf(r.Context(), result.Type()); zero != nil {
		r.Replace(op, arith.Constant(r, zero))
	}
}).For(bufferDefs...)

func zeroOf(ctx *mlir.Context, t mlir.Type) mlir.Attribute {
	if lanes, ok := t.(*mlir.VectorType); ok && mlir.BitWidth(lanes.Elem()) > 0 {
		return ctx.DenseAttr(lanes, zeroOf(ctx, lanes.Elem()))
	}
	if float, ok := t.(*mlir.FloatType); ok {
		// The hardware clears all bits, which in f8E8M0FNU is not 0.
		return ctx.ExactFloatAttr(apfloat.FromBits(float.Format(), apint.New(1, 0)))
	}
	if mlir.IsSignless(t) || t == mlir.Index {
		return ctx.IntAttr(t, 0)
	}
	return nil
}

// BufferSpan returns how many elements the buffer of a memref holds, with the gaps after its rows.
// It reports false unless the sizes and strides are static, and no stride is negative.
func BufferSpan(t *mlir.MemRefType) (span int64, ok bool) {
	strides, _, ok := t.Strides()
	if !ok || !t.Static() || slices.ContainsFunc(strides, func(stride int64) bool { return stride < 0 }) {
		return 0, false
	}
	last := int64(0)
	for i, size := range t.Shape() {
		span, last = max(span, size*strides[i]), last+(size-1)*strides[i]
	}
	if t.NumElements() == 0 {
		return span, true
	}
	// The last element lies further out only if rows overlap.
	return max(span, last+1), true
}

// isOutOfBounds reports whether a checked access is known to start beyond its buffer.
// The sgprOffset does not count, as it is added after the check. Some chips do check it, so it must be known too.
func isOutOfBounds(op BufferAccess) bool {
	t := shaped.MemRefOf(op.Memref())
	span, static := BufferSpan(t)
	strides, position, _ := t.Strides()
	if !op.BoundsCheck() || !static || position != 0 {
		return false
	}
	if uniform := op.SgprOffset(); uniform != nil && mlir.ConstantOf(uniform) == nil {
		return false
	}
	position, _ = op.IndexOffset()
	for i, index := range op.Indices() {
		n, known := mlir.ConstInt(index)
		if !known || strides[i] > math.MaxInt32 || position > math.MaxUint32 {
			return false
		}
		position += strides[i] * int64(n.Uint64())
	}
	// An offset of 4 GiB or more wraps, and may land inside.
	elem, sized := mlir.DataLayoutOf(op.Memref()).Of(t.Elem())
	return sized && span <= position && position <= math.MaxUint32/max(elem.Size(), 1)
}

// Verify checks the result's type.
func (op *FatRawBufferCastOp) Verify() error {
	want, err := fatBufferType(op.Op().Context(), shaped.MemRefOf(op.Source()), op.ResetOffset())
	if err == nil && want != op.Result().Type() {
		err = fmt.Errorf("must give %s, not %s", mlir.Brief(want), mlir.Brief(op.Result().Type()))
	}
	return err
}

// ViewSource returns the memref that is cast.
func (op *FatRawBufferCastOp) ViewSource() *mlir.Value { return op.Source() }
