package apfloat

import "math"

// The processor computes the common case: rounding to nearest even, far from
// overflow and underflow, in a format no wider than float64. Each function here
// finds the float64 result and its exact error, and reports false otherwise.
//
// The explicit float64 conversions keep the compiler from fusing operations.

// native returns x as a float64 if it is zero, or so moderate that products,
// quotients and their errors are all normal float64 values.
func (x Float) native(mode RoundingMode) (float64, bool) {
	var v float64
	switch f := x.format; {
	case mode != NearestEven:
		return 0, false
	case f == F64:
		v = math.Float64frombits(x.bits.lo)
	case f == F32:
		v = float64(math.Float32frombits(uint32(x.bits.lo)))
	case f.width < 32 && f.HasInf():
		v = x.Float64()
	default:
		return 0, false
	}
	magnitude := math.Abs(v)
	return v, magnitude < 0x1p400 && (magnitude > 0x1p-400 || v == 0)
}

// fromNative returns a float64 result in the format f. Rounding it a second
// time is harmless, since float64 has over twice the precision of the others.
func (f *Format) fromNative(v, residual float64) (Float, Status, bool) {
	x, status := fromFloat64(v), OK
	if magnitude := math.Abs(v); f == F32 && magnitude >= 0x1p-126 && magnitude <= math.MaxFloat32 {
		x = fromFloat32(float32(v))
		if float64(float32(v)) != v {
			status = Inexact
		}
	} else if f != F64 {
		x, status = x.Convert(f, NearestEven)
	}
	if residual != 0 {
		status |= Inexact
	}
	return x, status, true
}

// nativeSum computes x + sign*y, where sign is 1 or -1.
func nativeSum(x, y Float, sign float64, mode RoundingMode) (Float, Status, bool) {
	a, aOK := x.native(mode)
	b, bOK := y.native(mode)
	if !aOK || !bOK {
		return Float{}, OK, false
	}
	b = float64(sign * b)
	sum := a + b
	bPart := sum - a
	return x.format.fromNative(sum, (a-(sum-bPart))+(b-bPart))
}

func nativeProduct(x, y Float, mode RoundingMode) (Float, Status, bool) {
	a, aOK := x.native(mode)
	b, bOK := y.native(mode)
	if !aOK || !bOK {
		return Float{}, OK, false
	}
	product := float64(a * b)
	return x.format.fromNative(product, math.FMA(a, b, -product))
}

func nativeQuotient(x, y Float, mode RoundingMode) (Float, Status, bool) {
	a, aOK := x.native(mode)
	b, bOK := y.native(mode)
	if !aOK || !bOK || b == 0 {
		return Float{}, OK, false
	}
	quotient := a / b
	return x.format.fromNative(quotient, math.FMA(quotient, b, -a))
}

func nativeRoot(x Float, mode RoundingMode) (Float, Status, bool) {
	a, ok := x.native(mode)
	if !ok || a < 0 {
		return Float{}, OK, false
	}
	root := math.Sqrt(a)
	return x.format.fromNative(root, math.FMA(root, root, -a))
}
