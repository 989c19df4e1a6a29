// Package known tells which signs an integer may have, and which classes a float
// may be in. It understands the ops that package opcode describes.
package known

import (
	"strings"

	"github.com/gomlir/gomlir/analysis/dataflow"
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
)

// A Class is a set of kinds of number. An integer, read as signed, is [Negative],
// [PosZero] or [Positive].
type Class uint8

// The kinds of number, in order, and some sets of them. Negative and Positive
// numbers are finite and not zero.
const (
	NegInf Class = 1 << iota
	Negative
	NegZero
	PosZero
	Positive
	PosInf
	NaN

	Zero       = NegZero | PosZero
	Inf        = NegInf | PosInf
	Finite     = Negative | Zero | Positive
	AnyInteger = Negative | PosZero | Positive
	AnyFloat   = Finite | Inf | NaN

	minus = NegInf | Negative | NegZero
	plus  = PosZero | Positive | PosInf
)

// Never reports whether c has none of the given kinds.
func (c Class) Never(kinds Class) bool { return c&kinds == 0 }

// Always reports whether c has none but the given kinds.
func (c Class) Always(kinds Class) bool { return c&^kinds == 0 }

func (c Class) String() string {
	var names []string
	for i, name := range [...]string{"-inf", "negative", "-0", "0", "positive", "inf", "nan"} {
		if c&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, "|")
}

// A Classifier is an op that knows more of its results than its opcode tells.
type Classifier interface {
	// Classify returns the class of result i, given those of the operands.
	Classify(i int, operands []Class) Class
}

// searchLimit bounds the values that [ClassOf] looks at.
const searchLimit = 64

// ClassOf returns the class of v, or of all its elements, unless it is poison. It
// looks at the nearest 64 values that v depends on; [Classes] looks at all.
func ClassOf(v *mlir.Value) Class {
	budget := searchLimit
	return search(v, &budget)
}

func search(v *mlir.Value, budget *int) Class {
	*budget--
	if *budget < 0 {
		return ofType(v)
	}
	if sources, ok := dataflow.Sources(v); ok {
		var c Class
		for _, use := range sources {
			c |= search(use.Value(), budget)
		}
		return c
	}
	if v.IsArg() {
		return ofType(v)
	}
	var operands []Class
	if opcode.Of(v).Code != "" || mlir.Is[Classifier](v) {
		for _, operand := range v.Op().Operands() {
			operands = append(operands, search(operand, budget))
		}
	}
	return classify(v, operands)
}

// Classes finds the class of each value in root, through loops and calls too.
func Classes(root mlir.OpLike) *dataflow.Facts[Class] {
	return dataflow.Analysis[Class]{
		Unknown: ofType,
		Join:    func(a, b Class) Class { return a | b },
		Transfer: func(s *dataflow.Step[Class]) {
			for i, v := range s.Op.Results() {
				s.Set(i, classify(v, s.Operands))
			}
		},
	}.Solve(root)
}

func isFloat(v *mlir.Value) bool {
	_, ok := mlir.ElemType(v.Type()).(*mlir.FloatType)
	return ok
}

func ofType(v *mlir.Value) Class {
	if mlir.BitWidth(mlir.ElemType(v.Type())) > 0 && !isFloat(v) {
		return AnyInteger
	}
	return AnyFloat
}

func classify(v *mlir.Value, operands []Class) Class {
	if c := ofConstant(v); c != 0 {
		return c
	}
	if view, ok := mlir.As[Classifier](v); ok {
		return view.Classify(v.Index(), operands)
	}
	switch op := opcode.Of(v); {
	case op.Code == "":
		return ofType(v)
	case isFloat(v):
		return ofFloatOp(v, op, operands)
	default:
		return ofIntegerOp(v, op, operands) & ofType(v)
	}
}

func ofConstant(v *mlir.Value) (c Class) {
	// A constant's attribute may be of another type than its value.
	switch a := mlir.ConstantOf(v).(type) {
	case *mlir.FloatAttr:
		if a.Type() == v.Type() {
			return ofFloat(a.Value())
		}
	case *mlir.IntegerAttr:
		if a.Value().Width() == mlir.BitWidth(v.Type()) && !isFloat(v) {
			return ofInteger(v, a.Value())
		}
	case *mlir.DenseAttr:
		elem := a.Shaped().Elem()
		if elem != mlir.ElemType(v.Type()) || mlir.BitWidth(elem) == 0 {
			return 0
		}
		for i := range len(a.Bytes()) / mlir.PackedSize(elem) {
			if isFloat(v) {
				c |= ofFloat(a.Float(i))
			} else {
				c |= ofInteger(v, a.Int(i))
			}
		}
	}
	return c
}

// ofInteger wraps a constant of v first, as that of an index has 64 bits whatever the data layout says.
func ofInteger(v *mlir.Value, n apint.Int) Class {
	if width := opcode.Width(v); width < n.Width() {
		n = n.Trunc(width)
	}
	negative, zero := n.IsNegative(), n.IsZero()
	return when(zero, PosZero) | when(negative, Negative) | when(!zero && !negative, Positive)
}

func ofFloat(f apfloat.Float) Class {
	if f.IsNaN() {
		return NaN
	}
	c := when(f.IsZero(), PosZero) | when(f.IsInf(), PosInf) | when(!f.IsZero() && !f.IsInf(), Positive)
	if f.IsNegative() {
		return c.negated()
	}
	return c
}

func when(condition bool, c Class) Class {
	if condition {
		return c
	}
	return 0
}

// pairs joins what a rule gives for each kind in x with each kind in y.
func pairs(x, y Class, rule func(a, b Class) Class) (c Class) {
	for a := NegInf; a <= NaN; a <<= 1 {
		for b := NegInf; b <= NaN && x&a != 0; b <<= 1 {
			if y&b != 0 {
				c |= rule(a, b)
			}
		}
	}
	return c
}
