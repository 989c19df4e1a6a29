package togo

import (
	"strings"
	"sync"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
)

// floatName returns the Go type of a float. One that Go lacks holds its bits, and is computed on as a float64.
func (p *Printer) floatName(t *mlir.FloatType) string {
	switch {
	case t == mlir.F32:
		return "float32"
	case t == mlir.F64:
		return "float64"
	case t.Width() > 32:
		p.Failf("Go has no counterpart of %s", t)
	}
	return p.once(t, func() string { return p.exported(p.options.Prefix + t.String()) }, func(name string) string {
		return p.Sprintf("// %s holds the bits of a float of the type %s.\ntype %[1]s %[3]s", name, t.String(), p.bitsType(t))
	})
}

func (p *Printer) bitsType(t mlir.Type) mlir.Type {
	return p.Context().IntTypeOf(p.Width(t), mlir.Unsigned)
}

type formatKey struct{ t *mlir.FloatType }

// format returns the variable that describes a float type to the helpers.
func (p *Printer) format(t *mlir.FloatType) string {
	return p.Once(formatKey{t}, t.String()+"Format", func(name string) string {
		f := t.Format()
		nearest := func(x float64) uint64 { return apfloat.FromFloat64(f, x).Bits().Uint64() }
		inf, nan, sign := apfloat.F64.Inf(false).Float64(), apfloat.F64.NaN().Float64(), uint64(0)
		if f.HasSign() {
			sign = 1 << (f.Width() - 1)
		}
		return p.Sprintf("var %s = &%s{fraction: %d, minExponent: %d, sign: %#x, largest: %#x, beyond: %#x, nan: %#x,\n"+
			"hasInf: %t, hasZero: %t, hasNegativeZero: %t}", name, p.Support("floatFormat"), f.Precision()-1, f.MinExponent(), sign,
			f.Largest(false).Bits().Uint64(), nearest(inf), nearest(nan), f.HasInf(), f.HasZero(), f.HasNegativeZero())
	})
}

// widen returns a float as a float64, which is exact.
func (p *Printer) widen(t mlir.Type, x Expr) Expr {
	if constant, ok := x.Const.(*mlir.FloatAttr); ok {
		wide, _ := constant.Value().Convert(apfloat.F64, apfloat.NearestEven)
		return p.Bits(mlir.F64, wide.Bits())
	}
	switch t {
	case mlir.F64:
		return x
	case mlir.F32:
		return p.Pure("float64(%s)", x)
	}
	return p.Pure("%s.widen(uint32(%s))", p.format(mlir.Cast[*mlir.FloatType](t)), x)
}

// narrow evaluates a float64 and rounds it to type t.
func (p *Printer) narrow(t mlir.Type, text string, mode apfloat.RoundingMode) Expr {
	switch {
	case t == mlir.F64:
		return p.Pure("%s", text)
	case t == mlir.F32 && mode == apfloat.NearestEven:
		return p.Pure("float32(%s)", text)
	}
	bits := p.Sprintf("%s.narrow(%s, %q)", p.format(mlir.Cast[*mlir.FloatType](t)), text, "~a0+-"[mode])
	if t == mlir.F32 {
		return p.Pure("%s.Float32frombits(%s)", p.Import("math"), bits)
	}
	return p.Pure("%s(%s)", t, bits)
}

// A floatRow says how to compute a code, by Go expressions in the words of an [integerRow].
type floatRow struct {
	// double is for operands that are float64. Narrower ones are widened, and the result is rounded again.
	double string
	// generic says that double also serves for float32, and rounded that it needs a conversion, so that Go does not fuse it
	// with an addition. Test says that it gives a bool.
	generic, rounded, test bool
}

var floatRows = sync.OnceValue(func() map[opcode.Code]floatRow {
	rows := map[opcode.Code]floatRow{
		opcode.FAdd: {double: "{x} + {y}", generic: true}, opcode.FSub: {double: "{x} - {y}", generic: true},
		opcode.FMul: {double: "{x} * {y}", generic: true, rounded: true}, opcode.FDiv: {double: "{x} / {y}", generic: true},
		opcode.FNeg:    {double: "-{x}", generic: true},
		opcode.Minimum: {double: "{min}({x}, {y})", generic: true}, opcode.Maximum: {double: "{max}({x}, {y})", generic: true},
		opcode.MinNum: {double: "{minNum}({x}, {y})", generic: true}, opcode.MaxNum: {double: "{maxNum}({x}, {y})", generic: true},

		opcode.FMA: {double: "{math}.FMA({x}, {y}, {z})"}, opcode.FMulAdd: {},
		opcode.FRem: {double: "{math}.Mod({x}, {y})"}, opcode.CopySign: {double: "{math}.Copysign({x}, {y})"},
		opcode.Pow: {double: "{math}.Pow({x}, {y})"}, opcode.Atan2: {double: "{math}.Atan2({x}, {y})"},
		opcode.PowI: {double: "{powInt}({x}, {y})"}, opcode.Ldexp: {double: "{scale}({x}, {y})"},
		opcode.Exp10: {double: "{math}.Pow(10, {x})"}, opcode.Rsqrt: {double: "1 / {math}.Sqrt({x})"},

		opcode.IsNaN: {double: "{math}.IsNaN({x})", test: true}, opcode.IsInf: {double: "{math}.IsInf({x}, 0)", test: true},
		opcode.IsFinite: {double: "{math}.Abs({x}) <= {math}.MaxFloat64", test: true},
		opcode.IsNormal: {double: "{isNormal}({x}, {y})", test: true},
	}
	for code, name := range map[opcode.Code]string{
		opcode.FAbs: "Abs", opcode.FTrunc: "Trunc", opcode.Rint: "RoundToEven", opcode.NearbyInt: "RoundToEven", opcode.RoundEven: "RoundToEven",
	} {
		rows[code] = floatRow{double: "{math}." + name + "({x})"}
	}
	for _, code := range []opcode.Code{
		opcode.Floor, opcode.Ceil, opcode.Round, opcode.Sqrt, opcode.Cbrt, opcode.Exp, opcode.Exp2, opcode.Expm1, opcode.Log, opcode.Log2,
		opcode.Log10, opcode.Log1p, opcode.Sin, opcode.Cos, opcode.Tan, opcode.Asin, opcode.Acos, opcode.Atan, opcode.Sinh, opcode.Cosh,
		opcode.Tanh, opcode.Asinh, opcode.Acosh, opcode.Atanh, opcode.Erf, opcode.Erfc,
	} {
		rows[code] = floatRow{double: "{math}." + recase(string(code), strings.ToUpper) + "({x})"}
	}
	return rows
})

func (s site) onFloats(row floatRow) Expr {
	t := mlir.Cast[*mlir.FloatType](s.types[0])
	isNative := t == mlir.F32 || t == mlir.F64
	switch s.Code {
	case opcode.FMulAdd:
		return s.Printer.Apply(opcode.FAdd, t, s.Printer.Apply(opcode.FMul, t, s.args[0], s.args[1]), s.args[2])
	case opcode.FMA:
		if t != mlir.F64 {
			row.double = "{fmaToOdd}({x}, {y}, {z})"
		}
	case opcode.FDiv:
		row.rounded = s.args[1].Const != nil // Go makes a product of a division by a power of two.
	case opcode.IsNormal:
		s.args, s.types = append(s.args, s.Bits(t, t.Format().SmallestNormal(false).Bits())), []mlir.Type{t, t}
	case opcode.FNeg, opcode.FAbs, opcode.CopySign:
		if !isNative && t.Format().HasNegativeZero() {
			return s.onSignBit(t)
		}
	}
	if exact := "exact" + recase(string(s.Code), strings.ToUpper); !s.options.QuickMath && t == mlir.F64 && supportLibrary.Has(exact) {
		row.double = "{" + exact + "}" + [...]string{1: "({x})", 2: "({x}, {y})"}[len(s.args)]
	}
	if row.generic && isNative {
		if row.rounded {
			return s.Pure("%s(%s)", t, s.fill(row.double, integer{}))
		}
		return s.Pure("%s", s.fill(row.double, integer{}))
	}
	for i, operand := range s.types {
		if mlir.AnyFloat.Accepts(operand) {
			s.args[i] = s.widen(operand, s.args[i])
		} else {
			s.args[i] = s.exponent(operand, s.args[i])
		}
	}
	if row.test {
		return s.Pure("%s", s.fill(row.double, integer{}))
	}
	return s.narrow(t, s.fill(row.double, integer{}), apfloat.NearestEven)
}

// exponent returns an integer as an int64.
func (s site) exponent(t mlir.Type, n Expr) Expr {
	if s.Width(t) > 64 {
		s.unsupported()
	}
	return s.Convert(opcode.SExt, n, t, mlir.I64)
}

// onSignBit changes only the sign, also of a NaN.
func (s site) onSignBit(t mlir.Type) Expr {
	sign := apint.MinSigned(s.Width(t)).Uint64()
	switch s.Code {
	case opcode.FNeg:
		return s.Pure("%s ^ %#x", s.args[0], sign)
	case opcode.FAbs:
		return s.Pure("%s &^ %#x", s.args[0], sign)
	}
	return s.Pure("%s&^%#x | %s&%#[2]x", s.args[0], sign, s.args[1])
}

func (s site) compareFloats() Expr {
	t, x, y := s.types[0], s.args[0], s.args[1]
	if t != mlir.F32 {
		x, y = s.widen(t, x), s.widen(t, y)
	}
	outcomes, negation := s.Predicate&7, ""
	if s.Predicate&opcode.Unordered != 0 {
		outcomes, negation = 7-outcomes, "!"
	}
	switch {
	case outcomes == 0:
		return s.Int(mlir.I1, int64(len(negation)))
	case outcomes == 7 && x == y:
		return s.Pure("%s(%s == %[2]s)", negation, x)
	case outcomes == 7:
		return s.Pure("%s(%s <= %s || %[2]s > %[3]s)", negation, x, y)
	case outcomes == opcode.Less|opcode.Greater:
		return s.Pure("%s(%s < %s || %[2]s > %[3]s)", negation, x, y)
	case outcomes == opcode.Equal && negation != "":
		return s.Pure("%s != %s", x, y)
	}
	return s.Pure("%s(%s %s %s)", negation, x, operators[outcomes], y)
}
