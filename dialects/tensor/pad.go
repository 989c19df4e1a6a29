package tensor

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/analysis/known"
	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/internal/certain"
	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
	"github.com/gomlir/gomlir/rewrite"
)

// Pad builds the op tensor.pad, which adds so many copies of value before and after each dimension, and
// returns its result. It panics unless the source is a tensor of that rank. See [PadOp].
func Pad(b *mlir.Builder, source *mlir.Value, before, after shaped.Indices, value *mlir.Value) *mlir.Value {
	op := pad(b, withShape(source, paddedShape(source, before, after)), source, before, after)
	return fillBody(b, op.Op(), func(*mlir.Builder, []*mlir.Value) *mlir.Value { return value })
}

func pad(b mlir.Creator, t mlir.Type, source *mlir.Value, before, after shaped.Indices) *PadOp {
	return (*PadOp)(b.Create(PadDef, mlir.Parts{
		Results:       []mlir.Type{t},
		OperandGroups: [][]*mlir.Value{{source}, before.Values(), after.Values()},
		Props:         []mlir.Attribute{b.Context().IntsAttr(mlir.I64, before.Static()...), b.Context().IntsAttr(mlir.I64, after.Static()...)},
	}))
}

func paddedShape(source *mlir.Value, before, after shaped.Indices) []int64 {
	shape := slices.Clone(typeOf(source).Shape())
	for i, size := range shape {
		shape[i] = shapeop.Plus(size, shapeop.Plus(before[i].Static(), after[i].Static()))
	}
	return shape
}

// Before returns how many elements are added at the start of each dimension.
func (op *PadOp) Before() shaped.Indices { return shaped.Join(op.StaticLow(), op.Low()) }

// After returns how many elements are added at the end of each dimension.
func (op *PadOp) After() shaped.Indices { return shaped.Join(op.StaticHigh(), op.High()) }

// filler returns the constant, or the value from outside, that every added element is, or nil.
func (op *PadOp) filler() mlir.FoldResult {
	v := op.Body().Entry().Last().Operand(0)
	if constant := mlir.ConstantOf(v); constant != nil {
		return constant
	}
	if v.Region() != op.Body() {
		return v
	}
	return nil
}

// Verify checks the amounts against the result's type.
func (op *PadOp) Verify() error {
	rank, to := typeOf(op.Source()).Rank(), typeOf(op.Result())
	if err := cmp.Or(shapeop.CheckList("low amounts", rank, op.StaticLow(), op.Low()),
		shapeop.CheckList("high amounts", rank, op.StaticHigh(), op.High())); err != nil {
		return err
	}
	want := paddedShape(op.Source(), op.Before(), op.After())
	if !slices.EqualFunc(want, to.Shape(), func(want, got int64) bool { return want == got || want == mlir.Dynamic }) {
		return fmt.Errorf("must give %s, not %s", mlir.Brief(withShape(op.Result(), want)), mlir.Brief(to))
	}
	return nil
}

// VerifyRegions checks that the body takes indices and yields an element.
func (op *PadOp) VerifyRegions() error { return checkBody(op.Op()) }

// onlyAdds reports whether no amount can be negative, which would take elements away.
func (op *PadOp) onlyAdds() bool {
	return !slices.ContainsFunc(slices.Concat(op.Before(), op.After()), mayBeNegative)
}

func mayBeNegative(amount shaped.Index) bool {
	if n, ok := amount.Const(); ok {
		return n < 0
	}
	return !known.ClassOf(amount.Value).Never(known.Negative)
}

// mayShift reports whether op may take from one end of a dimension what it adds at the other.
func (op *PadOp) mayShift() bool {
	after := op.After()
	for i, before := range op.Before() {
		if !before.Is(0) && !after[i].Is(0) && (mayBeNegative(before) || mayBeNegative(after[i])) {
			return true
		}
	}
	return false
}

// Fold removes padding that the types show to be none.
func (op *PadOp) Fold([]mlir.Attribute) mlir.FoldResult {
	if t := typeOf(op.Source()); t.Static() && t == typeOf(op.Result()) && !op.Nofold() && !op.mayShift() {
		return op.Source()
	}
	return nil
}

// repad builds a pad that takes over op's body and attributes, and has the sizes that shape adds. It
// returns nil, and builds nothing, if those contradict the amounts.
func repad(r *rewrite.Rewriter, op *PadOp, shape []int64, source *mlir.Value, before, after shaped.Indices) *mlir.Value {
	shape, ok := merged(shape, paddedShape(source, before, after))
	if !ok || slices.ContainsFunc(shape, shapeop.IsNegative) {
		return nil
	}
	fresh := pad(r, withShape(op.Result(), shape), source, before, after)
	fresh.SetNofold(op.Nofold())
	fresh.Op().SetAttrs(op.Op().Attrs())
	r.InlineRegion(op.Body(), fresh.Body(), nil)
	return fresh.Result()
}

func replacePad(r *rewrite.Rewriter, op *PadOp, source *mlir.Value, before, after shaped.Indices) {
	if v := repad(r, op, typeOf(op.Result()).Shape(), source, before, after); v != nil {
		replaceCasting(r, op, v)
	}
}

var noPadding = rewrite.On("tensor-no-padding", func(r *rewrite.Rewriter, op *PadOp) {
	if op.Before().AllAre(0) && op.After().AllAre(0) && !op.Nofold() && mlir.CompatibleShapes(op.Source().Type(), op.Result().Type()) {
		replaceCasting(r, op, op.Source())
	}
})

var padOfCast = rewrite.On("tensor-pad-of-cast", func(r *rewrite.Rewriter, op *PadOp) {
	if source := BeforeCast(op.Source()); source != nil {
		replacePad(r, op, source, op.Before(), op.After())
	}
})

// castOfPad lets a pad assert the sizes that a cast is sure to assert later.
var castOfPad = rewrite.On("tensor-cast-of-pad", func(r *rewrite.Rewriter, op *PadOp) {
	use := op.Result().OnlyUse()
	if use == nil {
		return
	}
	if cast, ok := mlir.As[*CastOp](use.User()); ok && cast.asserts() && certain.Reaches(op, cast) {
		if v := repad(r, op, typeOf(cast.Result()).Shape(), op.Source(), op.Before(), op.After()); v != nil {
			r.Replace(cast, v)
			r.Erase(op)
		}
	}
})

var staticPad = rewrite.On("tensor-static-pad", func(r *rewrite.Rewriter, op *PadOp) {
	before, _ := op.Before().Folded()
	after, _ := op.After().Folded()
	if !shapeop.Refines(typeOf(op.Result()).Shape(), paddedShape(op.Source(), before, after)) {
		replacePad(r, op, op.Source(), before, after)
	}
})

// absorbs reports whether op may do the work of an earlier pad too.
func (op *PadOp) absorbs(inner *PadOp) bool {
	return inner != op && !inner.Nofold() && op.filler() != nil && op.filler() == inner.filler() &&
		mlir.IsEffectFree(op.Op()) && mlir.IsEffectFree(inner.Op())
}

var padOfPad = rewrite.On("tensor-pad-of-pad", func(r *rewrite.Rewriter, op *PadOp) {
	inner, ok := mlir.As[*PadOp](op.Source())
	if !ok || op.Nofold() || !op.absorbs(inner) || !inner.onlyAdds() ||
		slices.ContainsFunc(slices.Concat(op.StaticLow(), op.StaticHigh()), shapeop.IsNegative) {
		return
	}
	add := func(a, b shaped.Indices) shaped.Indices {
		for i := range a {
			a[i] = affine.Compute(r, affinemap.Symbol(0).Add(affinemap.Symbol(1)), a[i], b[i])
		}
		return a
	}
	after := add(op.After(), inner.After())
	replacePad(r, op, inner.Source(), add(op.Before(), inner.Before()), after)
})

// slicePadded returns the slice that op pads only at its ends, if it has the full rank and no gaps.
func (op *PadOp) slicePadded() *ExtractSliceOp {
	extract, ok := mlir.As[*ExtractSliceOp](op.Source())
	if ok && len(extract.StaticSizes()) == typeOf(op.Source()).Rank() && extract.Slice().Strides.AllAre(1) && op.Before().AllAre(0) {
		return extract
	}
	return nil
}

// crossedPads makes one slice and one pad of two of each, where no dimension is touched twice.
var crossedPads = rewrite.On("tensor-crossed-pads", func(r *rewrite.Rewriter, op *PadOp) {
	second := op.slicePadded()
	if second == nil {
		return
	}
	inner, ok := mlir.As[*PadOp](second.Source())
	if !ok || !op.absorbs(inner) || inner.slicePadded() == nil {
		return
	}
	first := inner.slicePadded()
	slice, later, after := first.Slice(), second.Slice(), op.After()
	for dim, amount := range inner.After() {
		size := typeOf(inner.Result()).Shape()[dim]
		switch {
		case !amount.Is(0) && after[dim].Is(0) && later.Offsets[dim].Is(0) && later.Sizes[dim].Is(size):
			after[dim] = amount
		case amount.Is(0) && later.Offsets[dim].Is(0):
			slice.Sizes[dim] = later.Sizes[dim]
		case amount.Is(0) && slice.Offsets[dim].Is(0):
			slice.Offsets[dim], slice.Sizes[dim] = later.Offsets[dim], later.Sizes[dim]
		default:
			return
		}
	}
	if slice.CheckBounds(typeOf(first.Source()).Shape()) == nil {
		replacePad(r, op, ExtractSlice(r, first.Source(), slice), op.Before(), after)
	}
})
