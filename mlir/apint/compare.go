package apint

import "cmp"

// IsZero reports whether no bit of x is set.
func (x Int) IsZero() bool { return x.low == 0 && x.wide == "" }

// IsOne reports whether the unsigned value of x is 1.
func (x Int) IsOne() bool { return x.Uint64() == 1 && x.wide == "" }

// IsAllOnes reports whether no bit of x is clear.
func (x Int) IsAllOnes() bool { return x.low == -1 && x.wide == "" || x.width == 0 }

// IsNegative reports whether the sign bit of x is set.
func (x Int) IsNegative() bool { return x.negative }

// IsMinSigned reports whether x is the most negative value of its width.
func (x Int) IsMinSigned() bool { return x.negative && x.TrailingZeros() == x.Width()-1 }

// IsMaxSigned reports whether x is the most positive value of its width.
func (x Int) IsMaxSigned() bool { return x.Not().IsMinSigned() }

// IsPowerOfTwo reports whether exactly one bit of x is set.
func (x Int) IsPowerOfTwo() bool { return x.OnesCount() == 1 }

// SCmp returns -1, 0 or +1 as x is less than, equal to or greater than y, both signed.
func (x Int) SCmp(y Int) int {
	x.match(y)
	if x.IsInt64() && y.IsInt64() {
		return cmp.Compare(x.low, y.low)
	}
	return x.Big(true).Cmp(y.Big(true))
}

// UCmp returns -1, 0 or +1 as x is less than, equal to or greater than y, both unsigned.
func (x Int) UCmp(y Int) int {
	if x.negative != y.negative {
		return -x.SCmp(y)
	}
	return x.SCmp(y)
}

// SMin returns the lesser of x and y, both signed.
func (x Int) SMin(y Int) Int { return choose(x.SCmp(y) <= 0, x, y) }

// SMax returns the greater of x and y, both signed.
func (x Int) SMax(y Int) Int { return choose(x.SCmp(y) >= 0, x, y) }

// UMin returns the lesser of x and y, both unsigned.
func (x Int) UMin(y Int) Int { return choose(x.UCmp(y) <= 0, x, y) }

// UMax returns the greater of x and y, both unsigned.
func (x Int) UMax(y Int) Int { return choose(x.UCmp(y) >= 0, x, y) }

func choose(first bool, x, y Int) Int {
	if first {
		return x
	}
	return y
}
