package gputorocdl

import (
	"errors"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/dialects/amdgpu/chipset"
	"github.com/gomlir/gomlir/mlir"
)

// wmma knows the types of the products that depend on the chip and the wavefront from those of the examples,
// which are for 32 lanes, and for gfx11 where that has the instruction.
func (c *checker) wmma(op *mlir.Op, name string) error {
	example := c.example(op)
	if strings.HasSuffix(name, ".f8f6f4") {
		return c.scaledProduct(op, 64)
	}
	if chipset.Needs(name) == chipset.LongWMMA {
		return needType(op, typeOf(example))
	}
	lanes, factor, sums := c.chip.LanesAt(op), example.Operand(0).Type(), example.Result(0).Type()
	factorBits, sumBits := sizeOf(factor), sizeOf(sums)*32/lanes
	if c.chip.Has(chipset.SpreadWMMA) {
		if chipset.Needs(name) != chipset.SpreadWMMA {
			factorBits /= 2
		}
		factorBits, sumBits = max(factorBits*32/lanes, 32), 256/lanes*int64(mlir.BitWidth(mlir.ElemType(sums)))
		if mlir.BoolValue(op.Prop("opsel")) {
			return errors.New("its results fill their words, so there is no half to select")
		}
	}
	factor, sums = resized(op.Context(), factor, factorBits), resized(op.Context(), sums, sumBits)
	return needType(op, op.Context().FunctionType([]mlir.Type{factor, factor, sums}, []mlir.Type{sums}))
}

// resized returns the vector, or the scalar, that has the elements of t and so many bits.
func resized(ctx *mlir.Context, t mlir.Type, bits int64) mlir.Type {
	elem := mlir.ElemType(t)
	if count := bits / int64(mlir.BitWidth(elem)); count > 1 {
		return ctx.VectorType([]int64{count}, elem)
	}
	return elem
}

// formatBits has the width of the small floats that a scaled product knows by number.
var formatBits = []int64{8, 8, 6, 6, 4}

// scaledProduct checks a product whose factors have so many elements in a lane, in formats that
// its properties or its next operands give.
func (c *checker) scaledProduct(op *mlir.Op, count int64) error {
	want := typeOf(c.example(op))
	inputs := slices.Clone(want.Inputs())
	if len(op.Operands()) != len(inputs) {
		return needType(op, want)
	}
	for i, prop := range []string{"fmtA", "fmtB"} {
		code := uint64(mlir.IntValue(op.Prop(prop)))
		if op.Info().PropIndex(prop) < 0 {
			code = uint64(mlir.IntValue(mlir.ConstantOf(op.Operand(3 + i))))
			if op.Operand(i).Type() == inputs[i] {
				continue // An mfma may have room for the widest format.
			}
		}
		inputs[i] = resized(op.Context(), inputs[i], count*formatBits[min(code, 4)])
	}
	return needType(op, op.Context().FunctionType(inputs, want.Results()))
}
