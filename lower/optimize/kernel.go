package optimize

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/linalg/tiling"
	"github.com/gomlir/gomlir/dialects/linalg/vectorize"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// A kernel builds the loops of a plan.
type kernel struct {
	plan
	ends shaped.Indices
	// counters has the first step of each loop that the code being built is in.
	counters []*mlir.Value
	// panels has the buffer of each input that is packed.
	panels []*mlir.Value
}

// apply replaces op with the plan's loops.
func (p plan) apply(r *rewrite.Rewriter, op linalg.Structured) {
	if depth := p.depth(); depth > 0 {
		// An op whose subscripts cannot be cut only misses the cache more often.
		sizes := append(make(shaped.Indices, p.reductions[0]), shaped.Index{N: depth})
		if tiled, err := tiling.Tile(r, op, tiling.Options{Sizes: sizes}); err == nil {
			op, _ = mlir.As[linalg.Structured](tiled.Op)
			p.op = op
		}
	}
	r.StandAt(op)
	k := &kernel{plan: p, ends: linalg.LoopSizes(r, op), counters: make([]*mlir.Value, len(p.sizes)), panels: make([]*mlir.Value, len(p.maps))}
	for i := range op.Inputs() {
		if p.packs(i) {
			sizes := append(shaped.Indices(lists.Pick(k.ends, p.panelLoops(i))), shaped.Index{N: p.width})
			k.panels[i] = memref.Alloc(r, r.Context().MemRefType(sizes.Static(), linalg.ElemType(p.operand(i)), nil, nil), sizes.Values()...)
			r.SetAttr(k.panels[i].Op(), "alignment", r.Context().IntAttr(mlir.I64, 64))
		}
	}
	outer := slices.DeleteFunc(slices.Clone(p.independent), func(loop int) bool { return loop == p.across || loop == p.down })
	k.loops(r.Builder, outer, nil, func(b *mlir.Builder, _ []*mlir.Value) []*mlir.Value {
		k.blocks(b, p.across, p.width, func(b *mlir.Builder, width int64) {
			k.pack(b, width)
			k.blocks(b, p.down, p.rows, func(b *mlir.Builder, rows int64) { k.tile(b, width, rows) })
		})
		return nil
	})
	for _, panel := range k.panels {
		if panel != nil {
			memref.Dealloc(r, panel)
		}
	}
	r.Erase(op)
}

func (k *kernel) end(b *mlir.Builder, loop int) *mlir.Value {
	return arith.IndexValue(b, k.ends[loop])
}

// loops builds a nest of some of the op's loops, which carries values.
func (k *kernel) loops(b *mlir.Builder, loops []int, inits []*mlir.Value,
	body func(*mlir.Builder, []*mlir.Value) []*mlir.Value,
) []*mlir.Value {
	if len(loops) == 0 {
		return body(b, inits)
	}
	return scf.BuildFor(b, arith.ConstantIndex(b, 0), k.end(b, loops[0]), arith.ConstantIndex(b, 1), inits,
		func(b *mlir.Builder, counter *mlir.Value, carried []*mlir.Value) []*mlir.Value {
			k.counters[loops[0]] = counter
			return k.loops(b, loops[1:], carried, body)
		}).Outputs()
}

// blocks builds a loop that takes so many steps of one of the op's at a time, and then what takes the steps that are left.
func (k *kernel) blocks(b *mlir.Builder, loop int, size int64, body func(b *mlir.Builder, size int64)) {
	if loop == none {
		body(b, 1)
		return
	}
	run := func(from, to *mlir.Value, size int64) {
		scf.BuildFor(b, from, to, arith.ConstantIndex(b, size), nil, func(b *mlir.Builder, counter *mlir.Value, _ []*mlir.Value) []*mlir.Value {
			k.counters[loop] = counter
			body(b, size)
			return nil
		})
	}
	from, end := arith.ConstantIndex(b, 0), k.ends[loop]
	if end.Value == nil {
		whole := arith.ConstantIndex(b, end.N-end.N%size)
		run(from, whole, size)
		if end.N%size > 0 {
			k.counters[loop] = whole
			body(b, end.N%size)
		}
		return
	}
	for ; size > 0; size = smaller(size) {
		to := arith.SubI(b, end.Value, arith.RemUI(b, arith.SubI(b, end.Value, from), arith.ConstantIndex(b, size)))
		run(from, to, size)
		from = to
	}
}

// smaller returns the size of the blocks for what those of a size leave over, and 0 after 1.
func smaller(size int64) int64 {
	if size == 1 {
		return 0
	}
	return max(size/4, 1)
}

// pack fills the panels for the current steps of the loop across.
func (k *kernel) pack(b *mlir.Builder, width int64) {
	for i, panel := range k.panels {
		if panel == nil {
			continue
		}
		k.loops(b, k.panelLoops(i), nil, func(b *mlir.Builder, _ []*mlir.Value) []*mlir.Value {
			store(b, k.load(b, i, k.counters, width), panel, k.inPanel(b, i))
			return nil
		})
	}
}

func (k *kernel) inPanel(b *mlir.Builder, i int) []*mlir.Value {
	return append(lists.Pick(k.counters, k.panelLoops(i)), arith.ConstantIndex(b, 0))
}

// tile builds the work on some rows of the inits, which stay in registers until the reduction loops end.
func (k *kernel) tile(b *mlir.Builder, width, rows int64) {
	inputs, inits := len(k.op.Inputs()), len(k.op.Inits())
	var start []*mlir.Value
	for row := range rows {
		for i := inputs; i < len(k.maps); i++ {
			var old *mlir.Value
			if len(k.reductions) > 0 || k.isRead(i) {
				old = k.load(b, i, advanced(b, k.counters, k.down, row), width)
			}
			start = append(start, old)
		}
	}
	final := k.loops(b, k.reductions, start, func(b *mlir.Builder, old []*mlir.Value) (next []*mlir.Value) {
		elements := slices.Clone(k.op.Op().Operands())
		for row := range rows {
			at := advanced(b, k.counters, k.down, row)
			for i := range inputs {
				switch {
				case !k.isRead(i) || row > 0 && !k.uses(i, k.down):
				case k.panels[i] != nil:
					elements[i] = load(b, k.panels[i], k.inPanel(b, i), width)
				default:
					elements[i] = k.load(b, i, at, width)
				}
			}
			copy(elements[inputs:], old[int(row)*inits:])
			next = append(next, k.evaluate(b, elements, at, width)...)
		}
		return next
	})
	for j, v := range final {
		k.store(b, v, inputs+j%inits, advanced(b, k.counters, k.down, int64(j/inits)), width)
	}
}

// evaluate builds the body for a row.
func (k *kernel) evaluate(b *mlir.Builder, elements, at []*mlir.Value, width int64) []*mlir.Value {
	if width == 1 {
		return linalg.Evaluate(b, k.op, elements, func(loop int) *mlir.Value { return at[loop] })
	}
	lanes := vectorize.Lanes{Builder: b, Shape: []int64{width}, Counter: func(loop int) *mlir.Value {
		if loop != k.across {
			return at[loop]
		}
		t := b.Context().VectorType([]int64{width}, mlir.Index)
		return arith.AddI(b, vector.Broadcast(b, t, at[loop]), vector.Step(b, t))
	}}
	lanes.Run(k.op, elements)
	return lists.Map(k.op.Body().Last().Operands(), lanes.Vector)
}

// advanced returns the counters with that of one loop some steps further.
func advanced(b *mlir.Builder, counters []*mlir.Value, loop int, steps int64) []*mlir.Value {
	if steps == 0 {
		return counters
	}
	counters = slices.Clone(counters)
	counters[loop] = arith.AddI(b, counters[loop], arith.ConstantIndex(b, steps))
	return counters
}

// load builds a row of operand i, which is a scalar if all its elements are the same one.
func (k *kernel) load(b *mlir.Builder, i int, at []*mlir.Value, width int64) *mlir.Value {
	how := k.access(i, k.across)
	if how == same {
		width = 1
	}
	if how != scattered || width == 1 {
		return load(b, k.operand(i), linalg.Subscripts(b, k.maps[i], at), width)
	}
	var elements []*mlir.Value
	for lane := range width {
		elements = append(elements, k.load(b, i, advanced(b, at, k.across, lane), 1))
	}
	return vector.FromElements(b, b.Context().VectorType([]int64{width}, elements[0].Type()), elements)
}

func (k *kernel) store(b *mlir.Builder, row *mlir.Value, i int, at []*mlir.Value, width int64) {
	if width == 1 {
		memref.Store(b, row, k.operand(i), linalg.Subscripts(b, k.maps[i], at)...)
		return
	}
	if k.access(i, k.across) == contiguous {
		vector.Store(b, row, k.operand(i), linalg.Subscripts(b, k.maps[i], at))
		return
	}
	for lane := range width {
		k.store(b, vector.Extract(b, row, nil, []int64{lane}), i, advanced(b, at, k.across, lane), 1)
	}
}

func load(b *mlir.Builder, buffer *mlir.Value, subscripts []*mlir.Value, width int64) *mlir.Value {
	if width == 1 {
		return memref.Load(b, buffer, subscripts...)
	}
	return vector.Load(b, b.Context().VectorType([]int64{width}, linalg.ElemType(buffer)), buffer, subscripts)
}

func store(b *mlir.Builder, row, buffer *mlir.Value, subscripts []*mlir.Value) {
	if mlir.AnyVector.Accepts(row.Type()) {
		vector.Store(b, row, buffer, subscripts)
	} else {
		memref.Store(b, row, buffer, subscripts...)
	}
}
