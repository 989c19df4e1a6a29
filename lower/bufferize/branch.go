package bufferize

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/lower/internal/blockargs"
	"github.com/gomlir/gomlir/mlir"
)

func attachCF(r *mlir.Registry) {
	Define(r, Rule[*mlir.Op]{Build: handOn, keeps: true}, cf.BrDef)
	Define(r, Rule[*mlir.Op]{Build: fork, keeps: true}, cf.CondBrDef, cf.SwitchDef)
}

// fork takes a buffer for each tensor that any successor gets. On the way to each, a new block frees those that it does not get.
func fork(s *State, op *mlir.Op) {
	var tensors []*mlir.Value
	buffers := map[*mlir.Value]*mlir.Value{}
	for _, v := range op.Operands() {
		if s.wasTensor(v) && buffers[v] == nil {
			tensors, buffers[v] = append(tensors, v), s.take(v)
		}
	}
	if len(tensors) == 0 {
		return
	}
	for i, successor := range slices.Clone(op.Successors()) {
		way := s.AddBlock(op.ParentRegion())
		s.Point = mlir.AtEnd(way)
		args, _ := op.SuccessorArgs(i)
		args, given := slices.Clone(args), map[*mlir.Value]bool{}
		for k, v := range args {
			if given[v] {
				args[k] = s.duplicate(buffers[v], true)
			} else if buffers[v] != nil {
				args[k], given[v] = buffers[v], true
			}
		}
		for _, v := range tensors {
			if !given[v] && deallocates.Get(s.run) {
				memref.Dealloc(s, buffers[v])
			}
		}
		cf.Br(s, successor, args...)
		op.SetSuccessorArgs(i)
		op.SetSuccessor(i, way)
	}
}

// passBetweenBlocks makes the branches pass on each tensor that another block uses, so that a buffer always belongs to one block.
func (s *State) passBetweenBlocks(root *mlir.Op) {
	for op := range root.Walk() {
		for _, region := range op.Regions() {
			if region.Empty() || region.HasOneBlock() || s.ruleFor(op) == nil || !hasKnownBranches(region) {
				continue
			}
			for block := range region.Blocks() {
				s.followed.Set(block, true)
			}
			for _, v := range blockargs.Values(region) {
				s.run.Poll()
				if shaped.IsTensor(v) && !lastsThroughout(v) {
					blockargs.PassOn(v)
				}
			}
		}
	}
}

func hasKnownBranches(region *mlir.Region) bool {
	for block := range region.Blocks() {
		if len(block.Successors()) > 0 && !slices.Contains([]*mlir.OpDef{cf.BrDef, cf.CondBrDef, cf.SwitchDef}, block.Last().Def()) {
			return false
		}
	}
	return true
}

// lastsThroughout reports whether v has a buffer that no block of its function frees.
func lastsThroughout(v *mlir.Value) bool {
	if v.IsArg() {
		return v.Block().IsEntry() && mlir.Is[mlir.Function](v.Block().Parent())
	}
	return v.Block().IsEntry() && mlir.Is[*arith.ConstantOp](v)
}
