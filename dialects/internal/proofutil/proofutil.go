// Package proofutil has the meanings for package prove that ops of several dialects share.
package proofutil

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove"
	"github.com/gomlir/gomlir/prove/smt"
)

// Nothing does nothing, or as a terminator leaves its region.
func Nothing(*prove.Encoder, *mlir.Op) {}

// Same gives its first operand.
func Same(e *prove.Encoder, op *mlir.Op) { e.Set(op.Result(0), e.Get(op.Operand(0))) }

// Unreachable must not be reached.
func Unreachable(e *prove.Encoder, _ *mlir.Op) { e.Unreachable() }

// Inline runs the op's one region, and gives what that yields.
func Inline(e *prove.Encoder, op *mlir.Op) { e.SetAll(op.Results(), e.Run(op.Region(0))) }

// Br goes to its successor.
func Br(e *prove.Encoder, _ *mlir.Op) { e.Jump(0, e.Terms().Bool(true)) }

// Switch goes to the successor after the first for which the property case_values has its first operand, or else to the first.
func Switch(e *prove.Encoder, op *mlir.Op) {
	flag, otherwise := e.Decide(op.Operand(0)), e.Terms().Bool(true)
	for i := range len(op.Successors()) - 1 {
		matches := flag.Eq(e.Terms().Const(mlir.Cast[*mlir.DenseAttr](op.Prop("case_values")).Int(i).Trunc(flag.Width())))
		e.Jump(i+1, otherwise.And(matches))
		otherwise = otherwise.And(matches.Not())
	}
	e.Jump(0, otherwise)
}

// Choose runs one of two regions, which may be empty, and gives what that yields.
func Choose(e *prove.Encoder, op *mlir.Op, condition *smt.Term) {
	run := func(i int) func() []prove.Value { return func() []prove.Value { return e.Run(op.Region(i)) } }
	e.SetAll(op.Results(), e.If(condition, run(0), run(1)))
}

// Count runs the body of a loop with each value of a counter and what the loop carries, and gives the last of that.
func Count(e *prove.Encoder, op *mlir.Op, start, end, step *smt.Term, signed bool, inits []*mlir.Value) {
	counter, again := start, start.Less(end, signed)
	e.UndefinedIf(again.And(step.AtMost(step.Int(0), signed)))
	test := func(carried []prove.Value) (*smt.Term, []prove.Value) { return again, carried }
	e.SetAll(op.Results(), e.While(e.GetAll(inits), test, func(carried []prove.Value) []prove.Value {
		carried = e.Run(op.Region(0), slices.Insert(slices.Clone(carried), 0, prove.Value{prove.Plain(counter)})...)
		counter, again = counter.Add(step), step.Less(end.Sub(counter), false)
		return carried
	}))
}

// Indices returns sizes or positions. Poison among them is undefined behaviour.
func Indices(e *prove.Encoder, indices shaped.Indices) []*smt.Term {
	terms := make([]*smt.Term, len(indices))
	for i, index := range indices {
		terms[i] = e.Index(index.N)
		if index.Value != nil {
			terms[i] = e.Decide(index.Value)
		}
	}
	return terms
}

// Slice returns the numbers of a slice, which must lie within the given sizes.
func Slice(e *prove.Encoder, s shaped.Slice, whole []*smt.Term) (offsets, sizes, strides []*smt.Term) {
	offsets, sizes, strides = Indices(e, s.Offsets), Indices(e, s.Sizes), Indices(e, s.Strides)
	for i, size := range sizes {
		wide := func(n *smt.Term) *smt.Term { return n.SExt(2*n.Width() + 1) }
		last := wide(offsets[i]).Add(wide(size.Sub(size.Int(1))).Mul(wide(strides[i])))
		within := offsets[i].Less(whole[i], false).And(last.Less(wide(whole[i]), false))
		e.UndefinedIf(size.IsNegative().Or(size.IsZero().Or(within).Not()))
		e.UnknownIf(size.IsZero().And(whole[i].Less(offsets[i], false)), "may take an empty slice that is out of bounds")
	}
	return offsets, sizes, strides
}

// RowMajor returns the position of an element among all of a shape, and whether it is within that.
func RowMajor(e *prove.Encoder, shape []int64, indices []*smt.Term) (position, within *smt.Term) {
	position, within = e.Index(0), e.Terms().Bool(true)
	for i, index := range indices {
		position, within = position.Mul(e.Index(shape[i])).Add(index), within.And(index.Less(e.Index(shape[i]), false))
	}
	return position, within
}

// Memory returns the memref in a value. Poison is undefined behaviour.
func Memory(e *prove.Encoder, v *mlir.Value) prove.MemRef { return prove.MemRefOf(e.Settle(e.Get(v))) }

// Reduce combines numbers of a type in order.
func Reduce(e *prove.Encoder, o opcode.Operation, t mlir.Type, numbers prove.Value) prove.Value {
	if len(numbers) == 1 && o.Flags != 0 {
		e.Failf("has flags, but only one element")
	}
	total := numbers[:1]
	for _, l := range numbers[1:] {
		total = e.Compute(o, t, []mlir.Type{t, t}, total, prove.Value{l})
	}
	return total
}

// Dim gives the one of some sizes that its second operand says.
func Dim(e *prove.Encoder, op *mlir.Op, sizes []*smt.Term) {
	index, size := e.Decide(op.Operand(1)), e.Index(0)
	e.UndefinedIf(index.Less(e.Index(int64(len(sizes))), false).Not())
	for i, each := range sizes {
		size = index.Eq(e.Index(int64(i))).Ite(each, size)
	}
	e.Set(op.Result(0), prove.Value{prove.Plain(size)})
}
