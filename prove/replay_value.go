package prove

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
)

// start returns the pointer to a block of the model, which it allocates the first time. It is null for one that the function makes.
func (t *trial) start(block int64) interp.Value {
	p, known := t.pointers[block]
	if known || block == 0 || block >= firstShared {
		return p
	}
	name := fmt.Sprintf("memory%d", len(t.names))
	var symbol *mlir.Op
	if g := t.globals[t.terms.Int(blockBits, block)]; g != nil {
		name, symbol = "@"+g.name, t.e.symbols.Lookup(moduleOf(t.e.op), g.name)
	}
	if symbol != nil {
		p = t.frame.Address(symbol)
	} else {
		var size int64
		for _, each := range t.blocks {
			if t.number(each) == block {
				size = t.number(t.outsideSize(each))
			}
		}
		p = t.frame.Allocate(interp.Request{Storage: interp.Heap, Size: size, Align: replaySize})
	}
	t.pointers[block], t.names[p.Allocation()] = p, name
	return p
}

// valueOf returns the value that lanes have in the model.
func (t *trial) valueOf(typ mlir.Type, v Value) interp.Value {
	parts, isAggregate := t.e.parts(typ)
	switch {
	case isAggregate:
		elems := make([]interp.Value, len(parts))
		for i, part := range parts {
			n := t.e.Lanes(part.t)
			elems[i], v = t.valueOf(part.t, v[:n]), v[n:]
		}
		if tensor, ok := typ.(*mlir.TensorType); ok {
			return interp.Tensor(tensor.Shape(), elems)
		}
		return interp.Aggregate(elems...)
	case t.values[v[0].Poison].IsTrue():
		return interp.Poison
	case v[0].Block == nil:
		return interp.WideInt(t.bits(v[0]))
	}
	p := t.start(t.number(v[0].Block)).Offset(t.number(v[0].Bits))
	if !mlir.AnyMemRef.Accepts(typ) {
		return p
	}
	var numbers []int64
	for _, l := range v[1:] {
		numbers = append(numbers, t.bits(l).Int64())
	}
	rank := len(numbers) / 2
	return interp.Box(&interp.MemRef{Base: p, Offset: numbers[0], Sizes: numbers[1 : 1+rank], Strides: numbers[1+rank:]})
}

func (t *trial) bits(l Lane) apint.Int {
	n, _ := t.values[l.Bits].Value()
	return n
}

func (t *trial) describe(typ mlir.Type, v Value) string {
	text, _ := t.lookAt(typ, t.valueOf(typ, v))
	return text
}

func (t *trial) input(arg argument) Input {
	if t.values[arg.undef].IsTrue() {
		return Input{Type: arg.t, Text: "undef"}
	}
	in := Input{Type: arg.t, Text: t.describe(arg.t, arg.value)}
	ctx := t.e.op.Context()
	var elems []mlir.Attribute
	for i, leaf := range t.e.leaves(arg.t) {
		switch l, format := arg.value[i], mlir.FloatFormat(leaf.t); {
		case leaf.pointer || t.values[l.Poison].IsTrue():
			return in
		case format != nil:
			elems = append(elems, ctx.ExactFloatAttr(apfloat.FromBits(format, t.bits(l))))
		default:
			elems = append(elems, ctx.WideIntAttr(leaf.t, t.bits(l).SExt(mlir.BitWidth(leaf.t))))
		}
	}
	switch shaped, isShaped := arg.t.(mlir.ShapedType); {
	case isShaped && mlir.BitWidth(shaped.Elem()) > 0 && !mlir.AnyComplex.Accepts(shaped.Elem()):
		in.Attr = ctx.DenseAttr(shaped, elems...)
	case len(elems) == 1 && t.e.leaves(arg.t)[0].t == arg.t:
		in.Attr = elems[0]
		if f, ok := in.Attr.(*mlir.FloatAttr); ok && f.Value().IsNaN() && f.Value().Bits() != f.Value().Format().NaN().Bits() {
			in.Text = fmt.Sprintf("nan (%#x)", f.Value().Bits().Big(false))
		}
	}
	return in
}

// lookAt returns the text of a value, and that of each number or pointer in it.
func (t *trial) lookAt(typ mlir.Type, v interp.Value) (text string, numbers []string) {
	typed := t.machine.Typed(typ, v)
	if m, ok := interp.Unbox[*interp.MemRef](v); ok {
		start, _ := t.lookAtPointer(m.Base.Offset(m.Offset * t.e.Stride(mlir.ElemType(typ))))
		text = fmt.Sprintf("%s of sizes %v and strides %v", start, m.Sizes, m.Strides)
		if t.names[m.Base.Allocation()] == "" {
			return typed.String(), t.appendNumbers([]string{fmt.Sprint(m.Sizes)}, typed)
		}
		if memref := typ.(*mlir.MemRefType); memref.Static() && memref.IdentityLayout() {
			text = start
		}
		return text, []string{text}
	}
	parts, isAggregate := t.e.parts(typ)
	switch {
	case !t.e.holdsPointer(typ):
		return typed.String(), t.appendNumbers(nil, typed)
	case !isAggregate:
		return t.lookAtPointer(v)
	}
	types := make([]mlir.Type, len(parts))
	for i, part := range parts {
		types[i] = part.t
	}
	texts, numbers := t.lookAtAll(types, v.Elems(len(parts)))
	return "[" + strings.Join(texts, ", ") + "]", numbers
}

func (t *trial) appendNumbers(numbers []string, v interp.Typed) []string {
	if v.Value.IsPoison() {
		return append(numbers, slices.Repeat([]string{"poison"}, t.e.Lanes(v.Type))...)
	}
	elems, ok := v.Elems()
	if !ok {
		return append(numbers, v.String())
	}
	for _, elem := range elems {
		numbers = t.appendNumbers(numbers, elem)
	}
	return numbers
}

func (t *trial) lookAtAll(types []mlir.Type, values []interp.Value) (texts, numbers []string) {
	for i, v := range values {
		text, each := t.lookAt(types[i], v)
		texts, numbers = append(texts, text), append(numbers, each...)
	}
	return texts, numbers
}

func (t *trial) lookAtPointer(p interp.Value) (string, []string) {
	var text string
	switch a := p.Allocation(); {
	case p.IsPoison():
		text = "poison"
	case a == nil && p.Bits() == 0:
		text = "null"
	case a == nil:
		text = fmt.Sprintf("%#x", p.Bits())
	default:
		text = cmp.Or(t.names[a], "new memory")
		if a.Op != nil && mlir.IsSymbol(a.Op) {
			symbol, _ := mlir.SymbolNameOf(a.Op)
			text = "@" + symbol
			// Constants that hold the same may be merged.
			if g := t.globalNamed[symbol]; g != nil && g.ReadOnly && g.Size > 0 {
				return text, []string{fmt.Sprintf("%x+%d", a.Bytes(), p.Bits()-a.Pointer().Bits())}
			}
		}
		if offset := int64(p.Bits() - a.Pointer().Bits()); offset != 0 {
			text += fmt.Sprintf("%+d", offset)
		}
	}
	return text, []string{text}
}

// reach returns the pointer to a place, if its bytes are in a block from outside that is alive.
func (t *trial) reach(at place) (interp.Value, bool) {
	block, offset := t.number(at.block), t.number(at.offset)
	if g := t.globals[t.terms.Int(blockBits, block)]; g != nil && g.ReadOnly {
		return interp.Value{}, false
	}
	start := t.start(block)
	a := start.Allocation()
	return start.Offset(offset), a != nil && !a.Freed() && 0 <= offset && offset <= a.Size()-t.e.sizeOf(at.t)
}

// fillMemory stores what the model says the function finds after the opaque calls so far. Cells may overlap, so poison
// comes first, which may be in only some of their bytes, and pointers last, to stay whole.
func (t *trial) fillMemory() {
	turnOf := func(l Lane) int {
		switch {
		case t.values[l.Poison].IsTrue():
			return 0
		case l.Block == nil:
			return 1
		}
		return 2
	}
	for turn := range 3 {
		for i, c := range t.cells {
			if t.number(c.calls) != t.calls || turnOf(t.contents[i]) != turn {
				continue
			}
			p, ok := t.reach(c.place)
			if !ok {
				continue
			}
			t.frame.Codec(c.t).Store(t.frame, p, t.valueOf(c.t, t.contents[i:i+1]))
			where, _ := t.lookAtPointer(p)
			text := fmt.Sprintf("%s at %s = %s", c.t, where, t.describe(c.t, t.contents[i:i+1]))
			if t.calls > 0 {
				text += fmt.Sprintf(" after call %d", t.calls)
			}
			if !slices.Contains(t.given, text) {
				t.given = append(t.given, text)
			}
		}
	}
}

// lookAtMemory adds a sight for each place that a function writes, and each block from outside.
func (t *trial) lookAtMemory(when string) {
	for _, at := range t.written {
		s := sight{kind: "memory"}
		if p, ok := t.reach(at); ok {
			where, _ := t.lookAtPointer(p)
			s.text, s.numbers = t.lookAt(at.t, t.frame.Codec(at.t).Load(t.frame, p))
			s.text = fmt.Sprintf("%s at %s%s", s.text, where, when)
		}
		t.sights = append(t.sights, s)
	}
	for _, block := range t.blocks {
		if a := t.start(t.number(block)).Allocation(); a != nil && t.number(block) < firstShared {
			state := map[bool]string{true: "freed", false: "not freed"}[a.Freed()]
			t.sights = append(t.sights, sight{kind: state, text: t.names[a] + " " + state + when})
		}
	}
}
