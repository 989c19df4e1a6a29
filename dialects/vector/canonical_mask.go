package vector

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/constfold"
	"github.com/gomlir/gomlir/rewrite"
)

// Fold makes a constant of a mask that enables all lanes or none.
func (op *ConstantMaskOp) Fold([]mlir.Attribute) mlir.FoldResult {
	if sizes := op.MaskDimSizes(); sizes[0] == 0 || typeOf(op.Result()).Rank() == 0 || slices.Equal(sizes, shaped.ShapeOf(op.Result())) {
		return constfold.Bool(op.Result(), sizes[0] != 0)
	}
	return nil
}

// enables reports whether mask is a constant that has the given value in each lane.
func enables(mask *mlir.Value, all bool) bool {
	dense, ok := mlir.ConstantOf(mask).(*mlir.DenseAttr)
	return ok && dense.IsSplat() && dense.Int(0).IsZero() != all
}

// buildBox builds the constant mask of the lanes below some sizes, which need not lie within the type.
func buildBox(b mlir.Creator, t mlir.Type, sizes []int64) *mlir.Value {
	clamped := make([]int64, len(sizes))
	if slices.Min(sizes) > 0 {
		for i, d := range atLeastOne(dimsOf(t)) {
			clamped[i] = min(sizes[i], d.size)
		}
	}
	return ConstantMask(b, t, clamped)
}

// knownSize returns the size of a constant mask that enables as much of a dimension as size does.
func knownSize(size *mlir.Value, d dim) (int64, bool) {
	if n, ok := constantIndex(size); ok {
		return n, n <= 0 || !d.scalable
	}
	product, ok := mlir.As[*arith.MulIOp](size)
	if !ok || !mlir.Is[*VScaleOp](product.LHS()) {
		return 0, false
	}
	// A far greater factor might wrap.
	n, ok := constantIndex(product.RHS())
	return n, ok && n >= d.size && n <= math.MaxInt16
}

var constantBox = rewrite.On("vector-constant-mask", func(r *rewrite.Rewriter, op *CreateMaskOp) {
	sizes, known := make([]int64, len(op.Sizes())), true
	for i, d := range atLeastOne(dimsOf(op.Result().Type())) {
		n, ok := knownSize(op.Sizes()[i], d)
		if ok && n <= 0 {
			r.Replace(op, arith.ConstantInt(r, op.Result().Type(), 0))
			return
		}
		sizes[i], known = n, known && ok
	}
	if known {
		r.Replace(op, buildBox(r, op.Result().Type(), sizes))
	}
})

// partOfBox makes a mask directly, in place of rearranging another.
var partOfBox = rewrite.On("vector-part-of-mask", func(r *rewrite.Rewriter, op *mlir.Op) {
	t := typeOf(op.Result(0))
	if t == nil || t.Rank() == 0 {
		return
	}
	var sizes shaped.Indices
	if box, ok := mlir.As[*CreateMaskOp](op.Operand(0)); ok {
		sizes = shaped.Values(box.Sizes()...)
	} else if box, ok := mlir.As[*ConstantMaskOp](op.Operand(0)); ok && op.Def() != ExtractDef { // As in MLIR.
		sizes = shaped.Consts(box.MaskDimSizes()...)
	} else {
		return
	}
	switch sizes, ok := sizesAfter(op, sizes); {
	case !ok:
	case sizes == nil:
		r.Replace(op, arith.ConstantInt(r, t, 0))
	case sizes[0].Value == nil:
		r.Replace(op, buildBox(r, t, sizes.Static()))
	default:
		r.Replace(op, CreateMask(r, t, sizes.Values()))
	}
}).For(TransposeDef, ExtractDef, ExtractStridedSliceDef, ShapeCastDef)

// sizesAfter returns the sizes of the mask that op makes of one with the given sizes, or none if it enables nothing.
func sizesAfter(op *mlir.Op, sizes shaped.Indices) (shaped.Indices, bool) {
	from, to := dimsOf(op.Operand(0).Type()), dimsOf(op.Result(0).Type())
	switch op := op.View().(type) {
	case *TransposeOp:
		return lists.Pick(sizes, op.Permutation()), slices.Equal(lists.Pick(from, op.Permutation()), to)
	case *ExtractStridedSliceOp:
		if sizes[0].Value == nil {
			return shaped.Consts(op.box().inside(sizes.Static())...), true
		}
	case *ShapeCastOp:
		if len(from) > len(to) && slices.Equal(from[:len(to)], to) && !slices.ContainsFunc(sizes[len(to):], mayBeEmpty) {
			return sizes[:len(to)], true
		}
	case *ExtractOp:
		position := op.StaticPosition()
		for i, index := range position {
			switch n, ok := sizes[i].Folded().Const(); {
			case !ok || index == mlir.Dynamic && (from[i].scalable || n < from[i].size):
				return nil, false
			case index >= n:
				return nil, true
			}
		}
		return sizes[len(position):], len(position)+len(to) == len(from)
	}
	return nil, false
}

func mayBeEmpty(size shaped.Index) bool {
	n, ok := size.Folded().Const()
	return !ok || n <= 0
}

// DropIdleMask is the canonical pattern that removes a vector.mask that enables all lanes, or has no op.
var DropIdleMask = rewrite.On("vector-idle-mask", func(r *rewrite.Rewriter, op *MaskOp) {
	yielded := slices.Clone(op.MaskRegion().Entry().Last().Operands())
	switch masked := op.Masked(); {
	case masked != nil && enables(op.Mask(), true):
		r.Move(masked, mlir.Before(op))
		r.Replace(op, yielded...)
	case masked != nil || !mlir.HaveTypes(yielded, mlir.TypesOf(op.Results())):
	case op.Passthru() == nil:
		r.Replace(op, yielded...)
	case len(yielded) == 1 && yielded[0].Type() == op.Passthru().Type() && maskFor(yielded[0]) == op.Mask().Type():
		r.Replace(op, arith.Select(r, op.Mask(), yielded[0], op.Passthru()))
	}
})

// A maskedAccess moves the lanes of a vector that its mask enables.
type maskedAccess interface {
	mlir.View
	Base() *mlir.Value
	Mask() *mlir.Value
}

func alignmentOf(op mlir.OpLike) mlir.Option {
	return mlir.With("alignment", op.Op().Prop("alignment"))
}

var knownLanes = rewrite.On("vector-access-of-known-lanes", func(r *rewrite.Rewriter, op maskedAccess) {
	operands := op.Op().Operands()
	// That is the value to store, or that of the disabled lanes.
	value, stores := operands[len(operands)-1], !mlir.Is[interface{ PassThru() *mlir.Value }](op)
	scattered := op.Def() == GatherDef || op.Def() == ScatterDef
	switch none := enables(op.Mask(), false); {
	case MaskOf(op) != nil:
	case none && !stores:
		r.Replace(op, value)
	case none && len(op.Op().Results()) == 0:
		r.Erase(op)
	case none:
		r.Replace(op, op.Base())
	case scattered || !enables(op.Mask(), true) || verifyContiguous(op.Base(), op.Op().OperandGroup(1), value) != nil:
	case stores:
		r.ReplaceWithOp(op, Store(r, value, op.Base(), op.Op().OperandGroup(1), alignmentOf(op)))
	default:
		r.Replace(op, Load(r, value.Type(), op.Base(), op.Op().OperandGroup(1), alignmentOf(op)))
	}
}).For(MaskedLoadDef, MaskedStoreDef, ExpandLoadDef, CompressStoreDef, GatherDef, ScatterDef)

// contiguousLanes leaves memrefs of a higher rank, in which a gather may run on into the next row.
var contiguousLanes = rewrite.On("vector-contiguous-lanes", func(r *rewrite.Rewriter, op maskedAccess) {
	memory, ok := op.Base().Type().(*mlir.MemRefType)
	if !ok || memory.Rank() != 1 || !memory.IdentityLayout() || MaskOf(op) != nil || len(op.Op().Results()) > 0 && op.Def() == ScatterDef {
		return
	}
	switch op := op.(type) {
	case *GatherOp:
		if countsUp(op.Indices()) {
			r.Replace(op, MaskedLoad(r, op.Base(), op.Offsets(), op.Mask(), op.PassThru()))
		}
	case *ScatterOp:
		if countsUp(op.Indices()) {
			r.ReplaceWithOp(op, MaskedStore(r, op.Base(), op.Offsets(), op.Mask(), op.ValueToStore()))
		}
	}
}).For(GatherDef, ScatterDef)

// countsUp reports whether v is the row 0, 1, 2 and so on.
func countsUp(v *mlir.Value) bool {
	dense, ok := mlir.ConstantOf(v).(*mlir.DenseAttr)
	if !ok || typeOf(v).Rank() != 1 || typeOf(v).Scalable() {
		return mlir.Is[*StepOp](v)
	}
	for i := range int(shaped.Lanes(v.Type())) {
		if !mlir.IsInt(dense.At(v.Context(), i), int64(i)) || dense.Int(i).IsNegative() {
			return false
		}
	}
	return true
}
