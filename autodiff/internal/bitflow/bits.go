package bitflow

import (
	"math/big"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/analysis/shuffle"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
)

// A bit of an expression is a constant, or depends on bits of roots.
type bit struct {
	zero, one bool
	sources   []source
}

type source struct {
	root  *mlir.Value
	index int32
	way   way
}

// A way tells what has happened to a bit since its root.
type way uint8

const (
	inverted way = 1 << iota
	// masked bits have met one that is known only at run time, and toggled ones did so in an xor.
	masked
	toggled
	// summed bits have been through an addition that may carry.
	summed
	// doubled bits have been added to themselves.
	doubled
)

var zeroBit = bit{zero: true}

func (b bit) not() bit {
	sources := slices.Clone(b.sources)
	for i := range sources {
		sources[i].way ^= inverted
	}
	return bit{b.one, b.zero, sources}
}

// mix returns a bit that depends on two others in some way.
func mix(a, b bit, how way) (mixed bit) {
	for _, s := range slices.Concat(a.sources, b.sources) {
		s.way |= how
		i := slices.IndexFunc(mixed.sources, func(known source) bool { return known.root == s.root && known.index == s.index })
		switch {
		case i < 0:
			mixed.sources = append(mixed.sources, s)
		case how == summed:
			mixed.sources[i].way |= s.way | doubled
		default:
			mixed.sources[i].way |= s.way
		}
	}
	return mixed
}

func and(a, b bit) bit {
	switch {
	case a.zero || b.one:
		return a
	case b.zero || a.one:
		return b
	}
	return mix(a, b, masked)
}

func or(a, b bit) bit {
	switch {
	case a.one || b.zero:
		return a
	case b.one || a.zero:
		return b
	}
	return mix(a, b, masked)
}

func xor(a, b bit) bit {
	switch {
	case b.zero:
		return a
	case a.zero:
		return b
	case b.one:
		return a.not()
	case a.one:
		return b.not()
	}
	return mix(a, b, masked|toggled)
}

// sum adds or subtracts one lane. A carry changes the sum by a step that is constant around almost every point, so it has no source.
func sum(a, b []bit, subtract bool) []bit {
	bits, carries := make([]bit, len(a)), false
	for i := range bits {
		switch {
		case !carries && b[i].zero:
			bits[i] = a[i]
		case !carries && a[i].zero && !subtract:
			bits[i] = b[i]
		case subtract:
			bits[i], carries = mix(a[i], b[i].not(), summed), true
		default:
			bits[i], carries = mix(a[i], b[i], summed), true
		}
	}
	return bits
}

// constantBits returns the bits of a number or a vector of them, or nil.
func constantBits(v *mlir.Value) (bits []bit) {
	count, width := Lanes(v.Type())
	var lane func(i int) apint.Int
	switch c := mlir.ConstantOf(v).(type) {
	case *mlir.IntegerAttr:
		lane = func(int) apint.Int { return c.Value() }
	case *mlir.FloatAttr:
		lane = func(int) apint.Int { return c.Value().Bits() }
	case *mlir.DenseAttr:
		if !c.IsSplat() && c.Len() != count {
			return nil
		}
		lane = c.Int
		if mlir.AnyFloat.Accepts(mlir.ElemType(v.Type())) {
			lane = func(i int) apint.Int { return c.Float(i).Bits() }
		}
	default:
		return nil
	}
	for i := range count {
		n := lane(i)
		for j := range width {
			set := n.Bit(min(j, n.Width()-1))
			bits = append(bits, bit{zero: !set, one: set})
		}
	}
	return bits
}

func rootBits(v *mlir.Value) []bit {
	if bits := constantBits(v); bits != nil {
		return bits
	}
	bits, sources := make([]bit, Width(v.Type())), make([]source, Width(v.Type()))
	var choices [2][]bit
	if opcode.Of(v).Code == opcode.Select {
		choices = [2][]bit{constantBits(v.Op().Operand(1)), constantBits(v.Op().Operand(2))}
	}
	for i := range bits {
		sources[i] = source{root: v, index: int32(i)}
		bits[i].sources = sources[i : i+1 : i+1]
		if choices[0] != nil && choices[1] != nil && choices[0][i].one == choices[1][i].one {
			bits[i] = choices[0][i]
		}
	}
	return bits
}

func (t *Tracer) inputBits(v *mlir.Value) []bit {
	if t.Traces(v) && !t.IsBits(v) {
		return rootBits(v)
	}
	return t.bitsOf(v)
}

// amounts returns the constant in each lane of v, or nil.
func (t *Tracer) amounts(v *mlir.Value) (lanes []int) {
	if !fits(v) || len(t.Roots(v)) > 0 {
		return nil
	}
	_, width := Lanes(v.Type())
	for lane := range slices.Chunk(t.bitsOf(v), width) {
		n := 0
		for i, b := range lane {
			if !b.zero && !b.one {
				return nil
			} else if b.one {
				n |= 1 << min(i, 20)
			}
		}
		lanes = append(lanes, n)
	}
	return lanes
}

func (t *Tracer) bitsOf(v *mlir.Value) []bit {
	e := t.of(v)
	switch {
	case e.bits != nil:
	case e.inputs == nil:
		e.bits = rootBits(v)
	default:
		var inputs [][]bit
		for _, operand := range e.inputs {
			inputs = append(inputs, t.inputBits(operand))
		}
		e.bits = t.evaluate(v.Op(), inputs)
	}
	return e.bits
}

func (t *Tracer) evaluate(op *mlir.Op, x [][]bit) (bits []bit) {
	count, width := Lanes(op.Result(0).Type())
	_, inputWidth := Lanes(op.Operand(0).Type())
	pick := func(from []bit, i int64) []bit {
		if i < 0 || i >= int64(len(from)/inputWidth) {
			return make([]bit, width)
		}
		return from[int(i)*inputWidth:][:inputWidth]
	}
	last := op.Operand(len(op.Operands()) - 1)
	switch code := opcode.Of(op).Code; code {
	case opcode.Bitcast:
		return x[0]
	case opcode.ExtractLane:
		i, _ := mlir.ConstInt(last)
		return pick(x[0], int64(i.Uint64()))
	case opcode.InsertLane:
		bits = slices.Clone(x[0])
		if i, _ := mlir.ConstInt(last); i.Uint64() < uint64(count) {
			copy(bits[int(i.Uint64())*width:], x[1])
		}
	case opcode.Shuffle:
		view, _ := mlir.As[shuffle.Masked](op)
		both := slices.Concat(x[0], x[1])
		for _, i := range view.Mask() {
			bits = append(bits, pick(both, i)...)
		}
	default:
		amounts := make([]int, count)
		if len(x) < len(op.Operands()) {
			amounts = t.amounts(last)
		}
		for i := range int64(count) {
			bits = append(bits, evaluateLane(code, pick(x[0], i), pick(x[len(x)-1], i), amounts[i], width)...)
		}
	}
	return bits
}

func evaluateLane(code opcode.Code, a, b []bit, amount, width int) []bit {
	top, shift := a[len(a)-1], min(amount, width)
	switch code {
	case opcode.Add, opcode.Sub:
		return sum(a, b, code == opcode.Sub)
	case opcode.Trunc:
		return a[:width]
	case opcode.ZExt:
		return slices.Concat(a, slices.Repeat([]bit{zeroBit}, width-len(a)))
	case opcode.SExt:
		return slices.Concat(a, slices.Repeat([]bit{top}, width-len(a)))
	case opcode.Shl:
		return slices.Concat(slices.Repeat([]bit{zeroBit}, shift), a[:width-shift])
	case opcode.LShr:
		return slices.Concat(a[shift:], slices.Repeat([]bit{zeroBit}, shift))
	case opcode.AShr:
		return slices.Concat(a[shift:], slices.Repeat([]bit{top}, shift))
	case opcode.FShl:
		return slices.Concat(b, a)[width-amount%width:][:width]
	case opcode.FShr:
		return slices.Concat(b, a)[amount%width:][:width]
	}
	bits := make([]bit, width)
	for i := range bits {
		switch code {
		case opcode.And:
			bits[i] = and(a[i], b[i])
		case opcode.Or:
			bits[i] = or(a[i], b[i])
		case opcode.Xor:
			bits[i] = xor(a[i], b[i])
		default:
			bits[i] = a[swappedIndex(i, width)]
		}
	}
	return bits
}

// swappedIndex returns where a bit goes when the bytes of its number are reversed.
func swappedIndex(i, width int) int { return width - 8 - i/8*8 + i%8 }

// Magnitude returns the magnitude of the floats in v, if bit operations give them all the same one.
func Magnitude(v *mlir.Value) (size apfloat.Float, ok bool) {
	asked := 0
	t := Tracer{IsBits: func(*mlir.Value) bool { // this bounds the search
		asked++
		return asked < 4*maxOps
	}}
	elem, isFloat := mlir.ElemType(v.Type()).(*mlir.FloatType)
	if !isFloat || !t.Traces(v) {
		return size, false
	}
	n, bits := new(big.Int), t.bitsOf(v)
	for i, b := range bits {
		place := i % elem.Width()
		switch {
		case place == elem.Width()-1:
		case !b.zero && !b.one || b.one != bits[place].one:
			return size, false
		case b.one:
			n.SetBit(n, place, 1)
		}
	}
	return apfloat.FromBits(elem.Format(), apint.FromBig(elem.Width(), n)), true
}
