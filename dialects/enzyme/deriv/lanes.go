package deriv

import (
	"slices"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/enzyme"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// A laneSet converts between a value with a leading dimension and one value for each of its entries.
type laneSet struct {
	*mlir.Builder
	width int
	// borrowed pairs each copy of a memref's entry with the entry.
	borrowed [][2]*mlir.Value
}

func (l *laneSet) split(v *mlir.Value) (lanes []*mlir.Value) {
	if l.width == 1 {
		return []*mlir.Value{v}
	}
	for i := range l.width {
		at := []*mlir.Value{arith.ConstantIndex(l, int64(i))}
		t, isMemory := v.Type().(*mlir.MemRefType)
		if !isMemory {
			lanes = append(lanes, entryOf(l.Builder, v, at))
			continue
		}
		// A view would have an offset, which the type of the function's argument lacks.
		slice := sliceAt(l.Builder, v, at)
		var sizes []*mlir.Value
		for _, size := range slice.Sizes {
			sizes = append(sizes, mlir.Maybe(size.Value)...)
		}
		entry := memref.SubView(l, v, slice, 0)
		own := memref.Alloc(l, l.Context().MemRefType(t.Shape()[1:], t.Elem(), nil, t.Space()), sizes...)
		memref.Copy(l, entry, own)
		lanes, l.borrowed = append(lanes, own), append(l.borrowed, [2]*mlir.Value{own, entry})
	}
	return lanes
}

// splitInputs returns the inputs of a request as its derivative takes them.
func (l *laneSet) splitInputs(request autodiff.Request, inputs []*mlir.Value) (args []*mlir.Value) {
	for _, activity := range request.Args {
		args, inputs = append(args, inputs[0]), inputs[1:]
		if activity.HasShadow() {
			args, inputs = append(args, l.split(inputs[0])...), inputs[1:]
		}
	}
	for _, seed := range inputs {
		args = append(args, l.split(seed)...)
	}
	return args
}

// joinOutputs turns what a derivative returns into values like the results of its request.
func (l *laneSet) joinOutputs(list outputs, values, like []*mlir.Value) (results []*mlir.Value) {
	for i, out := range list {
		if out.wide {
			results, values = append(results, l.join(values[:l.width], like[i].Type())), values[l.width:]
		} else {
			results, values = append(results, values[0]), values[1:]
		}
	}
	return results
}

func (l *laneSet) copyAgain() {
	for _, pair := range l.borrowed {
		memref.Copy(l, pair[1], pair[0])
	}
}

func (l *laneSet) copyBack() {
	for _, pair := range l.borrowed {
		memref.Copy(l, pair[0], pair[1])
		memref.Dealloc(l, pair[0])
	}
}

func (l *laneSet) join(lanes []*mlir.Value, t mlir.Type) *mlir.Value {
	if l.width == 1 {
		return lanes[0]
	}
	return stacked(l.Builder, lanes, t)
}

func stacked(b *mlir.Builder, entries []*mlir.Value, t mlir.Type) *mlir.Value {
	if !mlir.AnyTensor.Accepts(entries[0].Type()) {
		return tensor.FromElements(b, t, entries)
	}
	whole := tensor.Empty(b, t, nil)
	for i, v := range entries {
		whole = withEntry(b, whole, v, []*mlir.Value{arith.ConstantIndex(b, int64(i))})
	}
	return whole
}

// sliceAt returns the slice of v at the given place of its leading dimensions.
func sliceAt(b *mlir.Builder, v *mlir.Value, at []*mlir.Value) (s shaped.Slice) {
	for i, n := range v.Type().(mlir.ShapedType).Shape() {
		offset, size := shaped.Index{}, shaped.Index{N: n}
		if i < len(at) {
			offset, size = shaped.Index{Value: at[i]}, shaped.Index{N: 1}
		} else if n == mlir.Dynamic {
			size = shaped.Index{Value: memref.Dim(b, v, arith.ConstantIndex(b, int64(i)))}
		}
		s.Offsets, s.Sizes, s.Strides = append(s.Offsets, offset), append(s.Sizes, size), append(s.Strides, shaped.Index{N: 1})
	}
	return s
}

func entryOf(b *mlir.Builder, v *mlir.Value, at []*mlir.Value) *mlir.Value {
	if v.Type().(mlir.ShapedType).Rank() == len(at) {
		return tensor.Extract(b, v, at...)
	}
	leading := make([]int, len(at))
	for i := range leading {
		leading[i] = i
	}
	return tensor.ExtractSlice(b, v, sliceAt(b, v, at), leading...)
}

// asType wraps a scalar where a tensor of rank zero is wanted.
func asType(b *mlir.Builder, v *mlir.Value, t mlir.Type) *mlir.Value {
	if v.Type() == t {
		return v
	}
	return tensor.FromElements(b, t, []*mlir.Value{v})
}

func withEntry(b *mlir.Builder, whole, entry *mlir.Value, at []*mlir.Value) *mlir.Value {
	if mlir.AnyTensor.Accepts(entry.Type()) {
		return tensor.InsertSlice(b, entry, whole, sliceAt(b, whole, at))
	}
	return tensor.Insert(b, entry, whole, at...)
}

type entryBuilder func(b *mlir.Builder, at []*mlir.Value) []*mlir.Value

// tabulate builds tensors from their entries at each place of the leading dimensions.
func tabulate(b *mlir.Builder, leading []int64, types []mlir.Type, entries entryBuilder) []*mlir.Value {
	var nest func(b *mlir.Builder, at, wholes []*mlir.Value) []*mlir.Value
	nest = func(b *mlir.Builder, at, wholes []*mlir.Value) []*mlir.Value {
		if len(at) < len(leading) {
			return scf.BuildFor(b, arith.ConstantIndex(b, 0), arith.ConstantIndex(b, leading[len(at)]), arith.ConstantIndex(b, 1), wholes,
				func(b *mlir.Builder, i *mlir.Value, wholes []*mlir.Value) []*mlir.Value {
					return nest(b, append(at, i), wholes)
				}).Outputs()
		}
		wholes = slices.Clone(wholes)
		for i, v := range entries(b, at) {
			wholes[i] = withEntry(b, wholes[i], v, at)
		}
		return wholes
	}
	var empty []*mlir.Value
	for _, t := range types {
		empty = append(empty, tensor.Empty(b, t, nil))
	}
	return nest(b, nil, empty)
}

func lowerLanes(r *rewrite.Rewriter, op *mlir.Op) error {
	b, t := r.Builder, op.Result(0).Type()
	switch view := op.View().(type) {
	case *enzyme.ConcatOp:
		r.Replace(op, stacked(b, view.Inputs(), t))
	case *enzyme.ExtractOp:
		r.Replace(op, asType(b, entryOf(b, view.Input(), []*mlir.Value{arith.ConstantIndex(b, view.Index())}), t))
	case *enzyme.BroadcastOp:
		r.Replace(op, broadcast(b, view.Input(), view.Shape()))
	}
	return nil
}

func broadcast(b *mlir.Builder, v *mlir.Value, leading []int64) *mlir.Value {
	t := widened(v, leading)
	if !mlir.AnyTensor.Accepts(v.Type()) {
		return tensor.Splat(b, t, v, nil)
	}
	return tabulate(b, leading, []mlir.Type{t}, func(*mlir.Builder, []*mlir.Value) []*mlir.Value { return []*mlir.Value{v} })[0]
}
