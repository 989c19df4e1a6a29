package apmath

import "sync/atomic"

// A constant is a number that is worked out when it is needed, to as many bits as are needed.
type constant struct {
	// compute is given the number 1, in the precision to work with.
	compute func(one wide) wide
	longest atomic.Pointer[wide]
	short   atomic.Pointer[pair]
}

var (
	half   = constant{compute: func(one wide) wide { return one.scale(-1) }}
	ln2    = constant{compute: func(one wide) wide { return logRatio(one.scale(-1).neg()).scale(-1) }}
	ln10   = constant{compute: func(one wide) wide { return log(one.of(10)) }}
	halfPi = constant{compute: machin}
	pi     = constant{compute: func(one wide) wide { return one.value(&halfPi).scale(1) }}
)

// machin returns π/2 = 8 atan(1/5) - 2 atan(1/239).
func machin(one wide) wide {
	a, b := one.over(5), one.over(239)
	return atanRatio(a).mul(a).scale(3).sub(atanRatio(b).mul(b).scale(1))
}

func (c *constant) wide(precision uint) wide {
	const guardBits = 32
	known := c.longest.Load()
	if known == nil || known.precision < precision+guardBits {
		// Rounding the precision up spares work when it creeps upward.
		known = new(c.compute(wide{precision: (precision + guardBits + 127) &^ 127}.of(1)))
		c.longest.Store(known)
	}
	return known.withBits(precision)
}

func (c *constant) pair() pair {
	known := c.short.Load()
	if known == nil {
		known = new(c.wide(128).pair())
		c.short.Store(known)
	}
	return *known
}
