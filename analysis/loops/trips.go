package loops

import (
	"math/big"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
)

// TripCount returns how often the loop's header runs each time that the loop is
// entered. If a loop tests first, as "while" does, that is once more than the rest
// of it runs. TripCount reports false unless the count is a known constant.
func (l *Loop) TripCount() (uint64, bool) {
	trips := big.NewInt(1)
	if counters, ok := l.counted(); ok {
		for _, c := range counters {
			n, ok := c.TripCount()
			if !ok {
				return 0, false
			}
			trips.Mul(trips, new(big.Int).SetUint64(n))
		}
	} else if test, ok := l.Test(); !ok {
		return 0, false
	} else if passes := test.passes(); passes != nil {
		trips.Add(trips, passes)
	} else {
		return 0, false
	}
	return trips.Uint64(), trips.IsUint64()
}

// TripCount returns how many values the counter takes, if that is a known constant.
func (c Counter) TripCount() (uint64, bool) {
	if c.Start != nil && c.Start == c.End {
		return 0, true
	}
	numbers, ok := constants(c.Start, c.End, c.Step)
	if !ok {
		return 0, false
	}
	step := numbers[2].Big(!c.Unsigned)
	if step.Sign() <= 0 {
		return 0, false
	}
	n := stepsToCover(new(big.Int).Sub(numbers[1].Big(!c.Unsigned), numbers[0].Big(!c.Unsigned)), step)
	return n.Uint64(), n.IsUint64()
}

func constants(operands ...mlir.FoldResult) ([]apint.Int, bool) {
	numbers := make([]apint.Int, len(operands))
	for i, x := range operands {
		var ok bool
		if numbers[i], ok = mlir.ConstInt(x); !ok {
			return nil, false
		}
	}
	return numbers, true
}

func stepsToCover(distance, step *big.Int) *big.Int {
	if distance.Sign() <= 0 {
		return new(big.Int)
	}
	n := new(big.Int).Sub(distance, big.NewInt(1))
	return n.Add(n.Div(n, step), big.NewInt(1))
}

// passes returns how often the test passes before it first fails, or nil if that is
// unknown or depends on the variable wrapping around.
func (t Test) passes() *big.Int {
	numbers, ok := constants(t.Start, t.Step, t.Limit)
	if !ok {
		return nil
	}
	width, signed := mlir.BitWidth(t.Var.Type()), t.Predicate&opcode.Unsigned == 0
	for i, n := range numbers {
		numbers[i] = apint.FromBig(width, n.Big(true))
	}
	first, step, limit := numbers[0], numbers[1], numbers[2]
	if t.OfNext {
		first = first.Add(step)
	}
	distance := new(big.Int).Sub(limit.Big(signed), first.Big(signed))
	outcome := [...]opcode.Predicate{opcode.Greater, opcode.Equal, opcode.Less}[distance.Sign()+1]
	if t.Predicate&outcome == 0 {
		return new(big.Int)
	}
	if step.IsZero() {
		return nil
	}
	predicate, stride, gap := t.Predicate&^opcode.Unsigned, step.Abs().Big(false), limit.Sub(first)
	if step.IsNegative() {
		predicate, gap = predicate.Swapped(), gap.Neg()
		distance.Neg(distance)
	}
	switch predicate {
	case opcode.Equal:
		return big.NewInt(1)
	case opcode.Less | opcode.Greater:
		if n, rest := new(big.Int).DivMod(gap.Big(false), stride, new(big.Int)); rest.Sign() == 0 {
			return n
		}
	case opcode.Less | opcode.Equal:
		distance.Add(distance, big.NewInt(1))
		fallthrough
	case opcode.Less:
		n := stepsToCover(distance, stride)
		last := new(big.Int).Mul(n, step.Big(true))
		last.Add(last, first.Big(signed))
		if apint.FromBig(width, last).Big(signed).Cmp(last) == 0 {
			return n
		}
	}
	return nil
}
