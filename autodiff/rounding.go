package autodiff

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/autodiff/internal/bitflow"
	"github.com/gomlir/gomlir/mlir"
)

// roundsByAdding reports whether an op adds a power of two, or one and a half times one, that is so large that the sum has
// no digits left for a fraction. That is how fast code rounds, and the sum then has no derivative.
func roundsByAdding(op *mlir.Op) bool {
	var terms []*mlir.Value
	switch opcode.Of(op).Code {
	case opcode.FAdd:
		terms = op.Operands()
	case opcode.FSub:
		terms = op.Operands()[1:]
	case opcode.FMA, opcode.FMulAdd:
		terms = op.Operands()[2:]
	}
	return slices.ContainsFunc(terms, func(term *mlir.Value) bool { return isRounder(op, term) })
}

func isRounder(sum *mlir.Op, term *mlir.Value) bool {
	t, isFloat := mlir.ElemType(term.Type()).(*mlir.FloatType)
	if !isFloat {
		return false
	}
	size, digits := magnitudeOf(term), t.Format().Precision()-1
	fraction, exponent := math.Frexp(size)
	lastPlace := exponent - 1 - digits
	if fraction != 0.5 && fraction != 0.75 || exponent-1 < 2*digits/3 || lastPlace < -10 || fraction == 0.5 && lastPlace < 0 {
		return false
	}
	// In a narrow type such a number may be meant as it stands, unless it is taken away again.
	if opcode.Of(sum).Code != opcode.FSub && lastPlace == 0 && (digits >= 52 || digits >= 23 && fraction == 0.75) {
		return true
	}
	for user := range sum.Result(0).Users() {
		code := opcode.Of(user).Code
		if (code == opcode.FAdd || code == opcode.FSub) &&
			slices.ContainsFunc(user.Operands(), func(v *mlir.Value) bool { return magnitudeOf(v) == size }) {
			return true
		}
	}
	return false
}

// magnitudeOf returns the magnitude that all the floats in v are known to have, or 0.
func magnitudeOf(v *mlir.Value) float64 {
	if c, ok := mlir.ConstFloat(v); ok {
		return math.Abs(c.Float64())
	}
	switch opcode.Of(v).Code {
	case opcode.CopySign, opcode.FNeg:
		return magnitudeOf(v.Op().Operand(0))
	case opcode.Select:
		a, aKnown := mlir.ConstFloat(v.Op().Operand(1))
		if b, bKnown := mlir.ConstFloat(v.Op().Operand(2)); aKnown && bKnown && a.Abs() == b.Abs() {
			return a.Abs().Float64()
		}
	case opcode.Bitcast, opcode.InsertLane, opcode.Shuffle:
		if c, ok := bitflow.Magnitude(v); ok {
			return c.Float64()
		}
	}
	return 0
}
