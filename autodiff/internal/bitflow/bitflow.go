// Package bitflow follows the bits of floats through integer operations.
//
// A float's sign and exponent are constant around almost every point, so only its fraction carries a derivative.
// A [Tracer] finds where each bit of an expression comes from, and [Tracer.Links] tells from that which floats
// come through whole, which change by a power of two, and which are lost.
package bitflow

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/analysis/shuffle"
	"github.com/gomlir/gomlir/mlir"
)

// Bounds on the expressions that are traced. An op beyond them counts as one that is not understood.
const (
	maxOps   = 256
	MaxWidth = 4096
)

// A Tracer remembers the expressions that it has seen. An expression is made of traced ops, and starts from roots.
type Tracer struct {
	// IsBits reports whether a value is a bare pattern of bits, and no number of a float type.
	IsBits func(*mlir.Value) bool
	// BigEndian says that the lanes of a vector lie the other way round in an integer.
	BigEndian bool

	expressions map[*mlir.Value]*expression
}

type expression struct {
	// inputs has the operands whose bits the op takes. It is nil for a root.
	inputs []*mlir.Value
	roots  []*mlir.Value
	ops    int
	bits   []bit
}

// Lanes returns the number of elements of a type, and the width of each. What is no vector of fixed size
// counts as one element. The width is 0 for what holds neither integers nor floats.
func Lanes(t mlir.Type) (count, width int) {
	if mlir.AnyMemRef.Accepts(t) {
		return 1, 0
	}
	count, width = 1, mlir.BitWidth(mlir.ElemType(t))
	if vector, ok := t.(*mlir.VectorType); ok && !vector.Scalable() {
		count = int(min(vector.NumElements(), MaxWidth+1))
	}
	return count, width
}

// Width returns the number of bits in all the [Lanes] of a type.
func Width(t mlir.Type) int {
	count, width := Lanes(t)
	return count * width
}

// Traces reports whether v comes from an op whose effect on each bit is known.
func (t *Tracer) Traces(v *mlir.Value) bool { return t.of(v).inputs != nil }

// Roots returns the values, other than constants, that the bits of a traced value come from.
func (t *Tracer) Roots(v *mlir.Value) []*mlir.Value { return t.of(v).roots }

// Inputs returns the operands whose bits a traced value takes, or nil for a root.
func (t *Tracer) Inputs(v *mlir.Value) []*mlir.Value { return t.of(v).inputs }

// input returns the expression of a value as an operand. A float that is a number in its own right starts afresh.
func (t *Tracer) input(v *mlir.Value) *expression {
	if e := t.of(v); e.inputs == nil || t.IsBits(v) {
		return e
	}
	return rootExpression(v)
}

func rootExpression(v *mlir.Value) *expression {
	if mlir.ConstantOf(v) != nil {
		return &expression{}
	}
	return &expression{roots: []*mlir.Value{v}}
}

func (t *Tracer) of(v *mlir.Value) *expression {
	if e := t.expressions[v]; e != nil {
		return e
	}
	if t.expressions == nil {
		t.expressions = map[*mlir.Value]*expression{}
	}
	e := &expression{inputs: t.tracedInputs(v), ops: 1}
	for _, operand := range e.inputs {
		input := t.input(operand)
		e.ops += input.ops
		for _, root := range input.roots {
			if !slices.Contains(e.roots, root) {
				e.roots = append(e.roots, root)
			}
		}
	}
	if e.inputs == nil || e.ops > maxOps {
		e = rootExpression(v)
	}
	t.expressions[v] = e
	return e
}

func (t *Tracer) tracedInputs(v *mlir.Value) []*mlir.Value {
	op := v.Op()
	if op == nil || len(op.Results()) != 1 || len(op.Operands()) == 0 {
		return nil
	}
	x := op.Operands()
	if !t.IsBits(v) && !t.IsBits(x[0]) && mlir.ElemType(v.Type()) == mlir.ElemType(x[0].Type()) || !fits(v) || !fits(x[0]) {
		return nil
	}
	fixed := isFixedVector(x[0].Type())
	switch opcode.Of(op).Code {
	case opcode.Bitcast:
		from, _ := Lanes(x[0].Type())
		if to, _ := Lanes(v.Type()); (from == to || !t.BigEndian) && Width(v.Type()) == Width(x[0].Type()) {
			return x
		}
	case opcode.And, opcode.Or, opcode.Xor, opcode.Add, opcode.Sub, opcode.Trunc, opcode.ZExt, opcode.SExt, opcode.BSwap:
		return x
	case opcode.Shl, opcode.LShr, opcode.AShr, opcode.FShl, opcode.FShr:
		if t.amounts(x[len(x)-1]) != nil {
			return x[:len(x)-1]
		}
	case opcode.ExtractLane, opcode.InsertLane:
		if _, ok := mlir.ConstInt(x[len(x)-1]); ok && fixed {
			return x[:len(x)-1]
		}
	case opcode.Shuffle:
		if mlir.Is[shuffle.Masked](op) && fixed {
			return x
		}
	}
	return nil
}

func isFixedVector(t mlir.Type) bool {
	vector, ok := t.(*mlir.VectorType)
	return ok && !vector.Scalable()
}

func fits(v *mlir.Value) bool { return Width(v.Type()) > 0 && Width(v.Type()) <= MaxWidth }
