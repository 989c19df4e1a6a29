package reduce

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// leaveEarly replaces branches by a copy of a terminator that leaves their region.
func leaveEarly(e *editor, branches []*mlir.Op) {
	var regions []*mlir.Region
	for _, branch := range branches {
		exit := exitOf(branch.ParentRegion())
		if exit == nil {
			continue
		}
		regions = append(regions, branch.ParentRegion())
		var operands mlir.Mapping
		for _, v := range exit.Operands() {
			operands.Set(v, e.valueFor(v.Type(), branch.Block()))
		}
		e.b.At(mlir.Before(branch)).Clone(exit, &operands)
		e.erase([]*mlir.Op{branch}, e.anyValue)
	}
	e.eraseUnreachable(regions)
}

func exitOf(region *mlir.Region) *mlir.Op {
	for b := region.Last(); b != nil; b = b.Prev() {
		if last := b.Terminator(); last != nil && len(last.Successors()) == 0 {
			return last
		}
	}
	return nil
}

// following is the edit that makes branches always go to their first successor, or their last, and joins
// that block to theirs if no other leads to it.
func following(last int) func(*editor, []*mlir.Op) {
	return func(e *editor, branches []*mlir.Op) {
		var regions []*mlir.Region
		for _, branch := range branches {
			regions = append(regions, branch.ParentRegion())
			chosen := last * (len(branch.Successors()) - 1)
			passed, _ := branch.SuccessorArgs(chosen)
			passed = slices.Clone(passed)
			for i := range branch.Successors() {
				if _, declared := branch.SuccessorArgs(i); declared {
					branch.SetSuccessorArgs(i, passed...)
				}
				branch.SetSuccessor(i, branch.Successor(chosen))
			}
		}
		e.eraseUnreachable(regions)
		for _, branch := range branches {
			if !branch.Erased() {
				e.joinSuccessor(branch)
			}
		}
	}
}

func (e *editor) joinSuccessor(branch *mlir.Op) {
	from, next := branch.Block(), branch.Successor(0)
	for edge := range next.Edges() {
		if edge.Branch() != branch || next == from {
			return
		}
	}
	passed, _ := branch.SuccessorArgs(0)
	e.inline(next, slices.Clone(passed), mlir.AtEnd(from))
	e.erase([]*mlir.Op{branch}, e.anyValue)
	next.Erase()
}

// inline moves the ops of b to a point. Its arguments become the values given, as far as they fit.
func (e *editor) inline(b *mlir.Block, args []*mlir.Value, to mlir.Point) {
	for i, arg := range b.Args() {
		if i < len(args) && args[i].Type() == arg.Type() && args[i].Block() != b {
			arg.ReplaceUses(args[i])
		} else if !arg.Unused() {
			arg.ReplaceUses(e.valueFor(arg.Type(), to.Block))
		}
	}
	for op := range b.Ops() {
		to.Block.Insert(op, to.Before)
	}
}

// unwrapping is the move that replaces an op by what is in its first region, or its last.
func unwrapping(last int) move {
	body := func(op *mlir.Op) *mlir.Region { return op.Region(last * (len(op.Regions()) - 1)) }
	applies := func(op *mlir.Op, depth int) bool {
		return depth > 0 && len(op.Regions()) > last && body(op).HasOneBlock() && !mlir.Is[mlir.Function](op)
	}
	return move{applies, func(e *editor, ops []*mlir.Op) {
		for _, op := range ops {
			if op.Erased() {
				continue
			}
			b := body(op).Entry()
			end := b.Last()
			e.inline(b, nil, mlir.Before(op))
			var yielded []*mlir.Value
			if end != nil && end.Has(mlir.Terminator) {
				yielded = slices.Clone(end.Operands())
				e.erase([]*mlir.Op{end}, e.anyValue)
			}
			e.erase([]*mlir.Op{op}, func(v *mlir.Value) *mlir.Value {
				if i := v.Index(); i < len(yielded) && yielded[i].Type() == v.Type() && yielded[i].Op() != op {
					return yielded[i]
				}
				return e.anyValue(v)
			})
		}
	}}
}
