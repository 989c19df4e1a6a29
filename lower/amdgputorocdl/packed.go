package amdgputorocdl

import (
	"errors"
	"fmt"

	"github.com/gomlir/gomlir/dialects/amdgpu"
	"github.com/gomlir/gomlir/dialects/amdgpu/chipset"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/rocdl"
	"github.com/gomlir/gomlir/dialects/shaped"
	"github.com/gomlir/gomlir/mlir"
)

// smallFloats has the names that intrinsics give the formats, and their codes as operands of scaled products.
var smallFloats = map[mlir.Type]struct {
	name string
	code int64
}{
	mlir.F8E4M3FN: {"fp8", 0}, mlir.F8E5M2: {"bf8", 1}, mlir.F6E2M3FN: {"fp6", 2}, mlir.F6E3M2FN: {"bf6", 3}, mlir.F4E2M1FN: {"fp4", 4},
	mlir.F8E4M3FNUZ: {name: "fp8"}, mlir.F8E5M2FNUZ: {name: "bf8"},
}

// fp8Name returns the name of the format of v, if that is an 8-bit float as the chip understands them.
func (l lowering) fp8Name(v *mlir.Value) (string, error) {
	t := shaped.ElemOf(v)
	standard, fnuz := t == mlir.F8E4M3FN || t == mlir.F8E5M2, t == mlir.F8E4M3FNUZ || t == mlir.F8E5M2FNUZ
	if standard && l.chip.Has(chipset.OCPFloats) || fnuz && l.chip.Has(chipset.FNUZFloats) {
		return smallFloats[t].name, nil
	}
	return "", l.lacks("instructions for " + t.String())
}

// packedWord builds a word that starts with the lanes of v. The others come from fill.
func (l lowering) packedWord(v *mlir.Value, fill func(mlir.Creator, mlir.Type, ...mlir.Option) *mlir.Value) *mlir.Value {
	if bitsOf(v.Type()) == 32 {
		return l.bitcast(mlir.I32, v)
	}
	word := fill(l, l.row(int64(32/mlir.BitWidth(shaped.ElemOf(v))), shaped.ElemOf(v)))
	for i := range shaped.Lanes(v.Type()) {
		at, lane := l.i32(i), v
		if v.Type() != shaped.ElemOf(v) {
			lane = llvm.ExtractElement(l, v, at)
		}
		word = llvm.InsertElement(l, word, lane, at)
	}
	return l.bitcast(mlir.I32, word)
}

// pairSelector returns the option that picks a pair of small floats in a word: one of two, or for 4 bits one of four.
func pairSelector(prefix string, format mlir.Type, index int64) (mlir.Option, error) {
	pairs, name := int64(16/mlir.BitWidth(format)), prefix+"LoHiSel"
	if index >= pairs {
		return nil, fmt.Errorf("a word has only %d pairs of %s", pairs, format)
	}
	if pairs > 2 {
		name = prefix + "SelIndex"
	}
	return rocdl.Immediate(name, index), nil
}

func (l lowering) extendFP8(op, in *amdgpu.ExtPackedFP8Op) error {
	format, err := l.fp8Name(op.Source())
	if err != nil {
		return err
	}
	name, selector := "cvt.f32.", "byteSel"
	if op.Res().Type() != mlir.F32 {
		name, selector = "cvt.pk.f32.", "wordSel"
		if op.Index() > 1 {
			return errors.New("a word has only 2 pairs of 8-bit floats")
		}
	}
	word := l.packedWord(in.Source(), llvm.Undef)
	return l.replace(op, l.intrinsic(name+format, op.Res().Type(), []*mlir.Value{word}, rocdl.Immediate(selector, op.Index())))
}

func (l lowering) extendScaled(op, in *amdgpu.ScaledExtPackedOp) error {
	if err := l.chip.Require(chipset.ScaledPairs, "scaled conversions of pairs"); err != nil {
		return err
	}
	selector, err := pairSelector("src", shaped.ElemOf(op.Source()), op.Index())
	if err != nil {
		return err
	}
	name := "cvt.scalef32.pk." + shaped.ElemOf(op.Res()).String() + "." + smallFloats[shaped.ElemOf(op.Source())].name
	return l.replace(op, l.intrinsic(name, op.Res().Type(), []*mlir.Value{l.packedWord(in.Source(), llvm.Zero), in.Scale()}, selector))
}

func (l lowering) extendMatrix(op, in *amdgpu.ScaledExtPackedMatrixOp) error {
	if err := l.chip.Require(chipset.ScaledBlocks, "scaled conversions of matrices"); err != nil {
		return err
	}
	format, upperLanes := shaped.ElemOf(op.Source()), op.FirstScaleLane()/16
	selector := upperLanes<<2 | op.FirstScaleByte()&2
	if mlir.BitWidth(format) == 8 {
		selector = upperLanes<<3 | op.FirstScaleByte()<<1
	} else if op.FirstScaleByte() == 1 {
		// MLIR gives this the selector of byte 0, and LLVM documents none for it.
		return errors.New("no selector is known for a first scale in byte 1, with floats of 4 or 6 bits")
	}
	if op.BlockSize() == 16 {
		selector |= 1
	}
	name := fmt.Sprintf("cvt.scale.pk%d.%s.%s", shaped.Lanes(op.Res().Type()), shaped.ElemOf(op.Res()), smallFloats[format].name)
	scale := l.asWords(in.Scale())
	return l.replace(op, l.intrinsic(name, op.Res().Type(), []*mlir.Value{l.asWords(in.Source()), scale},
		rocdl.Immediate("scaleSel", selector)))
}

// orUndef returns the bits of an optional operand as type t.
func (l lowering) orUndef(t mlir.Type, v *mlir.Value) *mlir.Value {
	if v == nil {
		return llvm.Undef(l, t)
	}
	return l.bitcast(t, v)
}

func (l lowering) truncateFP8(op, in *amdgpu.PackedTrunc2xFP8Op) error {
	format, err := l.fp8Name(op.Res())
	if err != nil {
		return err
	}
	args := []*mlir.Value{in.SourceA(), l.orUndef(mlir.F32, in.SourceB()), l.orUndef(mlir.I32, in.Existing())}
	return l.replace(op, l.intrinsic("cvt.pk."+format+".f32", mlir.I32, args, rocdl.Immediate("wordSel", op.WordIndex())))
}

func (l lowering) roundFP8(op, in *amdgpu.PackedStochRoundFP8Op) error {
	format, err := l.fp8Name(op.Res())
	if err != nil {
		return err
	}
	args := []*mlir.Value{in.Source(), in.Seed(), l.orUndef(mlir.I32, in.Existing())}
	return l.replace(op, l.intrinsic("cvt.sr."+format+".f32", mlir.I32, args, rocdl.Immediate("byteSel", op.StoreIndex())))
}

func (l lowering) truncateScaled(op, in *amdgpu.PackedScaledTruncOp) error {
	if err := l.chip.Require(chipset.ScaledPairs, "scaled conversions of pairs"); err != nil {
		return err
	}
	format, source, word := shaped.ElemOf(op.Res()), in.Source(), mlir.Type(mlir.I32)
	selector, err := pairSelector("dst", format, op.Index())
	if err != nil {
		return err
	}
	if mlir.BitWidth(format) == 8 {
		word = l.row(2, mlir.I16)
	}
	var args []*mlir.Value
	if in.Existing() != nil {
		args = append(args, l.bitcast(word, in.Existing()))
	} else {
		args = append(args, llvm.Zero(l, word))
	}
	if shaped.Lanes(source.Type()) == 1 {
		first := l.i32(0)
		only := llvm.ExtractElement(l, source, first)
		source = llvm.InsertElement(l, llvm.Zero(l, l.row(2, only.Type())), only, first)
	}
	if shaped.ElemOf(source) == mlir.F32 {
		first, second := l.i32(0), l.i32(1)
		args = append(args, llvm.ExtractElement(l, source, first), llvm.ExtractElement(l, source, second))
	} else {
		args = append(args, source)
	}
	name := "cvt.scalef32.pk." + smallFloats[format].name + "." + shaped.ElemOf(source).String()
	return l.replace(op, l.intrinsic(name, word, append(args, in.Scale()), selector))
}
