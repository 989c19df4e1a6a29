package ruletext

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/gomlir/gomlir/mlir/apfloat"
)

var errNotInteger = errors.New("it is for integers only")

// numeric makes f take constants as numbers.
func numeric(f func([]datum) (datum, error)) func([]datum) (datum, error) {
	return func(args []datum) (datum, error) {
		for i, arg := range args {
			var ok bool
			if args[i], ok = arg.number(); !ok {
				return datum{}, fmt.Errorf("%s is not a number", clip(fmt.Sprint(arg.attr)))
			}
		}
		return f(args)
	}
}

// floats brings two numbers, of which one at least is a float, to the format of the first float constant.
func floats(x, y datum) (a, b apfloat.Float) {
	lead := x
	if x.float == nil || x.like == nil && y.float != nil {
		lead = y
	}
	return x.floatIn(lead.float.Format()), y.floatIn(lead.float.Format())
}

func compare(operator string, x, y datum) bool {
	var order int
	if x.integer != nil && y.integer != nil {
		order = x.integer.Cmp(y.integer)
	} else {
		switch a, b := floats(x, y); a.Compare(b) {
		case apfloat.Unordered:
			return false
		case apfloat.Less:
			order = -1
		case apfloat.Greater:
			order = 1
		}
	}
	return strings.Contains(operator, "<=>"[order+1:order+2])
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

var (
	integerOperators = map[string]func(z, x, y *big.Int) *big.Int{
		"+": (*big.Int).Add, "-": (*big.Int).Sub, "*": (*big.Int).Mul, "/": (*big.Int).Quo, "%": (*big.Int).Rem,
		"&": (*big.Int).And, "|": (*big.Int).Or, "^": (*big.Int).Xor,
		"<<": func(z, x, y *big.Int) *big.Int { return z.Lsh(x, uint(y.Uint64())) },
		">>": func(z, x, y *big.Int) *big.Int { return z.Rsh(x, uint(y.Uint64())) },
	}
	floatOperators = map[string]func(x, y apfloat.Float, mode apfloat.RoundingMode) (apfloat.Float, apfloat.Status){
		"+": apfloat.Float.Add, "-": apfloat.Float.Sub, "*": apfloat.Float.Mul, "/": apfloat.Float.Div,
	}
)

// maxBits bounds computed integers.
const maxBits = 1 << 16

func arithmetic(operator string, x, y datum) (datum, error) {
	result := datum{like: cmp.Or(x.like, y.like)}
	switch {
	case x.integer == nil || y.integer == nil:
		apply := floatOperators[operator]
		if apply == nil {
			return result, errNotInteger
		}
		a, b := floats(x, y)
		f, _ := apply(a, b, apfloat.NearestEven)
		result.float = &f
	case (operator == "/" || operator == "%") && y.integer.Sign() == 0:
		return result, errors.New("it divides by zero")
	case len(operator) == 2 && (y.integer.Sign() < 0 || y.integer.Cmp(big.NewInt(maxBits)) > 0):
		return result, fmt.Errorf("it shifts by less than 0 or more than %d", maxBits)
	case x.integer.BitLen()+y.integer.BitLen() > 2*maxBits:
		return result, errors.New("the numbers are too large")
	default:
		result.integer = integerOperators[operator](new(big.Int), x.integer, y.integer)
	}
	return result, nil
}
