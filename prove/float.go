package prove

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/prove/smt"
)

// A float is a float of SMT-LIB, with the bits that it has if it is a NaN.
type float struct{ value, nan *smt.Term }

// sortOf reports false unless t is a float that SMT-LIB has.
func sortOf(t mlir.Type) (smt.Sort, bool) {
	if format := mlir.FloatFormat(t); format != nil {
		return smt.SortOf(format)
	}
	return smt.Sort{}, false
}

func floatOf(bits *smt.Term, t mlir.Type) (float, bool) {
	sort, ok := sortOf(t)
	if !ok {
		return float{}, false
	}
	return float{bits.Unpack(sort), bits.NaNBits(sort)}, true
}

func (f float) bits() *smt.Term { return f.value.Pack(f.nan) }

func (f float) isNegative() *smt.Term {
	return f.value.Is(smt.NaN).Ite(f.nan.IsNegative(), f.value.Is(smt.Negative))
}

func (f float) isSignaling() *smt.Term {
	return f.value.Is(smt.NaN).And(f.nan.Bit(f.value.Sort().Precision - 2).Not())
}

func (f float) negated() float { return float{f.value.FNeg(), f.nan.Xor(lowest(f.nan))} }

func (f float) abs() float { return float{f.value.FAbs(), f.nan.And(highest(f.nan))} }

func (f float) withSign(negative *smt.Term) float {
	plus := f.abs()
	minus := plus.negated()
	return float{negative.Ite(minus.value, plus.value), negative.Ite(minus.nan, plus.nan)}
}

type floatRow func(s *site, x, y, z *smt.Term) *smt.Term

// floatRows has the operations that give a new float, which if it is a NaN may be any.
// The operands are floats of SMT-LIB, or else integers. An operation that is missing is approximated.
var floatRows = map[opcode.Code]floatRow{
	opcode.FAdd:    func(_ *site, x, y, _ *smt.Term) *smt.Term { return x.FAdd(y) },
	opcode.FSub:    func(_ *site, x, y, _ *smt.Term) *smt.Term { return x.FAdd(y.FNeg()) },
	opcode.FMul:    func(_ *site, x, y, _ *smt.Term) *smt.Term { return x.FMul(y) },
	opcode.FDiv:    divide,
	opcode.Sqrt:    func(_ *site, x, _, _ *smt.Term) *smt.Term { return x.Sqrt() },
	opcode.FMA:     func(_ *site, x, y, z *smt.Term) *smt.Term { return x.FMA(y, z) },
	opcode.FMulAdd: mulAdd,

	opcode.Minimum: extreme(false), opcode.Maximum: extreme(true), opcode.MinNum: extremeNumber(false), opcode.MaxNum: extremeNumber(true),

	opcode.Floor: whole(apfloat.TowardNegative), opcode.Ceil: whole(apfloat.TowardPositive), opcode.FTrunc: whole(apfloat.TowardZero),
	opcode.Round: whole(apfloat.NearestAway), opcode.RoundEven: whole(apfloat.NearestEven),
	opcode.Rint: whole(apfloat.NearestEven), opcode.NearbyInt: whole(apfloat.NearestEven),

	opcode.FPExt: convert, opcode.FPTrunc: convert, opcode.SIToFP: toFloat(signed), opcode.UIToFP: toFloat(unsigned),
}

// fromFloatRows has the operations that give an integer.
var fromFloatRows = map[opcode.Code]floatRow{
	opcode.FCmp: compareFloats, opcode.FPToSI: toInteger(signed), opcode.FPToUI: toInteger(unsigned),
	opcode.IsNaN: test(smt.NaN), opcode.IsInf: test(smt.Infinite), opcode.IsNormal: test(smt.Normal),
	opcode.IsFinite: func(_ *site, x, _, _ *smt.Term) *smt.Term { return x.Is(smt.NaN).Or(x.Is(smt.Infinite)).Not().AsBit() },
}

// signMatters has the operations in which the sign of a zero operand decides more than that of a zero result.
var signMatters = []opcode.Code{opcode.FDiv, opcode.CopySign, opcode.Atan2, opcode.Pow, opcode.PowI, opcode.Rsqrt}

func (s *site) name() string {
	return fmt.Sprint(s.Code, " ", s.Predicate, " ", s.Rounding, " ", s.types, " ", s.result)
}

func (s *site) computeFloat() *smt.Term {
	if slices.ContainsFunc(append([]mlir.Type{s.result}, s.types...), isExotic) {
		return s.computeExotic()
	}
	var operands [3]float
	for i, t := range s.types {
		s.poisonIf(s.forbidden(s.Flags, s.operands[i:i+1], t))
		f, isFloat := floatOf(s.x[i], t)
		switch {
		case !isFloat:
			f.value = s.x[i]
		case slices.Contains(signMatters, s.Code):
			f = s.anySignOfZero(s.Flags, f)
		}
		operands[i] = f
	}
	if row := fromFloatRows[s.Code]; row != nil {
		return row(s, operands[0].value, operands[1].value, nil)
	}
	result := s.floatResult(operands[0], operands[1], operands[2])
	s.poisonIf(s.forbidden(s.Flags, Value{Plain(result.bits())}, s.result))
	return s.anySignOfZero(s.Flags, result).bits()
}

func (s *site) floatResult(x, y, z float) float {
	var value *smt.Term
	switch row := floatRows[s.Code]; {
	case s.Code == opcode.FNeg:
		return x.negated()
	case s.Code == opcode.FAbs:
		return x.abs()
	case s.Code == opcode.CopySign:
		return x.withSign(y.isNegative())
	case row != nil:
		value = row(s, x.value, y.value, z.value)
	default:
		value = s.approximate(x.value, y.value, z.value).Unpack(s.sort())
	}
	s.noteFlags(value, s.Flags)
	return float{value, s.anyNaN(value, mlir.FloatFormat(s.result))}
}

func isExotic(t mlir.Type) bool {
	_, ok := sortOf(t)
	return !ok && mlir.FloatFormat(t) != nil
}

// computeExotic approximates an operation on a format that SMT-LIB lacks, and when that gives poison.
func (s *site) computeExotic() *smt.Term {
	bits := s.approximate(s.x[:]...)
	if s.Flags&opcode.Fast != 0 {
		s.Failf("has fast-math flags on a format that SMT-LIB lacks")
	}
	if bits.Op() == smt.Apply && (s.Flags != 0 || s.Code == opcode.FPToSI || s.Code == opcode.FPToUI) {
		s.poisonIf(s.terms.Apply(fmt.Sprint(s.name(), " is poison with ", s.Flags), smt.Sort{}, s.x[:]...))
	}
	return bits
}

func (s *site) sort() smt.Sort {
	sort, _ := sortOf(s.result)
	return sort
}

// anyNaN returns the bits that a new float has if it is a NaN. The new function gets the same for the same
// operation, as it does on any one machine, so that it may compute a value twice.
func (e *Encoder) anyNaN(value *smt.Term, format *apfloat.Format) *smt.Term {
	if e.nans[value] == nil || !e.isAfter {
		bits := e.Choose(smt.Sort{Width: format.Width()}, value)
		e.choices[len(e.choices)-1].isNaN = true
		e.nans[value] = bits.Unpack(value.Sort()).Is(smt.NaN).Ite(bits, e.terms.Const(format.NaN().Bits()))
	}
	return e.nans[value]
}

func (e *Encoder) anySignOfZero(flags opcode.Flags, f float) float {
	if flags&opcode.NoSignedZeros != 0 {
		zero := f.nan.Int(0).Unpack(f.value.Sort())
		f.value = f.value.Is(smt.Zero).Ite(e.Choose(smt.Sort{}, f.value).Ite(zero.FNeg(), zero), f.value)
	}
	return f
}

// forbidden says whether v, as an operand or a result, makes an op with these flags give poison.
func (e *Encoder) forbidden(flags opcode.Flags, v Value, t mlir.Type) *smt.Term {
	spoilt := e.terms.Bool(false)
	for i, leaf := range e.leaves(t) {
		f, ok := floatOf(v[i].Bits, leaf.t)
		if isExotic(leaf.t) && flags&opcode.Fast != 0 {
			e.Failf("has fast-math flags on %s, which the prover cannot follow", leaf.t)
		}
		if ok && flags&opcode.NoNaNs != 0 {
			spoilt = spoilt.Or(v[i].Poison).Or(f.value.Is(smt.NaN))
		}
		if ok && flags&opcode.NoInfs != 0 {
			spoilt = spoilt.Or(v[i].Poison).Or(f.value.Is(smt.Infinite))
		}
	}
	return spoilt
}

// loose has the flags that allow other results without saying which. The terms give the exact one.
const loose = opcode.AllowReciprocal | opcode.AllowContract | opcode.Approximate | opcode.Reassociate

// A floatOp is the result of an operation, with its loose flags.
type floatOp struct {
	op    *mlir.Op
	value *smt.Term
	flags opcode.Flags
}

func (e *Encoder) noteFlags(value *smt.Term, flags opcode.Flags) {
	e.floatOps = append(e.floatOps, floatOp{e.op, value, flags & loose})
	if flags&loose != 0 && !e.isAfter {
		e.addDoubt("the fast-math flags of " + describe(e.op) + " allow other results")
	}
}

// divide makes a division by a power of two the product that has the same exact value, which spares the solver much work.
func divide(s *site, x, y, _ *smt.Term) *smt.Term {
	if n, known := s.x[1].Value(); known {
		format := mlir.FloatFormat(s.result)
		inverse, status := apfloat.FromFloat64(format, 1).Div(apfloat.FromBits(format, n), apfloat.NearestEven)
		if status == 0 && inverse.IsNormal() {
			return x.FMul(s.terms.Const(inverse.Bits()).Unpack(x.Sort()))
		}
	}
	return x.FDiv(y)
}

func mulAdd(s *site, x, y, z *smt.Term) *smt.Term {
	fused := x.FMA(y, z)
	return s.Choose(smt.Sort{}, fused).Ite(fused, x.FMul(y).FAdd(z))
}

func whole(mode apfloat.RoundingMode) floatRow {
	return func(_ *site, x, _, _ *smt.Term) *smt.Term { return x.Round(mode) }
}

// extreme puts -0 below +0, and gives NaN if an operand is one.
func extreme(greater bool) floatRow {
	return func(_ *site, x, y, _ *smt.Term) *smt.Term {
		isBelow := x.FLess(y).Or(x.FEq(y).And(x.Is(smt.Negative)))
		return x.Is(smt.NaN).Ite(x, y.Is(smt.NaN).Ite(y, isBelow.Ne(x.Builder().Bool(greater)).Ite(x, y)))
	}
}

// extremeNumber ignores a NaN. Dialects and targets differ on one that signals, and on the order of the zeros, so both are free.
func extremeNumber(greater bool) floatRow {
	return func(s *site, x, y, _ *smt.Term) *smt.Term {
		s.suspect = describe(s.op) + " is free in how it treats zeros and signaling NaNs"
		ordered := extreme(greater)(s, x, y, nil)
		first, _ := floatOf(s.x[0], s.result)
		second, _ := floatOf(s.x[1], s.result)
		signals := first.isSignaling().Or(second.isSignaling()).And(s.Choose(smt.Sort{}, x.FAdd(y)))
		number := x.FEq(y).Ite(s.Choose(smt.Sort{}, x.FMul(y)).Ite(ordered, extreme(!greater)(s, x, y, nil)), ordered)
		return signals.Ite(ordered, x.Is(smt.NaN).Ite(y, y.Is(smt.NaN).Ite(x, number)))
	}
}

func convert(s *site, x, _, _ *smt.Term) *smt.Term { return x.Convert(s.sort(), s.Rounding) }

func toFloat(signed bool) floatRow {
	return func(s *site, n, _, _ *smt.Term) *smt.Term {
		s.promises(opcode.NonNegative, func() *smt.Term { return n.IsNegative().Not() })
		return n.ToFloat(s.sort(), signed)
	}
}

func toInteger(signed bool) floatRow {
	return func(s *site, x, _, _ *smt.Term) *smt.Term {
		least, most := apint.New(s.width, 0), apint.MaxUnsigned(s.width).ZExt(s.width+2)
		if signed {
			least, most = apint.MinSigned(s.width), apint.MaxSigned(s.width).ZExt(s.width+2)
		}
		// The nearest floats that are out of range.
		bound := func(n apint.Int, mode apfloat.RoundingMode) *smt.Term {
			f, _ := apfloat.FromInt(mlir.FloatFormat(s.types[0]), n, true, mode)
			return s.terms.Const(f.Bits()).Unpack(x.Sort())
		}
		one := apint.New(s.width+2, 1)
		below, above := bound(least.SExt(s.width+2).Sub(one), apfloat.TowardNegative), bound(most.Add(one), apfloat.TowardPositive)
		s.poisonIf(below.FLess(x).And(x.FLess(above)).Not())
		return x.ToInt(s.width, signed)
	}
}

func test(class smt.Class) floatRow {
	return func(_ *site, x, _, _ *smt.Term) *smt.Term { return x.Is(class).AsBit() }
}

func compareFloats(s *site, x, y, _ *smt.Term) *smt.Term {
	when := func(outcome opcode.Predicate, condition *smt.Term) *smt.Term {
		return s.terms.Bool(s.Predicate&outcome != 0).And(condition)
	}
	ordered := when(opcode.Less, x.FLess(y)).Or(when(opcode.Greater, y.FLess(x))).Or(when(opcode.Equal, x.FEq(y)))
	return ordered.Or(when(opcode.Unordered, x.Is(smt.NaN).Or(y.Is(smt.NaN)))).AsBit()
}
