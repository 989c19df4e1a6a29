package rules

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
)

var errNotInteger = errors.New("it is for integers only")

// codes says what each arithmetic operator is on integers that are too wide to overflow, and on floats.
var codes = map[string]struct{ integer, float opcode.Code }{
	"+": {opcode.Add, opcode.FAdd}, "-": {opcode.Sub, opcode.FSub}, "*": {opcode.Mul, opcode.FMul}, "/": {opcode.SDiv, opcode.FDiv},
	"%": {integer: opcode.SRem}, "&": {integer: opcode.And}, "|": {integer: opcode.Or}, "^": {integer: opcode.Xor},
	"<<": {integer: opcode.Shl}, ">>": {integer: opcode.AShr},
}

var predicates = map[string]opcode.Predicate{
	"<": opcode.Less, "<=": opcode.Less | opcode.Equal, ">": opcode.Greater, ">=": opcode.Greater | opcode.Equal,
}

func operatorNamed(name string, arity int) *function {
	switch {
	case name == "&&", name == "||":
		return &function{result: boolKind, takes: [][]kind{aTruth, aTruth}}
	case name == "!":
		return &function{result: boolKind, takes: [][]kind{aTruth}, apply: func(_ *state, d []datum) (datum, error) {
			return truth(d[0].isFalse()), nil
		}}
	case name == "==", name == "!=":
		return &function{result: boolKind, apply: func(_ *state, d []datum) (datum, error) {
			if hidesNumbers(d[0], d[1]) || hidesNumbers(d[1], d[0]) {
				return datum{}, errors.New("the constant does not spell out its numbers")
			}
			return truth(equal(d[0], d[1]) == (name == "==")), nil
		}}
	case predicates[name] != 0:
		return ofNumbers(boolKind, 2, func(_ *state, d []datum) (datum, error) { return truth(compare(predicates[name], d[0], d[1])), nil })
	case arity == 1:
		return ofNumbers(numberKind, 1, func(_ *state, d []datum) (datum, error) { return negate(name, d[0]) })
	}
	return ofNumbers(numberKind, 2, func(s *state, d []datum) (datum, error) { return arithmetic(s.ctx, name, d[0], d[1]) })
}

// hidesNumbers reports whether x is a constant, such as undef or a resource, that may equal the numbers of y
// although their attributes differ.
func hidesNumbers(x, y datum) bool {
	_, isDense := x.attr.(*mlir.DenseAttr)
	if x.value == nil || x.attr == nil || x.attr == y.attr || isDense || x.isNumber() || widthOf(x.value.Type()) == 0 {
		return false
	}
	return y.isNumber() || y.value != nil && y.attr != nil
}

func equal(x, y datum) bool {
	if a, ok := x.number(); ok {
		if b, ok := y.number(); ok {
			return compare(opcode.Equal, a, b)
		}
	}
	return same(x, y)
}

// floatFormat returns the format in which two numbers meet, of which one at least is a float: that of the first float constant.
func floatFormat(x, y datum) *apfloat.Format {
	if x.float == nil || x.like == nil && y.float != nil {
		return y.float.Format()
	}
	return x.float.Format()
}

// operate returns the bits that an operation gives for two scalars of type t.
func operate(o opcode.Operation, result, t mlir.Type, x, y apint.Int) apint.Int {
	f, _ := o.On(result, t, t)
	bits, _ := f.At(x, y, apint.Int{})
	return bits
}

func compare(p opcode.Predicate, x, y datum) bool {
	if x.integer != nil && y.integer != nil {
		width := max(x.integer.BitLen(), y.integer.BitLen()) + 1
		return p.Holds(apint.FromBig(width, x.integer), apint.FromBig(width, y.integer))
	}
	format := floatFormat(x, y)
	o := opcode.Operation{Code: opcode.FCmp, Predicate: p}
	return !operate(o, mlir.I1, mlir.FloatTypeOf(format), x.floatIn(format).Bits(), y.floatIn(format).Bits()).IsZero()
}

func negate(operator string, x datum) (datum, error) {
	switch {
	case x.integer != nil && operator == "~":
		x.integer = new(big.Int).Not(x.integer)
	case x.integer != nil:
		x.integer = new(big.Int).Neg(x.integer)
	case operator == "~":
		return x, errNotInteger
	default:
		x.float = new(x.float.Neg())
		if x.literal != "" {
			x.literal = strings.TrimPrefix("-"+x.literal, "--")
		}
	}
	return x, nil
}

// maxBits bounds computed integers.
const maxBits = 1 << 16

func arithmetic(ctx *mlir.Context, operator string, x, y datum) (datum, error) {
	result, code := datum{like: cmp.Or(x.like, y.like)}, codes[operator]
	if x.integer == nil || y.integer == nil {
		if code.float == "" {
			return result, errNotInteger
		}
		format := floatFormat(x, y)
		t := mlir.FloatTypeOf(format)
		bits := operate(opcode.Operation{Code: code.float}, t, t, x.floatIn(format).Bits(), y.floatIn(format).Bits())
		result.float = new(apfloat.FromBits(format, bits))
		return result, nil
	}
	bits, shifts := x.integer.BitLen()+y.integer.BitLen(), code.integer == opcode.Shl || code.integer == opcode.AShr
	switch {
	case code.integer.Divides() && y.integer.Sign() == 0:
		return result, errors.New("it divides by zero")
	case shifts && (y.integer.Sign() < 0 || y.integer.Cmp(big.NewInt(maxBits)) > 0):
		return result, fmt.Errorf("it shifts by less than 0 or more than %d", maxBits)
	case bits > 2*maxBits:
		return result, errors.New("the numbers are too large")
	case shifts:
		bits += int(y.integer.Int64())
	}
	// Whole words, with room for a carry and the sign, keep the number of types small.
	width := (bits + 2 + 63) &^ 63
	t := ctx.IntType(width)
	a, b := apint.FromBig(width, x.integer), apint.FromBig(width, y.integer)
	result.integer = operate(opcode.Operation{Code: code.integer}, t, t, a, b).Big(true)
	return result, nil
}
