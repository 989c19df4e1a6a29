package libc

import (
	"slices"

	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apmath"
)

type number = apmath.Complex

func addComplexFunctions(doubles map[string]function) {
	for name, apply := range map[string]func(number) number{
		"cexp": number.Exp, "clog": number.Log, "csqrt": number.Sqrt, "cproj": project,
		"csin": number.Sin, "ccos": number.Cos, "ctan": number.Tan, "csinh": number.Sinh, "ccosh": number.Cosh, "ctanh": number.Tanh,
		"casin": number.Asin, "cacos": number.Acos, "catan": number.Atan,
		"casinh": number.Asinh, "cacosh": number.Acosh, "catanh": number.Atanh,
		"conj": func(z number) number { return number{Re: z.Re, Im: z.Im.Neg()} },
	} {
		doubles[name] = function{1, func(c call) interp.Value { return c.complexResult(apply(c.complexArgs(1)[0])) }}
	}
	for name, apply := range map[string]func(number) float{
		"cabs": number.Abs, "carg": number.Angle,
		"creal": func(z number) float { return z.Re }, "cimag": func(z number) float { return z.Im },
	} {
		doubles[name] = function{1, func(c call) interp.Value { return interp.Float(apply(c.complexArgs(1)[0])) }}
	}
	doubles["cpow"] = complexBinary(number.Pow)
}

// compilerFunctions are what compilers call to multiply and divide complex numbers.
var compilerFunctions = map[string]function{
	"__mulsc3": complexBinary(multiply), "__muldc3": complexBinary(multiply),
	"__mulxc3": complexBinary(multiply), "__multc3": complexBinary(multiply),
	"__divsc3": complexBinary(number.Div), "__divdc3": complexBinary(number.Div),
	"__divxc3": complexBinary(number.Div), "__divtc3": complexBinary(number.Div),
}

func complexBinary(apply func(z, w number) number) function {
	return function{2, func(c call) interp.Value {
		z := c.complexArgs(2)
		return c.complexResult(apply(z[0], z[1]))
	}}
}

// partType returns the type of a float, or of the two floats of an aggregate. For any other type it returns nil.
func (c call) partType(t mlir.Type) *mlir.FloatType {
	switch aggregate := t.(type) {
	case *mlir.FloatType:
		return aggregate
	case interface{ Elem() mlir.Type }:
		if c.Codec(t).Len() == 2 {
			return c.partType(aggregate.Elem())
		}
	case interface{ Elems() []mlir.Type }:
		if parts := aggregate.Elems(); len(parts) == 2 && parts[0] == parts[1] {
			return c.partType(parts[0])
		}
	}
	return nil
}

// complexArgs returns the n arguments. A target passes each as two floats, as an aggregate of two, or through a pointer.
func (c call) complexArgs(n int) (numbers []number) {
	t := c.partType(c.resultType())
	var parts []interp.Value
	for i := 0; i < len(c.args) && t != nil; i++ {
		switch arg, param := c.args[i], c.paramType(i); {
		case param == t:
			parts = append(parts, arg)
		case c.partType(param) == t:
			parts = append(parts, arg.Elem(0), arg.Elem(1))
		case arg.Allocation() != nil:
			parts = append(parts, c.Codec(t).Load(c.Frame, arg), c.Codec(t).Load(c.Frame, arg.Offset(c.Codec(t).Stride)))
		}
	}
	if len(parts) != 2*n {
		c.Failf(interp.Unsupported, "passes or returns complex numbers in a way that the library does not know")
	}
	c.refusePoison(parts...)
	for pair := range slices.Chunk(parts, 2) {
		numbers = append(numbers, number{Re: pair[0].Float(t.Format()), Im: pair[1].Float(t.Format())})
	}
	return numbers
}

func (c call) complexResult(z number) interp.Value {
	if c.Codec(c.resultType()).Len() != 2 {
		c.Failf(interp.Unsupported, "returns a complex number in a way that the library does not know")
	}
	return interp.Aggregate(interp.Float(z.Re), interp.Float(z.Im))
}

func isInfinite(z number) bool { return z.Re.IsInf() || z.Im.IsInf() }

func project(z number) number {
	f := z.Re.Format()
	if isInfinite(z) {
		return number{Re: f.Inf(false), Im: f.Zero(z.Im.IsNegative())}
	}
	return z
}

// multiply is the textbook's product, except that it finds the infinity that NaNs in both parts would hide.
func multiply(z, w number) number {
	f := z.Re.Format()
	times := func(x, y float) float { return rounded(x.Mul(y, nearest)) }
	terms := func(z, w number) []float {
		return []float{times(z.Re, w.Re), times(z.Im, w.Im), times(z.Re, w.Im), times(z.Im, w.Re)}
	}
	sums := func(t []float) number {
		return number{Re: rounded(t[0].Sub(t[1], nearest)), Im: rounded(t[2].Add(t[3], nearest))}
	}
	plain := terms(z, w)
	product := sums(plain)
	if !product.Re.IsNaN() || !product.Im.IsNaN() || !isInfinite(z) && !isInfinite(w) && !slices.ContainsFunc(plain, float.IsInf) {
		return product
	}
	// heading drops NaNs, and shrinks an infinite number to ones and zeros.
	heading := func(z number) number {
		part := func(x float) float {
			switch {
			case x.IsInf():
				return apfloat.FromFloat64(f, 1).CopySign(x)
			case x.IsNaN() || isInfinite(z):
				return f.Zero(x.IsNegative())
			}
			return x
		}
		return number{Re: part(z.Re), Im: part(z.Im)}
	}
	product = sums(terms(heading(z), heading(w)))
	return number{Re: times(product.Re, f.Inf(false)), Im: times(product.Im, f.Inf(false))}
}
