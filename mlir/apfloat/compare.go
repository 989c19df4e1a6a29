package apfloat

import "strconv"

// An Ordering is the outcome of comparing two floats as numbers.
type Ordering int8

// The orderings. The first three are the results of [cmp.Compare].
const (
	Less Ordering = iota - 1
	Equal
	Greater
	Unordered // an operand is NaN
)

// String returns the name of the ordering's constant.
func (o Ordering) String() string {
	if o < Less || o > Unordered {
		return "Ordering(" + strconv.Itoa(int(o)) + ")"
	}
	return [...]string{"Less", "Equal", "Greater", "Unordered"}[o-Less]
}

// Compare compares x with y as numbers, so that -0 equals +0.
func (x Float) Compare(y Float) Ordering {
	x.match(y)
	switch {
	case x.IsNaN() || y.IsNaN():
		return Unordered
	case x == y || x.IsZero() && y.IsZero():
		return Equal
	case x.before(y):
		return Less
	}
	return Greater
}

// before reports whether x < y, where neither is NaN and -0 comes before +0.
func (x Float) before(y Float) bool {
	switch {
	case x.IsNegative() != y.IsNegative():
		return x.IsNegative()
	case x.IsNegative():
		return y.bits.less(x.bits)
	}
	return x.bits.less(y.bits)
}

// Minimum returns the lesser of x and y, or a quiet NaN if either is NaN. In
// this and the other minimums and maximums, -0 is less than +0.
func (x Float) Minimum(y Float) Float { return x.extreme(y, false) }

// Maximum returns the greater of x and y, or a quiet NaN if either is NaN.
func (x Float) Maximum(y Float) Float { return x.extreme(y, true) }

// MinNum returns the lesser of x and y. It ignores a quiet NaN, and returns a
// signaling one made quiet.
func (x Float) MinNum(y Float) Float { return x.extremeIgnoringQuiet(y, false) }

// MaxNum returns the greater of x and y. It ignores a quiet NaN, and returns a
// signaling one made quiet.
func (x Float) MaxNum(y Float) Float { return x.extremeIgnoringQuiet(y, true) }

// MinimumNum returns the lesser of x and y, ignoring a NaN of either kind.
func (x Float) MinimumNum(y Float) Float { return x.extremeIgnoringNaN(y, false) }

// MaximumNum returns the greater of x and y, ignoring a NaN of either kind.
func (x Float) MaximumNum(y Float) Float { return x.extremeIgnoringNaN(y, true) }

func (x Float) extreme(y Float, greater bool) Float {
	x.match(y)
	switch {
	case x.IsNaN():
		return x.quiet()
	case y.IsNaN() || x.before(y) == greater:
		return y.quiet()
	}
	return x
}

func (x Float) extremeIgnoringQuiet(y Float, greater bool) Float {
	x.match(y)
	switch {
	case x.IsSignaling():
		return x.quiet()
	case y.IsSignaling():
		return y.quiet()
	}
	return x.extremeIgnoringNaN(y, greater)
}

func (x Float) extremeIgnoringNaN(y Float, greater bool) Float {
	x.match(y)
	switch {
	case x.IsNaN():
		return y.quiet()
	case y.IsNaN():
		return x
	}
	return x.extreme(y, greater)
}
