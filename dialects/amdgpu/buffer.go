package amdgpu

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/mlir"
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
	if rank := memrefOf(access.Memref()).Rank(); len(access.Indices()) != rank {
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
		return ctx.FloatAttr(float, 0)
	}
	if mlir.IsSignless(t) || t == mlir.Index {
		return ctx.IntAttr(t, 0)
	}
	return nil
}

// isOutOfBounds reports whether a checked access is known to start beyond its memref's last element.
func isOutOfBounds(op BufferAccess) bool {
	t := memrefOf(op.Memref())
	strides, position, ok := t.Strides()
	if !op.BoundsCheck() || !t.Static() || !ok || position != 0 {
		return false
	}
	position, _ = op.IndexOffset()
	end := t.NumElements()
	for i, index := range append(slices.Clone(op.Indices()), mlir.Maybe(op.SgprOffset())...) {
		n, known := mlir.ConstInt(index)
		stride := int64(1)
		if i < len(strides) {
			stride = strides[i]
			end = max(end, t.Shape()[i]*stride) // Gaps between rows lie inside the buffer.
		}
		if !known || stride < 0 || stride > math.MaxInt32 || position > math.MaxUint32 {
			return false
		}
		position += stride * int64(n.Uint64())
	}
	return end <= position && position <= math.MaxUint32
}

// Verify checks the result's type.
func (op *FatRawBufferCastOp) Verify() error {
	want, err := fatBufferType(op.Op().Context(), memrefOf(op.Source()), op.ResetOffset())
	if err == nil && want != op.Result().Type() {
		err = fmt.Errorf("must give %s, not %s", mlir.Brief(want), mlir.Brief(op.Result().Type()))
	}
	return err
}

// ViewSource returns the memref that is cast.
func (op *FatRawBufferCastOp) ViewSource() *mlir.Value { return op.Source() }
