// Package complextollvm lowers the arithmetic of the complex dialect to the LLVM dialect, in which
// a complex number is a struct of its parts. Package complextostandard lowers the other ops.
package complextollvm

import (
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/complex"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/lower/arithtollvm"
	"github.com/gomlir/gomlir/lower/internal/complexmath"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// Plugin gives convert-to-llvm the patterns for complex.
var Plugin = tollvm.Extend(complex.Dialect, patterns(complexmath.Basic)...)

var divisionRange = complexmath.RangeOption(complexmath.Basic)

// Pass is convert-complex-to-llvm.
var Pass = &pass.Pass{
	Name:    "convert-complex-to-llvm",
	Doc:     "converts complex constants, parts, magnitudes and the four basic operations to the LLVM dialect.",
	Options: pass.Options{divisionRange},
	Run:     func(r *pass.Run) error { return tollvm.NewTypes(r.Op).Run(r, patterns(divisionRange.Get(r))...) },
}

type number = complexmath.Number

func patterns(division complexmath.Range) []*convert.Pattern {
	return []*convert.Pattern{
		lowerConstant, lowerCreate, lowerPart, lowerAbs,
		binary(complex.AddDef, func(f complexmath.Floats, x, y number) number {
			return number{Re: f.Add(x.Re, y.Re), Im: f.Add(x.Im, y.Im)}
		}),
		binary(complex.SubDef, func(f complexmath.Floats, x, y number) number {
			return number{Re: f.Sub(x.Re, y.Re), Im: f.Sub(x.Im, y.Im)}
		}),
		binary(complex.MulDef, complexmath.Mul), binary(complex.DivDef, division.Div),
	}
}

func unpack(b mlir.Creator, z *mlir.Value) number {
	return number{Re: llvm.ExtractValue(b, z, 0), Im: llvm.ExtractValue(b, z, 1)}
}

func pack(b mlir.Creator, into *mlir.Value, z number) *mlir.Value {
	return llvm.InsertValue(b, llvm.InsertValue(b, into, z.Re, 0), z.Im, 1)
}

var lowerConstant = convert.On("complex-constant-to-llvm", func(r *convert.Rewriter, op, _ *complex.ConstantOp) {
	if t := r.Type(op.Complex().Type()); t != nil {
		r.Replace(op, llvm.Constant(r, t, op.Value()))
	}
})

var lowerCreate = convert.On("complex-create-to-llvm", func(r *convert.Rewriter, op, in *complex.CreateOp) {
	if t := r.Type(op.Complex().Type()); t != nil {
		r.Replace(op, pack(r, llvm.Poison(r, t), number{Re: in.Real(), Im: in.Imaginary()}))
	}
})

var lowerPart = convert.On("complex-part-to-llvm", func(r *convert.Rewriter, op, in *mlir.Op) {
	position := int64(0)
	if op.Def() == complex.ImDef {
		position = 1
	}
	r.Replace(op, llvm.ExtractValue(r, in.Operand(0), position))
}).For(complex.ReDef, complex.ImDef)

var lowerAbs = convert.On("complex-abs-to-llvm", func(r *convert.Rewriter, op, in *complex.AbsOp) {
	if f, ok := floatsFor(r, op.Op()); ok {
		r.Replace(op, llvm.Sqrt(r, complexmath.Norm(f, unpack(r, in.Complex()))))
	}
})

func binary(def *mlir.OpDef, compute func(f complexmath.Floats, x, y number) number) *convert.Pattern {
	return convert.On(tollvm.PatternName(def), func(r *convert.Rewriter, op, in *mlir.Op) {
		if f, ok := floatsFor(r, op); ok {
			x, y := unpack(r, in.Operand(0)), unpack(r, in.Operand(1))
			r.Replace(op, pack(r, llvm.Poison(r, in.Operand(0).Type()), compute(f, x, y)))
		}
	}).For(def)
}

// floats is [complexmath.Floats] in the LLVM dialect.
type floats struct {
	b     mlir.Creator
	t     mlir.Type
	flags llvm.FastMath
}

func floatsFor(r *convert.Rewriter, op *mlir.Op) (floats, bool) {
	t := op.Operand(0).Type().(*mlir.ComplexType).Elem()
	if tollvm.TypesOf(r).Of(t) != t {
		r.Decline("LLVM has no arithmetic on " + t.String())
		return floats{}, false
	}
	return floats{r, t, arithtollvm.FastMath(op)}, true
}

func (f floats) Const(x float64) *mlir.Value            { return llvm.ConstantFloat(f.b, f.t, x) }
func (f floats) Add(x, y *mlir.Value) *mlir.Value       { return llvm.FAdd(f.b, x, y, f.flags) }
func (f floats) Sub(x, y *mlir.Value) *mlir.Value       { return llvm.FSub(f.b, x, y, f.flags) }
func (f floats) Mul(x, y *mlir.Value) *mlir.Value       { return llvm.FMul(f.b, x, y, f.flags) }
func (f floats) Div(x, y *mlir.Value) *mlir.Value       { return llvm.FDiv(f.b, x, y, f.flags) }
func (f floats) Abs(x *mlir.Value) *mlir.Value          { return llvm.FAbs(f.b, x) }
func (f floats) CopySign(x, y *mlir.Value) *mlir.Value  { return llvm.CopySign(f.b, x, y) }
func (f floats) And(a, b *mlir.Value) *mlir.Value       { return llvm.And(f.b, a, b) }
func (f floats) Or(a, b *mlir.Value) *mlir.Value        { return llvm.Or(f.b, a, b) }
func (f floats) Select(c, x, y *mlir.Value) *mlir.Value { return llvm.Select(f.b, c, x, y) }

func (f floats) Compare(x *mlir.Value, p arith.FloatPredicate, y *mlir.Value) *mlir.Value {
	return llvm.FCmp(f.b, x, y, llvm.FloatPredicate(p))
}
