package vector

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/ub"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/constfold"
)

// A part is what stands at a position of a vector, which may be all of it.
type part struct {
	whole    *mlir.Value
	position shaped.Indices
}

// isKnown reports whether a position has neither a dynamic index nor poison.
func isKnown(position []int64) bool {
	return !slices.ContainsFunc(position, func(i int64) bool { return i < 0 })
}

// foldPosition gives an extraction or insertion numbers for the constants among its indices, which follow its other operands.
func foldPosition(op *mlir.Op, whole *mlir.Value, static []int64, dynamic []*mlir.Value) bool {
	position, changed := shaped.Join(static, dynamic), false
	for i, index := range position {
		if n, ok := index.Folded().Const(); ok && index.Value != nil && n >= PoisonIndex && n < shaped.ShapeOf(whole)[i] {
			position[i], changed = shaped.Index{N: n}, true
		}
	}
	if changed {
		setPosition(op, position, op.Operands()[:len(op.Operands())-len(dynamic)]...)
	}
	return changed
}

func setPosition(op *mlir.Op, position shaped.Indices, others ...*mlir.Value) {
	op.SetOperands(slices.Concat(others, position.Values())...)
	op.SetProp("static_position", op.Context().IntsAttr(mlir.I64, position.Static()...))
}

// Fold gives poison for a poison index, takes apart constants, and looks through the ops that put the part where it is.
func (op *ExtractOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	ctx, result := op.Op().Context(), op.Result()
	changed := foldPosition(op.Op(), op.Source(), op.StaticPosition(), op.DynamicPosition())
	p := part{op.Source(), shaped.Join(op.StaticPosition(), op.DynamicPosition())}
	if slices.Contains(op.StaticPosition(), PoisonIndex) || constfold.IsPoison(consts[0]) {
		return ub.NewPoisonAttr(ctx)
	}
	if partAt(ctx, p.whole.Type(), len(p.position)) == result.Type() {
		p = p.earliest()
		if p.whole.Type() == result.Type() {
			return p.whole
		}
		if constant := p.constant(result.Type()); constant != nil {
			return constant
		}
	}
	if p.whole != op.Source() {
		setPosition(op.Op(), p.position, p.whole)
	} else if !changed {
		return nil
	}
	return mlir.InPlace
}

// constant returns the part, of type t, if its vector is a constant.
func (p part) constant(t mlir.Type) mlir.Attribute {
	ctx, position := p.whole.Context(), p.position.Static()
	dense, ok := mlir.ConstantOf(p.whole).(*mlir.DenseAttr)
	switch {
	case !ok:
		return nil
	case dense.IsSplat():
		return constfold.Splat(ctx, t, dense.At(ctx, 0))
	case !isKnown(position) || typeOf(p.whole).Scalable():
		return nil
	}
	n := rowmajor.Offset(position, shaped.ShapeOf(p.whole)[:len(position)])
	vector, ok := t.(*mlir.VectorType)
	if !ok {
		return dense.At(ctx, int(n))
	}
	elems := make([]mlir.Attribute, vector.NumElements())
	for i := range elems {
		elems[i] = dense.At(ctx, int(n)*len(elems)+i)
	}
	return ctx.DenseAttr(vector, elems...)
}

// earliest follows the part back through the ops that moved it. It gives up on a long chain, which each part would walk again.
func (p part) earliest() part {
	at := p
	for range maxFolded {
		earlier, ok := at.earlier()
		if !ok {
			return at
		}
		at = earlier
	}
	return p
}

// earlier returns the same part in an operand of the op that gives its vector.
func (p part) earlier() (part, bool) {
	if p.whole.Op() == nil || typeOf(p.whole) == nil || len(p.position) == 0 && typeOf(p.whole).Rank() > 0 {
		return p, false
	}
	if source := broadcastSource(p.whole); source != nil {
		return p.beforeBroadcast(source)
	}
	position := p.position.Static()
	if !isKnown(position) {
		return p, false
	}
	whole, position := beforeMove(p.whole, position)
	// In a scalable dimension, an index past the size for a scale of 1 is not allowed.
	ok := whole != nil && (typeOf(whole) == nil || slices.EqualFunc(position, shaped.ShapeOf(whole)[:len(position)], func(i, n int64) bool {
		return 0 <= i && i < n
	}))
	return part{whole, shaped.Consts(position...)}, ok
}

// broadcastSource returns what v repeats, by a broadcast or by a cast that adds leading dimensions of size 1. It may be nil.
func broadcastSource(v *mlir.Value) *mlir.Value {
	if op, ok := mlir.As[*BroadcastOp](v); ok {
		return op.Source()
	}
	if op, ok := mlir.As[*ShapeCastOp](v); ok && hasSuffix(dimsOf(v.Type()), dimsOf(op.Source().Type())) {
		return op.Source()
	}
	return nil
}

func hasSuffix(dims, suffix []dim) bool {
	return len(dims) >= len(suffix) && slices.Equal(dims[len(dims)-len(suffix):], suffix)
}

func (p part) beforeBroadcast(source *mlir.Value) (part, bool) {
	from, rest := dimsOf(source.Type()), dimsOf(p.whole.Type())[len(p.position):]
	if !hasSuffix(from, rest) {
		return p, false
	}
	position := slices.Clone(p.position[len(p.position)-(len(from)-len(rest)):])
	for i := range position {
		if from[i] == (dim{size: 1}) {
			position[i] = shaped.Index{}
		}
	}
	return part{source, position}, true
}

// beforeMove returns where the part at a known position of v was in an operand, or nil.
func beforeMove(v *mlir.Value, position []int64) (*mlir.Value, []int64) {
	n, dims := len(position), dimsOf(v.Type())
	switch op := v.Op().View().(type) {
	case *ExtractOp:
		if isKnown(op.StaticPosition()) && partAt(v.Context(), op.Source().Type(), len(op.StaticPosition())) == v.Type() {
			return op.Source(), slices.Concat(op.StaticPosition(), position)
		}
	case *InsertOp:
		at := op.StaticPosition()
		switch common := min(n, len(at)); {
		case !isKnown(at) || !op.fits():
		case !slices.Equal(at[:common], position[:common]):
			return op.Dest(), position
		case len(at) <= n:
			return op.ValueToStore(), position[len(at):]
		}
	case *TransposeOp:
		order := op.Permutation()
		if distinctBelow(order[:n], n) && slices.IsSorted(order[n:]) && hasSuffix(dimsOf(op.Vector().Type()), dims[n:]) {
			return op.Vector(), lists.Pick(position, lists.Inverse(order[:n]))
		}
	case *ShapeCastOp:
		if from := typeOf(op.Source()); !from.Scalable() && hasSuffix(dimsOf(from), dims[n:]) {
			return op.Source(), rowmajor.Position(rowmajor.Offset(position, shaped.ShapeOf(v)[:n]), from.Shape()[:from.Rank()-len(dims[n:])])
		}
	case *FromElementsOp:
		if n == len(dims) {
			return op.Elements()[rowmajor.Offset(position, shaped.ShapeOf(v))], nil
		}
	case *ShuffleOp:
		if first := shaped.ShapeOf(op.V1()); len(first) == 1 && op.Mask()[position[0]] < first[0] {
			return op.V1(), []int64{op.Mask()[position[0]]}
		} else if len(first) == 1 {
			return op.V2(), []int64{op.Mask()[position[0]] - first[0]}
		}
	case *ExtractStridedSliceOp:
		if hasSuffix(dimsOf(op.Source().Type()), dims[n:]) {
			return op.Source(), op.box().outside(position)
		}
	case *InsertStridedSliceOp:
		wanted := box{position, slices.Repeat([]int64{1}, n)}.widened(shaped.ShapeOf(v))
		switch inserted, added := op.box(), len(dims)-len(shaped.ShapeOf(op.ValueToStore())); {
		case !inserted.meets(wanted):
			return op.Dest(), position
		case inserted.holds(wanted) && added <= n:
			return op.ValueToStore(), inserted.inside(position)[added:]
		}
	}
	return nil, nil
}

// fits checks the whole type of the value, of which the verifier, like MLIR's, compares only the rank and the elements.
func (op *InsertOp) fits() bool {
	return op.ValueToStore().Type() == partAt(op.Op().Context(), op.Dest().Type(), len(op.StaticPosition()))
}

// Fold gives poison for a poison index, joins constants, and skips an earlier insertion at the same place.
func (op *InsertOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	ctx, t := op.Op().Context(), typeOf(op.Dest())
	changed := foldPosition(op.Op(), op.Dest(), op.StaticPosition(), op.DynamicPosition())
	position := op.StaticPosition()
	switch {
	case slices.Contains(position, PoisonIndex):
		return ub.NewPoisonAttr(ctx)
	case op.ValueToStore().Type() == t:
		return op.ValueToStore()
	case op.fits() && isKnown(position) && isSmall(op.Dest()) && elementOf(ctx, consts[0], 0) != nil && elementOf(ctx, consts[1], 0) != nil:
		elems := make([]mlir.Attribute, t.NumElements())
		for i := range elems {
			elems[i] = elementOf(ctx, consts[1], int64(i))
		}
		count := shaped.Lanes(op.ValueToStore().Type())
		for i := range count {
			elems[rowmajor.Offset(position, t.Shape()[:len(position)])*count+i] = elementOf(ctx, consts[0], i)
		}
		return ctx.DenseAttr(t, elems...)
	}
	if earlier, ok := mlir.As[*InsertOp](op.Dest()); ok && slices.Equal(earlier.StaticPosition(), position) &&
		slices.Equal(earlier.DynamicPosition(), op.DynamicPosition()) {
		op.Op().SetOperand(1, earlier.Dest())
	} else if !changed {
		return nil
	}
	return mlir.InPlace
}

// Fold gives what vector.from_elements put together, or the scalar that was broadcast.
func (op *ToElementsOp) Fold([]mlir.Attribute) mlir.FoldResult {
	if scalar := splatOf(op.Source()); scalar != nil {
		return slices.Repeat(mlir.FoldResults{scalar}, len(op.Elements()))
	}
	made, ok := mlir.As[*FromElementsOp](op.Source())
	if !ok {
		return nil
	}
	var elements mlir.FoldResults
	for _, v := range made.Elements() {
		elements = append(elements, v)
	}
	return elements
}

// splatOf returns v if it is a scalar, or the scalar that it is a broadcast of, or nil.
func splatOf(v *mlir.Value) *mlir.Value {
	if op, ok := mlir.As[*BroadcastOp](v); ok {
		v = op.Source()
	}
	if typeOf(v) != nil {
		return nil
	}
	return v
}
