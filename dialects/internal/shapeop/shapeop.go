// Package shapeop has what the ops of the memref and tensor dialects share: fields, checks and patterns.
package shapeop

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
)

// Indices returns a field of any number of indices.
func Indices(name string) mlir.Field { return mlir.Field{Name: name, Is: mlir.Index, Variadic: true} }

// HasDims accepts the shaped types that are not of rank 0.
func HasDims(summary string, kind mlir.TypeConstraint) mlir.TypeConstraint {
	return Where(summary+" that is not of rank 0", kind, func(t mlir.ShapedType) bool { return !t.Ranked() || t.Rank() > 0 })
}

// Where accepts the shaped types that both kind and test accept.
func Where(summary string, kind mlir.TypeConstraint, test func(mlir.ShapedType) bool) mlir.TypeConstraint {
	return mlir.TypeWhere(summary, func(t mlir.Type) bool { return kind.Accepts(t) && test(t.(mlir.ShapedType)) })
}

// TypeOf returns the type of v, which must be shaped.
func TypeOf(v *mlir.Value) mlir.ShapedType { return v.Type().(mlir.ShapedType) }

// FoldResult returns i as the result of a fold.
func FoldResult(ctx *mlir.Context, i shaped.Index) mlir.FoldResult {
	if i.Value != nil {
		return i.Value
	}
	return ctx.IntAttr(mlir.Index, i.N)
}

// CheckIndices checks that there is an index for each dimension of v.
func CheckIndices(v *mlir.Value, indices []*mlir.Value) error {
	if t := TypeOf(v); len(indices) != t.Rank() {
		return fmt.Errorf("needs %d indices for %s, not %d", t.Rank(), mlir.Brief(t), len(indices))
	}
	return nil
}

// CheckSizes checks that there is a size for each dynamic dimension of v.
func CheckSizes(v *mlir.Value, sizes []*mlir.Value) error {
	if t := TypeOf(v); len(sizes) != t.NumDynamic() {
		return fmt.Errorf("needs %d sizes for %s, not %d", t.NumDynamic(), mlir.Brief(t), len(sizes))
	}
	return nil
}

// CheckList checks that a mixed list has the given length, and a value for each dynamic entry.
func CheckList(what string, length int, static []int64, values []*mlir.Value) error {
	if len(static) != length {
		return fmt.Errorf("needs %d %s, not %d", length, what, len(static))
	}
	if n := CountDynamic(static); n != len(values) {
		return fmt.Errorf("needs %d operands for its dynamic %s, not %d", n, what, len(values))
	}
	return nil
}

// CountDynamic returns how many of the numbers are dynamic.
func CountDynamic(numbers []int64) (count int) {
	for _, n := range numbers {
		if n == mlir.Dynamic {
			count++
		}
	}
	return count
}

// IsNegative reports whether n is static and below zero.
func IsNegative(n int64) bool { return n < 0 && n != mlir.Dynamic }

// Plus adds two numbers that may be dynamic.
func Plus(a, b int64) int64 {
	if a == mlir.Dynamic || b == mlir.Dynamic {
		return mlir.Dynamic
	}
	return a + b
}

// Agree reports whether two sizes, offsets or strides may be equal at run time.
func Agree(a, b int64) bool { return a == b || a == mlir.Dynamic || b == mlir.Dynamic }

// Refines reports whether a is static wherever b is.
func Refines(a, b []int64) bool {
	return slices.EqualFunc(a, b, func(m, n int64) bool { return m != mlir.Dynamic || n == mlir.Dynamic })
}

// DimIndex returns the dimension of t that a constant names, if t has it.
func DimIndex(t mlir.ShapedType, index mlir.Attribute) (int, bool) {
	n, ok := index.(*mlir.IntegerAttr)
	if !ok || n.Int64() < 0 || n.Int64() >= int64(t.Rank()) {
		return 0, false
	}
	return int(n.Int64()), true
}

// FoldRank folds an op that gives the rank of its operand.
func FoldRank(op *mlir.Op) mlir.FoldResult {
	if t := TypeOf(op.Operand(0)); t.Ranked() {
		return op.Context().IntAttr(mlir.Index, int64(t.Rank()))
	}
	return nil
}

// CheckSameElem checks that an op keeps the element type.
func CheckSameElem(from, to *mlir.Value) error {
	if a, b := TypeOf(from).Elem(), TypeOf(to).Elem(); a != b {
		return fmt.Errorf("cannot change the element type from %s to %s", mlir.Brief(a), mlir.Brief(b))
	}
	return nil
}

// CheckReshape checks an op that gives its first operand the shape that its second holds.
func CheckReshape(op *mlir.Op) error {
	switch length, result := TypeOf(op.Operand(1)).Shape()[0], TypeOf(op.Result(0)); {
	case result.Ranked() && length == mlir.Dynamic:
		return fmt.Errorf("needs a shape of static length to give the ranked %s", mlir.Brief(result))
	case result.Ranked() && length != int64(result.Rank()):
		return fmt.Errorf("has a shape of length %d, but a result of rank %d", length, result.Rank())
	}
	return CheckSameElem(op.Operand(0), op.Result(0))
}

// Position returns where the element at constant indices lies among those of a static type, row by row. It
// reports false if an index is unknown or out of range.
func Position(t mlir.ShapedType, indices []mlir.Attribute) (int, bool) {
	position := int64(0)
	for i, size := range t.Shape() {
		index, ok := indices[i].(*mlir.IntegerAttr)
		if !ok || index.Int64() < 0 || index.Int64() >= size {
			return 0, false
		}
		position = position*size + index.Int64()
	}
	return int(position), true
}
