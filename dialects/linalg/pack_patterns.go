package linalg

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

func (p Packing) equal(other Packing, rank int) bool {
	return slices.Equal(p.Dims, other.Dims) && p.Tiles.Equal(other.Tiles) && slices.Equal(p.Outer(rank), other.Outer(rank))
}

// divides reports whether whole tiles are known to make up a shape.
func (p Packing) divides(shape []int64) bool {
	for i, dim := range p.Dims {
		if tile, ok := p.Tiles[i].Const(); !ok || tile <= 0 || shape[dim] == mlir.Dynamic || shape[dim]%tile != 0 {
			return false
		}
	}
	return true
}

// Fold reshapes a constant whose elements are all the same.
func (op *PackOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	dense, ok := consts[0].(*mlir.DenseAttr)
	if ok && dense.IsSplat() && op.PaddingValue() != nil && consts[2] != dense.At(op.Op().Context(), 0) {
		return nil
	}
	return splatAs(consts[0], op.Result())
}

// Fold reshapes a constant whose elements are all the same.
func (op *UnpackOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	return splatAs(consts[0], op.Result())
}

func splatAs(a mlir.Attribute, result *mlir.Value) mlir.FoldResult {
	dense, ok := a.(*mlir.DenseAttr)
	if t := shapeop.TypeOf(result); ok && dense.IsSplat() && t.Static() {
		return result.Context().DenseAttr(t, dense.At(result.Context(), 0))
	}
	return nil
}

var packOfUnpack = rewrite.On("linalg-pack-of-unpack", func(r *rewrite.Rewriter, op *PackOp) {
	inner, ok := mlir.As[*UnpackOp](op.Source())
	if ok && op.PaddingValue() == nil && inner.Source().Type() == op.Result().Type() &&
		op.Packing().equal(inner.Packing(), Rank(op.Source())) {
		r.Replace(op, inner.Source())
	}
})

// unpackOfPack needs to know that no padding is left in the result.
var unpackOfPack = rewrite.On("linalg-unpack-of-pack", func(r *rewrite.Rewriter, op *UnpackOp) {
	if init := shaped.InitOf(op.Dest()); init != nil && init != op.Dest() {
		r.SetOperand(op, 1, init)
		return
	}
	inner, ok := mlir.As[*PackOp](op.Source())
	if !ok || inner.Source().Type() != op.Result().Type() || !op.Packing().equal(inner.Packing(), Rank(op.Dest())) {
		return
	}
	// With dynamic sizes, the result may be a part of what was packed.
	if inner.PaddingValue() == nil && (areStatic(op.Op().Results()) || inner.Source() == op.Dest()) {
		r.Replace(op, inner.Source())
	}
})

var needlessPadding = rewrite.On("linalg-needless-padding", func(r *rewrite.Rewriter, op *PackOp) {
	if op.PaddingValue() != nil && op.Packing().divides(Shape(op.Source())) {
		r.Modify(op, func() { op.Op().SetOperandGroup(2) })
	}
})

type relayout interface {
	shaped.DestinationPassing
	Packing() Packing
}

// packedSizes is [knownSizes] for the dimensions that packing does not cut.
var packedSizes = rewrite.On("linalg-packed-sizes", func(r *rewrite.Rewriter, op relayout) {
	sources, shapes := uncast(op)
	p, unpacked, packed := op.Packing(), shapes[0], shapes[1]
	if op.Op().Def() == UnpackDef {
		unpacked, packed = packed, unpacked
	}
	for i, dim := range p.Outer(len(unpacked)) {
		if !slices.Contains(p.Dims, dim) && shapeop.Agree(unpacked[dim], packed[i]) {
			size := max(unpacked[dim], packed[i])
			unpacked[dim], packed[i] = size, size
		}
	}
	padded := op.Op().Def() == UnpackDef || len(op.Op().OperandGroup(2)) > 0
	if p.takes(unpacked, packed) && (padded || p.remainder(unpacked, packed) < 0) {
		retype(r, op, sources, shapes)
	}
})
