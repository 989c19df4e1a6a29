package vectortollvm

import (
	"math/bits"
	"slices"

	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/internal/rowmajor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/rewrite/convert"
)

// Prints is expand-vector-print, which MLIR does not have.
var Prints = pass.Conversion("expand-vector-print", "turns vector.print into prints of numbers that the runtime library takes.",
	convert.Conversion{
		Patterns:  convert.Plain(printVector, printOddNumber),
		NoFolding: true,
	})

var preparePrints = pass.Prepare(vector.Dialect, pass.Preparation{
	Pass: Prints,
	If:   func(op *mlir.Op) bool { return op.Def() == vector.PrintDef },
	Before: map[*mlir.Dialect]string{
		arith.Dialect: "it widens small floats",
		scf.Dialect:   "it makes loops",
	},
})

// printVector has a loop for each dimension.
var printVector = rewrite.On("vector-print-to-loops", func(r *rewrite.Rewriter, op *vector.PrintOp) {
	if op.Source() == nil {
		return
	}
	t, ok := op.Source().Type().(*mlir.VectorType)
	if !ok || t.Rank() > 1 && t.Scalable() {
		return
	}
	ctx, flat, shape := r.Context(), op.Source(), t.Shape()
	if elem, ok := t.Elem().(*mlir.IntegerType); ok && mlir.IsSignless(elem) {
		// Few processors can take a lane of another width out of a vector.
		wide := ctx.WithElem(t, ctx.IntType(max(8, 1<<bits.Len(uint(elem.Width()-1)))))
		if elem == mlir.I1 {
			flat = arith.ExtUI(r, wide, flat)
		} else if wide != t && elem.Width() > 0 && elem.Width() < 64 {
			flat = arith.ExtSI(r, wide, flat)
		}
	}
	if t.Rank() > 1 {
		flat = vector.ShapeCast(r, ctx.VectorType([]int64{t.NumElements()}, mlir.ElemType(flat.Type())), flat)
	} else if t.Rank() == 0 {
		shape = []int64{1}
	}
	var nest func(b *mlir.Builder, counters []*mlir.Value)
	nest = func(b *mlir.Builder, counters []*mlir.Value) {
		if len(counters) == len(shape) {
			vector.Print(b, elementAt(b, flat, shape, counters), vector.PunctuationNoPunctuation)
			return
		}
		zero, size, one := arith.ConstantIndex(b, 0), vector.BuildSize(b, shape[len(counters)], t.Scalable()), arith.ConstantIndex(b, 1)
		last := arith.SubI(b, size, one)
		vector.Print(b, nil, vector.PunctuationOpen)
		scf.BuildFor(b, zero, size, one, nil, func(b *mlir.Builder, i *mlir.Value, _ []*mlir.Value) []*mlir.Value {
			nest(b, append(counters, i))
			scf.BuildIf(b, arith.CmpI(b, i, last, arith.IntULT), func(b *mlir.Builder) []*mlir.Value {
				vector.Print(b, nil, vector.PunctuationComma)
				return nil
			}, nil)
			return nil
		})
		vector.Print(b, nil, vector.PunctuationClose)
	}
	nest(r.Builder, nil)
	vector.Print(r, nil, op.Punctuation())
	r.Erase(op)
})

// elementAt builds an element of a vector of the given shape that has been made flat.
func elementAt(b mlir.Creator, flat *mlir.Value, shape []int64, indices []*mlir.Value) *mlir.Value {
	if len(shaped.ShapeOf(flat)) == 0 {
		return vector.Extract(b, flat, nil, nil)
	}
	at, strides := indices[len(indices)-1], rowmajor.Strides(shape)
	for i, index := range slices.Backward(indices[:len(indices)-1]) {
		at = arith.AddI(b, at, arith.MulI(b, index, arith.ConstantIndex(b, strides[i])))
	}
	return vector.Lane(b, flat, at)
}

// printOddNumber widens a float of at most 8 bits, and prints an integer of more than 64 bits digit by digit.
var printOddNumber = rewrite.On("vector-print-odd-number", func(r *rewrite.Rewriter, op *vector.PrintOp) {
	switch x := op.Source(); {
	case x != nil && mlir.AnyFloat.Accepts(x.Type()) && mlir.BitWidth(x.Type()) <= 8:
		vector.Print(r, arith.ExtF(r, mlir.F32, x), op.Punctuation())
		r.Erase(op)
	case x != nil && mlir.AnyInteger.Accepts(x.Type()) && mlir.BitWidth(x.Type()) > 64:
		printDigits(r.Builder, x)
		vector.Print(r, nil, op.Punctuation())
		r.Erase(op)
	}
})

func printDigits(b *mlir.Builder, x *mlir.Value) {
	t, signed := b.Context().IntType(mlir.BitWidth(x.Type())), !isUnsigned(x.Type())
	if x.Type() != t {
		x = mlir.UnrealizedCast(b, []mlir.Type{t}, x).Outputs()[0]
	}
	zero, ten := arith.ConstantInt(b, t, 0), arith.ConstantInt(b, t, 10)
	if signed {
		negative := arith.CmpI(b, x, zero, arith.IntSLT)
		scf.BuildIf(b, negative, func(b *mlir.Builder) []*mlir.Value {
			vector.Print(b, nil, mlir.With("stringLiteral", b.Context().StringAttr("-")))
			return nil
		}, nil)
		x = arith.Select(b, negative, arith.SubI(b, zero, x), x)
	}
	tenth := arith.DivUI(b, x, ten)
	highest := scf.BuildWhile(b, []*mlir.Value{arith.ConstantInt(b, t, 1)},
		func(b *mlir.Builder, power []*mlir.Value) *mlir.Value {
			return arith.CmpI(b, power[0], tenth, arith.IntULE)
		},
		func(b *mlir.Builder, power []*mlir.Value) []*mlir.Value {
			return []*mlir.Value{arith.MulI(b, power[0], ten)}
		})
	scf.BuildWhile(b, highest.Outputs(),
		func(b *mlir.Builder, power []*mlir.Value) *mlir.Value {
			return arith.CmpI(b, power[0], zero, arith.IntNE)
		},
		func(b *mlir.Builder, power []*mlir.Value) []*mlir.Value {
			digit := arith.RemUI(b, arith.DivUI(b, x, power[0]), ten)
			vector.Print(b, arith.TruncI(b, mlir.I64, digit), vector.PunctuationNoPunctuation)
			return []*mlir.Value{arith.DivUI(b, power[0], ten)}
		})
}
