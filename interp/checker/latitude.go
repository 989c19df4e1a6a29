package checker

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

// A latitude is the freedom that new code has in its floats, beyond the poison that the interpreter makes for flags.
type latitude struct {
	// zeroSign and rounding come from fast-math flags.
	zeroSign, rounding bool
	// lastDigits is for functions whose accuracy nothing promises, and parts for such functions of complex numbers.
	lastDigits, parts bool
	// signals is for minima and maxima, which may take a signalling NaN for a quiet one.
	signals bool
}

func (l latitude) or(other latitude) latitude {
	return latitude{
		l.zeroSign || other.zeroSign, l.rounding || other.rounding, l.lastDigits || other.lastDigits, l.parts || other.parts,
		l.signals || other.signals,
	}
}

// add takes in the flags of op.
func (l *latitude) add(op *mlir.Op) {
	flags := opcode.FlagsOf(op)
	l.zeroSign = l.zeroSign || flags&opcode.NoSignedZeros != 0
	l.rounding = l.rounding || flags&(opcode.Reassociate|opcode.AllowContract|opcode.AllowReciprocal|opcode.Approximate) != 0
}

var inexactCodes = []opcode.Code{
	opcode.Exp, opcode.Exp2, opcode.Exp10, opcode.Expm1, opcode.Log, opcode.Log2, opcode.Log10, opcode.Log1p, opcode.Pow, opcode.PowI,
	opcode.Sin, opcode.Cos, opcode.Tan, opcode.Asin, opcode.Acos, opcode.Atan, opcode.Atan2, opcode.Sinh, opcode.Cosh, opcode.Tanh,
	opcode.Asinh, opcode.Acosh, opcode.Atanh, opcode.Erf, opcode.Erfc, opcode.Cbrt, opcode.Rsqrt, opcode.FMulAdd,
}

// addRewritten takes in what an op that is replaced leaves open, and the flags of those that it uses.
func (l *latitude) addRewritten(op *mlir.Op) {
	code := opcode.Of(op).Code
	if code == opcode.MinNum || code == opcode.MaxNum {
		l.zeroSign, l.signals = true, true
	}
	l.lastDigits = l.lastDigits || slices.Contains(inexactCodes, code)
	if code == "" && isComplexFunction(op) {
		l.lastDigits, l.parts = true, true
	}
	l.add(op)
	for _, v := range op.Operands() {
		if v.Op() != nil {
			l.add(v.Op())
		}
	}
}

// isComplexFunction reports whether op computes on a complex number by no stated formula.
func isComplexFunction(op *mlir.Op) bool {
	if len(op.Operands()) == 0 || len(op.Results()) != 1 || opcode.IsComposite(op) || !mlir.IsEffectFree(op) {
		return false
	}
	_, takesComplex := op.Operand(0).Type().(*mlir.ComplexType)
	_, givesComplex := op.Result(0).Type().(*mlir.ComplexType)
	return takesComplex && (givesComplex || mlir.AnyFloat.Accepts(op.Result(0).Type()))
}

// latitude returns the freedom that the edited ops give.
func (p *part) latitude() (free latitude) {
	for _, outer := range p.stale {
		for twin := range outer.Walk() {
			if op := p.origin(twin); op == nil || !p.sameHead(op, twin) {
				free.addRewritten(twin)
			}
		}
	}
	for _, op := range p.rewired {
		for i, v := range p.twin(op).Operands() {
			if !p.isValueOf(op.Operand(i), v) && v.Op() != nil {
				free.addRewritten(v.Op())
			}
		}
	}
	return free
}

// compares reports whether runs on an input count. Code after the rewritten ops may blow a permitted difference up.
func (l latitude) compares(in input) bool {
	return (!l.rounding && !l.parts || !in.wild) && (!l.zeroSign || !in.zero) && (!l.signals || !in.signals)
}

// allows reports whether one float may stand for another. The error in a part of a complex number is measured by the larger part.
func (l latitude) allows(was, is, otherPart interp.Typed) bool {
	if l == (latitude{}) || !mlir.AnyFloat.Accepts(was.Type) || is.Value.IsPoison() {
		return false
	}
	x, y, width := was.Float(), is.Float(), min(widthOf(was.Type), 64)
	size := math.Abs(x)
	if l.parts && otherPart.Type == was.Type && !otherPart.Value.IsPoison() {
		size = max(size, math.Abs(otherPart.Float()))
	}
	switch {
	case x == y:
		return l.zeroSign || l.rounding || l.parts
	case l.rounding, l.parts:
		// A quarter of the type's bits must agree, which leaves room for cancellation.
		return math.Abs(x-y) <= math.Ldexp(max(size, 1), -width/4) || math.IsInf(size, 0) || math.IsNaN(size)
	}
	precision := was.Type.(*mlir.FloatType).Format().Precision()
	return l.lastDigits && !math.IsInf(size, 0) && math.Abs(x-y) <= math.Ldexp(size, -min(width/2, precision-3))
}
