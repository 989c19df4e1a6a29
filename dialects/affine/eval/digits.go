package eval

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/affine"
	"github.com/gomlir/gomlir/dialects/internal/evalutil"
	"github.com/gomlir/gomlir/dialects/internal/numeric"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
)

// linearize gives poison on overflow, and if the promise of disjoint does not hold.
func linearize(c *interp.Compiler, op *affine.LinearizeIndexOp) interp.Step {
	digits, result, width := c.Slots(op.MultiIndex()), c.Slot(op.LinearIndex()), c.Width(mlir.Index)
	operands, basis, disjoint := c.Slots(op.Op().Operands()), evalutil.Indices(c, op.Basis()), op.Disjoint()
	return func(f *interp.Frame) {
		if numeric.AnyPoison(f.Gather(operands)) {
			f.Set(result, interp.Poison)
			return
		}
		var linear number
		bases := basis(f)
		unbounded := len(digits) - len(bases)
		for i, slot := range digits {
			digit := numberOf(f.Get(slot), width)
			if i >= unbounded {
				base := bases[i-unbounded]
				fits := digit.small < base && base >= 0 && (digit.small >= 0 || i == 0)
				linear = linear.mul(number{small: base, poison: disjoint && !fits})
			}
			linear = linear.add(digit)
		}
		f.Set(result, linear.index(width))
	}
}

// delinearize gives poison if the outermost digit breaks the promise of its base.
func delinearize(c *interp.Compiler, op *affine.DelinearizeIndexOp) interp.Step {
	linear, digits, width := c.Slot(op.LinearIndex()), c.Slots(op.MultiIndex()), c.Width(mlir.Index)
	basis := evalutil.Indices(c, op.Basis())
	if len(digits) == 0 {
		return numeric.Nothing(c, op.Op())
	}
	return func(f *interp.Frame) {
		bases, rest := basis(f), f.Get(linear)
		checkBases(f, bases, width)
		unbounded := len(digits) - len(bases)
		for i, base := range slices.Backward(bases[1-unbounded:]) {
			f.Set(digits[1+i], divide(f, affinemap.KindMod, width, rest, interp.Int(width, base)).index(width))
			rest = divide(f, affinemap.KindFloorDiv, width, rest, interp.Int(width, base)).index(width)
		}
		f.Set(digits[0], rest)
		// The outermost digit may be negative, but a base of 1 says that there is no such digit.
		if outer := rest.Int(width); unbounded == 0 && (outer >= bases[0] || bases[0] == 1 && outer != 0) {
			for _, digit := range digits {
				f.Set(digit, interp.Poison)
			}
		}
	}
}

func checkBases(f *interp.Frame, bases []int64, width int) {
	product := number{small: 1}
	for _, base := range bases {
		if base <= 0 {
			f.Failf(interp.Undefined, "has the size %d in its basis", base)
		}
		product = product.mul(number{small: base})
	}
	if product.index(width).IsPoison() {
		f.Failf(interp.Undefined, "has the basis %v, whose product overflows", bases)
	}
}
