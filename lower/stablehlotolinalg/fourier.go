package stablehlotolinalg

import (
	gomath "math"

	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
)

func fourier(l *lowering, op *stablehlo.FFTOp) val {
	x, shape, kind := l.operand(op.Operand()).converted(l.Context().ComplexType(mlir.F64)), shaped.ShapeOf(op.Result()), op.FftType()
	inverse := kind == stablehlo.FourierIFFT || kind == stablehlo.FourierIRFFT
	first, last := len(shape)-len(op.FftLength()), len(shape)-1
	for dim := first; dim <= last; dim++ {
		if dim == last && kind == stablehlo.FourierIRFFT {
			x = x.withMirrorImage(shape)
		}
		x = x.transformed(dim, inverse)
	}
	return x.slice(box(shape)).each(shaped.ElemOf(op.Result()), func(x val) val {
		if inverse {
			count := l.integer(mlir.F64, rowmajor.Count(shape[first:]))
			x = x.re().div(count).join(x.im().div(count))
		}
		return x.convert(shaped.ElemOf(op.Result()))
	})
}

// withMirrorImage completes the spectrum of real numbers from its first half, in the last dimension.
func (x val) withMirrorImage(shape []int64) val {
	last := len(shape) - 1
	return x.l.tabulate(shape, x.elem, func(at []val) val {
		given := at[last].below(x.shape()[last])
		at[last] = given.choose(at[last], x.l.index(shape[last]).sub(at[last]))
		element := x.get(at...)
		return given.choose(element, element.conj())
	})
}

// transformed goes by Stockham's method, with a step for each prime factor of the length. In between, x has the transforms
// of the length done, for each of the rest interleaved parts of the input.
func (x val) transformed(dim int, inverse bool) val {
	l, shape := x.l, x.shape()
	before, after := rowmajor.Count(shape[:dim]), rowmajor.Count(shape[dim+1:])
	for done, rest := int64(1), shape[dim]; rest > 1; {
		radix := leastFactor(rest)
		rest /= radix
		roots := l.rootsOfUnity(done*radix, inverse)
		var n nest
		sizes := []int64{before, radix, done, rest * after}
		at, part := n.loops(sizes), n.loop(radix)
		source := access{x.reshape(before, done, radix, rest*after), []affinemap.Expr{at[0], at[2], part, at[3]}}
		x = l.run(&n, []access{source}, []access{{l.zeros(sizes, x.elem), at}}, func(x []val) []val {
			frequency := l.counter(at[1]).mul(l.index(done)).add(l.counter(at[2]))
			return []val{x[1].add(x[0].mul(roots.get(frequency.mul(l.counter(part)).rem(l.index(done * radix)))))}
		})[0]
		done *= radix
	}
	return x.reshape(shape...)
}

func leastFactor(n int64) int64 {
	// A length with only greater factors could not be run anyway.
	const limit = 1 << 20
	for factor := int64(2); factor*factor <= n && factor < limit; factor++ {
		if n%factor == 0 {
			return factor
		}
	}
	return n
}

// rootsOfUnity builds the n-th roots in order, clockwise unless inverse is set. Those on the axes are exact.
func (l *lowering) rootsOfUnity(n int64, inverse bool) val {
	step := -2 * gomath.Pi / float64(n)
	if inverse {
		step = -step
	}
	return l.tabulate([]int64{n}, l.Context().ComplexType(mlir.F64), func(at []val) val {
		angle := at[0].convert(mlir.F64).mul(l.float(mlir.F64, step))
		onAxis := at[0].mul(l.index(4)).rem(l.index(n)).equal(l.index(0))
		part := func(def *mlir.OpDef) val {
			x := angle.apply(def)
			return onAxis.choose(x.apply(math.RoundDef), x)
		}
		return part(math.CosDef).join(part(math.SinDef))
	})
}
