package apmath

// Sinh returns the hyperbolic sine of x.
func Sinh(x Float) Float { return unary(x, sinh[pair], sinh[wide]) }

// Cosh returns the hyperbolic cosine of x.
func Cosh(x Float) Float { return unary(x, cosh[pair], cosh[wide]) }

// Tanh returns the hyperbolic tangent of x.
func Tanh(x Float) Float { return unary(x, tanh[pair], tanh[wide]) }

// Asinh returns the inverse hyperbolic sine of x.
func Asinh(x Float) Float { return unary(x, asinh[pair], asinh[wide]) }

// Acosh returns the inverse hyperbolic cosine of x.
func Acosh(x Float) Float { return unary(x, acosh[pair], acosh[wide]) }

// Atanh returns the inverse hyperbolic tangent of x.
func Atanh(x Float) Float { return unary(x, atanh[pair], atanh[wide]) }

// The formulas are arranged so that nothing cancels near zero, and so that no infinity meets another.

func sinhCosh[N number[N]](x N) (sine, cosine N) {
	growth := expm1(abs(x))
	power := growth.plus(1)
	inverse := reciprocal(power)
	return withSign(growth.mul(inverse.plus(1)).scale(-1), x), power.add(inverse).scale(-1)
}

func sinh[N number[N]](x N) N {
	sine, _ := sinhCosh(x)
	return sine
}

func cosh[N number[N]](x N) N {
	_, cosine := sinhCosh(x)
	return cosine
}

func tanh[N number[N]](x N) N {
	decay := expm1(abs(x).times(-2))
	return withSign(decay.div(decay.plus(2)).neg(), x)
}

func asinh[N number[N]](x N) N {
	if isInf(x) {
		return x
	}
	squared := square(x)
	return withSign(log1p(abs(x).add(squared.div(squared.plus(1).sqrt().plus(1)))), x)
}

func acosh[N number[N]](x N) N {
	excess := x.plus(-1)
	if excess.near() < 0 {
		return x.of(nan)
	}
	return log1p(excess.add(excess.mul(x.plus(1)).sqrt()))
}

func atanh[N number[N]](x N) N {
	size := abs(x)
	return withSign(log1p(size.scale(1).div(size.neg().plus(1))).scale(-1), x)
}
