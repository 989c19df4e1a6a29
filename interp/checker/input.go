package checker

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// An input is the arguments of one call.
type input struct {
	args []argument
	// wild says that a float is zero, huge, tiny or not finite, zero that one is zero, and signals that one is a signalling NaN.
	wild, zero, signals bool
}

type argument struct {
	value interp.Value
	// A memref or pointer gets fresh memory for each run, which holds value, unless it shares that of the
	// argument at sharing-1.
	sizes   []int64
	sharing int
}

const (
	// dynamicSize is that of every dynamic dimension, and pointeeWords the 32-bit words behind a pointer.
	dynamicSize  = 4
	pointeeWords = 64
	// mostElements bounds one argument, and elementBudget those of all inputs, unless that leaves too few.
	mostElements  = 1 << 16
	elementBudget = 1 << 15
)

// elementCount returns about how many numbers the shaped arguments hold. It is 1 at least.
func elementCount(params []mlir.Type) int {
	total := 0
	for _, t := range params {
		if shaped, ok := t.(mlir.ShapedType); ok && shaped.Ranked() {
			count := 1
			for _, size := range shaped.Shape() {
				if size == mlir.Dynamic {
					size = dynamicSize
				}
				count = min(count*int(min(size, mostElements)), mostElements)
			}
			total += count
		}
	}
	return max(total, 1)
}

func isPointer(t mlir.Type) bool {
	_, ok := t.(interface{ AddressSpace() int64 })
	return ok
}

// inputs returns about n inputs for parameters of the given types, and whether those are all that there are.
// Parameters that are not distinct may be given the same memory.
func (s *source) inputs(params []mlir.Type, n int, distinct bool) (list []input, all bool, err error) {
	numbers := slices.DeleteFunc(slices.Clone(params), func(t mlir.Type) bool { return widthOf(t) == 0 })
	rows, all := s.rows(numbers, n, interp.Poison)
	if len(numbers) < len(params) {
		const least = 32
		all, rows = false, slices.Repeat(rows, (min(n, least)+len(rows)-1)/len(rows))
	}
	if most := max(elementBudget/elementCount(params), 4); !all && len(rows) > most {
		s.Shuffle(len(rows), func(i, k int) { rows[i], rows[k] = rows[k], rows[i] })
		rows = rows[:most]
	}
	list = slices.Grow(list, len(rows))
	for count, row := range rows {
		in, pick := input{args: make([]argument, len(params))}, s.number
		if count%2 == 0 {
			pick = s.tame
		}
		for i, t := range params {
			if widthOf(t) > 0 {
				in.args[i].value, row = in.note(t, row[0]), row[1:]
			} else if in.args[i], err = s.argument(t, func(t mlir.Type) interp.Value { return in.note(t, pick(t)) }); err != nil {
				return nil, false, err
			}
			if first := slices.Index(params, t); first < i && !distinct && in.args[i].sizes != nil && s.IntN(4) == 0 {
				in.args[i].sharing = first + 1
			}
		}
		list = append(list, in)
	}
	return list, all, nil
}

func (in *input) note(t mlir.Type, v interp.Value) interp.Value {
	if float, ok := t.(*mlir.FloatType); ok && !v.IsPoison() {
		size := math.Abs(v.Float(float.Format()).Float64())
		in.signals = in.signals || v.Float(float.Format()).IsSignaling()
		in.zero, in.wild = in.zero || size == 0, in.wild || math.IsNaN(size) || size < 0.25 || size > 16
	}
	return v
}

func (s *source) argument(t mlir.Type, pick func(mlir.Type) interp.Value) (argument, error) {
	elem, sizes := mlir.Type(mlir.I32), []int64{pointeeWords}
	switch t := t.(type) {
	case *mlir.ComplexType:
		return argument{value: interp.Aggregate(pick(t.Elem()), pick(t.Elem()))}, nil
	case mlir.ShapedType:
		elem, sizes = t.Elem(), []int64{dynamicSize}
		if t.Ranked() {
			sizes = append([]int64{}, t.Shape()...)
		}
	default:
		if widthOf(t) > 0 {
			return argument{value: pick(t)}, nil
		} else if !isPointer(t) {
			return argument{}, nil // Zero is a value of every type.
		}
	}
	count := int64(1)
	for i := range sizes {
		if sizes[i] == mlir.Dynamic {
			sizes[i] = dynamicSize
		}
		count *= min(sizes[i], mostElements+1)
		if count > mostElements {
			return argument{}, fmt.Errorf("%s has more than %d elements", mlir.Brief(t), mostElements)
		}
	}
	elems := make([]interp.Value, count)
	for i := range elems {
		each, err := s.argument(elem, pick)
		if err != nil || each.sizes != nil {
			return argument{}, fmt.Errorf("no values can be made up for %s", mlir.Brief(t))
		}
		elems[i] = each.value
	}
	switch t.(type) {
	case *mlir.VectorType:
		return argument{value: interp.Aggregate(elems...)}, nil
	case *mlir.TensorType:
		return argument{value: interp.Tensor(sizes, elems)}, nil
	}
	return argument{value: interp.Aggregate(elems...), sizes: sizes}, nil
}

// place gives an argument the memory that it needs, and returns what is passed and the start of that memory.
func (a argument) place(f *interp.Frame, t mlir.Type) (passed, base interp.Value) {
	if memref, ok := t.(*mlir.MemRefType); ok {
		m := f.NewMemRef(memref, a.sizes, interp.Heap, 0)
		m.Store(f, f.Codec(memref.Elem()), a.value)
		return interp.Box(m), m.Base
	}
	word := f.Codec(mlir.I32)
	base = f.Allocate(interp.Request{Storage: interp.Heap, Size: pointeeWords * word.Stride, PointerWidth: int(8 * f.Codec(t).Size)})
	for i := range pointeeWords {
		word.Store(f, base.Offset(int64(i)*word.Stride), a.value.Elem(i))
	}
	return base, base
}

// describe returns the arguments as "x = 1, y = [2, 3]".
func (in input) describe(fn mlir.Function, names []string) (texts []string) {
	m, ctx := interp.New(fn), fn.Op().Context()
	params, _ := fn.Signature()
	for i, a := range in.args {
		var text string
		switch shaped, _ := params[i].(mlir.ShapedType); {
		case a.sharing > 0:
			text = names[a.sharing-1]
		case a.sizes == nil:
			text = m.Typed(params[i], a.value).String()
		case shaped == nil:
			text = "a pointer to the i32s " + m.Typed(ctx.VectorType(a.sizes, mlir.I32), a.value).String()
		default:
			count := 1
			for _, size := range a.sizes {
				count *= int(size)
			}
			text = m.Typed(ctx.TensorType(a.sizes, shaped.Elem(), nil), interp.Tensor(a.sizes, a.value.Elems(count))).String()
		}
		texts = append(texts, names[i]+" = "+clip(text))
	}
	return texts
}

func clip(text string) string {
	const most = 100
	if len(text) > most {
		return strings.ToValidUTF8(text[:most], "") + "..."
	}
	return text
}
