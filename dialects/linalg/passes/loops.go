package passes

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
)

// The passes that turn structured ops on memrefs into loops. They leave those on tensors.
var (
	// ToLoops is convert-linalg-to-loops.
	ToLoops = loopPass("convert-linalg-to-loops", "scf.for", StructuredToLoops)
	// ToParallelLoops is convert-linalg-to-parallel-loops.
	ToParallelLoops = loopPass("convert-linalg-to-parallel-loops", "scf.parallel, and scf.for for reductions", toParallelLoops)
	// ToAffineLoops is convert-linalg-to-affine-loops.
	ToAffineLoops = loopPass("convert-linalg-to-affine-loops", "affine.for, or scf.for where a size is no affine symbol",
		loopPattern(func(b *mlir.Builder, n nest) { n.affine(b) }))
)

// StructuredToLoops is the pattern of [ToLoops].
var StructuredToLoops = loopPattern(func(b *mlir.Builder, n nest) { n.structured(b, nil) })

var toParallelLoops = rewrite.On("linalg-to-loops", func(r *rewrite.Rewriter, op linalg.Structured) {
	if !linalg.OnMemRefs(op) {
		return
	}
	parallel := linalg.Independent(op)
	if guard, err := GuardOf(op); err != nil {
		parallel = nil
	} else if slices.Contains(parallel, true) {
		guard.Build(r)
	}
	nest{r, op, linalg.LoopSizes(r, op)}.structured(r.Builder, parallel)
	r.Erase(op)
})

// ToFors replaces an op on memrefs, before which the rewriter must stand, with a nest of scf.for.
func ToFors(r *rewrite.Rewriter, op linalg.Structured) {
	nest{r, op, linalg.LoopSizes(r, op)}.structured(r.Builder, nil)
	r.Erase(op)
}

func loopPass(name, loops string, pattern *rewrite.Pattern) *pass.Pass {
	return &pass.Pass{Name: name, Doc: "turns structured ops on memrefs into " + loops + ".", Run: func(r *pass.Run) error {
		return drive(r, rewrite.Driver{Patterns: []*rewrite.Pattern{pattern}, Regions: rewrite.NoSimplification})
	}}
}

func loopPattern(build func(*mlir.Builder, nest)) *rewrite.Pattern {
	return rewrite.On("linalg-to-loops", func(r *rewrite.Rewriter, op linalg.Structured) {
		if linalg.OnMemRefs(op) {
			build(r.Builder, nest{r, op, linalg.LoopSizes(r, op)})
			r.Erase(op)
		}
	})
}

type nest struct {
	r     *rewrite.Rewriter
	op    linalg.Structured
	sizes shaped.Indices
}

// structured builds an scf.parallel for each run of loops that are marked, and an scf.for for each other one.
func (n nest) structured(b *mlir.Builder, parallel []bool) {
	zero, one := arith.ConstantIndex(b, 0), arith.ConstantIndex(b, 1)
	ends := make([]*mlir.Value, len(n.sizes))
	for i, size := range n.sizes {
		if same := slices.Index(n.sizes[:i], size); same >= 0 {
			ends[i] = ends[same]
		} else {
			ends[i] = arith.IndexValue(b, size)
		}
	}
	var inside func(b *mlir.Builder, counters []*mlir.Value) []*mlir.Value
	inside = func(b *mlir.Builder, counters []*mlir.Value) []*mlir.Value {
		first, run := len(counters), 0
		for first+run < len(parallel) && parallel[first+run] {
			run++
		}
		switch {
		case first == len(ends):
			n.point(b, counters, plainAccess)
		case run > 0:
			scf.BuildParallel(b, slices.Repeat([]*mlir.Value{zero}, run), ends[first:first+run], slices.Repeat([]*mlir.Value{one}, run),
				func(b *mlir.Builder, more []*mlir.Value) []*mlir.Value { return inside(b, append(counters, more...)) })
		default:
			scf.BuildFor(b, zero, ends[first], one, nil,
				func(b *mlir.Builder, i *mlir.Value, _ []*mlir.Value) []*mlir.Value {
					return inside(b, append(counters, i))
				})
		}
		return nil
	}
	inside(b, nil)
}

func (n nest) affine(b *mlir.Builder) {
	dynamic := n.sizes.Values()
	if slices.ContainsFunc(dynamic, func(v *mlir.Value) bool { return !affine.IsSymbol(v) }) {
		n.structured(b, nil)
		return
	}
	affine.BuildNest(b, n.sizes.Static(), func(b *mlir.Builder, counters []*mlir.Value) { n.point(b, counters, affineAccess) }, dynamic...)
}

// An access loads an element of an operand, or if value is set stores that.
type access func(b *mlir.Builder, o operand, counters []*mlir.Value, value *mlir.Value) *mlir.Value

func plainAccess(b *mlir.Builder, o operand, counters []*mlir.Value, value *mlir.Value) *mlir.Value {
	at := linalg.Subscripts(b, o.subscripts, counters)
	if value == nil {
		return memref.Load(b, o.value, at...)
	}
	memref.Store(b, value, o.value, at...)
	return nil
}

func affineAccess(b *mlir.Builder, o operand, counters []*mlir.Value, value *mlir.Value) *mlir.Value {
	at := affine.Dims(linalg.Subscripts(b, o.subscripts, counters)...)
	if value == nil {
		return affine.Load(b, o.value, at)
	}
	affine.Store(b, value, o.value, at)
	return nil
}

// point builds what the op does at one point of its loops, and takes the ops of its body for that.
func (n nest) point(b *mlir.Builder, counters []*mlir.Value, touch access) {
	operands, maps, body := n.op.Op().Operands(), n.op.Maps(), n.op.Body()
	for i, v := range operands {
		if body.Arg(i).Unused() {
			continue
		}
		if mlir.AnyMemRef.Accepts(v.Type()) {
			v = touch(b, operand{value: v, subscripts: maps[i]}, counters, nil)
		}
		n.r.ReplaceUses(body.Arg(i), v)
	}
	yield := body.Last()
	for inner := range body.Ops() {
		if index, ok := inner.View().(*linalg.IndexOp); ok {
			n.r.Replace(index, counters[index.Dim()])
		} else if inner != yield {
			n.r.Move(inner, b.Point)
		}
	}
	firstInit := len(n.op.Inputs())
	for i, next := range yield.Operands() {
		touch(b, operand{value: operands[firstInit+i], subscripts: maps[firstInit+i]}, counters, next)
	}
}
