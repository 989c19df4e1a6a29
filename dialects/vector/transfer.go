package vector

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
)

// A Transfer is what vector.transfer_read and vector.transfer_write have in common.
type Transfer interface {
	mlir.View
	Base() *mlir.Value
	Indices() []*mlir.Value
	Mask() *mlir.Value
	PermutationMap() *mlir.AffineMapAttr
	InBounds() []bool
}

// Verify checks the map, the mask and the padding against the two types.
func (op *TransferReadOp) Verify() error {
	return cmp.Or(verifyTransfer(op, typeOf(op.Vector())), wantType("its padding", op.Padding(), mlir.ElemType(op.Base().Type())))
}

// Verify checks the map, the mask and the result against the two types.
func (op *TransferWriteOp) Verify() error {
	if err := verifyTransfer(op, typeOf(op.ValueToStore())); err != nil {
		return err
	}
	if !op.PermutationMap().Map().IsProjectedPermutation() {
		return errors.New("cannot broadcast")
	}
	if isTensor := mlir.AnyTensor.Accepts(op.Base().Type()); isTensor != (op.Result() != nil) {
		return errors.New("has a result just if it writes to a tensor")
	} else if isTensor {
		return wantType("its result", op.Result(), op.Base().Type())
	}
	return nil
}

func verifyTransfer(op Transfer, t *mlir.VectorType) error {
	base, m := op.Base().Type().(mlir.ShapedType), op.PermutationMap().Map()
	rank := t.Rank() - len(dimsOf(base.Elem()))
	switch size := rowBits(op, base.Elem()); {
	case op.Op().Attr("masked") != nil:
		return errors.New("has 'in_bounds' in place of 'masked'")
	case !mlir.AnyVector.Accepts(base.Elem()) && mlir.BitWidth(base.Elem()) == 0 && !isScalarType(base.Elem()):
		return fmt.Errorf("cannot move elements of type %s", mlir.Brief(base.Elem()))
	case size > 0 && rowBits(op, t)%size != 0:
		return fmt.Errorf("needs rows of %s to hold whole elements of %s", mlir.Brief(t), mlir.Brief(base))
	case rank < 0:
		return fmt.Errorf("needs a vector of no lower rank than the elements of %s", mlir.Brief(base))
	case m.Symbols != 0 || m.Dims != base.Rank() || len(m.Results) != rank || !picksDims(m):
		return fmt.Errorf("needs a map from %d dimensions to %d results, each a different dimension or 0", base.Rank(), rank)
	case len(op.InBounds()) != rank:
		return fmt.Errorf("needs %d values in 'in_bounds', not %d", rank, len(op.InBounds()))
	case op.Mask() == nil:
	case mlir.AnyVector.Accepts(base.Elem()):
		return errors.New("cannot mask elements that are vectors")
	default:
		if err := wantType("its mask", op.Mask(), transferMask(op.Op().Context(), t, m)); err != nil {
			return err
		}
	}
	return verifyIndices(op.Base(), op.Indices())
}

func isScalarType(t mlir.Type) bool {
	_, defined := t.(mlir.Defined)
	return defined || mlir.IsOpaque(t) || mlir.AnyComplex.Accepts(t)
}

// picksDims reports whether each result of m is 0 or a dimension of its own.
func picksDims(m affinemap.Map) bool {
	var picked []int64
	for _, e := range m.Results {
		if i, ok := e.AsDim(); ok {
			picked = append(picked, int64(i))
		} else if !e.IsConst(0) {
			return false
		}
	}
	return distinctBelow(picked, m.Dims)
}

// transferMask returns the type of a mask, which has the dimensions that are not broadcast, in the order of memory.
func transferMask(ctx *mlir.Context, t *mlir.VectorType, m affinemap.Map) *mlir.VectorType {
	dims, inMemory := dimsOf(t), make([]dim, m.Dims)
	for i, e := range m.Results {
		if position, ok := e.AsDim(); ok && i < len(dims) {
			inMemory[position] = dims[i]
		}
	}
	return vectorOf(ctx, atLeastOne(slices.DeleteFunc(inMemory, func(d dim) bool { return d == dim{} })), mlir.I1)
}

// Repeated stands for the dimension of a memref or tensor where a vector's is broadcast.
const Repeated = -1

// TransferDims returns the dimension of the base for each of a transfer's vector, or [Repeated].
func TransferDims(op Transfer) []int {
	results := op.PermutationMap().Map().Results
	dims := make([]int, len(results))
	for i, e := range results {
		dims[i] = Repeated
		if dim, ok := e.AsDim(); ok {
			dims[i] = dim
		}
	}
	return dims
}

// MemoryOrder takes what [TransferDims] gives, and returns the dimensions of the vector in the order of those of its base,
// after the repeated ones.
func MemoryOrder(dims []int) []int64 {
	order := lists.Iota(len(dims))
	slices.SortStableFunc(order, func(i, j int64) int { return cmp.Compare(dims[i], dims[j]) })
	return order
}
