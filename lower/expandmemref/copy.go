package expandmemref

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/alias"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/lower/memreftollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

// Copies is expand-strided-copy, which MLIR does not have. What it leaves of ranked memrefs needs only memmove, and the others
// do not overlap.
var Copies = &pass.Pass{
	Name: "expand-strided-copy",
	Doc:  "turns a memref.copy whose elements have gaps into loops, through a new buffer if source and target overlap.",
	Run:  expandCopies,
}

func expandCopies(r *pass.Run) error {
	copies := slices.DeleteFunc(slices.Collect(mlir.All[*memref.CopyOp](r.Op)), memreftollvm.CopiesBytes)
	if len(copies) == 0 {
		r.Unchanged()
		return nil
	}
	// Aliases are found before anything changes.
	var aliases alias.Info
	overlaps := make([]bool, len(copies))
	for i, op := range copies {
		overlaps[i] = mayOverlap(&aliases, op.Source(), op.Target())
	}
	rewriter := r.Rewriter()
	for i, op := range copies {
		if overlaps[i] || isRanked(op.Source()) && isRanked(op.Target()) {
			rewriter.Attempt("expand-strided-copy", op.Op(), func() {
				rewriter.StandAt(op)
				expandCopy(rewriter.Builder, op, overlaps[i])
				rewriter.Erase(op)
			})
		}
	}
	return nil
}

// mayOverlap takes two memory spaces to be apart, unless one memref is cast from the other's buffer, or either is in the default space,
// which on a GPU reaches all the others.
func mayOverlap(aliases *alias.Info, x, y *mlir.Value) bool {
	if a, b := shaped.MemRefOf(x).Space(), shaped.MemRefOf(y).Space(); a != b && a != nil && b != nil {
		return slices.ContainsFunc(aliases.Underlying(x), func(v *mlir.Value) bool { return slices.Contains(aliases.Underlying(y), v) })
	}
	return aliases.Alias(x, y) != alias.No
}

func isRanked(m *mlir.Value) bool { return shaped.MemRefOf(m).Ranked() }

func expandCopy(b *mlir.Builder, op *memref.CopyOp, mayOverlap bool) {
	from, to := op.Source(), op.Target()
	direct := func(b *mlir.Builder) []*mlir.Value {
		copyElements(b, from, to)
		return nil
	}
	staged := func(b *mlir.Builder) []*mlir.Value {
		copyThroughBuffer(b, from, to)
		return nil
	}
	_, onDevice := mlir.Enclosing[*gpu.ModuleOp](op)
	switch {
	case !mayOverlap:
		direct(b)
	case onDevice:
		copyOnDevice(b, op)
	case memref.HasSpan(op, from) && memref.HasSpan(op, to):
		scf.BuildIf(b, memref.Apart(b, from, to), direct, staged)
	default:
		staged(b)
	}
}

// mostPrivate is the most elements that a work-item keeps on its stack for one copy.
const mostPrivate = 256

// copyOnDevice does without malloc, which a kernel cannot count on, and without addresses, which AMD's buffers lack.
// As in MLIR, source and target must not overlap if they do not fit on the stack.
func copyOnDevice(b *mlir.Builder, op *memref.CopyOp) {
	from, to := op.Source(), op.Target()
	for _, t := range []*mlir.MemRefType{shaped.MemRefOf(from), shaped.MemRefOf(to)} {
		if fn, ok := mlir.Enclosing[mlir.Function](op); ok && t.Static() && t.NumElements() <= mostPrivate {
			stage := memref.Alloca(b.At(mlir.AtStart(fn.Op().Region(0).Entry())), b.Context().MemRefType(t.Shape(), t.Elem(), nil, nil))
			copyElements(b, from, stage)
			from = stage
			break
		}
	}
	copyElements(b, from, to)
}

func copyThroughBuffer(b *mlir.Builder, from, to *mlir.Value) {
	like := from
	if !isRanked(like) {
		like = to
	}
	buffers, stage := allocateLike(b, like)
	copyElements(b, from, stage)
	copyElements(b, stage, to)
	for _, buffer := range buffers {
		memref.Dealloc(b, buffer)
	}
}

// allocateLike builds a new memref with the shape of m, and returns what must be freed after it.
func allocateLike(b *mlir.Builder, m *mlir.Value) (buffers []*mlir.Value, fresh *mlir.Value) {
	ctx, elem := b.Context(), shaped.MemRefOf(m).Elem()
	if isRanked(m) {
		sizes := sizesOf(b, m)
		fresh = memref.Alloc(b, ctx.MemRefType(slices.Repeat([]int64{mlir.Dynamic}, len(sizes)), elem, nil, nil), sizes...)
		return []*mlir.Value{fresh}, fresh
	}
	row := func(elem mlir.Type, size *mlir.Value) *mlir.Value {
		return memref.Alloc(b, ctx.MemRefType([]int64{mlir.Dynamic}, elem, nil, nil), size)
	}
	rank, one := memref.Rank(b, m), arith.ConstantIndex(b, 1)
	shape := row(mlir.Index, rank)
	count := scf.BuildFor(b, arith.ConstantIndex(b, 0), rank, one, []*mlir.Value{one},
		func(b *mlir.Builder, dim *mlir.Value, count []*mlir.Value) []*mlir.Value {
			size := memref.Dim(b, m, dim)
			memref.Store(b, size, shape, dim)
			return []*mlir.Value{arith.MulI(b, count[0], size)}
		})
	elements := row(elem, count.Op().Result(0))
	return []*mlir.Value{elements, shape}, memref.Reshape(b, ctx.UnrankedMemRefType(elem, nil), elements, shape)
}

func sizesOf(b *mlir.Builder, m *mlir.Value) []*mlir.Value {
	sizes := make([]*mlir.Value, shaped.MemRefOf(m).Rank())
	for i := range sizes {
		sizes[i] = memref.Dim(b, m, arith.ConstantIndex(b, int64(i)))
	}
	return sizes
}

// copyElements copies between memrefs that do not overlap.
func copyElements(b *mlir.Builder, from, to *mlir.Value) {
	if !isRanked(from) || !isRanked(to) {
		memref.Copy(b, from, to)
		return
	}
	zero, one := arith.ConstantIndex(b, 0), arith.ConstantIndex(b, 1)
	sizes := sizesOf(b, from)
	var nest func(b *mlir.Builder, at []*mlir.Value)
	nest = func(b *mlir.Builder, at []*mlir.Value) {
		if len(at) == len(sizes) {
			memref.Store(b, memref.Load(b, from, at...), to, at...)
			return
		}
		scf.BuildFor(b, zero, sizes[len(at)], one, nil, func(b *mlir.Builder, i *mlir.Value, _ []*mlir.Value) []*mlir.Value {
			nest(b, append(at, i))
			return nil
		})
	}
	nest(b, nil)
}
