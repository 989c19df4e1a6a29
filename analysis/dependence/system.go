package dependence

import (
	"math"
	"slices"
)

// A form is a constant, then a coefficient for each unknown. Those beyond its end are 0.
type form []int64

func (f form) at(i int) int64 {
	if i < len(f) {
		return f[i]
	}
	return 0
}

func (f form) isConstant() bool { return f.divisor() == 0 }

// divisor returns the greatest common divisor of the coefficients.
func (f form) divisor() (d int64) {
	for i := 1; i < len(f) && d != 1; i++ {
		for n := abs(f[i]); n != 0; {
			d, n = n, d%n
		}
	}
	return d
}

// divided rounds the constant down.
func (s *system) divided(f form, d int64) form {
	if d == 1 {
		return f
	}
	quotient := s.newForm(len(f))
	for i, n := range f {
		quotient[i] = n / d
		if n%d < 0 {
			quotient[i]--
		}
	}
	return quotient
}

func abs(n int64) int64 { return max(n, -n) }

// multiplyAdd returns a*x + y, unless that or its negation overflows.
func multiplyAdd(a, x, y int64) (int64, bool) {
	const small = 1 << 31
	if a == 0 || x == 0 || uint64(a+small)|uint64(x+small)|uint64(y+small) < 2*small {
		return a*x + y, true
	}
	product := a * x
	sum := product + y
	return sum, product != math.MinInt64 && product/x == a && (sum > y) == (product > 0) && sum != math.MinInt64
}

// combine returns a*x + b*y, unless that overflows.
func (s *system) combine(a int64, x form, b int64, y form) (form, bool) {
	sum := s.newForm(max(len(x), len(y)))
	for i := range sum {
		first, ok := multiplyAdd(a, x.at(i), 0)
		second, bothOK := multiplyAdd(b, y.at(i), first)
		if !ok || !bothOK {
			return nil, false
		}
		sum[i] = second
	}
	return sum, true
}

// A system is linear constraints on integers. It forgets what it cannot hold, which only adds solutions.
type system struct {
	unknowns int
	// zero has the forms that are 0, and natural those that are 0 or more.
	zero, natural []form
	// numbers holds the latest forms.
	numbers []int64
}

// emptied returns a system without constraints that takes over the memory of s.
func (s *system) emptied() system {
	return system{zero: s.zero[:0], natural: s.natural[:0], numbers: s.numbers[:0]}
}

// newForm returns n zeros.
func (s *system) newForm(n int) form {
	const atOnce = 1024
	if len(s.numbers)+n > cap(s.numbers) {
		s.numbers = make([]int64, 0, max(n, atOnce))
	}
	start := len(s.numbers)
	s.numbers = s.numbers[:start+n]
	clear(s.numbers[start:])
	return s.numbers[start : start+n : start+n]
}

func (s *system) constant(n int64) form {
	f := s.newForm(1)
	f[0] = n
	return f
}

// mostConstraints bounds what eliminating one unknown may add.
const mostConstraints = 256

func (s *system) unknown() form {
	s.unknowns++
	f := s.newForm(s.unknowns + 1)
	f[s.unknowns] = 1
	return f
}

func (s *system) sum(a int64, x form, b int64, y form) form {
	if f, ok := s.combine(a, x, b, y); ok {
		return f
	}
	return s.unknown()
}

func (s *system) equal(x, y form)  { s.zero = append(s.zero, s.sum(1, x, -1, y)) }
func (s *system) atMost(x, y form) { s.natural = append(s.natural, s.sum(-1, x, 1, y)) }
func (s *system) less(x, y form)   { s.atMost(s.sum(1, x, 1, form{1}), y) }

// solvable reports false only if no integers meet the constraints. It uses them up.
func (s *system) solvable() bool {
	for len(s.zero) > 0 {
		if !s.reduceEquation() {
			return false
		}
	}
	for s.tighten() {
		if len(s.natural) == 0 {
			return true
		}
		s.eliminate(s.cheapest())
	}
	return false
}

// reduceEquation solves the first equation for an unknown, or else makes its coefficients smaller as Euclid's
// algorithm does. It reports false if the equation has no solution.
func (s *system) reduceEquation() bool {
	f := s.zero[0]
	d := f.divisor()
	if d == 0 {
		s.zero = slices.Delete(s.zero, 0, 1)
		return f.at(0) == 0
	}
	if f[0]%d != 0 {
		return false
	}
	f = s.divided(f, d)
	least := 0
	for i := 1; i < len(f); i++ {
		if f[i] != 0 && (least == 0 || abs(f[i]) < abs(f[least])) {
			least = i
		}
	}
	// The unknown gives way to itself less this form. With a coefficient of 1 or -1, that removes it.
	shift := s.newForm(len(f))
	for i, n := range f {
		shift[i] = n / f[least]
	}
	if abs(f[least]) != 1 {
		shift[least] = 0
	}
	s.zero[0] = f
	s.zero, s.natural = s.shifted(s.zero, least, shift), s.shifted(s.natural, least, shift)
	return true
}

func (s *system) shifted(forms []form, unknown int, shift form) []form {
	kept := forms[:0]
	for _, f := range forms {
		if f.at(unknown) == 0 {
			kept = append(kept, f)
		} else if g, ok := s.combine(1, f, -f[unknown], shift); ok {
			kept = append(kept, g)
		}
	}
	return kept
}

// tighten rounds each inequality to the integers, and drops those that say nothing new. It reports false if one cannot hold.
func (s *system) tighten() bool {
	kept := s.natural[:0]
	for _, f := range s.natural {
		if d := f.divisor(); d != 0 {
			for f[len(f)-1] == 0 {
				f = f[:len(f)-1]
			}
			kept = append(kept, s.divided(f, d))
		} else if f.at(0) < 0 {
			return false
		}
	}
	slices.SortFunc(kept, func(f, g form) int {
		if order := slices.Compare(f[1:], g[1:]); order != 0 {
			return order
		}
		return slices.Compare(f[:1], g[:1])
	})
	s.natural = slices.CompactFunc(kept, func(f, g form) bool { return slices.Equal(f[1:], g[1:]) })
	return true
}

// cheapest returns the unknown whose elimination adds the fewest inequalities. One whose coefficients
// are all 1 or -1 comes first, since eliminating it loses nothing.
func (s *system) cheapest() (best int) {
	leastCost := math.MaxInt
	for i := 1; i <= s.unknowns; i++ {
		var lower, upper, penalty int
		for _, f := range s.natural {
			if f.at(i) > 0 {
				lower++
			} else if f.at(i) < 0 {
				upper++
			}
			if abs(f.at(i)) > 1 {
				penalty = mostConstraints
			}
		}
		if cost := lower*upper + penalty; lower+upper > 0 && cost < leastCost {
			best, leastCost = i, cost
		}
	}
	return best
}

// eliminate replaces the bounds on an unknown with what each lower and upper one say together, after Fourier and Motzkin.
func (s *system) eliminate(unknown int) {
	lower, upper, rest := make([]form, 0, 8), make([]form, 0, 8), s.natural[:0]
	for _, f := range s.natural {
		switch n := f.at(unknown); {
		case n > 0:
			lower = append(lower, f)
		case n < 0:
			upper = append(upper, f)
		default:
			rest = append(rest, f)
		}
	}
	for _, f := range lower {
		for i := 0; i < len(upper) && len(rest) < mostConstraints; i++ {
			if both, ok := s.combine(-upper[i][unknown], f, f[unknown], upper[i]); ok {
				rest = append(rest, both)
			}
		}
	}
	s.natural = rest
}
