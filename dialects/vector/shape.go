package vector

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
)

// Verify checks that each dimension of the source is kept or stretched from 1.
func (op *BroadcastOp) Verify() error {
	if !stretches(op.Source().Type(), typeOf(op.Result())) {
		return fmt.Errorf("cannot stretch %s to %s", mlir.Brief(op.Source().Type()), mlir.Brief(op.Result().Type()))
	}
	return nil
}

// stretches reports whether a broadcast can turn one type into the other.
func stretches(source mlir.Type, result *mlir.VectorType) bool {
	from, to := dimsOf(source), dimsOf(result)
	fits := len(from) <= len(to) && (mlir.AnyVector.Accepts(source) || source == result.Elem())
	for i := 1; fits && i <= len(from); i++ {
		d := from[len(from)-i]
		fits = d == dim{size: 1} || d == to[len(to)-i]
	}
	return fits
}

// Verify checks that the number of elements stays the same.
func (op *ShapeCastOp) Verify() error {
	from, to := typeOf(op.Source()), typeOf(op.Result())
	if from.NumElements() != to.NumElements() || countScalable(from) != countScalable(to) {
		return fmt.Errorf("needs as many elements and scalable dimensions in %s as in %s", mlir.Brief(to), mlir.Brief(from))
	}
	return nil
}

func countScalable(t *mlir.VectorType) (n int) {
	for _, scalable := range t.ScalableDims() {
		if scalable {
			n++
		}
	}
	return n
}

// Verify checks that there are as many rows, each with as many bits.
func (op *BitcastOp) Verify() error {
	from, to := typeOf(op.Source()), typeOf(op.Result())
	last := max(from.Rank()-1, 0)
	if from.Rank() != to.Rank() || !slices.Equal(from.Shape()[:last], to.Shape()[:last]) {
		return fmt.Errorf("may change only the last dimension of %s", mlir.Brief(from))
	}
	if before, after := rowBits(op, from), rowBits(op, to); before != after {
		return fmt.Errorf("cannot read rows of %d bits as rows of %d", before, after)
	}
	return nil
}

// rowBits returns the size of the last dimension of a vector, or of a scalar. It is 0 if that is unknown.
func rowBits(at mlir.OpLike, t mlir.Type) int64 {
	dims := atLeastOne(dimsOf(t))
	elem := mlir.ElemType(t)
	if _, isIndex := elem.(*mlir.IndexType); !isIndex && mlir.BitWidth(elem) > 0 {
		return dims[len(dims)-1].size * int64(mlir.BitWidth(elem))
	}
	layout, _ := mlir.DataLayoutOf(at).Of(elem)
	return dims[len(dims)-1].size * layout.Bits
}

// Verify checks the permutation, and the type that it gives.
func (op *TransposeOp) Verify() error {
	from, order := dimsOf(op.Vector().Type()), op.Permutation()
	if len(order) != len(from) || !distinctBelow(order, len(from)) {
		return fmt.Errorf("needs a permutation of %d dimensions", len(from))
	}
	// As in MLIR, only the sizes have to follow.
	to := typeOf(op.Result())
	if !slices.Equal(lists.Pick(shaped.ShapeOf(op.Vector()), order), to.Shape()) || to.Elem() != typeOf(op.Vector()).Elem() {
		return fmt.Errorf("does not turn %s into %s", mlir.Brief(op.Vector().Type()), mlir.Brief(to))
	}
	return nil
}

func distinctBelow(positions []int64, n int) bool {
	seen := make([]bool, n)
	for _, p := range positions {
		if p < 0 || p >= int64(n) || seen[p] {
			return false
		}
		seen[p] = true
	}
	return true
}

// Verify checks that the vectors can be laid end to end, and that the mask picks within them.
func (op *ShuffleOp) Verify() error {
	first, second := atLeastOne(dimsOf(op.V1().Type())), atLeastOne(dimsOf(op.V2().Type()))
	if typeOf(op.V1()).Rank() != typeOf(op.V2()).Rank() || !slices.Equal(first[1:], second[1:]) {
		return errors.New("needs vectors that differ only in their first dimension")
	}
	mask := op.Mask()
	if len(mask) == 0 {
		return errors.New("needs a mask that is not empty")
	}
	for _, index := range mask {
		if n := first[0].size + second[0].size; index < PoisonIndex || index >= n {
			return fmt.Errorf("cannot pick index %d of %d", index, n)
		}
	}
	return wantType("its result", op.Result(), shuffled(op.Op().Context(), op.V1().Type(), len(mask)))
}
