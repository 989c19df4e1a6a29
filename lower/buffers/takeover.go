package buffers

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/mlir"
)

// takeOver erases the memref.dealloc of the buffers that the program may free on some paths only, so that the pass frees them on all.
// It reports whether there were any.
func (p *plan) takeOver(root *mlir.Op) bool {
	leaky := map[*mlir.Value]bool{}
	for v := range p.manual {
		if viewed(v) == nil && !p.ends(v) {
			leaky[p.classOf(v)] = true
		}
	}
	if len(leaky) == 0 {
		return false
	}
	var deallocs []*mlir.Op
	for op := range root.Walk() {
		if op.Def() == memref.DeallocDef && !p.borrowed[op.Operand(0)] {
			deallocs = append(deallocs, op)
			continue
		}
		// Any other way to free a buffer must stay, and so must all that goes with it.
		for i, v := range op.Operands() {
			if isBuffer(v) && p.frees(op.Use(i)) {
				for _, related := range append(buffersAmong(op.Results()), v) {
					delete(leaky, p.classOf(related))
				}
			}
		}
	}
	deallocs = slices.DeleteFunc(deallocs, func(op *mlir.Op) bool { return !leaky[p.classOf(op.Operand(0))] })
	for _, op := range deallocs {
		op.Erase()
	}
	return len(deallocs) > 0
}

// frees reports whether an op may free the buffer of an operand.
func (p *plan) frees(use *mlir.Use) bool {
	if callee := p.callees[use.User()]; callee != nil {
		return p.doomed[callee.Body().Args()[use.Index()]]
	}
	if call, ok := mlir.As[*funcs.CallIndirectOp](use.User()); ok {
		return p.doomed[p.indirect[signatureOf(call)].args[use.Index()-1]]
	}
	return use.User().Def() == memref.ReallocDef || slices.Contains(freedBy(use.User()), use.Value())
}

// ends reports whether each path is known to free the buffer v or to hand it on.
func (p *plan) ends(v *mlir.Value) bool {
	block, ends := v.Block(), map[*mlir.Block]bool{}
	for views := []*mlir.Value{v}; len(views) > 0; views = views[1:] {
		for use := range views[0].Uses() {
			switch user := use.User(); {
			case len(user.Results()) > 0 && viewed(user.Result(0)) == views[0]:
				views = append(views, user.Result(0))
			case len(user.Successors()) > 1:
			case p.frees(use) || user.Has(mlir.Terminator) || mlir.Is[mlir.RegionBranch](user):
				markEnd(ends, user.Block())
			}
		}
	}
	if ends[block] || len(block.Successors()) == 0 {
		return ends[block]
	}
	for i, next := range block.Successors() {
		args, _ := block.Last().SuccessorArgs(i)
		if !ends[next] && !slices.Contains(args, v) {
			return false
		}
	}
	return true
}

// markEnd notes that a buffer ends in a block, and so in the one around it if that is true of all branches of a choice.
func markEnd(ends map[*mlir.Block]bool, block *mlir.Block) {
	ends[block] = true
	goesOn := func(branch *mlir.Region) bool { return !ends[branch.Entry()] }
	if choice := block.Parent(); isChoice(choice) && !slices.ContainsFunc(choice.Regions(), goesOn) {
		markEnd(ends, choice.Block())
	}
}
