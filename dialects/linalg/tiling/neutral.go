package tiling

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/affinemap"
)

// ignoresPadding reports whether further steps of a loop, on the given values, leave the old elements of the inits as they are.
func ignoresPadding(op linalg.Structured, loop int, values []mlir.Attribute) bool {
	if linalg.Independent(op)[loop] {
		return true
	}
	combiners, ok := linalg.Combiners(op)
	return ok && !slices.ContainsFunc(combiners, func(c linalg.Combiner) bool {
		if zeros := zeroFactors(op, c, loop, values); zeros != nil {
			return addsPositiveZero(c, zeros, values)
		}
		i, isPadded := paddedOperand(op, c.Element, loop)
		return !isPadded || !c.HasIdentity() || values[i] != c.Identity()
	})
}

// negateZeros changes the sign of a zero that pads a sum in the marked loops, if the sum would otherwise lose the sign of its own.
func negateZeros(op linalg.Structured, longer []bool, values []mlir.Attribute) {
	combiners, _ := linalg.Combiners(op)
	for loop, independent := range linalg.Independent(op) {
		for _, c := range combiners {
			if zeros := zeroFactors(op, c, loop, values); longer[loop] && !independent && zeros != nil && addsPositiveZero(c, zeros, values) {
				old := values[zeros[0]].(*mlir.FloatAttr).Value()
				values[zeros[0]] = op.Op().Context().ExactFloatAttr(old.Format().Zero(!isNegative(values[zeros[0]])))
			}
		}
	}
}

// paddedOperand returns the operand whose padding v is in further steps of a loop, if it is just an element.
func paddedOperand(op linalg.Structured, v *mlir.Value, loop int) (int, bool) {
	if !v.IsArg() || v.Block() != op.Body() {
		return 0, false
	}
	return v.Index(), slices.ContainsFunc(op.Maps()[v.Index()].Results, affinemap.Dim(loop).Equal)
}

func computes(v *mlir.Value, codes ...opcode.Code) bool {
	return !v.IsArg() && slices.Contains(codes, opcode.Of(v.Op()).Code)
}

// zeroFactors returns the one or two operands whose product a sum takes in, if further steps of a loop find only zeros in them.
func zeroFactors(op linalg.Structured, c linalg.Combiner, loop int, values []mlir.Attribute) (operands []int) {
	factors := []*mlir.Value{c.Element}
	if computes(c.Element, opcode.Mul, opcode.FMul) {
		factors = c.Element.Op().Operands()
	}
	for _, v := range factors {
		if computes(v, opcode.SExt, opcode.ZExt, opcode.FPExt) {
			v = v.Op().Operand(0)
		}
		i, isPadded := paddedOperand(op, v, loop)
		if c.Kind != vector.KindAdd || !isPadded || !isZero(values[i]) {
			return nil
		}
		operands = append(operands, i)
	}
	return operands
}

func isZero(number mlir.Attribute) bool {
	if float, ok := number.(*mlir.FloatAttr); ok {
		return float.Value().IsZero()
	}
	return mlir.IsInt(number, 0)
}

func isNegative(float mlir.Attribute) bool {
	return math.Signbit(float.(*mlir.FloatAttr).Value().Float64())
}

// addsPositiveZero reports whether the product of some operands' zeros would turn a sum of -0.0 into 0.0, where that matters.
func addsPositiveZero(c linalg.Combiner, zeros []int, values []mlir.Attribute) bool {
	t, isFloat := c.Element.Type().(*mlir.FloatType)
	if !isFloat || !t.Format().HasNegativeZero() || opcode.FlagsOf(c.Op)&opcode.NoSignedZeros != 0 {
		return false
	}
	positive := true
	for _, i := range zeros {
		positive = positive != isNegative(values[i])
	}
	return positive
}
