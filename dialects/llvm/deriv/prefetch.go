package deriv

import (
	"strings"

	"github.com/gomlir/gomlir/analysis/loops"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// A time step often computes in one nest of loops, and goes through the tape in another, which then only waits for memory.
// So the first nest fetches that part of the tape into the cache, a little before each run of its inner loops.

const (
	prefetchName = tapePrefix + "prefetch_"
	cacheLine    = 64
	// prefetchStep is how many bytes are fetched at once, and prefetchWindow how far that may get ahead of a stack's top.
	prefetchStep   = 1 << 10
	prefetchWindow = 1 << 17
)

// prefetchTape adds that to the nests of loops that leave the tape alone, beside a loop that uses one of fn's own stacks.
func (t *target) prefetchTape(fn *mlir.Op) {
	if !t.hosted() || t.triple() == "" {
		return
	}
	forest := loops.Find(fn)
	// within has a push or pop of each loop, and nested one from the loops in it.
	within, nested := map[*loops.Loop]*mlir.Op{}, map[*loops.Loop]*mlir.Op{}
	for call := range mlir.All[*llvm.CallOp](fn) {
		if op := call.Op(); hasAnyPrefix(calleeName(op), pushName, popName) {
			for l := forest.Of(op.Block()); l != nil && within[l] == nil; l = l.Parent {
				within[l], nested[l.Parent] = op, op
			}
		}
	}
	b := mlir.NewBuilder(t.ctx)
	for _, l := range forest.All() {
		access := nested[l.Parent]
		if l.Parent == nil || len(l.Children) == 0 || within[l] != nil || access == nil {
			continue
		}
		stack := access.Operand(0)
		if !mlir.Is[*llvm.AllocaOp](stack.Op()) || !stack.Block().IsEntry() {
			continue
		}
		b.Point, b.Loc = mlir.Before(stack.Op()), access.Loc()
		cursor := t.Cell(b, t.ptr)
		llvm.Store(b, llvm.Zero(b, t.ptr), cursor)
		b.Point = mlir.Before(l.Header.Last())
		t.prefetch(b, stack, cursor, strings.HasPrefix(calleeName(access), pushName))
	}
}

// prefetch fetches the next part of a stack's chunk, above its top or below. The cell cursor holds how far that has got.
func (t *target) prefetch(b *mlir.Builder, stack, cursor *mlir.Value, above bool) {
	name, limitField, sign, writes := "below", startField, -1, int64(0)
	if above {
		name, limitField, sign, writes = "above", endField, 1, 1
	}
	t.inlined(b, prefetchName+name, nil, []*mlir.Value{stack, cursor}, func(b *mlir.Builder, args []*mlir.Value) {
		top, cursor := t.loadField(b, args[0], topField), args[1]
		ahead := func(p *mlir.Value) *mlir.Value { return llvm.Mul(b, distance(b, top, p), i64(b, int64(sign))) }
		window := llvm.UMin(b, ahead(t.loadField(b, args[0], limitField)), i64(b, prefetchWindow))
		at := llvm.Load(b, t.ptr, cursor)
		at = llvm.Select(b, llvm.ICmp(b, ahead(at), window, llvm.IntUGT), top, at) // the top has passed it, or is in another chunk
		next := llvm.GEP(b, mlir.I8, at, sign*prefetchStep)
		when(b, llvm.ICmp(b, ahead(next), window, llvm.IntULE), func() {
			const secondLevel, data = 2, 1
			for offset := 0; offset < prefetchStep; offset += cacheLine {
				llvm.Prefetch(b, llvm.GEP(b, mlir.I8, at, sign*offset), writes, secondLevel, data)
			}
			llvm.Store(b, next, cursor)
		})
		llvm.Return(b)
	})
}
