package lowering

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// A ContractionStrategy says which ops a vector.contract becomes.
type ContractionStrategy uint8

const (
	// ByRows multiplies and adds whole rows of the result.
	ByRows ContractionStrategy = iota
	// ByOuterProducts makes vector.outerproduct, or vector.fma of rows. Those add products of floats without rounding them,
	// which is faster and may change the last bits.
	ByOuterProducts
	// ByDots makes a product of rows and a vector.reduction for each element of the result.
	ByDots
)

// Contraction returns the patterns that lower vector.contract.
func Contraction(strategy ContractionStrategy) []*rewrite.Pattern {
	return []*rewrite.Pattern{onMaskable("vector-lower-contraction", strategy.lower)}
}

func (s ContractionStrategy) lower(r *rewrite.Rewriter, op *vector.ContractOp, mask *mlir.Value) *mlir.Value {
	from, to := mlir.ElemType(op.LHS().Type()), mlir.ElemType(op.Acc().Type())
	widens := mlir.BitWidth(from) < mlir.BitWidth(to) && mlir.IsSignless(from) == mlir.IsSignless(to) &&
		mlir.AnyFloat.Accepts(from) == mlir.AnyFloat.Accepts(to) && from != mlir.Index && to != mlir.Index
	if from != to && !widens || !op.Kind().Builds(to) {
		r.Decline("its result is not of signless integers or floats, like its operands and at least as wide")
		return nil
	}
	n, ok := newNest(r, op.MaskType(), op.LoopsOf(2), s == ByDots)
	if !ok {
		return nil
	}
	left, right := factor{widened(r, op.LHS(), to), op.LoopsOf(0)}, factor{widened(r, op.RHS(), to), op.LoopsOf(1)}
	if s == ByOuterProducts && mask == nil && len(n.kept) == 2 {
		if slices.Contains(left.loops, n.lanes) {
			left, right = right, left
		}
		if !slices.Contains(left.loops, n.lanes) && !slices.Contains(right.loops, n.kept[0]) {
			return n.outerProducts(op.Kind(), left, right, op.Acc())
		}
	}
	product := term{[]rows{n.rowsOf(left.v, left.loops), n.rowsOf(right.v, right.loops)}, s == ByOuterProducts}
	return n.accumulate(op.Kind(), op.Acc(), mask, product)
}

// A factor is an operand of a contraction, with the loop of each dimension.
type factor struct {
	v     *mlir.Value
	loops []int64
}

func widened(b mlir.Creator, v *mlir.Value, elem mlir.Type) *mlir.Value {
	switch t := b.Context().WithElem(v.Type(), elem); {
	case t == v.Type():
		return v
	case mlir.AnyFloat.Accepts(elem):
		return arith.ExtF(b, t, v)
	default:
		return arith.ExtSI(b, t, v)
	}
}

// outerProducts takes the only factor with the rows of the result, and the only one with its columns.
func (n *nest) outerProducts(kind vector.Kind, left, right factor, acc *mlir.Value) *mlir.Value {
	down := *n
	down.lanes = n.kept[0]
	column, row := down.rowsOf(left.v, left.loops), n.rowsOf(right.v, right.loops)
	for point := range n.points(down.outer(n.unrolled)) {
		acc = vector.OuterProduct(n.b, column(point), row(point), acc, kind)
	}
	return acc
}

// OuterProduct returns the patterns that turn vector.outerproduct into arithmetic on rows.
func OuterProduct() []*rewrite.Pattern {
	return []*rewrite.Pattern{onMaskable("vector-lower-outer-product", lowerOuterProduct)}
}

func lowerOuterProduct(r *rewrite.Rewriter, op *vector.OuterProductOp, mask *mlir.Value) *mlir.Value {
	t := shaped.VectorOf(op.Result())
	if !op.Kind().Builds(t) {
		r.Decline("its elements are neither signless integers nor floats")
		return nil
	}
	loops := lists.Iota(t.Rank())
	n, ok := newNest(r, t, loops, false)
	if !ok {
		return nil
	}
	product := term{[]rows{n.rowsOf(op.LHS(), loops[:1]), n.rowsOf(op.RHS(), loops[1:])}, true}
	if op.Acc() != nil {
		return n.accumulate(op.Kind(), op.Acc(), mask, product)
	}
	return fromRows(r, t, func(position []int64) *mlir.Value { return product.at(r, position) })
}

// A ReductionStrategy says which ops a vector.multi_reduction becomes.
type ReductionStrategy uint8

const (
	// InnerParallel combines whole rows of the result.
	InnerParallel ReductionStrategy = iota
	// InnerReduction makes a vector.reduction of each row along the last reduced dimension.
	InnerReduction
)

// MultiReduction returns the patterns that lower vector.multi_reduction.
func MultiReduction(strategy ReductionStrategy) []*rewrite.Pattern {
	return []*rewrite.Pattern{onMaskable("vector-lower-multi-reduction", strategy.lower)}
}

func (s ReductionStrategy) lower(r *rewrite.Rewriter, op *vector.MultiReductionOp, mask *mlir.Value) *mlir.Value {
	t := shaped.VectorOf(op.Source())
	if !op.Kind().Builds(t) {
		r.Decline("its elements are neither signless integers nor floats, or do not suit its kind")
		return nil
	}
	n, ok := newNest(r, t, op.KeptDims(), s == InnerReduction)
	if !ok {
		return nil
	}
	return n.accumulate(op.Kind(), op.Acc(), mask, term{factors: []rows{n.rowsOf(op.Source(), lists.Iota(t.Rank()))}})
}
