package buffers

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/alias"
	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/bufferization"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/lower/internal/blockargs"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
)

// The options of [ToStack].
var (
	maxStackBytes = pass.Int("max-alloc-size-in-bytes", 1024, "the size of the largest buffer that is moved")
	maxStackRank  = pass.Int("max-rank-of-allocated-memref", 1, "the highest rank of a buffer whose sizes are ranks of memrefs")
)

// Hoist is buffer-hoisting.
var Hoist = hoisting("buffer-hoisting", "moves the allocations that stay in a branch of a choice out of it.", isChoice)

// HoistFromLoops is buffer-loop-hoisting.
var HoistFromLoops = hoisting("buffer-loop-hoisting", "moves the allocations that stay in one round of a loop out of it.", isSequentialLoop)

// ToStack is promote-buffers-to-stack.
var ToStack = &pass.Pass{
	Name:    "promote-buffers-to-stack",
	Doc:     "turns the small allocations that stay in their block, outside of loops, into memref.alloca.",
	Options: pass.Options{maxStackBytes, maxStackRank},
	Run: func(r *pass.Run) error {
		return eachConfined(r, "promote-to-stack", func(w *rewrite.Rewriter, c confined) {
			if !isSmall(r, c.alloc) || !runsOncePerFrame(c.alloc.Op()) {
				return
			}
			w.StandAt(c.alloc)
			op := c.alloc.Op()
			onStack := w.Create(memref.AllocaDef, mlir.Parts{
				OperandGroups: [][]*mlir.Value{op.OperandGroup(0), op.OperandGroup(1)}, Results: mlir.TypesOf(op.Results()),
			}, mlir.With("alignment", op.Prop("alignment")))
			if c.free != nil {
				w.Erase(c.free)
			}
			w.ReplaceWithOp(op, onStack)
		})
	},
}

// FreeEarly is optimize-allocation-liveness.
var FreeEarly = &pass.Pass{
	Name: "optimize-allocation-liveness",
	Doc:  "moves the memref.dealloc of a buffer that stays in its block to just after its last use.",
	Run: func(r *pass.Run) error {
		return eachConfined(r, "free-early", func(w *rewrite.Rewriter, c confined) {
			if c.free != nil && c.last.IsBefore(c.free) && c.last.Next() != c.free {
				w.Move(c.free, mlir.After(c.last))
			}
		})
	},
}

// A confined buffer is used only in the block that allocates it, by ops that keep no hold of it.
type confined struct {
	alloc *memref.AllocOp
	// free may be nil, and last is the last other op of the block that uses the buffer.
	free, last *mlir.Op
}

func eachConfined(r *pass.Run, rule string, edit func(w *rewrite.Rewriter, c confined)) error {
	w := r.Rewriter()
	for _, alloc := range slices.Collect(mlir.All[*memref.AllocOp](r.Op)) {
		if c := (confined{alloc: alloc, last: alloc.Op()}); c.addUses(alloc.Op().Result(0)) {
			w.Attempt(rule, alloc.Op(), func() { edit(w, c) })
		}
	}
	return w.Stopped()
}

func (c *confined) addUses(v *mlir.Value) bool {
	block := c.alloc.Op().Block()
	for use := range v.Uses() {
		user := use.User()
		at, results := block.Ancestor(user), buffersAmong(user.Results())
		switch {
		case at == nil || mayRunLater(user, at):
			return false
		case user.Def() == memref.DeallocDef:
			if c.free != nil || at != user || v.Op() != c.alloc.Op() {
				return false
			}
			c.free = user
			continue
		case len(results) == 1 && viewed(results[0]) == v:
			if !c.addUses(results[0]) {
				return false
			}
		case !borrows(use):
			return false
		}
		if c.last.IsBefore(at) {
			c.last = at
		}
	}
	return true
}

// mayRunLater reports whether an op between user and at, or at itself, may run its region after it has ended.
func mayRunLater(user, at *mlir.Op) bool {
	for op := user; op != at; op = op.Parent() {
		around := op.Parent()
		if around.Def() == nil || !mlir.Is[mlir.RegionBranch](around) && slices.ContainsFunc(around.Results(), mayBeToken) {
			return true
		}
	}
	return false
}

// borrows reports whether an op is done with a memref when it ends, and does not free it.
func borrows(use *mlir.Use) bool {
	user := use.User()
	// A transfer, or an op that gives a token, may go on after the op.
	if user.Def() == memref.DMAStartDef || user.Def() == affine.DMAStartDef || slices.ContainsFunc(user.Results(), mayBeToken) {
		return false
	}
	if borrower, ok := mlir.As[alias.Borrower](user); ok && !mlir.Is[mlir.Call](user) {
		return borrower.Borrows(use.Index())
	}
	if store, ok := mlir.As[valueStore](user); ok && store.Value() == use.Value() {
		return false
	}
	effects, known := mlir.AppendEffects(nil, user)
	accesses := slices.ContainsFunc(effects, func(e mlir.Effect) bool { return e.Value == use.Value() })
	frees := slices.ContainsFunc(effects, func(e mlir.Effect) bool { return e.Kind&mlir.Frees != 0 })
	return user.Def() == memref.DimDef || known && accesses && !frees && user.Def() != bufferization.ToTensorDef
}

func mayBeToken(v *mlir.Value) bool {
	_, defined := v.Type().(mlir.Defined)
	return defined || mlir.IsOpaque(v.Type())
}

func isChoice(op *mlir.Op) bool {
	return slices.Contains([]*mlir.OpDef{scf.IfDef, scf.IndexSwitchDef, affine.IfDef}, op.Def())
}

func isSequentialLoop(op *mlir.Op) bool {
	return slices.Contains([]*mlir.OpDef{scf.ForDef, scf.WhileDef, affine.ForDef}, op.Def())
}

// hoisting returns the pass that moves an allocation before the ops around it that leaves allows, and its deallocation after them.
func hoisting(name, doc string, leaves func(*mlir.Op) bool) *pass.Pass {
	return &pass.Pass{Name: name, Doc: doc, Run: func(r *pass.Run) error {
		return eachConfined(r, name, func(w *rewrite.Rewriter, c confined) {
			alloc := c.alloc.Op()
			outermost := alloc
			for around := alloc.Parent(); around != r.Op && leaves(around) && canAllocateBefore(alloc, around); around = around.Parent() {
				outermost = around
			}
			if outermost == alloc {
				return
			}
			w.Move(alloc, mlir.Before(outermost))
			if c.free != nil {
				w.Move(c.free, mlir.After(outermost))
			}
		})
	}}
}

// canAllocateBefore takes only sizes that other buffers have. Any other may be absurd where the allocation was not to run.
func canAllocateBefore(alloc, op *mlir.Op) bool {
	return !slices.ContainsFunc(alloc.Operands(), func(size *mlir.Value) bool {
		return !blockargs.Precedes(size, op) || !mlir.Is[*memref.DimOp](size) && mlir.ConstantOf(size) == nil
	})
}

func isSmall(r *pass.Run, alloc *memref.AllocOp) bool {
	t := alloc.Op().Result(0).Type().(*mlir.MemRefType)
	elem, known := mlir.DataLayoutOf(alloc).Of(t.Elem())
	if !known || !t.IdentityLayout() || t.Space() != nil {
		return false
	}
	if !t.Static() {
		return t.Rank() <= maxStackRank.Get(r) && t.NumDynamic() == t.Rank() &&
			!slices.ContainsFunc(alloc.Op().Operands(), func(size *mlir.Value) bool { return !mlir.Is[*memref.RankOp](size) })
	}
	room := int64(maxStackBytes.Get(r)) / max(elem.Stride(), 1)
	for _, size := range t.Shape() {
		room /= max(size, 1)
	}
	return room > 0
}

// runsOncePerFrame reports whether op runs at most once before its part of the stack is given back.
func runsOncePerFrame(op *mlir.Op) bool {
	for op.Block().IsEntry() && isChoice(op.Parent()) {
		op = op.Parent()
	}
	return op.Block().IsEntry() && (mlir.Is[mlir.Function](op.Parent()) || op.Parent().Def() == memref.AllocaScopeDef)
}
