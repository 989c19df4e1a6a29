package coretollvm

import (
	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/lower/internal/complexmath"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// floats is [complexmath.Floats] in the LLVM dialect.
type floats struct {
	b mlir.Creator
	// t is the type to compute in, and part that of the op's parts.
	t, part mlir.Type
	flags   opcode.Flags
}

func floatsFor(r *convert.Rewriter, op *mlir.Op, care complexmath.Range) (floats, bool) {
	t := op.Operand(0).Type().(*mlir.ComplexType).Elem()
	if tollvm.TypesOf(r).Of(t) != t {
		r.Decline("LLVM has no arithmetic on " + t.String())
		return floats{}, false
	}
	f := floats{r, t, t, opcode.FlagsOf(op)}
	// The steps of a careful formula pass through zeros, infinities and NaNs, and must keep their order.
	if care == complexmath.Improved {
		f.t, f.flags = complexmath.WorkingType(t), f.flags&(opcode.Approximate|opcode.AllowContract)
	}
	return f, true
}

func (f floats) unpack(z *mlir.Value) number {
	parts := number{Re: llvm.ExtractValue(f.b, z, 0), Im: llvm.ExtractValue(f.b, z, 1)}
	if f.t == f.part {
		return parts
	}
	return number{Re: llvm.FPExt(f.b, f.t, parts.Re), Im: llvm.FPExt(f.b, f.t, parts.Im)}
}

func (f floats) narrow(x *mlir.Value) *mlir.Value {
	if f.t == f.part {
		return x
	}
	return llvm.FPTrunc(f.b, f.part, x)
}

func (f floats) Format() *apfloat.Format { return f.t.(*mlir.FloatType).Format() }

func (f floats) Exact(x apfloat.Float) *mlir.Value {
	return llvm.Constant(f.b, f.t, f.b.Context().ExactFloatAttr(x))
}

func (f floats) Const(x float64) *mlir.Value            { return llvm.ConstantFloat(f.b, f.t, x) }
func (f floats) Add(x, y *mlir.Value) *mlir.Value       { return llvm.FAdd(f.b, x, y, f.flags) }
func (f floats) Sub(x, y *mlir.Value) *mlir.Value       { return llvm.FSub(f.b, x, y, f.flags) }
func (f floats) Mul(x, y *mlir.Value) *mlir.Value       { return llvm.FMul(f.b, x, y, f.flags) }
func (f floats) Div(x, y *mlir.Value) *mlir.Value       { return llvm.FDiv(f.b, x, y, f.flags) }
func (f floats) Sqrt(x *mlir.Value) *mlir.Value         { return llvm.Sqrt(f.b, x) }
func (f floats) Abs(x *mlir.Value) *mlir.Value          { return llvm.FAbs(f.b, x) }
func (f floats) CopySign(x, y *mlir.Value) *mlir.Value  { return llvm.CopySign(f.b, x, y) }
func (f floats) And(a, b *mlir.Value) *mlir.Value       { return llvm.And(f.b, a, b) }
func (f floats) Or(a, b *mlir.Value) *mlir.Value        { return llvm.Or(f.b, a, b) }
func (f floats) Select(c, x, y *mlir.Value) *mlir.Value { return llvm.Select(f.b, c, x, y) }

func (f floats) Compare(x *mlir.Value, p arith.FloatPredicate, y *mlir.Value) *mlir.Value {
	return llvm.FCmp(f.b, x, y, llvm.FloatPredicate(p))
}
