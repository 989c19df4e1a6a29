package rules

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
)

// A function is one that rules may call, or an operator.
type function struct {
	result kind
	// takes has the kinds that each argument may be of.
	takes [][]kind
	// apply is nil for && and ||, which may not need their second argument.
	apply func(s *state, args []datum) (datum, error)
	reads source
}

// A source is what the value of a function depends on.
type source uint8

const (
	itsArguments source = iota
	onlyTypes
	theProgram // the ops round those that the rule matches
)

var (
	aValue  = []kind{valueKind}
	aNumber = []kind{numberKind}
	aTruth  = []kind{boolKind}
)

var functions = map[string]*function{
	"type":      ofType(typeKind, func(t mlir.Type) (datum, error) { return datum{attr: t}, nil }),
	"element":   ofType(typeKind, func(t mlir.Type) (datum, error) { return datum{attr: mlir.ElemType(t)}, nil }),
	"width":     ofWidth(integer),
	"smin":      ofWidth(func(width int) datum { return datum{integer: apint.MinSigned(width).Big(true)} }),
	"smax":      ofWidth(func(width int) datum { return datum{integer: apint.MaxSigned(width).Big(true)} }),
	"umax":      ofWidth(func(width int) datum { return datum{integer: apint.MaxUnsigned(width).Big(false)} }),
	"is_int":    typeTest(mlir.Like(mlir.AnyInteger)),
	"is_index":  typeTest(mlir.Like(mlir.Index)),
	"is_float":  typeTest(mlir.Like(mlir.AnyFloat)),
	"is_shaped": typeTest(mlir.AnyShaped),

	"uses":       ofValue(numberKind, func(s *state, v *mlir.Value) datum { return integer(s.countUses(v)) }),
	"is_const":   ofValue(boolKind, func(_ *state, v *mlir.Value) datum { return truth(mlir.ConstantOf(v) != nil) }),
	"is_nonneg":  ofFact(0, isNonNegative),
	"known_zero": ofFact(1, hasZeros),
	"range":      ofFact(2, isInRange),

	"unsigned": ofBits(numberKind, func(n *big.Int) (datum, error) { return datum{integer: n}, nil }),
	"is_pow2": ofBits(boolKind, func(n *big.Int) (datum, error) {
		return truth(n.Sign() > 0 && int(n.TrailingZeroBits()) == n.BitLen()-1), nil
	}),
	"log2": ofBits(numberKind, func(n *big.Int) (datum, error) {
		if n.Sign() <= 0 {
			return datum{}, errors.New("the number is not positive")
		}
		return integer(n.BitLen() - 1), nil
	}),
	"popcount": ofCount(apint.Int.OnesCount),
	"ctz":      ofCount(apint.Int.TrailingZeros),
	"clz":      ofCount(apint.Int.LeadingZeros),
	"is_nan": ofNumbers(boolKind, 1, func(_ *state, d []datum) (datum, error) {
		return truth(d[0].float != nil && d[0].float.IsNaN()), nil
	}),
	"abs": ofNumbers(numberKind, 1, func(_ *state, d []datum) (datum, error) {
		if x := d[0]; x.integer != nil && x.integer.Sign() < 0 || x.float != nil && *x.float != x.float.Abs() {
			return negate("-", x)
		}
		return d[0], nil
	}),
	"min": extreme(opcode.Greater),
	"max": extreme(opcode.Less),
}

func ofValue(result kind, f func(*state, *mlir.Value) datum) *function {
	apply := func(s *state, d []datum) (datum, error) { return f(s, d[0].value), nil }
	return &function{result: result, takes: [][]kind{aValue}, apply: apply, reads: theProgram}
}

func (s *state) countUses(v *mlir.Value) (n int) {
	if s.sketch != nil {
		return 1
	}
	// Counting all uses of a value for each of its users would be quadratic.
	const most = 1000
	for range v.Uses() {
		n++
		if n == most {
			break
		}
	}
	return n
}

func ofType(result kind, f func(mlir.Type) (datum, error)) *function {
	apply := func(_ *state, d []datum) (datum, error) {
		if d[0].value != nil {
			return f(d[0].value.Type())
		}
		return f(d[0].attr.(mlir.Type))
	}
	return &function{result: result, takes: [][]kind{{valueKind, typeKind}}, apply: apply, reads: onlyTypes}
}

func typeTest(is mlir.TypeConstraint) *function {
	return ofType(boolKind, func(t mlir.Type) (datum, error) { return truth(is.Accepts(t)), nil })
}

func ofWidth(f func(int) datum) *function {
	width := ofType(numberKind, func(t mlir.Type) (datum, error) { return datum{attr: t}, nil })
	typeOf := width.apply
	width.apply = func(s *state, d []datum) (datum, error) {
		t, _ := typeOf(s, d)
		if bits := s.widthOf(t.attr.(mlir.Type)); bits > 0 {
			return f(bits), nil
		}
		return datum{}, fmt.Errorf("%s has no width", t.attr)
	}
	return width
}

// widthOf gives an index the width that it has at the matched op.
func (s *state) widthOf(t mlir.Type) int {
	if mlir.ElemType(t) != mlir.Index || s == nil || s.op == nil {
		return widthOf(t)
	}
	layout, _ := mlir.DataLayoutOf(s.op).Of(mlir.Index)
	return int(layout.Bits)
}

func ofNumbers(result kind, arity int, f func(*state, []datum) (datum, error)) *function {
	return &function{result: result, takes: slices.Repeat([][]kind{aNumber}, arity), apply: func(s *state, args []datum) (datum, error) {
		for i, arg := range args {
			var ok bool
			if args[i], ok = arg.number(); !ok {
				return datum{}, fmt.Errorf("%s is not a number", clip(fmt.Sprint(arg.attr)))
			}
		}
		return f(s, args)
	}}
}

// ofBits returns a function of an integer that is wrapped to its type and read as unsigned.
func ofBits(result kind, f func(*big.Int) (datum, error)) *function {
	return ofNumbers(result, 1, func(s *state, args []datum) (datum, error) {
		x := args[0]
		if x.integer == nil {
			return x, errNotInteger
		}
		if x.like != nil {
			x.integer = apint.FromBig(s.widthOf(x.like), x.integer).Big(false)
		}
		d, err := f(x.integer)
		d.like = x.like
		return d, err
	})
}

// ofCount returns a function that counts bits of an integer, which has 64 unless it has a type.
func ofCount(count func(apint.Int) int) *function {
	return ofNumbers(numberKind, 1, func(s *state, args []datum) (datum, error) {
		x := args[0]
		if x.integer == nil {
			return x, errNotInteger
		}
		bits := x.countedBits()
		if x.like != nil {
			bits = s.widthOf(x.like)
		}
		x.integer = big.NewInt(int64(count(apint.FromBig(bits, x.integer))))
		return x, nil
	})
}

func (d datum) countedBits() int {
	if d.like == nil {
		return 64
	}
	return widthOf(d.like)
}

// extreme returns the function that gives its second argument if the first compares so with it.
func extreme(p opcode.Predicate) *function {
	return ofNumbers(numberKind, 2, func(_ *state, d []datum) (datum, error) {
		chosen := d[0]
		if compare(p, d[0], d[1]) {
			chosen = d[1]
		}
		chosen.like = cmp.Or(d[0].like, d[1].like)
		return chosen, nil
	})
}
