package coretollvm

import (
	"github.com/gomlir/gomlir/dialects/complex"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/lower/internal/complexmath"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// Complex gives convert-to-llvm the patterns for complex.
var Complex = tollvm.ExtendLocally(complex.Dialect, func() []*convert.Pattern {
	return append(complexPatterns(complexmath.Improved),
		leave("convert-complex-to-standard", complex.NegDef, complex.ConjDef, complex.EqDef, complex.NeqDef)...)
})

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
	return append(byOpcode(complex.CreateDef, complex.ReDef, complex.ImDef, complex.AddDef, complex.SubDef, complex.MulDef),
		lowerComplexConstant, lowerAbs(care), lowerQuotient(care))
}

var lowerComplexConstant = convert.On("complex-constant-to-llvm", func(r *convert.Rewriter, op, _ *complex.ConstantOp) {
	if t := r.Type(op.Complex().Type()); t != nil {
		r.Replace(op, llvm.Constant(r, t, op.Value()))
	}
})

func lowerAbs(care complexmath.Range) *convert.Pattern {
	return convert.On("complex-abs-to-llvm", func(r *convert.Rewriter, op, in *complex.AbsOp) {
		if f, ok := floatsFor(r, op.Op(), care); ok {
			r.Replace(op, f.narrow(care.Abs(f, f.unpack(in.Complex()))))
		}
	})
}

func lowerQuotient(care complexmath.Range) *convert.Pattern {
	return convert.On("complex-div-to-llvm", func(r *convert.Rewriter, op, in *complex.DivOp) {
		if f, ok := floatsFor(r, op.Op(), care); ok {
			x, y := f.unpack(in.LHS()), f.unpack(in.RHS())
			into := llvm.Poison(r, in.LHS().Type())
			z := care.Div(f, x, y)
			re, im := f.narrow(z.Re), f.narrow(z.Im)
			r.Replace(op, llvm.InsertValue(r, llvm.InsertValue(r, into, re, 0), im, 1))
		}
	})
}
