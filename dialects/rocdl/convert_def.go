package rocdl

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gomlir/gomlir/dialects/gpu"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// conversion is the shape of a pure op whose text has only its result's type. Its
// syntax names the arguments with a "$", among brackets, commas and arrows.
func conversion(result fixedType, syntax string, args ...arg) shape {
	format, example := "attr-dict", ""
	for word := range strings.FieldsSeq(syntax) {
		text, part := word, "`"+word+"`"
		if name, ok := strings.CutPrefix(word, "$"); ok {
			part = word
			switch args[slices.IndexFunc(args, func(a arg) bool { return a.Name == name })].immediate {
			case nil:
				text = "%" + name
			case mlir.I1:
				text = "true"
			default:
				text = "1"
			}
		} else if word == "," {
			text = ", "
		} else if word == "->" {
			text = " -> "
		}
		format, example = format+" "+part, example+text
	}
	return shape{
		args: args, result: result.TypeConstraint, traits: pure, format: format + " `:` type($res)", example: example + " : " + result.text,
	}
}

// anyLike is a result that may have any type, although only one makes sense.
func anyLike(text string) fixedType { return fixedType{llvm.AnyType, text} }

// A wideFloat is what small floats are converted from and to.
type wideFloat struct {
	name string
	elem *mlir.FloatType
}

var (
	wideFloats = []wideFloat{{"f16", mlir.F16}, {"bf16", mlir.BF16}, {"f32", mlir.F32}}
	word       = scalar(mlir.I32)

	srcWord  = operand("src", mlir.I32)
	oldWord  = operand("oldVdst", mlir.I32)
	scaleArg = operand("scale", mlir.F32)
	seedArg  = operand("seed", mlir.I32)
	byteSel  = immediate("byteSel", mlir.I32)
	wordSel  = immediate("wordSel", mlir.I1)
	srcIndex = immediate("srcSelIndex", mlir.I32)
	dstIndex = immediate("dstSelIndex", mlir.I32)
	dstHalf  = immediate("dstLoHiSel", mlir.I1)
)

const (
	bothFP8 = "fp8 bf8"

	extendDoc = "widens small floats that are packed in words, and multiplies them by a scale."
	packDoc   = "divides floats by a scale, and packs them as small floats."
	roundDoc  = "divides floats by a scale, and packs them as small floats, rounding up or down at random by a seed."
)

// In a name, the format that is converted to comes before the one converted from.
var conversionDefs = sync.OnceValue(func() []*mlir.OpDef {
	return slices.Concat(unscaledConversions(), pairConversions(), blockConversions())
})

func unscaledConversions() []*mlir.OpDef {
	a, b, old := operand("srcA", mlir.F32), operand("srcB", mlir.F32), operand("old", mlir.I32)
	return slices.Concat(
		conversion(anyLike("vector<2xf16>"), "$srcA , $srcB", a, b).ops("cvt.*", "pkrtz", "rounds two floats towards zero, to a pair of f16."),
		conversion(anyLike("f32"), "$srcA [ $byteSel ]", operand("srcA", mlir.I32), byteSel).
			ops("cvt.f32.*", bothFP8, "widens the 8-bit float in one byte of a word."),
		conversion(anyLike("vector<2xf32>"), "$src [ $wordSel ]", srcWord, wordSel).
			ops("cvt.pk.f32.*", bothFP8, "widens the two 8-bit floats in one half of a word."),
		conversion(anyLike("i32"), "$srcA , $srcB -> $old [ $wordSel ]", a, b, old, wordSel).
			ops("cvt.pk.*.f32", bothFP8, "rounds two floats to 8 bits, into one half of a word."),
		conversion(anyLike("i32"), "$srcA , $srcB -> $old [ $byteSel ]", a, operand("srcB", mlir.I32), old, byteSel).
			ops("cvt.sr.*.f32", bothFP8, "rounds a float to 8 bits, up or down at random by a seed, into one byte of a word."),
	)
}

// pairConversions describes the scaled conversions of one or two floats.
func pairConversions() []*mlir.OpDef {
	halves, shorts := lanes(2, mlir.F16), lanes(2, mlir.I16)
	oldShorts, first, second := operand("oldVdst", shorts.TypeConstraint), operand("src0", mlir.F32), operand("src1", mlir.F32)
	defs := slices.Concat(
		conversion(halves, "$src [ $srcSelIndex ] , $scale -> $oldVdst [ $dstLoHiSel ]",
			operand("oldVdst", halves.TypeConstraint), srcWord, scaleArg, srcIndex, dstHalf).ops("cvt.scalef32.f16.*", bothFP8, extendDoc),
		conversion(scalar(mlir.F32), "$src [ $srcSelIndex ] , $scale", srcWord, scaleArg, srcIndex).ops("cvt.scalef32.f32.*", bothFP8, extendDoc),
		conversion(shorts, "$src0 , $src1 , $scale -> $oldVdst [ $dstLoHiSel ]", oldShorts, first, second, scaleArg, dstHalf).
			ops("cvt.scalef32.pk.*.f32", bothFP8, packDoc),
		conversion(word, "$src0 , $src1 , $scale -> $oldVdst [ $dstSelIndex ]", oldWord, first, second, scaleArg, dstIndex).
			ops("cvt.scalef32.pk.*.f32", "fp4", packDoc),
	)
	for _, wide := range wideFloats {
		pair := lanes(2, wide.elem)
		src, src0 := operand("src", pair.TypeConstraint), operand("src0", pair.TypeConstraint)
		defs = append(defs, slices.Concat(
			conversion(pair, "$src [ $srcLoHiSel ] , $scale", srcWord, scaleArg, immediate("srcLoHiSel", mlir.I1)).
				ops("cvt.scalef32.pk."+wide.name+".*", bothFP8, extendDoc),
			conversion(pair, "$src [ $srcSelIndex ] , $scale", srcWord, scaleArg, srcIndex).ops("cvt.scalef32.pk."+wide.name+".*", "fp4", extendDoc),
			conversion(word, "$src0 , $seed , $scale -> $oldVdst [ $dstSelIndex ]",
				oldWord, operand("src0", wide.elem), seedArg, scaleArg, dstIndex).
				ops("cvt.scalef32.sr.*."+wide.name, bothFP8, roundDoc),
			conversion(word, "$src , $seed , $scale -> $oldVdst [ $dstSelIndex ]", oldWord, src, seedArg, scaleArg, dstIndex).
				ops("cvt.scalef32.sr.pk.*."+wide.name, "fp4", roundDoc),
		)...)
		if wide.elem != mlir.F32 {
			defs = append(defs, conversion(word, "$src , $scale -> $oldVdst [ $dstSelIndex ]", oldWord, src, scaleArg, dstIndex).
				op("cvt.scalef32.pk.fp4."+wide.name, packDoc))
			defs = append(defs, conversion(shorts, "$src0 , $scale -> $oldVdst [ $dstLoHiSel ]", oldShorts, src0, scaleArg, dstHalf).
				ops("cvt.scalef32.pk.*."+wide.name, bothFP8, packDoc)...)
		}
	}
	return defs
}

// blockConversions describes the scaled conversions of 8, 16 or 32 floats.
func blockConversions() (defs []*mlir.OpDef) {
	add := func(s shape, pattern, names, doc string) { defs = append(defs, s.ops(pattern, names, doc)...) }
	for _, block := range []struct {
		count  int64
		names  string
		packed fixedType
	}{{8, "fp4", word}, {8, bothFP8, lanes(2, mlir.I32)}, {16, "fp6 bf6", lanes(3, mlir.I32)}, {32, "fp6 bf6", lanes(6, mlir.I32)}} {
		pk, packed := "pk"+strconv.FormatInt(block.count, 10), operand("src", block.packed.TypeConstraint)
		for _, wide := range wideFloats {
			floats := lanes(block.count, wide.elem)
			src := operand("src", floats.TypeConstraint)
			add(conversion(block.packed, "$src , $seed , $scale", src, seedArg, scaleArg), "cvt.scalef32.sr."+pk+".*."+wide.name,
				block.names, roundDoc)
			if block.count == 32 {
				add(conversion(floats, "$src , $scale", packed, scaleArg), "cvt.scalef32.pk32."+wide.name+".*", block.names, extendDoc)
			} else {
				scaled := conversion(floats, "$src , $scale [ $scaleSel ]",
					packed, operand("scale", mlir.I32), immediate("scaleSel", mlir.I32))
				scaled.traits = mlir.Traits{gpu.Convergent} // The scale may come from another lane.
				add(scaled, "cvt.scale."+pk+"."+wide.name+".*", block.names, extendDoc)
			}
			if block.count == 32 && wide.elem == mlir.F32 {
				half := lanes(16, mlir.F32).TypeConstraint
				add(conversion(block.packed, "$src0 , $src1 , $scale", operand("src0", half), operand("src1", half), scaleArg),
					"cvt.scalef32.2xpk16.*.f32", block.names, packDoc)
			} else {
				add(conversion(block.packed, "$src , $scale", src, scaleArg), "cvt.scalef32."+pk+".*."+wide.name, block.names, packDoc)
			}
		}
	}
	return defs
}
