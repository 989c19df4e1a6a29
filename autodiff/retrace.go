package autodiff

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
)

// skips is the control flow that has nothing to reverse.
type skips struct {
	within map[*mlir.Block]bool
	// to has the block that the reverse sweep goes straight on to from another.
	to map[*mlir.Block]*mlir.Block
}

func (s *Sweep) isIdle(b *mlir.Block) bool {
	if len(b.Successors()) == 1 && slices.ContainsFunc(b.Successors()[0].Args(), s.p.hasAdjoint) {
		return false
	}
	return len(s.steps[b]) == 0 && !slices.ContainsFunc(b.Args(), s.p.hasAdjoint)
}

func (s *Sweep) findSkips() skips {
	f, k := s.f, skips{map[*mlir.Block]bool{}, map[*mlir.Block]*mlir.Block{}}
	for _, b := range slices.Backward(f.blocks) {
		if !f.returns[b] || k.within[b] || b.IsEntry() || b.OnlyEdge() != nil {
			continue
		}
		if between, ok := s.idleBefore(b); ok {
			k.to[b] = f.dominators.Parent(b)
			for _, each := range between {
				k.within[each] = true
			}
		}
	}
	for _, l := range f.forest.All() {
		if l.Op != nil || !f.returns[l.Header] || k.within[l.Header] || s.p.CountInactive {
			continue
		}
		if blocks := slices.Collect(l.Blocks()); !slices.ContainsFunc(blocks, func(b *mlir.Block) bool { return !s.isIdle(b) }) {
			s.p.explain(l.Header.Last().Loc(), "this loop is inactive, so the reverse sweep skips it")
			for _, b := range blocks {
				k.within[b] = true
			}
			for _, exit := range l.Exits() {
				k.to[exit.Branch.Successor(exit.Successor)] = entering(l)
			}
		}
	}
	return k
}

// idleBefore returns the blocks between b and its dominator, if they are idle and lead nowhere else.
func (s *Sweep) idleBefore(b *mlir.Block) (between []*mlir.Block, ok bool) {
	top := s.f.dominators.Parent(b)
	seen := map[*mlir.Block]bool{top: true}
	for stack := slices.Collect(b.Predecessors()); len(stack) > 0; {
		next := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if seen[next] {
			continue
		}
		if next == b || !s.isIdle(next) || s.p.CountInactive && s.f.forest.Of(next) != s.f.forest.Of(b) {
			return nil, false
		}
		seen[next], between = true, append(between, next)
		stack = slices.AppendSeq(stack, next.Predecessors())
	}
	leaves := func(each *mlir.Block) bool {
		return slices.ContainsFunc(s.f.onward(each), func(next *mlir.Block) bool { return next == top || next != b && !seen[next] })
	}
	return between, !leaves(top) && !slices.ContainsFunc(between, leaves) && s.f.forest.Of(top) == s.f.forest.Of(b)
}

// leaveBlock ends the reverse of b with a branch to the reverse of the block that came before it.
func (s *Sweep) leaveBlock(b *mlir.Block, k skips) {
	target, preds := s.f.target, slices.Collect(b.Predecessors())
	if to := k.to[b]; to != nil {
		preds = []*mlir.Block{to}
	}
	if len(preds) == 1 {
		target.Branch(s.Builder, s.mirror(preds[0]))
		return
	}
	if l := s.f.forest.Of(b); l != nil && l.Header == b {
		first := s.Num(s.counter(l)).isZero()
		target.CondBranch(s.Builder, first.Value, s.mirror(entering(l)), s.mirror(l.Latches[0]))
		return
	}
	if condition, then, otherwise := s.decision(b, preds); condition != nil {
		target.CondBranch(s.Builder, condition, s.mirror(then), s.mirror(otherwise))
		return
	}
	mirrors := make([]*mlir.Block, len(preds))
	for i, pred := range preds {
		mirrors[i] = s.mirror(pred)
	}
	s.branchBy(s.Num(s.selector(b, preds)), mirrors, 0)
}

// branchBy branches to the one of two or more blocks that a number selects, where first stands for the first.
func (s *Sweep) branchBy(way Num, blocks []*mlir.Block, first int) {
	s.p.poller.Poll()
	half, from := len(blocks)/2, s.Point
	side := func(blocks []*mlir.Block, first int) *mlir.Block {
		if len(blocks) == 1 {
			return blocks[0]
		}
		b := s.AddBlock(s.f.body())
		s.Point = mlir.AtEnd(b)
		s.branchBy(way, blocks, first)
		return b
	}
	low, high := side(blocks[:half], first), side(blocks[half:], first+half)
	s.Point = from
	s.f.target.CondBranch(s.Builder, way.Compare(opcode.Less, way.Const(float64(first+half))).Value, low, high)
}

// decision returns the condition of the branch that decided through which of two predecessors b is entered.
func (s *Sweep) decision(b *mlir.Block, preds []*mlir.Block) (condition *mlir.Value, then, otherwise *mlir.Block) {
	branch := s.f.dominators.Parent(b).Last()
	if len(preds) != 2 || len(branch.Successors()) != 2 || len(branch.Operands()) != 1 || branch.Operand(0).Type() != mlir.I1 {
		return nil, nil, nil
	}
	if l := s.f.forest.Of(branch.Block()); l != nil && !l.Contains(b) { // a replay would have the condition too late
		return nil, nil, nil
	}
	taken, dominates := opcode.Successor(branch, []mlir.Attribute{mlir.True}), s.f.dominators.Dominates
	for i := range preds {
		if taken >= 0 && dominates(branch.Successor(taken), preds[i]) && dominates(branch.Successor(1-taken), preds[1-i]) {
			return branch.Operand(0), preds[i], preds[1-i]
		}
	}
	return nil, nil, nil
}

// selector adds an argument to b that tells its predecessors apart.
func (s *Sweep) selector(b *mlir.Block, preds []*mlir.Block) *mlir.Value {
	t := mlir.I8
	if len(preds) > 127 {
		t = mlir.I32
	}
	for i, pred := range preds {
		pass(pred, s.f.target.Constant(s.f.builderAt(mlir.Before(pred.Last()), s.Loc), t, float64(i)))
	}
	return b.AddArg(t, b.Last().Loc())
}

// counter adds an argument to a loop's header that counts its iterations from zero.
func (s *Sweep) counter(l *loops.Loop) *mlir.Value {
	target, before, latch := s.f.target, entering(l), l.Latches[0]
	count := l.Header.AddArg(mlir.I64, l.Header.Last().Loc())
	pass(before, target.Constant(s.f.builderAt(mlir.Before(before.Last()), s.Loc), mlir.I64, 0))
	b := s.f.builderAt(mlir.Before(latch.Last()), s.Loc)
	step := opcode.Operation{Code: opcode.Add, Flags: opcode.NoSignedWrap | opcode.NoUnsignedWrap}
	pass(latch, target.Compute(b, step, mlir.I64, count, target.Constant(b, mlir.I64, 1)))
	s.counters[l] = count
	return count
}

// pass has a block pass one more value to its only successor.
func pass(from *mlir.Block, v *mlir.Value) {
	passed, _ := from.Last().SuccessorArgs(0)
	from.Last().SetSuccessorArgs(0, append(slices.Clone(passed), v)...)
}
