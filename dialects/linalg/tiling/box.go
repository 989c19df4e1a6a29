package tiling

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
	"github.com/gomlir/gomlir/rewrite"
)

// A box is a range of some loops of an op, and all of the others.
type box struct {
	op             Tileable
	cut            []bool
	offsets, sizes shaped.Indices
	// mayBeEmpty says that a range may have no steps.
	mayBeEmpty bool
}

func wholeBox(op Tileable) *box {
	n := len(op.Iterators())
	return &box{op: op, cut: make([]bool, n), offsets: make(shaped.Indices, n), sizes: make(shaped.Indices, n)}
}

func (x *box) narrow(loop int, offset, size shaped.Index) {
	x.cut[loop], x.offsets[loop], x.sizes[loop] = true, offset, size
}

func (x *box) cuts(e affinemap.Expr) bool {
	for loop, cut := range x.cut {
		if cut && e.UsesDim(loop) {
			return true
		}
	}
	return false
}

// slice builds the bounds of what the box reaches of operand i. It reports false if that is all of it.
func (x *box) slice(b mlir.Creator, i int) (s shaped.Slice, ok bool) {
	v, subscripts := x.op.Op().Operand(i), x.op.Maps()[i].Results
	if !slices.ContainsFunc(subscripts, x.cuts) {
		return s, false
	}
	s = shaped.Box(nil, make(shaped.Indices, len(subscripts)))
	for dim, e := range subscripts {
		if loop, ok := e.AsDim(); ok && x.cut[loop] {
			s.Offsets[dim], s.Sizes[dim] = x.offsets[loop], x.sizes[loop]
		} else if x.cuts(e) {
			s.Offsets[dim], s.Sizes[dim] = x.window(b, e, v, dim)
		} else {
			s.Sizes[dim] = sizeOf(b, v, dim)
		}
	}
	return s, true
}

// window builds the range of a dimension that a sum of loops reaches. The op goes on adding the sum's constant.
func (x *box) window(b mlir.Creator, e affinemap.Expr, v *mlir.Value, dim int) (offset, size shaped.Index) {
	sizes, mayBeEmpty := slices.Clone(x.sizes), x.mayBeEmpty
	isDynamic := linalg.Shape(v)[dim] == mlir.Dynamic
	for loop, n := range staticSizes(x.op) {
		if !x.cut[loop] && e.UsesDim(loop) {
			sizes[loop] = loopSize(b, x.op, loop)
		}
		mayBeEmpty = mayBeEmpty || !x.cut[loop] && (n == 0 || n == mlir.Dynamic)
		isDynamic = isDynamic || n == 0 || e.UsesDim(loop) && n == mlir.Dynamic
	}
	first, _ := e.Eval(make([]int64, len(sizes)), nil)
	offset = affine.Compute(b, e.Replace(asSymbol).Sub(affinemap.Const(first)), x.offsets...)
	size = reach(b, e, sizes)
	// An op without steps reads nothing, so its operand need not have room for the window.
	if x.mayBeEmpty || mayBeEmpty && isDynamic {
		whole := sizeOf(b, v, dim)
		offset = least(b, offset, whole, number(0))
		size = greatest(b, number(0), least(b, size, whole, offset))
	}
	return offset, size
}

func asSymbol(variable affinemap.Expr) affinemap.Expr {
	loop, _ := variable.AsDim()
	return symbol(loop)
}

// reach builds the size that a dimension needs for a subscript, if the loops have the given sizes.
func reach(b mlir.Creator, e affinemap.Expr, sizes shaped.Indices) shaped.Index {
	one := affinemap.Const(1)
	last := e.Replace(func(variable affinemap.Expr) affinemap.Expr { return asSymbol(variable).Sub(one) })
	return affine.Compute(b, last.Add(one), sizes...)
}

func partOf(b mlir.Creator, v *mlir.Value, s shaped.Slice) *mlir.Value {
	if shaped.IsTensor(v) {
		return tensor.ExtractSlice(b, v, s)
	}
	return memref.SubView(b, v, s)
}

// An update is the new value of a part of a tensor, or of all of it if the slice is nil.
type update struct {
	value *mlir.Value
	slice *shaped.Slice
}

// build makes the op that does the box's work on the given tensors in place of the inits, and returns an update for each.
func (x *box) build(r *rewrite.Rewriter, b *mlir.Builder, tensors []*mlir.Value) (*mlir.Op, []update) {
	start, end := x.op.InitRange()
	operands := slices.Clone(x.op.Op().Operands())
	var updates []update
	for i, v := range operands {
		isUpdated := start <= i && i < end && shaped.IsTensor(v)
		if isUpdated {
			operands[i] = tensors[len(updates)]
			updates = append(updates, update{})
		}
		if s, ok := x.slice(b, i); ok {
			operands[i] = partOf(b, operands[i], s)
			if isUpdated {
				updates[len(updates)-1].slice = &s
			}
		}
	}
	tile := cloneOn(r, b, x.op, operands)
	x.shift(r, tile)
	for i := range updates {
		updates[i].value = tile.Result(i)
	}
	return tile, updates
}

// cloneOn copies op, and gives the copy other operands. Its body goes on using the old ones.
func cloneOn(r *rewrite.Rewriter, b *mlir.Builder, op Tileable, operands []*mlir.Value) *mlir.Op {
	clone := b.Clone(op, nil)
	start, end := op.InitRange()
	r.Modify(clone, func() {
		for i, v := range operands {
			clone.SetOperand(i, v)
		}
		for i, t := range shaped.ResultTypes(operands[start:end]...) {
			clone.Result(i).SetType(t)
		}
	})
	return clone
}

// shift tells the op for a tile where the tile lies.
func (x *box) shift(r *rewrite.Rewriter, tile *mlir.Op) {
	if positioned, ok := mlir.As[Positioned](tile); ok {
		r.Modify(tile, func() { positioned.Shift(r.At(mlir.Before(tile)), x.offsets) })
	}
	if s, ok := mlir.As[linalg.Structured](tile); ok {
		for _, index := range linalg.Indices(s) {
			if !x.offsets[index.Dim()].Is(0) {
				r.Replace(index, x.counter(r.At(mlir.Before(index)), int(index.Dim())))
			}
		}
	}
}

// counter builds, in the body of the op for a tile, the counter of one of the whole op's loops.
func (x *box) counter(b *mlir.Builder, loop int) *mlir.Value {
	local := shaped.Index{Value: linalg.Index(b, int64(loop))}
	return arith.IndexValue(b, affine.Sum(b, local, x.offsets[loop]))
}

// apply builds the tensors after the updates.
func apply(b mlir.Creator, updates []update, tensors []*mlir.Value) (next []*mlir.Value) {
	for i, u := range updates {
		if u.slice != nil {
			u.value = tensor.InsertSlice(b, u.value, tensors[i], *u.slice)
		}
		next = append(next, u.value)
	}
	return next
}

// tensorInits returns the inits for which op has results.
func tensorInits(op Tileable) []*mlir.Value {
	return lists.Filter(shaped.Inits(op), shaped.IsTensor)
}
