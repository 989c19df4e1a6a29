package tiling

import (
	"errors"
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
	"github.com/gomlir/gomlir/rewrite"
)

// A variant is a linalg.generic that has the body of a structured op, with other operands or loops.
type variant struct {
	op        linalg.Structured
	operands  []*mlir.Value
	maps      []affinemap.Map
	iterators []linalg.Iterator
	// counter builds the counter of one of op's loops.
	counter func(b *mlir.Builder, loop int) *mlir.Value
	// ends has, for some of op's loops, the step from which on the inits stay as they are.
	ends map[int]*mlir.Value
}

func variantOf(op linalg.Structured) *variant {
	return &variant{
		op: op, operands: slices.Clone(op.Op().Operands()), maps: slices.Clone(op.Maps()), iterators: slices.Clone(op.Iterators()),
		counter: func(b *mlir.Builder, loop int) *mlir.Value { return linalg.Index(b, int64(loop)) },
		ends:    map[int]*mlir.Value{},
	}
}

func (v *variant) build(b *mlir.Builder) *mlir.Op {
	inputs := len(v.op.Inputs())
	op := linalg.Generic(b, v.operands[:inputs], v.operands[inputs:], v.maps, v.iterators, v.body).Op()
	linalg.KeepAttrs(op, v.op.Op())
	return op
}

func (v *variant) body(b *mlir.Builder, elements []*mlir.Value) []*mlir.Value {
	next := linalg.Evaluate(b, v.op, elements, func(loop int) *mlir.Value { return v.counter(b, loop) })
	for loop := range v.op.Iterators() {
		if end := v.ends[loop]; end != nil {
			inside := arith.CmpI(b, v.counter(b, loop), end, arith.IntULT)
			for i := range next {
				next[i] = arith.Select(b, inside, next[i], elements[len(v.op.Inputs())+i])
			}
		}
	}
	return next
}

// renumber gives each of op's loops a subscript in a new nest of loops.
func (v *variant) renumber(loops affinemap.Map) {
	for i, m := range v.maps {
		v.maps[i] = m.Compose(loops)
	}
	v.counter = func(b *mlir.Builder, loop int) *mlir.Value {
		return linalg.Subscript(b, loops.Results[loop], func(inner int) *mlir.Value { return linalg.Index(b, int64(inner)) })
	}
}

// Interchange replaces op with a linalg.generic whose loop i is loop order[i] of op.
func Interchange(r *rewrite.Rewriter, op linalg.Structured, order []int64) (*mlir.Op, error) {
	v := variantOf(op)
	loops, err := completed(order, len(v.iterators))
	if err != nil {
		return nil, err
	}
	if len(order) != len(loops) {
		return nil, errors.New("the order must name each loop")
	}
	reductions := ordered(op)
	if !slices.IsSorted(slices.DeleteFunc(slices.Clone(loops), func(loop int) bool { return !slices.Contains(reductions, loop) })) {
		if err := checkReordering(op); err != nil {
			return nil, err
		}
	}
	if err := protect(r, op); err != nil {
		return nil, err
	}
	inverse, _ := affinemap.Permutation(loops).InversePermutation()
	v.renumber(inverse)
	v.iterators = lists.Pick(v.iterators, loops)
	r.StandAt(op)
	generic := v.build(r.Builder)
	r.ReplaceWithOp(op, generic)
	return generic, nil
}
