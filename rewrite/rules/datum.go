package rules

import (
	"math/big"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/mlir/constfold"
)

// A kind is what an expression is known to give when its rule is loaded.
type kind uint8

const (
	valueKind    kind = iota // an SSA value
	constantKind             // an SSA value, and the attribute that it is the constant of
	listKind
	numberKind
	boolKind
	typeKind
	attrKind
)

func (k kind) String() string {
	return [...]string{"a value", "a constant", "a list of values", "a number", "a condition", "a type", "an attribute"}[k]
}

// A datum is what a register holds, or an expression gives.
type datum struct {
	value *mlir.Value
	list  []*mlir.Value
	// attr also holds types, and truth as mlir.True or mlir.False.
	attr mlir.Attribute

	// A computed number is an integer without bounds, or a float.
	integer *big.Int
	float   *apfloat.Float
	// literal is the text of a float that has no format yet, so that it is rounded only once.
	literal string
	// like is the type of the first constant that the number was computed from.
	like mlir.Type
}

func truth(b bool) datum      { return datum{attr: mlir.BoolAttr(b)} }
func integer(n int) datum     { return datum{integer: big.NewInt(int64(n))} }
func (d datum) isFalse() bool { return d.attr == mlir.False }

func same(a, b datum) bool {
	if a.attr != nil && b.attr != nil {
		return a.attr == b.attr
	}
	return a.value == b.value && slices.Equal(a.list, b.list)
}

// readsSigned is false for a type whose integers are unsigned or have one bit.
func readsSigned(t mlir.Type) bool {
	elem, ok := mlir.ElemType(t).(*mlir.IntegerType)
	return !ok || elem.Width() > 1 && elem.Signedness() != mlir.Unsigned
}

func (d datum) isNumber() bool {
	_, ok := d.number()
	return ok
}

// number reads a constant as a number.
func (d datum) number() (datum, bool) {
	if d.integer != nil || d.float != nil {
		return d, true
	}
	if d.attr == nil {
		return d, false
	}
	like := mlir.TypeOfAttr(d.attr)
	if d.value != nil {
		like = d.value.Type()
	}
	if n, ok := mlir.ConstInt(d.attr); ok {
		if d.value != nil && mlir.ElemType(like) == mlir.Index {
			n = apint.FromBig(opcode.Width(d.value), n.Big(true))
		}
		return datum{integer: n.Big(n.Width() > 1 && readsSigned(like)), like: like}, true
	}
	f, ok := mlir.ConstFloat(d.attr)
	return datum{float: &f, like: like}, ok
}

// floatIn returns a number in a format.
func (d datum) floatIn(format *apfloat.Format) apfloat.Float {
	text := d.literal
	if d.integer != nil {
		text = d.integer.String()
	}
	if f, ok := apfloat.Parse(format, text); ok && text != "" {
		return f
	}
	if d.float == nil {
		return format.NaN()
	}
	f, _ := d.float.Convert(format, apfloat.NearestEven)
	return f
}

// denotes reports whether a literal stands for a constant. An integer must fit, read as signed or as
// unsigned; the two zeros of a float differ, and nan is any NaN.
func (d datum) denotes(a mlir.Attribute) bool {
	literal, isNumber := d.number()
	if !isNumber || d.attr != nil && !mlir.Bool.AcceptsAttr(d.attr) {
		return d.attr == a
	}
	if n, ok := mlir.ConstInt(a); ok {
		return literal.integer != nil && (d.attr == nil || n.Width() == 1) &&
			(n.Big(true).Cmp(literal.integer) == 0 || n.Big(false).Cmp(literal.integer) == 0)
	}
	f, ok := mlir.ConstFloat(a)
	if !ok || d.attr != nil {
		return false
	}
	want := literal.floatIn(f.Format())
	return f == want || f.IsNaN() && want.IsNaN()
}

// toConstant returns d as a constant of type t, or nil. An integer wraps, and a float is rounded.
func (d datum) toConstant(ctx *mlir.Context, t mlir.Type) mlir.Attribute {
	if d.attr != nil && mlir.TypeOfAttr(d.attr) == t {
		return d.attr
	}
	n, ok := d.number()
	if shaped, isShaped := t.(mlir.ShapedType); !ok || isShaped && (!shaped.Static() || mlir.AnyMemRef.Accepts(t)) {
		return nil
	}
	switch elem := mlir.ElemType(t).(type) {
	case *mlir.FloatType:
		return constfold.Splat(ctx, t, ctx.ExactFloatAttr(n.floatIn(elem.Format())))
	case *mlir.IntegerType, *mlir.IndexType:
		if n.integer != nil {
			return constfold.Splat(ctx, t, ctx.WideIntAttr(elem, apint.FromBig(widthOf(elem), n.integer)))
		}
	}
	return nil
}

// widthOf returns the bits of an element of t, or 0.
func widthOf(t mlir.Type) int {
	if t = mlir.ElemType(t); t == mlir.Index {
		return 64
	}
	return mlir.BitWidth(t)
}

// toProperty returns d as the attribute that a property stores. False for a unit property is nil.
func (d datum) toProperty(ctx *mlir.Context, is mlir.AttrConstraint) mlir.Attribute {
	kind := is.Kind()
	switch {
	case kind.Storage == mlir.UnitStorage && (d.attr == mlir.True || d.isFalse()):
		return mlir.UnitIf(!d.isFalse())
	case d.attr != nil && (is.AcceptsAttr(d.attr) || kind.Type == nil):
		return d.attr
	case kind.Storage == mlir.IntStorage, kind.Storage == mlir.FloatStorage:
		return d.toConstant(ctx, kind.Type)
	case d.like != nil:
		return d.toConstant(ctx, d.like)
	case d.float != nil:
		return d.toConstant(ctx, mlir.F64)
	case d.integer != nil:
		return d.toConstant(ctx, mlir.I64)
	}
	return d.attr
}
