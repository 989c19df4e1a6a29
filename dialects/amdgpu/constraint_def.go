package amdgpu

import (
	"slices"
	"strconv"

	"github.com/gomlir/gomlir/mlir"
)

var (
	ocpFP8   = mlir.AnyOf(mlir.F8E5M2, mlir.F8E4M3FN)
	fnuzFP8  = mlir.AnyOf(mlir.F8E5M2FNUZ, mlir.F8E4M3FNUZ)
	anyFP8   = mlir.AnyOf(ocpFP8, fnuzFP8)
	anyFP6   = mlir.AnyOf(mlir.F6E2M3FN, mlir.F6E3M2FN)
	halves   = mlir.AnyOf(mlir.F16, mlir.BF16)
	wideLane = mlir.AnyOf(mlir.F32, halves)

	pure = mlir.Traits{mlir.Pure}
)

// vectorOf accepts vectors of any shape that have one of the numbers of elements.
func vectorOf(elem mlir.TypeConstraint, counts ...int64) mlir.TypeConstraint {
	return &countedVector{elem, counts, false}
}

// rowOf is vectorOf for vectors of one fixed dimension.
func rowOf(elem mlir.TypeConstraint, counts ...int64) mlir.TypeConstraint {
	return &countedVector{elem, counts, true}
}

type countedVector struct {
	elem   mlir.TypeConstraint
	counts []int64
	row    bool
}

func (c *countedVector) Describe() string {
	return "a vector of " + listOf(c.counts) + " times " + c.elem.Describe()
}

func (c *countedVector) Accepts(t mlir.Type) bool {
	lanes, ok := t.(*mlir.VectorType)
	return ok && lanes.Rank() > 0 && slices.Contains(c.counts, lanes.NumElements()) && c.elem.Accepts(lanes.Elem()) && (!c.row || isRow(t))
}

func isRow(t mlir.Type) bool {
	lanes, ok := t.(*mlir.VectorType)
	return ok && lanes.Rank() == 1 && !lanes.Scalable()
}

func intOfWidth(width int) mlir.TypeConstraint {
	return mlir.TypeWhere("an integer of "+strconv.Itoa(width)+" bits", func(t mlir.Type) bool {
		return mlir.AnyInteger.Accepts(t) && mlir.BitWidth(t) == width
	})
}

// among is the property that is one of the numbers.
func among(name string, numbers ...int64) mlir.Prop {
	return mlir.Prop{Name: name, Is: mlir.IntWhere(mlir.Int32, listOf(numbers), func(n int64) bool { return slices.Contains(numbers, n) })}
}

func withDefault(prop mlir.Prop, value string) mlir.Prop {
	prop.Default = value
	return prop
}

func listOf(numbers []int64) string {
	text := make([]byte, 0, 64)
	for i, n := range numbers {
		if i > 0 && i == len(numbers)-1 {
			text = append(text, " or "...)
		} else if i > 0 {
			text = append(text, ", "...)
		}
		text = strconv.AppendInt(text, n, 10)
	}
	return string(text)
}

func flags(names ...string) (props mlir.Props) {
	for _, name := range names {
		props = append(props, mlir.Prop{Name: name, Is: mlir.Unit})
	}
	return props
}
