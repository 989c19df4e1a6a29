package interp

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
)

// A Typed is a value with its type, as [Machine.Call] returns it. For a memref, its methods read memory as it is then.
type Typed struct {
	Type    mlir.Type
	Value   Value
	machine *Machine
}

// Typed pairs a value of the machine with its type.
func (m *Machine) Typed(t mlir.Type, v Value) Typed { return Typed{t, v, m} }

// inspect runs code that looks at the value, without disturbing the count of steps.
func (t Typed) inspect(look func(f *Frame)) bool {
	m := t.machine
	defer func(steps, budget int64) { m.steps, m.budget = steps, budget }(m.steps, m.budget)
	return m.Do(func(f *Frame) {
		m.budget = math.MaxInt64
		look(f)
	}) == nil
}

func (t Typed) codec() (c *Codec) {
	if c = t.machine.codecs[t.Type]; c == nil {
		c = new(Codec)
		t.inspect(func(f *Frame) { c = f.Codec(t.Type) })
	}
	return c
}

// Int returns the low 64 bits of an integer, which is read as signed unless it is an i1 or its type is unsigned.
func (t Typed) Int() int64 {
	if t.Type == mlir.I1 || isUnsigned(t.Type) {
		return int64(t.Value.bits)
	}
	return t.Value.Int(t.codec().width)
}

// Float returns a float or an integer, rounded to a float64. Poison is NaN.
func (t Typed) Float() float64 {
	if t.Value.IsPoison() {
		return math.NaN()
	}
	if float, ok := t.Type.(*mlir.FloatType); ok {
		return t.Value.Float(float.Format()).Float64()
	}
	return float64(t.Int())
}

// Shape returns the sizes of a vector, tensor or memref, the length of another aggregate, and otherwise nil.
func (t Typed) Shape() []int64 {
	if m, ok := Unbox[*MemRef](t.Value); ok {
		return m.Sizes
	}
	if shape, ok := t.Value.Shape(); ok {
		return shape
	}
	if shaped, ok := t.Type.(mlir.ShapedType); ok && shaped.Static() {
		return shaped.Shape()
	}
	if tuple, ok := t.Type.(*mlir.TupleType); ok {
		return []int64{int64(len(tuple.Elems()))}
	}
	if c := t.codec(); c.isAggregate() {
		return []int64{c.len}
	}
	return nil
}

// Elems returns the parts of an aggregate, tensor or memref in row-major order.
// It reports false for a scalar, and for a memref that cannot be read.
func (t Typed) Elems() (elems []Typed, ok bool) {
	if tuple, ok := t.Type.(*mlir.TupleType); ok && !t.Value.IsPoison() {
		for i, elem := range tuple.Elems() {
			elems = append(elems, Typed{elem, t.Value.Elem(i), t.machine})
		}
		return elems, true
	}
	shaped, isShaped := t.Type.(mlir.ShapedType)
	if !isShaped && !t.codec().isAggregate() || t.Shape() == nil && t.Value.IsPoison() {
		return nil, false
	}
	ok = t.inspect(func(f *Frame) {
		whole := t.Value
		if mlir.AnyMemRef.Accepts(t.Type) {
			whole = Aggregate(f.memref(whole).Load(f, f.Codec(shaped.Elem()))...)
		}
		elems = make([]Typed, len(f.NewElems(t.Shape()...)))
		for i := range elems {
			if isShaped {
				elems[i] = Typed{shaped.Elem(), whole.Elem(i), t.machine}
			} else {
				part, _ := t.codec().Part(i)
				elems[i] = Typed{part.t, whole.Elem(i), t.machine}
			}
		}
	})
	return elems, ok
}

// Floats returns [Typed.Float] of each element.
func (t Typed) Floats() []float64 { return eachElem(t, Typed.Float) }

// Ints returns [Typed.Int] of each element.
func (t Typed) Ints() []int64 { return eachElem(t, Typed.Int) }

func eachElem[T any](t Typed, convert func(Typed) T) []T {
	elems, _ := t.Elems()
	list := make([]T, len(elems))
	for i, elem := range elems {
		list[i] = convert(elem)
	}
	return list
}

// Refines reports whether t may stand for original, which may be of another machine: it is the same wherever
// that is not poison. All NaNs count as the same, and so do pointers at one offset into allocations of one size.
func (t Typed) Refines(original Typed) bool {
	v, w := t.Value, original.Value
	if w.IsPoison() {
		return true
	}
	if want, ok := original.Elems(); ok {
		got, ok := t.Elems()
		return ok && slices.Equal(t.Shape(), original.Shape()) && slices.EqualFunc(got, want, Typed.Refines)
	}
	switch a, b := v.Allocation(), w.Allocation(); {
	case v.IsPoison():
		return false
	case a != nil && b != nil:
		return a.size == b.size && v.bits-a.address == w.bits-b.address
	case mlir.AnyMemRef.Accepts(t.Type):
		return true // The original's memory cannot be read.
	case mlir.AnyFloat.Accepts(t.Type) && math.IsNaN(t.Float()):
		return math.IsNaN(original.Float())
	case v.more != nil && w.more != nil:
		return reflect.DeepEqual(v.more.data, w.more.data)
	}
	return v == w
}

// String returns the value as text, such as 42, 1.5, true, poison or [[1, 2], [3, 4]].
func (t Typed) String() string {
	if t.Value.IsPoison() {
		return "poison"
	}
	if elems, ok := t.Elems(); ok {
		return listText(elems, t.Shape())
	}
	switch typ := t.Type.(type) {
	case *mlir.FloatType:
		return floatText(t.Value.Float(typ.Format()))
	case *mlir.IntegerType, *mlir.IndexType:
		if t.Type == mlir.I1 {
			return strconv.FormatBool(t.Value.bits != 0)
		}
		return string(t.Value.WideInt(t.codec().width).AppendDecimal(nil, !isUnsigned(t.Type)))
	case *mlir.MemRefType:
		return "unreadable"
	}
	if a := t.Value.Allocation(); a != nil && a.function != nil {
		name, _ := mlir.SymbolNameOf(a.Op)
		return "@" + name
	}
	if t.Value.more != nil && t.Value.more.data != nil {
		return fmt.Sprint(t.Value.more.data)
	}
	if t.codec().kind == pointerKind {
		return fmt.Sprintf("%#x", t.Value.bits)
	}
	return strconv.FormatUint(t.Value.bits, 10)
}

func listText(elems []Typed, shape []int64) string {
	if len(shape) == 0 {
		return elems[0].String()
	}
	if len(elems) == 0 {
		return "[]"
	}
	var texts []string
	for row := range slices.Chunk(elems, len(elems)/int(shape[0])) {
		texts = append(texts, listText(row, shape[1:]))
	}
	return "[" + strings.Join(texts, ", ") + "]"
}

// floatText returns the shortest text that reads back as x, with a point as MLIR's literals need.
func floatText(x apfloat.Float) string {
	switch {
	case x.IsNaN():
		return "nan"
	case x.IsInf() && x.IsNegative():
		return "-inf"
	case x.IsInf():
		return "inf"
	case x.Format().Width() > 64:
		return x.String()
	}
	size := 64
	if x.Format().Width() <= 32 {
		size = 32
	}
	format := byte('f')
	if magnitude := math.Abs(x.Float64()); magnitude != 0 && (magnitude < 1e-4 || magnitude >= 1e16) {
		format = 'e'
	}
	text := strconv.FormatFloat(x.Float64(), format, -1, size)
	if digits, exponent, scientific := strings.Cut(text, "e"); !strings.Contains(digits, ".") {
		text = digits + ".0"
		if scientific {
			text += "e" + exponent
		}
	}
	return text
}
