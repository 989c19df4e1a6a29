// Package coretosmt gives package prove the meaning of the core dialects, beyond what follows from opcodes.
// It has a plugin for each dialect.
package coretosmt

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove"
	"github.com/gomlir/gomlir/prove/smt"
)

// runInline runs the op's one region, and gives what that yields.
func runInline(e *prove.Encoder, op *mlir.Op) { e.SetAll(op.Results(), e.Run(op.Region(0))) }

// choose runs one of two regions, which may be empty, and gives what that yields.
func choose(e *prove.Encoder, op *mlir.Op, condition *smt.Term) {
	run := func(i int) func() []prove.Value { return func() []prove.Value { return e.Run(op.Region(i)) } }
	e.SetAll(op.Results(), e.If(condition, run(0), run(1)))
}

// countUp runs the body of a loop with each value of a counter and what the loop carries, and gives the last of that.
func countUp(e *prove.Encoder, op *mlir.Op, start, end, step *smt.Term, signed bool, inits []*mlir.Value) {
	counter, again := start, start.Less(end, signed)
	e.UndefinedIf(again.And(step.AtMost(step.Int(0), signed)))
	test := func(carried []prove.Value) (*smt.Term, []prove.Value) { return again, carried }
	e.SetAll(op.Results(), e.While(e.GetAll(inits), test, func(carried []prove.Value) []prove.Value {
		carried = e.Run(op.Region(0), slices.Insert(slices.Clone(carried), 0, prove.Value{prove.Plain(counter)})...)
		counter, again = counter.Add(step), step.Less(end.Sub(counter), false)
		return carried
	}))
}

// indexTerms returns sizes or positions. Poison among them is undefined behaviour.
func indexTerms(e *prove.Encoder, indices shaped.Indices) []*smt.Term {
	terms := make([]*smt.Term, len(indices))
	for i, index := range indices {
		terms[i] = e.Index(index.N)
		if index.Value != nil {
			terms[i] = e.Decide(index.Value)
		}
	}
	return terms
}

// sliceTerms returns the numbers of a slice, which must lie within the given sizes.
func sliceTerms(e *prove.Encoder, s shaped.Slice, whole []*smt.Term) (offsets, sizes, strides []*smt.Term) {
	offsets, sizes, strides = indexTerms(e, s.Offsets), indexTerms(e, s.Sizes), indexTerms(e, s.Strides)
	for i, size := range sizes {
		wide := func(n *smt.Term) *smt.Term { return n.SExt(2*n.Width() + 1) }
		last := wide(offsets[i]).Add(wide(size.Sub(size.Int(1))).Mul(wide(strides[i])))
		within := offsets[i].Less(whole[i], false).And(last.Less(wide(whole[i]), false))
		e.UndefinedIf(size.IsNegative().Or(size.IsZero().Or(within).Not()))
		e.UnknownIf(size.IsZero().And(whole[i].Less(offsets[i], false)), "may take an empty slice that is out of bounds")
	}
	return offsets, sizes, strides
}

// rowMajor returns the position of an element among all of a shape, and whether it is within that.
func rowMajor(e *prove.Encoder, shape []int64, indices []*smt.Term) (position, within *smt.Term) {
	position, within = e.Index(0), e.Terms().Bool(true)
	for i, index := range indices {
		position, within = position.Mul(e.Index(shape[i])).Add(index), within.And(index.Less(e.Index(shape[i]), false))
	}
	return position, within
}

// memory returns the memref in a value. Poison is undefined behaviour.
func memory(e *prove.Encoder, v *mlir.Value) prove.MemRef { return prove.MemRefOf(e.Settle(e.Get(v))) }

// pickSize gives the one of some sizes that its second operand says.
func pickSize(e *prove.Encoder, op *mlir.Op, sizes []*smt.Term) {
	index, size := e.Decide(op.Operand(1)), e.Index(0)
	e.UndefinedIf(index.Less(e.Index(int64(len(sizes))), false).Not())
	for i, each := range sizes {
		size = index.Eq(e.Index(int64(i))).Ite(each, size)
	}
	e.Set(op.Result(0), prove.Value{prove.Plain(size)})
}
