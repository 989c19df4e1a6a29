package deriv

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/internal/cancel"
	"github.com/gomlir/gomlir/mlir"
)

// The reverse of an update in place clears an adjoint in memory, and then adds to it. A compiler cannot join the two
// if an addition that may alias comes between them, as it does not know that additions commute.

// A regrouper holds back clears, and the additions that may alias them, while it goes through a block.
type regrouper struct {
	*target
	// sets has stores that do not overlap each other, and additions has stores of sums that follow them.
	sets, additions []*mlir.Op
}

// maxHeld bounds the stores that are held back, as each access is compared with them all.
const maxHeld = 16

// regroup turns each clear that is followed by an addition to the same place into one store.
func (t *target) regroup(fn *mlir.Op) {
	poller := cancel.Of(fn)
	for b := range fn.Region(0).Blocks() {
		g := regrouper{target: t}
		for op := b.First(); op != nil; {
			poller.Poll()
			op = g.visit(op)
		}
	}
}

// visit handles op, or the addition that starts with it, and returns the next op.
func (g *regrouper) visit(op *mlir.Op) *mlir.Op {
	next := op.Next()
	if len(g.sets)+len(g.additions) >= maxHeld {
		g.release(op)
	}
	switch {
	case startsAddition(op):
		next = next.Next().Next()
		g.add(op)
	case (op.Def() == llvm.LoadDef || op.Def() == llvm.StoreDef) && !isOrdered(op):
		if g.meets(op, g.sets) || g.meets(op, g.additions) {
			g.release(op)
		}
		if op.Def() == llvm.StoreDef && mlir.IsFloat(op.Operand(0), 0) {
			g.sets = append(g.sets, op)
		}
	case next == nil || !mlir.IsEffectFree(op) && !strings.HasPrefix(calleeName(op), popName):
		g.release(op)
	}
	return next
}

// startsAddition reports whether op and the two after it add to memory, in a way that may be reordered.
func startsAddition(op *mlir.Op) bool {
	if op.Def() != llvm.LoadDef || isOrdered(op) || op.Result(0).OnlyUse() == nil {
		return false
	}
	const needed = opcode.Reassociate | opcode.NoSignedZeros
	sum := op.Next()
	if sum.Def() != llvm.FAddDef || opcode.Of(sum).Flags&needed != needed || sum.Operand(0) != op.Result(0) || sum.Result(0).OnlyUse() == nil {
		return false
	}
	store := sum.Next()
	return store.Def() == llvm.StoreDef && !isOrdered(store) && store.Operand(0) == sum.Result(0) && store.Operand(1) == op.Operand(0)
}

func (g *regrouper) add(load *mlir.Op) {
	sum := load.Next()
	store := sum.Next()
	i := slices.IndexFunc(g.sets, func(set *mlir.Op) bool {
		distance, ok := g.distance(set, store)
		return ok && distance == autodiff.Place{} && set.Operand(0).Type() == store.Operand(0).Type()
	})
	switch {
	case i >= 0:
		sum.SetOperand(0, g.sets[i].Operand(0))
		load.Erase()
		g.sets[i].Erase()
		g.sets[i] = store
	case g.meets(store, g.sets):
		g.additions = append(g.additions, store)
	}
}

// release moves all that is held back to before an op.
func (g *regrouper) release(before *mlir.Op) {
	for _, store := range g.sets {
		store.Move(mlir.Before(before))
	}
	for _, store := range g.additions {
		sum := store.Operand(0).Op()
		for _, op := range []*mlir.Op{sum.Operand(0).Op(), sum, store} {
			op.Move(mlir.Before(before))
		}
	}
	g.sets, g.additions = nil, nil
}

// meets reports whether an access may overlap one of some stores.
func (g *regrouper) meets(access *mlir.Op, stores []*mlir.Op) bool {
	_, typ := accessed(access)
	return slices.ContainsFunc(stores, func(store *mlir.Op) bool {
		d, ok := g.distance(store, access)
		size, storeSize := g.sizeOf(typ), g.sizeOf(store.Operand(0).Type())
		if !ok || size == 0 || storeSize == 0 {
			return true
		}
		if d.Stride == 0 {
			return -size < d.Offset && d.Offset < storeSize
		}
		// Indices may wrap around, which keeps only a small power of two of their stride.
		stride := min(d.Stride&-d.Stride, 1<<8)
		offset := d.Offset & (stride - 1)
		return offset < storeSize || stride-offset < size
	})
}

// distance returns how far the address of one access lies after that of another, if both derive from one pointer.
func (g *regrouper) distance(from, to *mlir.Op) (autodiff.Place, bool) {
	const longest = 8
	start, _ := accessed(from)
	end, _ := accessed(to)
	var back autodiff.Place
	for range longest {
		forth, at := back, end
		for i := 0; i < longest && at != start && mlir.Is[*llvm.GEPOp](at.Op()); i++ {
			forth, at = forth.Plus(g.gepOffset(at.Op())), at.Op().Operand(0)
		}
		if at == start || !mlir.Is[*llvm.GEPOp](start.Op()) {
			return forth, at == start
		}
		step := g.gepOffset(start.Op())
		back, start = back.Plus(autodiff.Place{Offset: -step.Offset, Stride: step.Stride}), start.Op().Operand(0)
	}
	return autodiff.Place{}, false
}
