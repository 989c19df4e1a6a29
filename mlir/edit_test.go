package mlir_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/mlir"
)

// An editor makes random edits to a module.
type editor struct {
	*sketch
	rng    *rand.Rand
	ops    []*mlir.Op
	blocks []*mlir.Block
	values []*mlir.Value
}

func pick[T any](e *editor, list []T) T { return list[e.rng.IntN(len(list))] }

func some[T any](e *editor, list []T, most int) (chosen []T) {
	for range e.rng.IntN(most + 1) {
		chosen = append(chosen, pick(e, list))
	}
	return chosen
}

func (e *editor) survey() {
	e.ops, e.blocks, e.values = nil, nil, nil
	for op := range e.module.Op().Walk() {
		if op != e.module.Op() {
			e.ops = append(e.ops, op)
		}
		e.values = append(e.values, op.Results()...)
		for _, r := range op.Regions() {
			for b := range r.Blocks() {
				e.blocks, e.values = append(e.blocks, b), append(e.values, b.Args()...)
			}
		}
	}
}

// keep is the value that stands in for those about to be erased.
func (e *editor) keep() *mlir.Value { return e.module.Body().Arg(0) }

func (e *editor) edit() {
	block := pick(e, e.blocks)
	e.Point = mlir.AtEnd(block)
	if len(e.ops) == 0 || e.rng.IntN(4) == 0 {
		op := e.foreign("x.op", mlir.Parts{
			Operands: some(e, e.values, 4), Successors: some(e, e.blocks, 2),
			Results: some(e, []mlir.Type{mlir.I32}, 2), NumRegions: e.rng.IntN(4) / 3,
		})
		for _, r := range op.Regions() {
			e.AddBlock(r, mlir.I32)
		}
		return
	}
	op, other, v := pick(e, e.ops), pick(e, e.ops), pick(e, e.values)
	switch kind := e.rng.IntN(11); {
	case kind == 0 && len(op.Operands()) > 0:
		op.SetOperand(e.rng.IntN(len(op.Operands())), v)
	case kind == 1:
		op.SetOperands(some(e, e.values, 4)...)
	case kind == 2:
		v.ReplaceUses(pick(e, e.values))
	case kind == 3 && !op.Contains(other):
		op.Move(mlir.Before(other))
	case kind == 4 && !op.Contains(other):
		op.Move(mlir.After(other))
	case kind == 5 && len(op.Successors()) > 0:
		op.SetSuccessor(e.rng.IntN(len(op.Successors())), block)
	case kind == 6 && len(e.ops) < 80:
		e.Clone(op, nil)
	case kind == 7:
		op.Block().Split(op)
	case kind == 8:
		block.InsertArg(max(min(1, len(block.Args())), e.rng.IntN(len(block.Args())+1)), mlir.I32, mlir.Location{})
	case kind == 9 && v.IsArg() && v != e.keep():
		v.ReplaceUses(e.keep())
		v.Block().EraseArgs(func(arg *mlir.Value) bool { return arg == v })
	case kind == 10:
		e.erase(op)
	}
}

func (e *editor) erase(op *mlir.Op) {
	for _, v := range e.values {
		if op.Contains(v.Op()) || op.Contains(v.Block().Parent()) {
			v.ReplaceUses(e.keep())
		}
	}
	for _, b := range e.blocks {
		if op.Contains(b.Parent()) {
			for edge := range b.Edges() {
				edge.Branch().SetSuccessor(edge.Index(), e.module.Body())
			}
		}
	}
	op.Erase()
}

// fault compares the lists of uses, edges and ops with what a walk finds.
func (e *editor) fault() string {
	uses, edges := map[*mlir.Value]int{}, map[*mlir.Block]int{}
	for _, op := range e.ops {
		for _, v := range op.Operands() {
			uses[v]++
		}
		for _, b := range op.Successors() {
			edges[b]++
		}
		if next := op.Next(); next != nil && (next.Prev() != op || !op.IsBefore(next) || next.IsBefore(op)) {
			return "ops are out of order"
		}
	}
	for _, v := range e.values {
		for use := range v.Uses() {
			uses[v]--
			if use.User().Erased() || use.User().Operand(use.Index()) != v || use.User().Use(use.Index()) != use {
				return "a use is on the wrong list"
			}
		}
		if uses[v] != 0 || v.IsArg() && v.Block().Arg(v.Index()) != v {
			return "a value has lost a use or its place"
		}
	}
	for _, b := range e.blocks {
		for edge := range b.Edges() {
			edges[b]--
			if edge.Branch().Erased() || edge.Branch().Successor(edge.Index()) != b {
				return "an edge is on the wrong list"
			}
		}
		backward := slices.Collect(b.Backward())
		slices.Reverse(backward)
		if edges[b] != 0 || !slices.Equal(backward, slices.Collect(b.Ops())) {
			return "a block has lost an edge or an op"
		}
	}
	return ""
}

func TestRandomEditsKeepListsSound(t *testing.T) {
	for seed := range uint64(40) {
		e := &editor{sketch: newSketch(), rng: rand.New(rand.NewPCG(seed, 1))}
		e.module.Body().AddArg(mlir.I32, mlir.Location{})
		e.survey()
		for step := range 300 {
			e.edit()
			e.survey()
			require.Empty(t, e.fault(), "seed %d, step %d", seed, step)
		}
		clone := mlir.NewBuilder(e.ctx).Clone(e.module, nil)
		require.True(t, mlir.Equivalence{}.Equal(e.module.Op(), clone), "seed %d", seed)
		require.Empty(t, e.fault(), "seed %d, after cloning", seed)
	}
}

func TestSplitAtEveryPlace(t *testing.T) {
	const length = 6
	for first := range length + 1 {
		for second := first; second <= length; second++ {
			s := newSketch()
			var ops []*mlir.Op
			for i := range length {
				ops = append(ops, s.constant(int64(i)).Op())
			}
			at := append(ops, nil)
			head := ops[0].Block()
			middle := head.Split(at[first])
			tail := middle.Split(at[second])
			for block, want := range map[*mlir.Block][]*mlir.Op{head: ops[:first], middle: ops[first:second], tail: ops[second:]} {
				added := s.constant(9).Op()
				block.Append(added)
				want = append(slices.Clone(want), added)
				require.True(t, slices.Equal(want, slices.Collect(block.Ops())))
				for i, op := range want {
					require.Same(t, block, op.Block())
					require.True(t, i == 0 && op.Prev() == nil || op.Prev() == want[i-1] && op.Prev().IsBefore(op))
				}
			}
		}
	}
}
