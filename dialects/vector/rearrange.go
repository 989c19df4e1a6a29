package vector

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/mlir"
)

// A Rearrangement is an op whose results are vectors of the elements of its operands,
// in places that do not depend on any value.
type Rearrangement interface {
	mlir.View
	// Origins returns where each element of a result comes from, in row-major order.
	// The vectors must not be scalable.
	Origins(result int) []Origin
}

// An Origin is an element of an operand, counted in row-major order. A scalar is its own element 0.
type Origin struct {
	// Operand is the position of the operand, or [PoisonIndex].
	Operand int
	Element int64
}

// origins asks find about each element of a result, by its number and its position, which find may overwrite.
func origins(result *mlir.Value, find func(n int64, position []int64) Origin) []Origin {
	shape := shaped.ShapeOf(result)
	list, position := make([]Origin, typeOf(result).NumElements()), make([]int64, len(shape))
	for n := range list {
		rest := int64(n)
		for i, size := range slices.Backward(shape) {
			position[i], rest = rest%size, rest/size
		}
		list[n] = find(int64(n), position)
	}
	return list
}

// Origins makes the op a [Rearrangement].
func (op *BroadcastOp) Origins(int) []Origin {
	shape := shaped.ShapeOf(op.Source())
	return origins(op.Result(), func(_ int64, position []int64) Origin {
		position = position[len(position)-len(shape):]
		for i, size := range shape {
			position[i] %= size
		}
		return Origin{0, rowmajor.Offset(position, shape)}
	})
}

// Origins makes the op a [Rearrangement].
func (op *ShapeCastOp) Origins(int) []Origin {
	return origins(op.Result(), func(n int64, _ []int64) Origin { return Origin{0, n} })
}

// Origins makes the op a [Rearrangement].
func (op *FromElementsOp) Origins(int) []Origin {
	return origins(op.Dest(), func(n int64, _ []int64) Origin { return Origin{int(n), 0} })
}

// Origins makes the op a [Rearrangement].
func (op *TransposeOp) Origins(int) []Origin {
	order := op.Permutation()
	original := make([]int64, len(order))
	return origins(op.Result(), func(_ int64, position []int64) Origin {
		for i, dim := range order {
			original[dim] = position[i]
		}
		return Origin{0, rowmajor.Offset(original, shaped.ShapeOf(op.Vector()))}
	})
}

// Origins makes the op a [Rearrangement].
func (op *ShuffleOp) Origins(int) []Origin {
	mask, inFirst := op.Mask(), typeOf(op.V1()).NumElements()
	return origins(op.Result(), func(_ int64, position []int64) Origin {
		position[0] = mask[position[0]]
		switch n := rowmajor.Offset(position, shaped.ShapeOf(op.Result())); {
		case position[0] == PoisonIndex:
			return Origin{Operand: PoisonIndex}
		case n < inFirst:
			return Origin{0, n}
		default:
			return Origin{1, n - inFirst}
		}
	})
}

// Origins makes the op a [Rearrangement].
func (op *ExtractStridedSliceOp) Origins(int) []Origin {
	offsets := ints(op.Offsets())
	return origins(op.Result(), func(_ int64, position []int64) Origin {
		for i, offset := range offsets {
			position[i] += offset
		}
		return Origin{0, rowmajor.Offset(position, shaped.ShapeOf(op.Source()))}
	})
}

// Origins makes the op a [Rearrangement].
func (op *InsertStridedSliceOp) Origins(int) []Origin {
	offsets, sizes := ints(op.Offsets()), op.box().sizes
	return origins(op.Result(), func(n int64, position []int64) Origin {
		for i, offset := range offsets {
			position[i] -= offset
			if position[i] < 0 || position[i] >= sizes[i] {
				return Origin{1, n}
			}
		}
		return Origin{0, rowmajor.Offset(position, sizes)}
	})
}

// Origins makes the op a [Rearrangement].
func (op *InterleaveOp) Origins(int) []Origin {
	return origins(op.Result(), func(n int64, _ []int64) Origin { return Origin{int(n % 2), n / 2} })
}

// Origins makes the op a [Rearrangement].
func (op *DeinterleaveOp) Origins(result int) []Origin {
	return origins(op.Res1(), func(n int64, _ []int64) Origin { return Origin{0, 2*n + int64(result)} })
}
