// Package shaped has the vocabulary that the memref, tensor and affine dialects share: lists that mix
// numbers with values, slices, and groups of dimensions. It defines no ops.
package shaped

import (
	"slices"

	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
)

// An Index is a size, offset or stride: a Value of type index, or if that is nil the number N.
type Index struct {
	Value *mlir.Value
	N     int64
}

// Const returns the number that i is, or that its value is known to be.
func (i Index) Const() (int64, bool) {
	if i.Value == nil {
		return i.N, true
	}
	n, ok := mlir.ConstantOf(i.Value).(*mlir.IntegerAttr)
	if !ok || n.Int64() == mlir.Dynamic {
		return 0, false
	}
	return n.Int64(), true
}

// Is reports whether i is known to be n.
func (i Index) Is(n int64) bool {
	known, ok := i.Const()
	return ok && known == n
}

// Equal reports whether i and other are known to be equal.
func (i Index) Equal(other Index) bool { return i.Folded() == other.Folded() }

// Folded returns i as a number if it is known, and otherwise unchanged.
func (i Index) Folded() Index {
	if n, ok := i.Const(); ok {
		return Index{N: n}
	}
	return Index{Value: i.Value}
}

// Static returns i as a type would have it: its number, or [mlir.Dynamic] for a value.
func (i Index) Static() int64 {
	if i.Value != nil {
		return mlir.Dynamic
	}
	return i.N
}

// Indices is a list such as [%n, 4]. An op stores it as a property and a group of operands.
type Indices []Index

// Consts returns the list of the given numbers.
func Consts(numbers ...int64) Indices { return Join(numbers, nil) }

// Values returns the list of the given values.
func Values(values ...*mlir.Value) Indices {
	list := make(Indices, len(values))
	for i, v := range values {
		list[i].Value = v
	}
	return list
}

// Join returns the list of the static numbers, with the next of the values for each that is [mlir.Dynamic].
func Join(static []int64, values []*mlir.Value) Indices {
	list := make(Indices, len(static))
	for i, n := range static {
		if n == mlir.Dynamic && len(values) > 0 {
			list[i].Value, values = values[0], values[1:]
		} else {
			list[i].N = n
		}
	}
	return list
}

// Static returns the numbers of the list, with [mlir.Dynamic] for each value.
func (list Indices) Static() []int64 {
	return lists.Map(list, Index.Static)
}

// Values returns the values in the list.
func (list Indices) Values() (values []*mlir.Value) {
	for _, each := range list {
		if each.Value != nil {
			values = append(values, each.Value)
		}
	}
	return values
}

// AllAre reports whether every element is known to be n.
func (list Indices) AllAre(n int64) bool {
	return !slices.ContainsFunc(list, func(i Index) bool { return !i.Is(n) })
}

// Equal reports whether the two lists are known to be equal.
func (list Indices) Equal(other Indices) bool { return slices.EqualFunc(list, other, Index.Equal) }

// Folded returns the list with a number for each value that is a constant, and whether there was one.
func (list Indices) Folded() (Indices, bool) { return list.foldedFrom(mlir.Dynamic) }

// FoldedSizes is [Indices.Folded], but leaves negative constants, which no type may have.
func (list Indices) FoldedSizes() (Indices, bool) { return list.foldedFrom(0) }

func (list Indices) foldedFrom(least int64) (folded Indices, changed bool) {
	folded = slices.Clone(list)
	for i, each := range list {
		if n, ok := each.Const(); ok && each.Value != nil && n >= least {
			folded[i], changed = Index{N: n}, true
		}
	}
	return folded, changed
}
