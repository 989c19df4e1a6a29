package amdgpu

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// mfmaLanes is the size of a wavefront on the chips that have mfma.
const mfmaLanes = 64

func parseMNK(p *asm.Parser, params []asm.Param) {
	loc, sizes := p.Loc(), p.Dimensions()
	if len(sizes) != len(params) || slices.Min(sizes) < 0 || slices.Max(sizes) > math.MaxInt32 {
		p.FailAt(loc, "expected three sizes, as in 16x16x4")
	}
	for i, size := range sizes {
		params[i].Attr = p.Context().IntAttr(mlir.I32, size)
	}
}

func printMNK(p *asm.Printer, params []asm.Param) {
	p.Buf = fmt.Appendf(p.Buf, "%dx%dx%d", mlir.IntValue(params[0].Attr), mlir.IntValue(params[1].Attr), mlir.IntValue(params[2].Attr))
}

func isFloat(t mlir.Type) bool { return mlir.AnyFloat.Accepts(mlir.ElemType(t)) }

func isSmallFloat(t mlir.Type) bool { return isFloat(t) && elemBits(t) <= 8 }

// verifyShare checks that each lane holds its share of a matrix with the given number of elements.
func verifyShare(what string, got, elements int64) error {
	if want := elements / mfmaLanes; got != want {
		return fmt.Errorf("needs %d values of its %s in each lane, not %d", want, what, got)
	}
	return nil
}

// Verify checks the types against the sizes, and the options against the types.
func (op *MFMAOp) Verify() error {
	a, b, c := op.SourceA().Type(), op.SourceB().Type(), op.DestC().Type()
	factors, doubles := shaped.Lanes(a), mlir.ElemType(c) == mlir.F64
	if a == mlir.I32 || a == mlir.I64 {
		factors = elemBits(a) / 8
	}
	switch {
	case isSmallFloat(a) && (!isSmallFloat(b) || shaped.Lanes(a) != shaped.Lanes(b)):
		return errors.New("needs as many small floats in its second factor as in its first")
	case !isSmallFloat(a) && a != b:
		return errors.New("needs factors of one type")
	case doubles && (op.Blgp() != MFMAPermBNone || op.Cbsz() != 0):
		return errors.New("cannot rearrange lanes of f64")
	case uint32(op.Abid())>>(op.Cbsz()&31) != 0:
		return errors.New("needs an abid below 2 to the power cbsz")
	case !doubles && (op.NegateA() || op.NegateB() || op.NegateC()):
		return errors.New("can negate only f64")
	}
	return cmp.Or(verifyShare("factors", factors, op.M()*op.K()*op.Blocks()),
		verifyShare("result", shaped.Lanes(c), op.M()*op.N()*op.Blocks()))
}

// Verify checks that the types go together, and the options with them.
func (op *WMMAOp) Verify() error {
	switch a, b := op.SourceA().Type(), op.SourceB().Type(); {
	case shaped.Lanes(a) != shaped.Lanes(b):
		return errors.New("needs factors of one length")
	case isFloat(a) != isFloat(op.DestC().Type()):
		return errors.New("needs floats, or else integers, as both factors and result")
	case !isSmallFloat(a) && mlir.ElemType(a) != mlir.ElemType(b):
		return errors.New("needs factors of one element type, unless they are 8-bit floats")
	case isFloat(a) && (op.Clamp() || op.UnsignedA() || op.UnsignedB()):
		return errors.New("can be clamped or unsigned only for integers")
	}
	return nil
}

// Verify checks the types against each other and against the sizes.
func (op *SparseMFMAOp) Verify() error {
	a, b, positions := op.SourceA().Type(), op.SourceB().Type(), op.SparseIdx().Type()
	sets := elemBits(a) / 4
	switch {
	case shaped.Lanes(b) != 2*shaped.Lanes(a):
		return errors.New("needs a dense factor twice as long as the sparse one")
	case mlir.ElemType(a) != mlir.ElemType(b) && (!isSmallFloat(a) || !isSmallFloat(b)):
		return errors.New("needs factors of one element type, unless they are 8-bit floats")
	case shaped.Lanes(positions) != sets:
		return fmt.Errorf("needs %d sets of positions for %d-bit factors", sets, elemBits(a))
	case op.Cbsz() == 0 && int64(uint32(op.Abid())) >= sets:
		return fmt.Errorf("needs an abid below %d, to pick a set of positions", sets)
	}
	return cmp.Or(verifyShare("dense factor", shaped.Lanes(b), op.M()*op.K()),
		verifyShare("result", shaped.Lanes(op.DestC().Type()), op.M()*op.N()))
}

// Verify checks the types against the sizes, and the scales against the factors.
func (op *ScaledWMMAOp) Verify() error {
	a, b, scaleA, scaleB := op.SourceA().Type(), op.SourceB().Type(), op.ScaleA().Type(), op.ScaleB().Type()
	suits := func(scale, factor mlir.Type) bool {
		return mlir.ElemType(scale) == mlir.F8E8M0FNU || elemBits(factor) == 4
	}
	switch m := op.M(); {
	case shaped.Lanes(a) != 4*m || shaped.Lanes(b) != 64 || shaped.Lanes(op.DestC().Type()) != m/2:
		return fmt.Errorf("needs factors of %d and 64 elements, and a result of %d", 4*m, m/2)
	case m == 32 && op.AFirstScaleLane() != 0:
		return errors.New("needs an a_first_scale_lane of 0 for 32 rows")
	case !suits(scaleA, a) || !suits(scaleB, b):
		return errors.New("can have scales of f8E4M3FN only for a factor of f4E2M1FN")
	case elemBits(a) == 4 && elemBits(b) == 4 && mlir.ElemType(scaleA) != mlir.ElemType(scaleB):
		return errors.New("needs scales of one type for two factors of f4E2M1FN")
	}
	return nil
}

// packScales reads a scale in place, from four neighbours in the vector that holds it.
// Other products can then share the register.
var packScales = rewrite.On("pack-scales", func(r *rewrite.Rewriter, op *ScaledMFMAOp) {
	for i, name := range []string{"scalesIdxA", "scalesIdxB"} {
		operand := len(op.Op().Operands()) - 2 + i
		all, at := scaleOrigin(op.Op().Operand(operand), mlir.IntValue(op.Op().Prop(name)))
		if all == nil {
			return
		}
		ctx, count := r.Context(), shaped.Lanes(all.Type())
		list := func(n int64) *mlir.ArrayAttr { return ctx.ArrayAttr(ctx.IntAttr(mlir.I64, n)) }
		start := min(at-at%4, count-4)
		flat := vector.ShapeCast(r, ctx.VectorType([]int64{count}, mlir.F8E8M0FNU), all)
		r.SetOperand(op, operand, vector.ExtractStridedSlice(r, op.Op().Operand(operand).Type(), flat, list(start), list(4), list(1)))
		r.SetAttr(op, name, ctx.IntAttr(mlir.I32, at-start))
	}
})

// scaleOrigin returns the vector of more than four scales that a lane of scales was taken from, and where in it.
func scaleOrigin(scales *mlir.Value, lane int64) (all *mlir.Value, at int64) {
	insert, ok := mlir.As[*vector.InsertOp](scales)
	if !ok || !slices.Equal(insert.StaticPosition(), []int64{lane}) {
		return nil, 0
	}
	extract, ok := mlir.As[*vector.ExtractOp](insert.ValueToStore())
	if !ok || extract.Result().Type() != mlir.F8E8M0FNU {
		return nil, 0
	}
	t := extract.Source().Type().(*mlir.VectorType)
	if t.NumElements() <= 4 || t.Scalable() || slices.Min(extract.StaticPosition()) < 0 {
		return nil, 0
	}
	for dim, i := range extract.StaticPosition() {
		at = at*t.Shape()[dim] + i
	}
	return extract.Source(), at
}
