// Package quant is the dialect of integers that stand for floats, as quantized models have them. It has syntax and verifiers only.
package quant

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

//go:generate go run github.com/gomlir/gomlir/cmd/gomlir-gen

// Dialect is the quant dialect.
var Dialect = &mlir.Dialect{Name: "quant", Doc: "has the types of quantized numbers.", Defs: definitions, Partial: true}

const maxWidth = 32

// rangeOf returns all that a type can store. It is signed unless it says otherwise.
func rangeOf(t *mlir.IntegerType) (least, greatest int64) {
	if t.Signedness() == mlir.Unsigned {
		return 0, 1<<t.Width() - 1
	}
	half := int64(1) << t.Width() / 2
	return -half, half - 1
}

func verifyStorage(storage mlir.Type, from, to int64) error {
	if width := mlir.BitWidth(storage); width < 1 || width > maxWidth {
		return fmt.Errorf("must be stored in 1 to %d bits, not %d", maxWidth, width)
	}
	if least, greatest := rangeOf(storage.(*mlir.IntegerType)); from < least || to > greatest || from >= to {
		return fmt.Errorf("needs a range within %d:%d, not %d:%d", least, greatest, from, to)
	}
	return nil
}

// Verify checks the range.
func (t *AnyType) Verify() error { return verifyStorage(t.Storage(), t.StorageMin(), t.StorageMax()) }

// Verify checks the range.
func (t *CalibratedType) Verify() error {
	if t.Min() < t.Max() {
		return nil
	}
	return errors.New("needs a minimum below its maximum")
}

// Verify checks the range, the axes and the scales.
func (t *UniformType) Verify() error {
	scales, axes, blocks := t.Scales(), t.Axes(), t.BlockSizes()
	perBlock := len(blocks) > 0 && len(blocks) == len(axes) && scales.Shaped().Rank() > 0
	perAxis := len(blocks) == 0 && len(axes) <= 1 && scales.Shaped().Rank() == len(axes)
	if scales.Shaped().Elem() != mlir.F64 || scales.Len() == 0 || scales.Len() != len(t.ZeroPoints()) || !perBlock && !perAxis {
		return errors.New("needs a scale and a zero point for the whole, for each index of one axis, or for each block")
	}
	if len(axes) > 0 && slices.Min(axes) < 0 || perBlock && slices.Min(blocks) < 1 {
		return errors.New("needs axes from 0 on, and blocks of positive sizes")
	}
	for i := range scales.Len() {
		if scale := scales.Float(i).Float64(); scale <= 0 || math.IsNaN(scale) || math.IsInf(scale, 0) {
			return fmt.Errorf("needs scales that are positive and finite, not %v", scale)
		}
	}
	return verifyStorage(t.Storage(), t.StorageMin(), t.StorageMax())
}
