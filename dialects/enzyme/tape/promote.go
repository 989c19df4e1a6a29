package tape

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/enzyme"
	"github.com/gomlir/gomlir/dialects/internal/derivbuild"
	"github.com/gomlir/gomlir/internal/cancel"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/memslot"
)

// Promote turns the cells in root that are only read and written into values, through
// branches and the ops of scf, and hands a value that is pushed straight to a pop in the same block.
func Promote(root mlir.OpLike) (err error) {
	defer cancel.Catch(&err)
	poller := cancel.Of(root.Op())
	local := map[*mlir.Value]bool{}
	for _, op := range slices.Collect(mlir.All[*enzyme.InitOp](root)) {
		poller.Poll()
		storage := op.Storage()
		local[storage] = isLocal(storage)
		if local[storage] && enzyme.GradientDef.Accepts(storage.Type()) {
			confine(storage)
		}
	}
	for op := range root.Op().Walk() {
		for _, r := range op.Regions() {
			for block := range r.Blocks() {
				poller.Poll()
				matchPops(block, local)
			}
		}
	}
	for op := range mlir.All[*enzyme.InitOp](root) {
		if op.Op().Unused() {
			op.Op().Erase()
		}
	}
	return pass.Apply(root, memslot.Mem2Reg.With(memslot.ThroughRegions.Is(true)))
}

// isLocal reports whether storage is reached only by name, and only within ops that run one block at a time.
func isLocal(storage *mlir.Value) bool {
	for use := range storage.Uses() {
		if !slices.Contains([]*mlir.OpDef{enzyme.GetDef, enzyme.SetDef, enzyme.PushDef, enzyme.PopDef}, use.User().Def()) || use.Index() != 0 {
			return false
		}
		for op := use.User(); op.ParentRegion() != storage.Region(); op = op.Parent() {
			if !mlir.Is[memslot.Carrier](op.Parent()) || !op.ParentRegion().HasOneBlock() {
				return false
			}
		}
	}
	return true
}

func matchPops(block *mlir.Block, local map[*mlir.Value]bool) {
	pushes := map[*mlir.Value][]*mlir.Op{}
	for op := range block.Ops() {
		switch {
		case len(op.Regions()) > 0:
			for inner := range op.Walk() {
				delete(pushes, mlir.First(inner.Operands()))
			}
		case op.Def() == enzyme.PushDef && local[op.Operand(0)]:
			pushes[op.Operand(0)] = append(pushes[op.Operand(0)], op)
		case op.Def() == enzyme.PopDef && len(pushes[op.Operand(0)]) > 0:
			stack := pushes[op.Operand(0)]
			push := stack[len(stack)-1]
			pushes[op.Operand(0)] = stack[:len(stack)-1]
			op.Result(0).ReplaceUses(push.Operand(1))
			op.Erase()
			push.Erase()
		}
	}
}

type cell struct{ op *mlir.Op }

func (c cell) SlotType() mlir.Type {
	if t, ok := c.op.Result(0).Type().(*enzyme.GradientType); ok {
		return t.Elem()
	}
	return nil
}

func (c cell) Initial(b *mlir.Builder) *mlir.Value { return derivbuild.Constant(b, c.SlotType(), 0) }

type cellAccess struct{ op *mlir.Op }

func (a cellAccess) Accesses(s memslot.Slot) mlir.EffectKind {
	switch {
	case a.op.Def() == enzyme.GetDef:
		return mlir.Reads
	case a.op.Operand(1) == s.Ref:
		return 0
	}
	return mlir.Writes
}

func (a cellAccess) Promote(_ *mlir.Builder, _ memslot.Slot, current *mlir.Value) *mlir.Value {
	if a.op.Def() == enzyme.SetDef {
		return a.op.Operand(1)
	}
	a.op.Result(0).ReplaceUses(current)
	return current
}
