package linalg

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
)

// Evaluate copies the body of op for one point of its loops, and returns the new element of each init.
// An element that the body does not use may be nil.
func Evaluate(b *mlir.Builder, op Structured, elements []*mlir.Value, counter func(loop int) *mlir.Value) []*mlir.Value {
	var m mlir.Mapping
	body := op.Body()
	for i, element := range elements {
		if element != nil {
			m.Set(body.Arg(i), element)
		}
	}
	for inner := range body.Ops() {
		if index, ok := inner.View().(*IndexOp); ok {
			m.Set(index.Result(), counter(int(index.Dim())))
		} else if inner != body.Last() {
			b.Clone(inner, &m)
		}
	}
	return m.Values(body.Last().Operands())
}

// Subscript builds an expression of the counters of loops.
func Subscript(b *mlir.Builder, e affinemap.Expr, counter func(loop int) *mlir.Value) *mlir.Value {
	if loop, ok := e.AsDim(); ok {
		return counter(loop)
	}
	if n, ok := e.AsConst(); ok {
		return arith.ConstantIndex(b, n)
	}
	var loops []int
	for part := range e.Walk() {
		if loop, ok := part.AsDim(); ok {
			loops = append(loops, loop)
		}
	}
	slices.Sort(loops)
	loops = slices.Compact(loops)
	applied := affine.Applied{Map: affinemap.Map{Dims: len(loops)}, Operands: lists.Map(loops, counter)}
	applied.Map.Results = []affinemap.Expr{e.Replace(func(variable affinemap.Expr) affinemap.Expr {
		loop, _ := variable.AsDim()
		return affinemap.Dim(slices.Index(loops, loop))
	})}
	return affine.Apply(b, applied)
}

// Subscripts returns the [Subscript] for each result of a map, given the counter of each loop.
func Subscripts(b *mlir.Builder, m affinemap.Map, counters []*mlir.Value) (values []*mlir.Value) {
	for _, e := range m.Results {
		values = append(values, Subscript(b, e, func(loop int) *mlir.Value { return counters[loop] }))
	}
	return values
}
