package tollvm

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// The operations here are those that LLVM has no one op for.

// spelledOut builds the formula of an operation in place of its intrinsic.
func (s *step) spelledOut(t mlir.Type, x []*mlir.Value) *mlir.Value {
	intrinsic := s.create(s.Code, t, x...)
	results, err := vocabulary.Expand(s.Builder, intrinsic.Op())
	if err != nil {
		return intrinsic
	}
	s.Erase(intrinsic.Op())
	return results[0]
}

// remainder avoids the divisor -1, by which LLVM's remainder of the most negative number is undefined.
func (s *step) remainder(t mlir.Type, x, divisor *mlir.Value) *mlir.Value {
	if mlir.ElemType(t) == mlir.I1 { // Its only divisor is -1.
		return llvm.ConstantInt(s, t, 0)
	}
	if mayBeMinusOne(divisor, t) && (s.original == nil || mayBeMinusOne(s.original[1], t)) {
		isMinusOne := llvm.ICmp(s, divisor, llvm.ConstantInt(s, t, -1), llvm.IntEQ)
		divisor = llvm.Select(s, isMinusOne, llvm.ConstantInt(s, t, 1), divisor)
	}
	return s.create(opcode.SRem, t, x, divisor)
}

// mayBeMinusOne reports false for a constant that is not -1 once it has the type t.
func mayBeMinusOne(v *mlir.Value, t mlir.Type) bool {
	value := mlir.ConstantOf(v)
	if dense, ok := value.(*mlir.DenseAttr); ok && dense.IsSplat() {
		value = dense.At(v.Context(), 0)
	}
	n, ok := value.(*mlir.IntegerAttr)
	return !ok || n.Value().SExt(mlir.BitWidth(mlir.ElemType(t))).IsAllOnes()
}

const maxPowerBits = 4096

// integerPower squares and multiplies once for each bit of the exponent, and so needs no loop.
func integerPower(b mlir.Creator, t mlir.Type, base, exponent *mlir.Value) *mlir.Value {
	zero, one := llvm.ConstantInt(b, t, 0), llvm.ConstantInt(b, t, 1)
	power, bits := one, exponent
	for range mlir.BitWidth(mlir.ElemType(t)) {
		power = llvm.Mul(b, llvm.Mul(b, power, power), llvm.Select(b, llvm.ICmp(b, bits, zero, llvm.IntSLT), base, one))
		bits = llvm.Add(b, bits, bits)
	}
	// A negative power is a fraction, unless the base is 1 or -1.
	fraction := llvm.And(b, llvm.ICmp(b, exponent, zero, llvm.IntSLT), llvm.ICmp(b, llvm.Abs(b, t, base, false), one, llvm.IntNE))
	return llvm.Select(b, fraction, zero, power)
}

// truncate rounds to the nearest float, and takes its neighbour if that went the wrong way.
// As integers, the bits of neighbours differ by one, from zero to infinity.
// A constrained intrinsic would not do: its rounding mode only tells LLVM what the processor is set to.
func truncate(b mlir.Creator, t mlir.Type, x *mlir.Value, rounding apfloat.RoundingMode) *mlir.Value {
	ints := b.Context().WithElem(t, b.Context().IntType(mlir.BitWidth(mlir.ElemType(t))))
	nearest := narrowFloat(b, t, x)
	neighbour := func(step int64) *mlir.Value {
		return llvm.Bitcast(b, t, llvm.Add(b, llvm.Bitcast(b, ints, nearest), llvm.ConstantInt(b, ints, step)))
	}
	size := func(narrow *mlir.Value) *mlir.Value { return llvm.FAbs(b, llvm.FPExt(b, x.Type(), narrow)) }
	exact, rounded := llvm.FAbs(b, x), size(nearest)
	if rounding == apfloat.NearestAway {
		outer := neighbour(1)
		tie := llvm.FCmp(b, llvm.FSub(b, exact, rounded), llvm.FSub(b, size(outer), exact), llvm.FloatOEQ)
		return llvm.Select(b, llvm.And(b, tie, llvm.FCmp(b, rounded, exact, llvm.FloatOLT)), outer, nearest)
	}
	inward := llvm.Select(b, llvm.FCmp(b, rounded, exact, llvm.FloatOGT), neighbour(-1), nearest)
	if rounding == apfloat.TowardZero {
		return inward
	}
	outward := llvm.Select(b, llvm.FCmp(b, rounded, exact, llvm.FloatOLT), neighbour(1), nearest)
	negative := llvm.FCmp(b, x, llvm.ConstantFloat(b, x.Type(), 0), llvm.FloatOLT)
	if rounding == apfloat.TowardPositive {
		return llvm.Select(b, negative, inward, outward)
	}
	return llvm.Select(b, negative, outward, inward)
}

// expm1 uses Kahan's correction: where u is exp(x) as rounded, (u - 1) / log(u) hardly feels the rounding.
func (s *step) expm1(t mlir.Type, x *mlir.Value) *mlir.Value {
	one := llvm.ConstantFloat(s, t, 1)
	if s.Flags&opcode.Approximate != 0 {
		return s.create(opcode.FSub, t, s.create(opcode.Exp, t, x), one)
	}
	u := llvm.Exp(s, x)
	plain := llvm.FSub(s, u, one)
	near := llvm.Select(s, llvm.FCmp(s, u, one, llvm.FloatOEQ), x, llvm.FMul(s, plain, llvm.FDiv(s, x, llvm.Log(s, u))))
	return llvm.Select(s, llvm.FCmp(s, llvm.FAbs(s, x), one, llvm.FloatOLT), near, plain)
}

// log1p adds back what the sum 1 + x has lost, times the slope of the logarithm.
func (s *step) log1p(t mlir.Type, x *mlir.Value) *mlir.Value {
	one := llvm.ConstantFloat(s, t, 1)
	if s.Flags&opcode.Approximate != 0 {
		return s.create(opcode.Log, t, s.create(opcode.FAdd, t, one, x))
	}
	u := llvm.FAdd(s, one, x)
	plain, lost := llvm.Log(s, u), llvm.FSub(s, x, llvm.FSub(s, u, one))
	near := llvm.Select(s, llvm.FCmp(s, u, one, llvm.FloatOEQ), x, llvm.FAdd(s, plain, llvm.FDiv(s, lost, u)))
	return llvm.Select(s, llvm.FCmp(s, llvm.FAbs(s, x), one, llvm.FloatOLT), near, plain)
}

// floatPower uses the intrinsic only where it may approximate. That multiplies step by step, so its error grows with the
// exponent, and it takes a negative power for zero if the positive one overflows. It has one exponent for all lanes.
func (s *step) floatPower(t mlir.Type, base, n *mlir.Value) *mlir.Value {
	lanes, isVector := t.(*mlir.VectorType)
	tooLong := isVector && (lanes.Scalable() || lanes.NumElements() > MaxUnrolled)
	if s.Flags&opcode.Approximate == 0 || mlir.BitWidth(mlir.ElemType(n.Type())) > 32 || tooLong {
		return exactPower(s, t, base, n)
	}
	return byLane(s, t, []*mlir.Value{base, n}, func(t mlir.Type, x []*mlir.Value) *mlir.Value {
		return s.create(opcode.PowI, t, x[0], Resize(s, mlir.I32, x[1], true))
	})
}

// exactPower computes in a float of at least 64 bits. An exponent that has too many digits for
// that is split in two, of which the large part is even and so leaves the sign alone.
func exactPower(b mlir.Creator, t mlir.Type, base, n *mlir.Value) *mlir.Value {
	const exactBits = 53
	ints := n.Type()
	if mlir.BitWidth(mlir.ElemType(t)) < 64 {
		base = llvm.FPExt(b, b.Context().WithElem(t, mlir.F64), base)
	}
	power := func(n *mlir.Value) *mlir.Value { return llvm.Pow(b, base, llvm.SIToFP(b, base.Type(), n)) }
	var result *mlir.Value
	if mlir.BitWidth(mlir.ElemType(ints)) <= exactBits+1 {
		result = power(n)
	} else {
		exact := llvm.ICmp(b, llvm.Abs(b, ints, n, false), llvm.ConstantInt(b, ints, 1<<exactBits), llvm.IntULE)
		small := llvm.Select(b, exact, n, llvm.SRem(b, n, llvm.ConstantInt(b, ints, 1<<(64-exactBits))))
		result = llvm.FMul(b, power(small), power(llvm.Sub(b, n, small)))
	}
	if result.Type() != t {
		result = narrowFloat(b, t, result)
	}
	return result
}

// Library returns the pattern that calls a function for each element: one for f32, to which
// narrower floats are widened, and one for f64. It declines ops that fail a check.
func Library(def *mlir.OpDef, forF32, forF64 string, checks ...Check) *convert.Pattern {
	return Scalarized(def, func(r *convert.Rewriter, _ *mlir.Op, t mlir.Type, x []*mlir.Value) *mlir.Value {
		return callLibrary(r, forF32, forF64, t, x)
	}, append(checks, func(r *convert.Rewriter, op mlir.OpLike) bool { return hasLibrary(r, op.Op().Result(0).Type()) })...)
}

func hasLibrary(r *convert.Rewriter, t mlir.Type) bool {
	if mlir.BitWidth(mlir.ElemType(t)) > 64 {
		r.Decline("its elements have more than 64 bits")
		return false
	}
	return true
}

func callLibrary(r *convert.Rewriter, forF32, forF64 string, t mlir.Type, x []*mlir.Value) *mlir.Value {
	switch t {
	case mlir.F64:
		return TypesOf(r).Call(r, forF64, t, x...)
	case mlir.F32:
		return TypesOf(r).Call(r, forF32, t, x...)
	}
	for i, v := range x {
		x[i] = llvm.FPExt(r, mlir.F32, v)
	}
	return llvm.FPTrunc(r, t, TypesOf(r).Call(r, forF32, mlir.F32, x...))
}
