package deriv

import (
	"slices"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// A step builds what happens to a value at one place of a shape.
type step func(b *mlir.Builder, at []*mlir.Value, value *mlir.Value) *mlir.Value

// fold builds loops that carry a value through each place of a shape.
func fold(b *mlir.Builder, sizes []*mlir.Value, value *mlir.Value, each step) *mlir.Value {
	var nest step
	nest = func(b *mlir.Builder, at []*mlir.Value, value *mlir.Value) *mlir.Value {
		if len(at) == len(sizes) {
			return each(b, at, value)
		}
		return scf.BuildFor(b, arith.ConstantIndex(b, 0), sizes[len(at)], arith.ConstantIndex(b, 1), []*mlir.Value{value},
			func(b *mlir.Builder, i *mlir.Value, carried []*mlir.Value) []*mlir.Value {
				return []*mlir.Value{nest(b, append(at, i), carried[0])}
			}).Outputs()[0]
	}
	return nest(b, nil, value)
}

// tabulate replaces an op with loops that build each element of its result, which has the given sizes.
func tabulate(r *rewrite.Rewriter, op mlir.OpLike, sizes []*mlir.Value, element func(b *mlir.Builder, at []*mlir.Value) *mlir.Value) {
	result := op.Op().Result(0)
	var dynamic []*mlir.Value
	for i, size := range shapeOf(result) {
		if size == mlir.Dynamic {
			dynamic = append(dynamic, sizes[i])
		}
	}
	insert := func(b *mlir.Builder, at []*mlir.Value, whole *mlir.Value) *mlir.Value {
		return tensor.Insert(b, element(b, at), whole, at...)
	}
	r.Replace(op, fold(r.Builder, sizes, tensor.Empty(r, result.Type(), dynamic), insert))
}

// yieldAt builds what the body of tensor.generate or tensor.pad gives for one place.
func yieldAt(b *mlir.Builder, body *mlir.Block, at []*mlir.Value) *mlir.Value {
	var copies mlir.Mapping
	copies.SetAll(body.Args(), at)
	for inner := body.First(); inner != body.Last(); inner = inner.Next() {
		b.Clone(inner, &copies)
	}
	return copies.Value(body.Last().Operand(0))
}

func expandGenerate(r *rewrite.Rewriter, op *tensor.GenerateOp) error {
	tabulate(r, op, valuesOf(r, op.Sizes()), func(b *mlir.Builder, at []*mlir.Value) *mlir.Value {
		return yieldAt(b, op.Op().Region(0).Entry(), at)
	})
	return nil
}

func expandPad(r *rewrite.Rewriter, op *tensor.PadOp) error {
	before, after, inner := valuesOf(r, op.Before()), valuesOf(r, op.After()), sizesOf(r, op.Source())
	sizes := make([]*mlir.Value, len(inner))
	for i := range sizes {
		sizes[i] = arith.AddI(r, arith.AddI(r, before[i], inner[i]), after[i])
	}
	tabulate(r, op, sizes, func(b *mlir.Builder, at []*mlir.Value) *mlir.Value {
		within, from := arith.ConstantInt(b, mlir.I1, 1), make([]*mlir.Value, len(at))
		for i := range at {
			from[i] = arith.SubI(b, at[i], before[i])
			within = arith.AndI(b, within, arith.CmpI(b, from[i], inner[i], arith.IntULT))
		}
		return scf.BuildIf(b, within,
			func(b *mlir.Builder) []*mlir.Value { return []*mlir.Value{tensor.Extract(b, op.Source(), from...)} },
			func(b *mlir.Builder) []*mlir.Value { return []*mlir.Value{yieldAt(b, op.Body().Entry(), at)} },
		).Outputs()[0]
	})
	return nil
}

// expandBitcast leaves to arith.bitcast what floats inside integers mean.
func expandBitcast(r *rewrite.Rewriter, op *tensor.BitcastOp) error {
	signless := func(v *mlir.Value) bool {
		return mlir.AnyOf(mlir.AnyFloat, mlir.AnySignlessInteger).Accepts(mlir.ElemType(v.Type()))
	}
	if !isUnranked(op.Op()) && signless(op.Source()) && signless(op.Result()) && slices.Equal(shapeOf(op.Source()), shapeOf(op.Result())) {
		r.Replace(op, arith.Bitcast(r, op.Result().Type(), op.Source()))
	}
	return nil
}

// A picking relates the parts that tensor.gather takes, or tensor.scatter puts, to the whole tensor.
type picking struct {
	whole, parts, coordinates *mlir.Value
	dims                      []int64
}

// rows returns the number of leading dimensions of the parts, which choose a row of coordinates.
func (p picking) rows() int { return len(shapeOf(p.coordinates)) - 1 }

// keepsDims reports whether the parts have a dimension of size one for each that is picked from.
func (p picking) keepsDims() bool { return len(shapeOf(p.parts)) == p.rows()+len(shapeOf(p.whole)) }

// sizes builds the sizes of the parts.
func (p picking) sizes(b *mlir.Builder) []*mlir.Value {
	sizes := sizesOf(b, p.coordinates)[:p.rows()]
	for dim, size := range sizesOf(b, p.whole) {
		if !slices.Contains(p.dims, int64(dim)) {
			sizes = append(sizes, size)
		} else if p.keepsDims() {
			sizes = append(sizes, arith.ConstantIndex(b, 1))
		}
	}
	return sizes
}

// place builds where an element of the parts lies in the whole.
func (p picking) place(b *mlir.Builder, at []*mlir.Value) []*mlir.Value {
	row, rest := slices.Clip(at[:p.rows()]), at[p.rows():]
	place := make([]*mlir.Value, len(shapeOf(p.whole)))
	for dim := range place {
		column := slices.Index(p.dims, int64(dim))
		if column < 0 || p.keepsDims() {
			place[dim], rest = rest[0], rest[1:]
		}
		if column >= 0 {
			place[dim] = tensor.Extract(b, p.coordinates, append(row, arith.ConstantIndex(b, int64(column)))...)
		}
		if place[dim].Type() != mlir.Index {
			place[dim] = arith.IndexCast(b, mlir.Index, place[dim])
		}
	}
	return place
}

// transposeGather adds all parts into one tensor, where each tensor.extract would make a tensor of its own.
func transposeGather(s *autodiff.Sweep, op *tensor.GatherOp, d *mlir.Value) {
	p := picking{op.Source(), d, op.Indices(), op.GatherDims()}
	add := func(b *mlir.Builder, at []*mlir.Value, sums *mlir.Value) *mlir.Value {
		defer s.MoveTo(b.Point)()
		place := p.place(b, at)
		return tensor.Insert(s, s.Sum(tensor.Extract(s, sums, place...), tensor.Extract(s, d, at...)), sums, place...)
	}
	s.Accumulate(p.whole, fold(s.Builder, p.sizes(s.Builder), zeroLike(s, p.whole), add))
}

func expandScatter(r *rewrite.Rewriter, op *tensor.ScatterOp) error {
	p := picking{op.Dest(), op.Source(), op.Indices(), op.ScatterDims()}
	r.Replace(op, fold(r.Builder, p.sizes(r.Builder), p.whole, func(b *mlir.Builder, at []*mlir.Value, whole *mlir.Value) *mlir.Value {
		return tensor.Insert(b, tensor.Extract(b, p.parts, at...), whole, p.place(b, at)...)
	}))
	return nil
}
