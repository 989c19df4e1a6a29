package tape

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/enzyme"
	"github.com/gomlir/gomlir/dialects/internal/derivbuild"
	"github.com/gomlir/gomlir/dialects/scf"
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
	b := mlir.NewBuilder(root.Op().Context())
	local := map[*mlir.Value]bool{}
	for op := range mlir.All[*enzyme.InitOp](root) {
		local[op.Storage()] = isLocal(op.Storage())
	}
	for _, op := range slices.Collect(root.Op().WalkPost()) {
		poller.Poll()
		if !op.Erased() && isStructured(op) {
			b.Loc = op.Loc()
			carryCells(b, op, local)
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
	return pass.Apply(root, memslot.Mem2Reg)
}

// isLocal reports whether storage is reached only by name, and only through ops that [carryCells] understands.
func isLocal(storage *mlir.Value) bool {
	for use := range storage.Uses() {
		if !slices.Contains([]*mlir.OpDef{enzyme.GetDef, enzyme.SetDef, enzyme.PushDef, enzyme.PopDef}, use.User().Def()) || use.Index() != 0 {
			return false
		}
		for op := use.User(); op.ParentRegion() != storage.Region(); op = op.Parent() {
			if !isStructured(op.Parent()) {
				return false
			}
		}
	}
	return true
}

func isStructured(op *mlir.Op) bool {
	return slices.Contains([]*mlir.OpDef{scf.ForDef, scf.WhileDef, scf.IfDef, scf.IndexSwitchDef}, op.Def())
}

func isCellAccess(op *mlir.Op) bool { return op.Def() == enzyme.GetDef || op.Def() == enzyme.SetDef }

// carryCells moves the accesses to outer cells out of op's blocks: they are read before it,
// carried through it as values, and written after it.
func carryCells(b *mlir.Builder, op *mlir.Op, local map[*mlir.Value]bool) {
	var written []*mlir.Value
	before, position := map[*mlir.Value]*mlir.Value{}, map[*mlir.Value]int{}
	b.Point = mlir.Before(op)
	for _, r := range op.Regions() {
		promoteConfined(b, r.Entry(), local)
		for inner := range r.Ops() {
			if !isCellAccess(inner) || !local[inner.Operand(0)] || op.Contains(inner.Operand(0).Op()) {
				continue
			}
			cell := inner.Operand(0)
			if before[cell] == nil {
				before[cell] = enzyme.Get(b, cell)
			}
			if _, known := position[cell]; !known && inner.Def() == enzyme.SetDef {
				position[cell], written = len(written), append(written, cell)
			}
		}
	}
	if len(before) == 0 {
		return
	}
	isLoop := op.Def() == scf.ForDef || op.Def() == scf.WhileDef
	inits := make([]*mlir.Value, len(written))
	for i, cell := range written {
		inits[i] = before[cell]
	}
	for _, r := range op.Regions() {
		if r.Empty() {
			b.EnsureTerminator(r, scf.YieldDef)
		}
		current := slices.Clone(inits)
		for i := range current {
			if isLoop {
				current[i] = r.Entry().AddArg(inits[i].Type(), op.Loc())
			}
		}
		for inner := range r.Ops() {
			if !isCellAccess(inner) || before[inner.Operand(0)] == nil {
				continue
			}
			switch i, carried := position[inner.Operand(0)]; {
			case inner.Def() == enzyme.SetDef:
				current[i] = inner.Operand(1)
			case carried:
				inner.Result(0).ReplaceUses(current[i])
			default:
				inner.Result(0).ReplaceUses(before[inner.Operand(0)])
			}
			inner.Erase()
		}
		end := r.Entry().Last()
		end.SetOperands(slices.Concat(end.Operands(), current)...)
	}
	operands := op.Operands()
	if isLoop {
		operands = slices.Concat(operands, inits)
	}
	results := slices.Concat(mlir.TypesOf(op.Results()), mlir.TypesOf(inits))
	wider := b.Build(op.Info(), &mlir.Parts{Operands: operands, Results: results, Props: op.Props(), Attrs: op.Attrs(), Regions: op.Regions()})
	for i, v := range wider.Results() {
		if own := len(op.Results()); i < own {
			op.Result(i).ReplaceUses(v)
		} else {
			enzyme.Set(b, written[i-own], v)
		}
	}
	op.Erase()
	for _, v := range before {
		if v.Unused() {
			v.Op().Erase()
		}
	}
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
