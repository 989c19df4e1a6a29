package eval

import (
	"math/big"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
)

// A number is an exact integer, or poison. Simplifying a map regroups its sums and products, as when (d0 - d1) * 4 becomes
// d0 * 4 - d1 * 4. So a term may be beyond the range of an index, and only a result or an operand of a division must be within it.
type number struct {
	small int64
	// large is set in place of small if that cannot hold the number.
	large  *big.Int
	poison bool
}

// mostBits bounds the work on a product that has long left the range of an index.
const mostBits = 1024

func numberOf(v interp.Value, width int) number {
	return number{small: v.Int(width), poison: v.IsPoison()}
}

func (x number) big() *big.Int {
	if x.large != nil {
		return x.large
	}
	return big.NewInt(x.small)
}

// isNarrow reports whether the sum and the product of x and another such number fit in an int64.
func (x number) isNarrow() bool { return x.large == nil && x.small == int64(int32(x.small)) }

func (x number) add(y number) number {
	if x.isNarrow() && y.isNarrow() {
		return number{small: x.small + y.small, poison: x.poison || y.poison}
	}
	return exactly(new(big.Int).Add(x.big(), y.big()), x.poison || y.poison)
}

func (x number) mul(y number) number {
	if x.isNarrow() && y.isNarrow() {
		return number{small: x.small * y.small, poison: x.poison || y.poison}
	}
	return exactly(new(big.Int).Mul(x.big(), y.big()), x.poison || y.poison)
}

func exactly(n *big.Int, poison bool) number {
	switch {
	case poison || n.BitLen() > mostBits:
		return number{poison: true}
	case n.IsInt64():
		return number{small: n.Int64()}
	}
	return number{large: n}
}

// index returns x as an index of the given width, which is poison if it overflows.
func (x number) index(width int) interp.Value {
	v := interp.Int(width, x.small)
	if x.poison || x.large != nil || v.Int(width) != x.small {
		return interp.Poison
	}
	return v
}

// term returns x, which only a strict machine holds to the range of an index.
func (x number) term(f *interp.Frame, width int) number {
	if f.Machine().Strict {
		return numberOf(x.index(width), width)
	}
	return x
}

// A formula computes an affine expression.
type formula func(*interp.Frame) number

func compile(c *interp.Compiler, a affine.Applied, e affinemap.Expr) formula {
	width := c.Width(mlir.Index)
	if n, ok := e.AsConst(); ok {
		return func(*interp.Frame) number { return number{small: n} }
	}
	if v := a.Operand(e); v != nil {
		slot := c.Slot(v)
		return func(f *interp.Frame) number { return numberOf(f.Get(slot), width) }
	}
	lhs, rhs := compile(c, a, e.LHS()), compile(c, a, e.RHS())
	switch e.Kind() {
	case affinemap.KindAdd:
		return func(f *interp.Frame) number { return lhs(f).add(rhs(f)).term(f, width) }
	case affinemap.KindMul:
		return func(f *interp.Frame) number { return lhs(f).mul(rhs(f)).term(f, width) }
	default:
		return func(f *interp.Frame) number {
			return divide(f, e.Kind(), width, lhs(f).index(width), rhs(f).index(width))
		}
	}
}

// divide stops wherever some number in place of poison would.
func divide(f *interp.Frame, kind affinemap.Kind, width int, dividend, divisor interp.Value) number {
	x, y := dividend.Int(width), divisor.Int(width)
	switch {
	case divisor.IsPoison():
		f.Failf(interp.Undefined, "divides by a number that is poison or overflows")
	case y == 0 || y < 0 && kind == affinemap.KindMod:
		f.Failf(interp.Undefined, "divides by a number that its map does not allow")
	case y == -1 && (dividend.IsPoison() || x == -1<<(width-1)):
		f.Failf(interp.Undefined, "has a division that overflows")
	case dividend.IsPoison():
		return number{poison: true}
	}
	n, _ := affinemap.Binary(kind, affinemap.Const(x), affinemap.Const(y)).AsConst()
	return number{small: n}
}

// results returns the function that gives the results of a map, in a slice that it reuses. It reports false if one is poison.
func results(c *interp.Compiler, a affine.Applied) func(*interp.Frame) ([]int64, bool) {
	formulas, width := make([]formula, len(a.Map.Results)), c.Width(mlir.Index)
	for i, e := range a.Map.Results {
		formulas[i] = compile(c, a, e)
	}
	numbers := make([]int64, len(formulas))
	return func(f *interp.Frame) ([]int64, bool) {
		defined := true
		for i, compute := range formulas {
			v := compute(f).index(width)
			numbers[i], defined = v.Int(width), defined && !v.IsPoison()
		}
		return numbers, defined
	}
}

// decided is [results] for a map that control flow or an address depends on, and so fails on poison.
func decided(c *interp.Compiler, a affine.Applied) func(*interp.Frame) []int64 {
	compute := results(c, a)
	return func(f *interp.Frame) []int64 {
		numbers, defined := compute(f)
		if !defined {
			f.Failf(interp.Undefined, "depends on a value that is poison or overflows")
		}
		return numbers
	}
}
