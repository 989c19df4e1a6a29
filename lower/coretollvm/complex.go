package coretollvm

import (
	"github.com/gomlir/gomlir/dialects/complex"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/lower/internal/complexmath"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// Complex gives convert-to-llvm the patterns for complex.
var Complex = tollvm.Extend(complex.Dialect, complexPatterns(complexmath.Improved)...)

var complexRange = complexmath.RangeOption()

// ComplexPass is convert-complex-to-llvm.
var ComplexPass = &pass.Pass{
	Name:    "convert-complex-to-llvm",
	Doc:     "converts complex constants, parts, magnitudes and the four basic operations to the LLVM dialect.",
	Options: pass.Options{complexRange},
	Run:     func(r *pass.Run) error { return tollvm.NewTypes(r.Op).Run(r, complexPatterns(complexRange.Get(r))...) },
}

type number = complexmath.Number

func complexPatterns(care complexmath.Range) []*convert.Pattern {
	return []*convert.Pattern{
		lowerComplexConstant, lowerCreate, lowerPart, lowerAbs(care),
		binary(complex.AddDef, complexmath.Basic, func(f floats, x, y number) number {
			return number{Re: f.Add(x.Re, y.Re), Im: f.Add(x.Im, y.Im)}
		}),
		binary(complex.SubDef, complexmath.Basic, func(f floats, x, y number) number {
			return number{Re: f.Sub(x.Re, y.Re), Im: f.Sub(x.Im, y.Im)}
		}),
		binary(complex.MulDef, complexmath.Basic, product),
		binary(complex.DivDef, care, func(f floats, x, y number) number { return care.Div(f, x, y) }),
	}
}

func product(f floats, x, y number) number {
	// Two infinite terms may give a NaN, which ninf alone allows.
	if !f.flags.Has(llvm.FastMathNoNaNs) {
		f.flags &^= llvm.FastMathNoInfs
	}
	return complexmath.Mul(f, x, y)
}

func pack(b mlir.Creator, into *mlir.Value, z number) *mlir.Value {
	return llvm.InsertValue(b, llvm.InsertValue(b, into, z.Re, 0), z.Im, 1)
}

var lowerComplexConstant = convert.On("complex-constant-to-llvm", func(r *convert.Rewriter, op, _ *complex.ConstantOp) {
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

func lowerAbs(care complexmath.Range) *convert.Pattern {
	return convert.On("complex-abs-to-llvm", func(r *convert.Rewriter, op, in *complex.AbsOp) {
		if f, ok := floatsFor(r, op.Op(), care); ok {
			r.Replace(op, f.narrow(care.Abs(f, f.unpack(in.Complex()))))
		}
	})
}

func binary(def *mlir.OpDef, care complexmath.Range, compute func(f floats, x, y number) number) *convert.Pattern {
	return convert.On(tollvm.PatternName(def), func(r *convert.Rewriter, op, in *mlir.Op) {
		if f, ok := floatsFor(r, op, care); ok {
			x, y := f.unpack(in.Operand(0)), f.unpack(in.Operand(1))
			into := llvm.Poison(r, in.Operand(0).Type())
			z := compute(f, x, y)
			r.Replace(op, pack(r, into, number{Re: f.narrow(z.Re), Im: f.narrow(z.Im)}))
		}
	}).For(def)
}
