package tiling

import (
	"cmp"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
)

func symbol(i int) affinemap.Expr { return affinemap.Symbol(i) }

func number(n int64) shaped.Index { return shaped.Index{N: n} }

func minus(b mlir.Creator, x, y shaped.Index) shaped.Index {
	return affine.Compute(b, symbol(0).Sub(symbol(1)), x, y)
}

func ceilDiv(b mlir.Creator, x, y shaped.Index) shaped.Index {
	return affine.Compute(b, symbol(0).CeilDiv(symbol(1)), x, y)
}

// least builds the lesser of x and y - z.
func least(b mlir.Creator, x, y, z shaped.Index) shaped.Index {
	if x.Value == nil && y.Value == nil && z.Value == nil {
		return number(min(x.N, y.N-z.N))
	}
	return shaped.Index{Value: affine.Min(b, applied([]affinemap.Expr{symbol(0), symbol(1).Sub(symbol(2))}, x, y, z))}
}

func greatest(b mlir.Creator, x, y shaped.Index) shaped.Index {
	if x.Value == nil && y.Value == nil {
		return number(max(x.N, y.N))
	}
	return shaped.Index{Value: affine.Max(b, applied([]affinemap.Expr{symbol(0), symbol(1)}, x, y))}
}

func applied(results []affinemap.Expr, symbols ...shaped.Index) (a affine.Applied) {
	exprs := make([]affinemap.Expr, len(symbols))
	for i, each := range symbols {
		exprs[i] = affinemap.Const(each.N)
		if each.Value != nil {
			exprs[i] = affinemap.Dim(len(a.Operands))
			a.Operands = append(a.Operands, each.Value)
		}
	}
	a.Map.Dims = len(a.Operands)
	for _, e := range results {
		a.Map.Results = append(a.Map.Results, e.Substitute(nil, exprs))
	}
	return a.Composed()
}

// origin returns the earliest value that has the sizes of v. Measuring that one does not keep the ops in between alive.
func origin(v *mlir.Value) *mlir.Value {
	for range 64 {
		v = cmp.Or(shaped.InitOf(v), v)
	}
	return v
}

// slicedSize returns the size of a dimension as the slice that gives v has it.
func slicedSize(v *mlir.Value, dim int) (shaped.Index, bool) {
	var sizes shaped.Indices
	if extract, ok := mlir.As[*tensor.ExtractSliceOp](v); ok {
		sizes = extract.Slice().Sizes
	} else if view, ok := mlir.As[*memref.SubViewOp](v); ok {
		sizes = view.Slice().Sizes
	} else if empty, ok := mlir.As[*tensor.EmptyOp](v); ok {
		sizes = empty.Sizes()
	}
	if len(sizes) != linalg.Rank(v) {
		return shaped.Index{}, false
	}
	return sizes[dim], true
}

func sizeOf(b mlir.Creator, v *mlir.Value, dim int) shaped.Index {
	v = origin(v)
	if size, ok := slicedSize(v, dim); ok {
		return size
	}
	return linalg.Size(b, v, dim)
}

func sizesOf(b mlir.Creator, v *mlir.Value) shaped.Indices {
	sizes := make(shaped.Indices, linalg.Rank(v))
	for dim := range sizes {
		sizes[dim] = sizeOf(b, v, dim)
	}
	return sizes
}

func loopSize(b mlir.Creator, op Tileable, loop int) shaped.Index {
	if n := staticSizes(op)[loop]; n != mlir.Dynamic {
		return number(n)
	}
	extent := extents(op, loop)[0]
	return sizeOf(b, op.Op().Operand(extent.Operand), extent.Dim)
}

// Bound returns a number that the steps of a loop cannot exceed, if a type or the size of a tile shows one.
func Bound(op Tileable, loop int) (int64, bool) {
	if n := staticSizes(op)[loop]; n != mlir.Dynamic {
		return n, true
	}
	for _, extent := range extents(op, loop) {
		if size, ok := slicedSize(origin(op.Op().Operand(extent.Operand)), extent.Dim); ok {
			if n, ok := boundOf(size); ok {
				return n, true
			}
		}
	}
	return 0, false
}

func boundOf(size shaped.Index) (bound int64, ok bool) {
	if n, ok := size.Const(); ok {
		return n, n >= 0
	}
	if lesser, isMin := mlir.As[*affine.MinOp](size.Value); isMin {
		for _, e := range lesser.Applied().Map.Results {
			if n, isConst := e.AsConst(); isConst && n >= 0 && (!ok || n < bound) {
				bound, ok = n, true
			}
		}
	}
	return bound, ok
}
