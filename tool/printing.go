package tool

import (
	"errors"
	"strconv"

	"github.com/gomlir/gomlir/asm"
)

const headingPrinting = "Printing"

// PrintFlags declares the flags that say how IR is printed, and returns the options that they will set.
func (c *Call) PrintFlags() *asm.PrintOptions {
	o, flags := new(asm.PrintOptions), c.Flags(headingPrinting)
	flags.BoolVar(&o.Generic, "mlir-print-op-generic", false, "print every op in generic form")
	flags.BoolVar(&o.Locations, "mlir-print-debuginfo", false, "print locations")
	flags.BoolVar(&o.LocalScope, "mlir-print-local-scope", false, "print attributes, types and locations in place, without aliases")
	flags.BoolVar(&o.AssumeValid, "mlir-print-assume-verified", false, "print custom forms without verifying the IR first")
	flags.Func("mlir-elide-elementsattrs-if-larger", "leave out the data of constants with more than `n` elements", func(text string) error {
		n, err := strconv.ParseUint(text, 10, 63)
		if err != nil {
			return errors.New("want a number of elements")
		}
		o.Elide, o.ElideAbove = true, int64(n)
		return nil
	})
	return o
}
