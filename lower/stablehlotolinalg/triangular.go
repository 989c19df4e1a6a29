package stablehlotolinalg

import (
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/mlir/affinemap"
)

// matrices returns x in the working type, with one dimension for its batch.
func (x val) matrices() val {
	shape := x.shape()
	rows := len(shape) - 2
	return x.reshape(rowmajor.Count(shape[:rows]), shape[rows], shape[rows+1]).converted(workingType(x.elem))
}

// transposedIf transposes each of a batch of matrices.
func (x val) transposedIf(wanted bool) val {
	if !wanted {
		return x
	}
	return x.transpose(0, 2, 1)
}

func (x val) conjugated() val {
	if !x.is(stablehlo.ComplexNumber) {
		return x
	}
	return x.each(x.elem, val.conj)
}

// times multiplies batches of matrices, and sums over the given dimension of y.
func (x val) times(y val, dim int64) val {
	return x.l.contract([2]val{x, y}, [2][]int64{{0}, {0}}, [2][]int64{{2}, {dim}}, x.elem)
}

func (x val) layerAt(dim int, i val) val { return x.slice(x.layer(dim, i)) }

// The counters of the rows and columns of a batch of matrices.
func (l *lowering) row() val    { return l.counter(affinemap.Dim(1)) }
func (l *lowering) column() val { return l.counter(affinemap.Dim(2)) }

// cholesky finds the lower factor column by column. Those not yet found are zero, so each sum may run over all.
func cholesky(l *lowering, op *stablehlo.CholeskyOp) val {
	a := l.operand(op.A()).matrices().transposedIf(!op.Lower())
	factor := l.repeat(l.index(a.shape()[1]), []val{l.zeros(a.shape(), a.elem)}, func(j val, sofar []val) []val {
		factor := sofar[0]
		known := factor.times(factor.layerAt(1, j).conjugated(), 2)
		rest := l.zip(a.elem, func(x []val) val { return x[0].sub(x[1]) }, a.layerAt(2, j), known)
		column := l.zip(a.elem, func(x []val) val {
			root := x[1].re().apply(math.SqrtDef).convert(a.elem)
			return l.row().equal(j).choose(root, l.row().less(j).choose(root.constant(0), x[0].div(root)))
		}, rest, rest.layerAt(1, j))
		return []val{factor.update(factor.layer(2, j), column)}
	})[0]
	return factor.transposedIf(!op.Lower()).converted(shaped.ElemOf(op.Result())).reshape(shaped.ShapeOf(op.Result())...)
}

// triangularSolve brings the system to the form a x = b, and substitutes row by row.
func triangularSolve(l *lowering, op *stablehlo.TriangularSolveOp) val {
	transposed := (op.TransposeA() != stablehlo.TransposingNOTRANSPOSE) == op.LeftSide()
	a, b := l.operand(op.A()).matrices().transposedIf(transposed), l.operand(op.B()).matrices().transposedIf(!op.LeftSide())
	if op.TransposeA() == stablehlo.TransposingADJOINT {
		a = a.conjugated()
	}
	lower, size := op.Lower() != transposed, a.shape()[1]
	offDiagonal := a.each(a.elem, func(x val) val {
		if lower {
			return l.column().less(l.row()).choose(x, x.constant(0))
		}
		return l.row().less(l.column()).choose(x, x.constant(0))
	})
	solution := l.repeat(l.index(size), []val{l.zeros(b.shape(), b.elem)}, func(i val, sofar []val) []val {
		if !lower {
			i = l.index(size - 1).sub(i)
		}
		row := l.zip(b.elem, func(x []val) val {
			if op.UnitDiagonal() {
				return x[0].sub(x[1])
			}
			return x[0].sub(x[1]).div(x[2])
		}, b.layerAt(1, i), offDiagonal.layerAt(1, i).times(sofar[0], 1), a.layerAt(1, i).layerAt(2, i))
		return []val{sofar[0].update(b.layer(1, i), row)}
	})[0]
	return solution.transposedIf(!op.LeftSide()).converted(shaped.ElemOf(op.Result())).reshape(shaped.ShapeOf(op.Result())...)
}
