package checker

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
)

// widthOf returns the bits of a number of type t, or 0 for another type.
func widthOf(t mlir.Type) int {
	switch t.(type) {
	case *mlir.IndexType:
		return 64
	case *mlir.IntegerType, *mlir.FloatType:
		return mlir.BitWidth(t)
	}
	return 0
}

// A source makes up numbers.
type source struct {
	*rand.Rand
	// hints are constants that the code mentions. They count as boundaries of their types.
	hints      []mlir.Attribute
	boundaries map[mlir.Type][]interp.Value
}

func newSource(seed uint64, hints ...mlir.Attribute) *source {
	return &source{rand.New(rand.NewPCG(seed, 0)), hints, map[mlir.Type][]interp.Value{}}
}

// boundary returns the numbers of type t at which ops change their behaviour, the plainest first.
func (s *source) boundary(t mlir.Type) []interp.Value {
	if known := s.boundaries[t]; known != nil {
		return known
	}
	var bits []apint.Int
	if float, ok := t.(*mlir.FloatType); ok {
		for _, x := range floatBoundary(float.Format()) {
			bits = append(bits, x.Bits())
		}
	} else {
		bits = intBoundary(widthOf(t))
	}
	const most = 80
	for _, hint := range s.hints {
		if len(bits) >= most {
			break
		}
		if n, ok := mlir.ConstInt(hint); ok && n.Width() == widthOf(t) && !mlir.AnyFloat.Accepts(t) {
			one := apint.New(n.Width(), 1)
			bits = append(bits, n, n.Add(one), n.Sub(one))
		} else if x, ok := mlir.ConstFloat(hint); ok && mlir.Type(mlir.FloatTypeOf(x.Format())) == t {
			bits = append(bits, x.Bits())
		}
	}
	for i, n := range bits {
		if !slices.Contains(bits[:i], n) {
			s.boundaries[t] = append(s.boundaries[t], interp.WideInt(n))
		}
	}
	return s.boundaries[t]
}

func intBoundary(width int) (list []apint.Int) {
	for _, n := range []int{0, 1, -1, 2, 3, -2, width - 1, width} {
		list = append(list, apint.New(width, int64(n)))
	}
	one := apint.New(width, 1)
	least, most := apint.MinSigned(width), apint.MaxSigned(width)
	return append(list, least, most, least.Add(one), one.Shl(uint(width/2)), one.Shl(uint(max(width-2, 0))))
}

func floatBoundary(f *apfloat.Format) (list []apfloat.Float) {
	for _, x := range []float64{0, 1, -1, math.Copysign(0, -1), math.NaN(), math.Inf(1), math.Inf(-1), 2, 3, 0.1} {
		list = append(list, apfloat.FromFloat64(f, x))
	}
	return append(list, f.Largest(false), f.Largest(true), f.Smallest(false))
}

// number returns a boundary value, a small number or any number of type t.
func (s *source) number(t mlir.Type) interp.Value {
	switch s.IntN(5) {
	case 0, 1:
		all := s.boundary(t)
		return all[s.IntN(len(all))]
	case 2:
		bytes := make([]byte, (widthOf(t)+7)/8)
		for i := range bytes {
			bytes[i] = byte(s.Uint32())
		}
		return interp.WideInt(apint.FromBytes(8*len(bytes), string(bytes)).Trunc(widthOf(t)))
	}
	return s.tame(t)
}

// tame returns a number that suits an index or a count, or a float whose rounding errors stay small.
func (s *source) tame(t mlir.Type) interp.Value {
	if float, ok := t.(*mlir.FloatType); ok {
		return interp.Float(apfloat.FromFloat64(float.Format(), (0.5+3.5*s.Float64())*float64(1-2*s.IntN(2))))
	}
	return interp.WideInt(apint.New(widthOf(t), int64(s.IntN(1<<(1+s.IntN(3))))))
}

// rows returns lists with a number of each type: all that there are if those are no more than n, and
// otherwise combinations of boundary values and then random ones. Extra is a further value for each position.
func (s *source) rows(types []mlir.Type, n int, extra ...interp.Value) (rows [][]interp.Value, all bool) {
	bits := 0
	for _, t := range types {
		bits += widthOf(t)
	}
	if all = bits < 31 && 1<<bits <= n; all {
		return combine(types, math.MaxInt, func(t mlir.Type) (every []interp.Value) {
			for i := range uint64(1) << widthOf(t) {
				every = append(every, interp.Bits(i))
			}
			return append(every, extra...)
		}), true
	}
	rows = combine(types, 3*n/4, func(t mlir.Type) []interp.Value { return slices.Concat(s.boundary(t), extra) })
	// With too many combinations, those of the plainest values come first, as they make clear counterexamples.
	for plainest := 5; rows == nil && plainest > 0; plainest-- {
		rows = combine(types, n/4, func(t mlir.Type) []interp.Value { return s.boundary(t)[:min(plainest, len(s.boundary(t)))] })
	}
	for len(rows) < n {
		row, pick := make([]interp.Value, len(types)), s.number
		if len(rows)%3 == 0 {
			pick = s.tame
		}
		for i, t := range types {
			row[i] = pick(t)
			if i > 0 && s.IntN(8) == 0 {
				row[i] = row[slices.Index(types, t)]
			} else if len(extra) > 0 && s.IntN(32) == 0 {
				row[i] = extra[0]
			}
		}
		rows = append(rows, row)
	}
	return rows, false
}

// combine returns every combination of the choices for each type, or nil if there are more than most.
func combine(types []mlir.Type, most int, choices func(mlir.Type) []interp.Value) [][]interp.Value {
	rows := [][]interp.Value{nil}
	for _, t := range types {
		values := choices(t)
		if len(rows) > most/len(values) {
			return nil
		}
		var longer [][]interp.Value
		for _, v := range values {
			for _, row := range rows {
				longer = append(longer, append(slices.Clip(row), v))
			}
		}
		rows = longer
	}
	return rows
}
