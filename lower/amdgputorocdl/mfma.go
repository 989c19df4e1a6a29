package amdgputorocdl

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/dialects/amdgpu"
	"github.com/gomlir/gomlir/dialects/amdgpu/chipset"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
)

// A product is any of the ops that multiply matrices.
type product interface {
	mlir.OpLike
	M() int64
	N() int64
	K() int64
	SourceA() *mlir.Value
	SourceB() *mlir.Value
	DestC() *mlir.Value
}

func sizeOf(op product) string { return fmt.Sprintf("%dx%dx%d", op.M(), op.N(), op.K()) }

func (l lowering) lacksProduct(op product) error {
	return l.lacks(fmt.Sprintf("%s of %s, from %s and %s to %s",
		strings.TrimPrefix(op.Op().Name(), "amdgpu."), sizeOf(op), op.SourceA().Type(), op.SourceB().Type(), shaped.ElemOf(op.DestC())))
}

// An mfmaFamily is some instructions whose names are the accumulator's type, the size and one suffix.
type mfmaFamily struct {
	factor, accumulator mlir.Type
	suffix              string
	// sizes lists MxNxK, with the number of blocks after a "*" if there are several.
	sizes string
}

// The families, with the preferred ones first. F8E5M2 stands for all 8-bit floats, whose names make the suffix.
var (
	denseFamilies = []mfmaFamily{
		{mlir.F32, mlir.F32, reducedSuffix, "32x32x4 16x16x8"},
		{mlir.F32, mlir.F32, "f32", "32x32x1*2 16x16x1*4 4x4x1*16 32x32x2 16x16x4"},
		{mlir.F16, mlir.F32, ".f16", "32x32x16 16x16x32"},
		{mlir.F16, mlir.F32, "f16", "32x32x4*2 16x16x4*4 4x4x4*16 32x32x8 16x16x16"},
		{mlir.BF16, mlir.F32, ".bf16", "32x32x16 16x16x32"},
		{mlir.BF16, mlir.F32, "bf16.1k", "32x32x4*2 16x16x4*4 4x4x4*16 32x32x8 16x16x16"},
		{mlir.BF16, mlir.F32, "bf16", "32x32x2*2 16x16x2*4 4x4x2*16 32x32x4 16x16x8"},
		{mlir.I8, mlir.I32, ".i8", "32x32x32 16x16x64 32x32x16 16x16x32"},
		{mlir.I8, mlir.I32, "i8", "32x32x4*2 16x16x4*4 4x4x4*16 32x32x8 16x16x16"},
		{mlir.F64, mlir.F64, "f64", "16x16x4 4x4x4*4"},
		{mlir.F8E5M2, mlir.F32, "", "32x32x16 16x16x32"},
	}
	sparseFamilies = []mfmaFamily{
		{mlir.F16, mlir.F32, ".f16", "16x16x32 32x32x16 16x16x64 32x32x32"},
		{mlir.BF16, mlir.F32, ".bf16", "16x16x32 32x32x16 16x16x64 32x32x32"},
		{mlir.I8, mlir.I32, ".i8", "16x16x64 32x32x32 16x16x128 32x32x64"},
		{mlir.F8E5M2, mlir.F32, "", "16x16x64 32x32x32 16x16x128 32x32x64"},
	}
)

// reducedSuffix marks the instructions that give up bits of f32.
const reducedSuffix = ".xf32"

// findMFMA returns the name of the chip's instruction for op, which starts with kind, or "".
func (l lowering) findMFMA(kind string, families []mfmaFamily, op product, blocks int64, mayReduce bool) string {
	factor, size, formats := shaped.ElemOf(op.SourceA()), sizeOf(op), ""
	a, errA := l.fp8Name(op.SourceA())
	b, errB := l.fp8Name(op.SourceB())
	if errA == nil && errB == nil {
		factor, formats = mlir.F8E5M2, "."+a+"."+b
	} else if factor == mlir.F8E5M2 {
		return ""
	}
	if blocks > 1 {
		size += fmt.Sprint("*", blocks)
	}
	for _, f := range families {
		if f.factor != factor || f.accumulator != shaped.ElemOf(op.DestC()) || !slices.Contains(strings.Fields(f.sizes), size) {
			continue
		}
		name := kind + "." + f.accumulator.String() + "." + sizeOf(op) + f.suffix + formats
		if l.has(name) && (mayReduce || f.suffix != reducedSuffix) {
			return name
		}
	}
	return ""
}

// halvesAsInts gives a vector of bf16 the type that the intrinsics from before LLVM had that float take.
func (l lowering) halvesAsInts(v *mlir.Value) *mlir.Value {
	if shaped.ElemOf(v) != mlir.BF16 {
		return v
	}
	return l.bitcast(l.Context().WithElem(v.Type(), mlir.I16), v)
}

// mfmaFactor packs small elements into one integer of up to the given width, or else into words.
func (l lowering) mfmaFactor(v *mlir.Value, name string, widestInt int64) *mlir.Value {
	switch {
	case mlir.BitWidth(shaped.ElemOf(v)) > 8 && chipset.Needs(name) == chipset.LongMFMA:
		return v
	case mlir.BitWidth(shaped.ElemOf(v)) > 8:
		return l.halvesAsInts(v)
	case bitsOf(v.Type()) <= widestInt:
		return l.asInt(v)
	}
	return l.asWords(v)
}

func checkBroadcast(cbsz, abid int64) error {
	if cbsz < 0 || cbsz > 7 || abid < 0 || abid > 15 {
		return errors.New("cbsz has only 3 bits, and abid 4")
	}
	return nil
}

func (l lowering) mfma(op, in *amdgpu.MFMAOp) error {
	if op.Blocks() == 1 && l.hasScaledMFMA(op) {
		if op.Cbsz() != 0 || op.Blgp() != amdgpu.MFMAPermBNone {
			return errors.New("a product of this size cannot rearrange lanes, since those fields hold its formats")
		}
		a, b, zero := l.asWords(in.SourceA()), l.asWords(in.SourceB()), l.i32(0)
		return l.replaceScaledMFMA(op, append([]*mlir.Value{a, b, in.DestC()}, l.formatCodes(op)...), zero, zero, zero, zero)
	}
	name := l.findMFMA("mfma", denseFamilies, op, op.Blocks(), op.ReducePrecision())
	if name == "" {
		return l.lacksProduct(op)
	}
	if err := checkBroadcast(op.Cbsz(), op.Abid()); err != nil {
		return err
	}
	// For f64, the field that would rearrange lanes says what to negate.
	lastField := int64(op.Blgp())
	for bit, negated := range []bool{op.NegateA(), op.NegateB(), op.NegateC()} {
		if negated && !l.chip.Has(chipset.MFMANegation) {
			return l.lacks("negation in an mfma, which needs gfx942 or later")
		} else if negated {
			lastField |= 1 << bit
		}
	}
	return l.replace(op, l.intrinsic(name, op.DestD().Type(), []*mlir.Value{
		l.mfmaFactor(in.SourceA(), name, 64), l.mfmaFactor(in.SourceB(), name, 64), in.DestC(),
		l.i32(op.Cbsz()), l.i32(op.Abid()), l.i32(lastField),
	}))
}

func (l lowering) sparseMFMA(op, in *amdgpu.SparseMFMAOp) error {
	name := l.findMFMA("smfmac", sparseFamilies, op, 1, false)
	if name == "" {
		return l.lacksProduct(op)
	}
	if err := checkBroadcast(op.Cbsz(), op.Abid()); err != nil {
		return err
	}
	return l.replace(op, l.intrinsic(name, op.DestD().Type(), []*mlir.Value{
		l.mfmaFactor(in.SourceA(), name, 0), l.mfmaFactor(in.SourceB(), name, 0), in.DestC(),
		l.asWords(in.SparseIdx()), l.i32(op.Cbsz()), l.i32(op.Abid()),
	}))
}

func (l lowering) hasScaledMFMA(op product) bool {
	c := op.DestC().Type()
	_, small := smallFloats[shaped.ElemOf(op.SourceA())]
	return l.chip.Has(chipset.LongMFMA) && small && (sizeOf(op) == "16x16x128" || sizeOf(op) == "32x32x64") &&
		mlir.ElemType(c) == mlir.F32 && shaped.Lanes(c) == op.M()*op.N()/64
}

func (l lowering) formatCodes(op product) []*mlir.Value {
	return []*mlir.Value{l.i32(smallFloats[shaped.ElemOf(op.SourceA())].code), l.i32(smallFloats[shaped.ElemOf(op.SourceB())].code)}
}

func (l lowering) replaceScaledMFMA(op product, args []*mlir.Value, scales ...*mlir.Value) error {
	return l.replace(op, l.intrinsic("mfma.scale.f32."+sizeOf(op)+".f8f6f4", op.DestC().Type(), append(args, scales...)))
}

func (l lowering) scaledMFMA(op, in *amdgpu.ScaledMFMAOp) error {
	if !l.hasScaledMFMA(op) {
		return l.lacksProduct(op)
	}
	args := []*mlir.Value{l.asWords(in.SourceA()), l.asWords(in.SourceB()), in.DestC()}
	byteA, byteB := l.i32(op.ScalesIdxA()), l.i32(op.ScalesIdxB())
	return l.replaceScaledMFMA(op, append(args, l.formatCodes(op)...), byteA, l.asWords(in.ScalesA()), byteB, l.asWords(in.ScalesB()))
}
