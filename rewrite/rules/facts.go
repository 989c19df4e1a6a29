package rules

import (
	"math/big"

	"github.com/gomlir/gomlir/analysis/ranges"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
)

// ofFact returns a test of what is known about a value of type t, given some integers.
func ofFact(integers int, holds func(fact ranges.Fact, t mlir.Type, args []*big.Int) bool) *function {
	f := &function{result: boolKind, takes: [][]kind{aValue}, reads: theProgram}
	for range integers {
		f.takes = append(f.takes, aNumber)
	}
	f.apply = func(s *state, d []datum) (datum, error) {
		var args []*big.Int
		for _, arg := range d[1:] {
			n, _ := arg.number()
			if n.integer == nil {
				return datum{}, errNotInteger
			}
			args = append(args, n.integer)
		}
		v := d[0].value
		return truth(holdsIntegers(v.Type()) && holds(s.factOf(v), v.Type(), args)), nil
	}
	return f
}

// factOf searches anew each time, and only near v, since any rewrite may change what is true.
func (s *state) factOf(v *mlir.Value) ranges.Fact {
	if s.sketch != nil {
		return s.sketch.Facts(v)
	}
	if s.op == nil {
		return ranges.Of(v)
	}
	return ranges.At(v, s.op)
}

func holdsIntegers(t mlir.Type) bool {
	return mlir.Like(mlir.AnyInteger).Accepts(t) || mlir.Like(mlir.Index).Accepts(t)
}

func isNonNegative(fact ranges.Fact, _ mlir.Type, _ []*big.Int) bool { return fact.NonNegative() }

func isInRange(fact ranges.Fact, t mlir.Type, bounds []*big.Int) bool {
	signed := readsSigned(t)
	lo, hi := fact.UnsignedRange()
	if signed {
		lo, hi = fact.SignedRange()
	}
	return fact.IsEmpty() || lo.Big(signed).Cmp(bounds[0]) >= 0 && hi.Big(signed).Cmp(bounds[1]) <= 0
}

func hasZeros(fact ranges.Fact, t mlir.Type, mask []*big.Int) bool {
	zeros, _ := fact.KnownBits()
	// The fact about an index may be narrower than the 64 bits that rules give it.
	return apint.FromBig(widthOf(t), mask[0]).And(zeros.SExt(widthOf(t)).Not()).IsZero()
}
