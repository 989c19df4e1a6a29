package stablehlotolinalg

import (
	"math"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/mlir"
)

// convert gives the nearest value of another element type, to a scalar.
func (x val) convert(to mlir.Type) val {
	kind := stablehlo.KindOf(to)
	switch {
	case x.elem == to:
		return x
	case x.elem == mlir.Index:
		return x.cast(arith.IndexCastDef, mlir.I64).convert(to)
	case to == mlir.Index:
		return x.toIndex()
	case kind == stablehlo.Boolean:
		// An imaginary part is ignored, and a narrow float need not have a zero.
		x = x.re().atLeastSingle()
		return x.differs(x.constant(0))
	case kind == stablehlo.ComplexNumber:
		part := to.(*mlir.ComplexType).Elem()
		return x.re().convert(part).join(x.im().convert(part))
	case x.is(stablehlo.ComplexNumber):
		return x.re().convert(to)
	case x.is(stablehlo.Floating) && kind == stablehlo.Floating:
		return x.toFloat(to)
	case x.is(stablehlo.Floating):
		return x.atLeastSingle().saturate(to)
	case kind == stablehlo.Floating && x.is(stablehlo.Signed):
		return x.cast(arith.SIToFPDef, to)
	case kind == stablehlo.Floating:
		return x.cast(arith.UIToFPDef, to)
	}
	return x.resize(to)
}

func (x val) resize(to mlir.Type) val {
	switch width := mlir.BitWidth(to); {
	case width == x.width():
		return val{x.Value, x.l, to}
	case width < x.width():
		return x.cast(arith.TruncIDef, to)
	case x.is(stablehlo.Signed):
		return x.cast(arith.ExtSIDef, to)
	}
	return x.cast(arith.ExtUIDef, to)
}

// toIndex keeps a great unsigned number out of every range, where it would turn negative.
func (x val) toIndex() val {
	if x.elem == mlir.UI64 {
		x = x.min(x.constant(math.MaxInt64))
	}
	return x.resize(mlir.I64).cast(arith.IndexCastDef, mlir.Index)
}

func (x val) toFloat(to mlir.Type) val {
	switch width := mlir.BitWidth(to); {
	case max(width, x.width()) < 32:
		// Neither of two narrow formats need hold the other.
		return x.toFloat(mlir.F32).toFloat(to)
	case width < x.width():
		return x.cast(arith.TruncFDef, to)
	}
	return x.cast(arith.ExtFDef, to)
}

// workingType returns the type in which several steps on some elements are taken, so that they round only once.
func workingType(elem mlir.Type) mlir.Type {
	if t, ok := elem.(*mlir.FloatType); ok && t.Width() < 32 {
		return mlir.F32
	}
	return elem
}

func (x val) atLeastSingle() val { return x.convert(workingType(x.elem)) }

// saturate converts a float to the nearest integer toward zero that the type has, and NaN to 0.
func (x val) saturate(to mlir.Type) val {
	l, width := x.l, mlir.BitWidth(to)
	def, least, greatest, end := arith.FPToUIDef, int64(0), int64(-1), math.Ldexp(1, width)
	if stablehlo.KindOf(to) == stablehlo.Signed {
		least = -1 << (width - 1)
		def, greatest, end = arith.FPToSIDef, ^least, end/2
	}
	n := x.less(l.float(x.elem, end)).choose(x.cast(def, to), l.integer(to, greatest))
	n = x.less(l.float(x.elem, float64(least))).choose(l.integer(to, least), n)
	return x.differs(x).choose(l.integer(to, 0), n)
}

func (l *lowering) bitsType(elem mlir.Type) mlir.Type {
	return l.Context().IntTypeOf(stablehlo.Width(elem), mlir.Unsigned)
}

// bits returns a scalar's bits as an unsigned integer. A real part comes first, in the low ones.
func (x val) bits() val {
	t := x.l.bitsType(x.elem)
	switch {
	case x.is(stablehlo.ComplexNumber):
		return x.re().bits().withHigh(x.im().bits())
	case x.is(stablehlo.Floating):
		return x.cast(arith.BitcastDef, t)
	}
	return val{x.Value, x.l, t}
}

// withHigh joins two unsigned halves.
func (x val) withHigh(high val) val {
	t := x.l.Context().IntTypeOf(2*x.width(), mlir.Unsigned)
	return x.resize(t).or(high.resize(t).shl(x.l.integer(t, int64(x.width()))))
}

// halves is the inverse of withHigh.
func (x val) halves() (low, high val) {
	t := x.l.Context().IntTypeOf(x.width()/2, mlir.Unsigned)
	return x.resize(t), x.shr(x.constant(int64(t.Width()))).resize(t)
}

// fromBits is the inverse of bits.
func (x val) fromBits(elem mlir.Type) val {
	switch t := elem.(type) {
	case *mlir.ComplexType:
		re, im := x.halves()
		return re.fromBits(t.Elem()).join(im.fromBits(t.Elem()))
	case *mlir.FloatType:
		return x.cast(arith.BitcastDef, t)
	}
	return val{x.Value, x.l, elem}
}

// rank returns an integer that orders floats totally, from -NaN by way of -0 and +0 to +NaN.
func (x val) rank() val {
	if x.width() < 16 || x.elem == mlir.TF32 {
		x = x.atLeastSingle()
	}
	n := x.bits().resize(x.l.Context().IntType(x.width()))
	return n.less(n.constant(0)).choose(n.xor(n.constant(1<<(x.width()-1)-1)), n)
}

// reducePrecision rounds a float to so many bits of mantissa, and flushes what so many bits of exponent cannot hold.
func (x val) reducePrecision(exponent, mantissa int64) val {
	ownExponent, ownMantissa := fieldsOf(x.elem)
	if exponent >= ownExponent && mantissa >= ownMantissa {
		return x
	}
	wide := x
	if x.width() < 16 || x.elem == mlir.TF32 {
		wide = x.atLeastSingle()
	}
	wideExponent, wideMantissa := fieldsOf(wide.elem)
	n := wide.bits()
	if mantissa < ownMantissa {
		dropped := wideMantissa - mantissa
		odd := n.shr(n.constant(dropped)).and(n.constant(1))
		n = n.add(n.constant(1<<(dropped-1) - 1)).add(odd).and(n.constant(-1 << dropped))
	}
	if exponent < ownExponent {
		bias, reach := int64(1)<<(wideExponent-1)-1, int64(1)<<(exponent-1)-1
		infinity := n.constant((1<<wideExponent - 1) << wideMantissa)
		field, sign := n.and(infinity), n.and(n.constant(-1<<(wide.width()-1)))
		n = n.constant((bias+reach)<<wideMantissa).less(field).choose(sign.or(infinity), n)
		n = n.constant((bias-reach)<<wideMantissa).less(field).choose(n, sign)
	}
	return x.differs(x).choose(x, n.fromBits(wide.elem).convert(x.elem))
}

// fieldsOf returns how many bits a float stores of its exponent and of its mantissa.
func fieldsOf(elem mlir.Type) (exponent, mantissa int64) {
	mantissa = int64(elem.(*mlir.FloatType).Format().Precision() - 1)
	return int64(mlir.BitWidth(elem)) - mantissa - 1, mantissa
}

func bitcastConvert(l *lowering, op *stablehlo.BitcastConvertOp) val {
	x, shape, to := l.operand(op.Operand()), shaped.ShapeOf(op.Result()), shaped.ElemOf(op.Result())
	var n nest
	switch from := x.width(); {
	case from > stablehlo.Width(to):
		at := n.loops(shape)
		return l.compute(&n, to, at, []access{{x, at[:len(at)-1]}}, func(x []val) val {
			whole := x[0].bits()
			shift := l.counter(at[len(at)-1]).mul(l.index(int64(stablehlo.Width(to)))).convert(mlir.UI64)
			return whole.shr(shift.resize(whole.elem)).resize(l.bitsType(to)).fromBits(to)
		})
	case from < stablehlo.Width(to):
		at, wide := n.loops(x.shape()), l.bitsType(to)
		zeros := access{l.fill(shape, l.integer(wide, 0)), at[:len(at)-1]}
		x = l.run(&n, []access{{x, at}}, []access{zeros}, func(x []val) []val {
			shift := l.counter(at[len(at)-1]).mul(l.index(int64(from))).convert(mlir.UI64)
			return []val{x[1].or(x[0].bits().resize(wide).shl(shift.resize(wide)))}
		})[0]
	case !x.is(stablehlo.Floating) && stablehlo.KindOf(to) != stablehlo.Floating:
		return val{x.Value, l, to}
	}
	return l.zip(to, func(x []val) val { return x[0].bits().fromBits(to) }, x)
}
