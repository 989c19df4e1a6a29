package affine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/dialects/internal/shapeop"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
)

// unbounded stands in a basis for an outermost base that is left out, so that each digit has one.
var unbounded = shaped.Index{N: mlir.Dynamic}

func padded(basis shaped.Indices, digits int) shaped.Indices {
	if len(basis) < digits {
		return append(shaped.Indices{unbounded}, basis...)
	}
	return basis
}

func unpadded(basis shaped.Indices) shaped.Indices {
	if len(basis) > 0 && basis[0] == unbounded {
		return basis[1:]
	}
	return basis
}

// DelinearizeIndex builds the op affine.delinearize_index and returns so many digits. The basis has a base
// for each, or for all but the first. See [DelinearizeIndexOp].
func DelinearizeIndex(b mlir.Creator, index *mlir.Value, digits int, basis shaped.Indices) []*mlir.Value {
	return b.Create(DelinearizeIndexDef, mlir.Parts{
		Results:  slices.Repeat([]mlir.Type{mlir.Index}, digits),
		Operands: append([]*mlir.Value{index}, basis.Values()...),
		Props:    []mlir.Attribute{b.Context().IntsAttr(mlir.I64, basis.Static()...)},
	}).Results()
}

// LinearizeIndex builds the op affine.linearize_index and returns its result. The basis has a base for each
// digit, or for all but the first. See [LinearizeIndexOp].
func LinearizeIndex(b mlir.Creator, digits []*mlir.Value, basis shaped.Indices, disjoint bool) *mlir.Value {
	return b.Create(LinearizeIndexDef, mlir.Parts{
		OperandGroups: [][]*mlir.Value{digits, basis.Values()},
		Props:         []mlir.Attribute{b.Context().IntsAttr(mlir.I64, basis.Static()...), mlir.UnitIf(disjoint)},
	}).Result(0)
}

// Basis returns a base for each digit, or for all but the first.
func (op *DelinearizeIndexOp) Basis() shaped.Indices {
	return shaped.Join(op.StaticBasis(), op.DynamicBasis())
}

// Basis returns a base for each digit, or for all but the first.
func (op *LinearizeIndexOp) Basis() shaped.Indices {
	return shaped.Join(op.StaticBasis(), op.DynamicBasis())
}

func (op *DelinearizeIndexOp) basis() shaped.Indices { return padded(op.Basis(), len(op.MultiIndex())) }
func (op *LinearizeIndexOp) basis() shaped.Indices   { return padded(op.Basis(), len(op.MultiIndex())) }

// Disjoint reports whether each digit is promised to be below its base.
func (op *LinearizeIndexOp) Disjoint() bool { return op.Op().PropAt(1) != mlir.Attribute(mlir.False) }

// SetDisjoint makes or takes back that promise.
func (op *LinearizeIndexOp) SetDisjoint(disjoint bool) {
	op.Op().SetPropAt(1, cmp.Or(mlir.UnitIf(disjoint), mlir.Attribute(mlir.False)))
}

func checkBasis(digits int, static []int64, dynamic []*mlir.Value) error {
	if digits != len(static) && digits != len(static)+1 {
		return fmt.Errorf("has %d digits, so it needs as many bases or one fewer, not %d", digits, len(static))
	}
	return shapeop.CheckList("bases", len(static), static, dynamic)
}

// Verify checks the basis.
func (op *DelinearizeIndexOp) Verify() error {
	if slices.ContainsFunc(op.StaticBasis(), func(base int64) bool { return base <= 0 && base != mlir.Dynamic }) {
		return errors.New("needs positive bases")
	}
	return checkBasis(len(op.MultiIndex()), op.StaticBasis(), op.DynamicBasis())
}

// Verify checks the basis.
func (op *LinearizeIndexOp) Verify() error {
	return checkBasis(len(op.MultiIndex()), op.StaticBasis(), op.DynamicBasis())
}

// foldBasis turns constant bases into numbers, unless that would give one that is not positive.
func foldBasis(op *mlir.Op, basis shaped.Indices) bool {
	basis, changed := basis.FoldedSizes()
	if changed = changed && !slices.Contains(basis, shaped.Index{}); changed {
		op.SetPropAt(0, op.Context().IntsAttr(mlir.I64, basis.Static()...))
		op.SetOperandGroup(1, basis.Values()...)
	}
	return changed
}

// Fold splits a constant, and gives an index that has only one digit.
func (op *DelinearizeIndexOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	if foldBasis(op.Op(), op.Basis()) {
		return mlir.InPlace
	}
	if len(op.MultiIndex()) == 1 {
		return op.LinearIndex()
	}
	index, ok := consts[0].(*mlir.IntegerAttr)
	if !ok || len(op.DynamicBasis()) > 0 {
		return nil
	}
	digits, rest := make(mlir.FoldResults, len(op.MultiIndex())), affinemap.Const(index.Int64())
	for i, base := range slices.Backward(op.basis()) {
		digit := rest
		if i > 0 {
			digit, rest = rest.Mod(affinemap.Const(base.N)), rest.FloorDiv(affinemap.Const(base.N))
		}
		n, _ := digit.AsConst()
		digits[i] = op.Op().Context().IntAttr(mlir.Index, n)
	}
	return digits
}

// Fold joins constants, and gives a digit that is the only one.
func (op *LinearizeIndexOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	if foldBasis(op.Op(), op.Basis()) {
		return mlir.InPlace
	}
	if len(op.MultiIndex()) == 1 {
		return op.MultiIndex()[0]
	}
	index := int64(0)
	for i, base := range op.basis() {
		digit, ok := consts[i].(*mlir.IntegerAttr)
		if !ok || base.Value != nil {
			return nil
		}
		index = index*base.N + digit.Int64()
	}
	return op.Op().Context().IntAttr(mlir.Index, index)
}
