package rocdl

import (
	"slices"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// twoWords is the shape of an op on two i32 whose text lists all three types.
func twoWords(first, second string) shape {
	return shape{
		args: []arg{operand(first, mlir.I32), operand(second, mlir.I32)}, result: mlir.I32,
		format: "$" + first + " `,` $" + second + functionFormat, prelude: zeroPrelude, example: "%a, %zero : (i32, i32) -> i32",
	}
}

func maskedCount(name, doc string) *mlir.OpDef {
	s, dicts := twoWords("in0", "in1"), mlir.ArrayOf(mlir.AnyDictAttr)
	s.traits = pure
	s.props = mlir.Props{{Name: mlir.ArgAttrsProp, Is: dicts, Optional: true}, {Name: mlir.ResultAttrsProp, Is: dicts, Optional: true}}
	return s.op(name, doc)
}

var (
	wordPair = mlir.Implied(mlir.TypeWhere("a struct of two i32", func(t mlir.Type) bool {
		pair, ok := t.(*llvm.StructType)
		return ok && slices.Equal(pair.Elems(), []mlir.Type{mlir.I32, mlir.I32})
	}), func(ctx *mlir.Context) mlir.Type { return llvm.NewStructType(ctx, mlir.I32, mlir.I32) })

	rowSwap = shape{
		args:    []arg{operand("old", mlir.I32), operand("src", mlir.I32), immediate("fi", mlir.I1), immediate("boundControl", mlir.I1)},
		result:  wordPair,
		format:  "attr-dict $old `,` $src `,` $fi `,` $boundControl `:` `(` type($old) `,` type($src) `)` `->` custom<ShortStruct>(type($res))",
		example: "%old, %src, false, true : (i32, i32) -> <(i32, i32)>",
	}
)

// The ops that work across the lanes of a wavefront.
var (
	MbcntLoDef    = maskedCount("mbcnt.lo", "counts the bits of a mask for lanes 0 to 31 that lie below this lane, and adds a number.")
	MbcntHiDef    = maskedCount("mbcnt.hi", "counts the bits of a mask for lanes 32 to 63 that lie below this lane, and adds a number.")
	DSSwizzleDef  = twoWords("src", "offset").op("ds_swizzle", "exchanges a word among lanes in the pattern that a constant encodes.")
	DSBpermuteDef = twoWords("index", "src").op("ds_bpermute", "reads a word from the lane whose number, times four, is the index.")
	BallotDef     = shape{
		args: []arg{operand("pred", mlir.I1)}, result: llvm.AnyType, overloads: "res", format: "$pred" + resultFormat, example: "%c : i64",
	}.op("ballot", "has a bit for each active lane in which a condition holds.")
	ReadFirstLaneDef = shape{
		args: []arg{operand("src", llvm.AnyType)}, result: llvm.AnyType, traits: mlir.Traits{mlir.SameTypeOf("res", "src")}, overloads: "src",
		format: "$src" + resultFormat, example: "%x : f32",
	}.op("readfirstlane", "is a value as the first active lane has it.")
	ReadLaneDef = shape{
		args: []arg{operand("src0", llvm.AnyType), operand("src1", mlir.I32)}, result: llvm.AnyType,
		traits: mlir.Traits{mlir.SameTypeOf("res", "src0")}, overloads: "src0",
		format: "$src0 `,` $src1" + functionFormat, example: "%x, %lane : (f32, i32) -> f32",
	}.op("readlane", "is a value as one lane has it.")
	UpdateDPPDef = shape{
		args: []arg{
			operand("old", llvm.AnyType), operand("src", llvm.AnyType),
			immediate("dppCtrl", mlir.I32), immediate("rowMask", mlir.I32), immediate("bankMask", mlir.I32), immediate("boundCtrl", mlir.I1),
		},
		result: llvm.AnyType, traits: mlir.Traits{mlir.SameTypeOf("res", "src", "old")}, overloads: "old",
		format:  "attr-dict $old `,` $src `with` $dppCtrl `,` $rowMask `,` $bankMask `,` $boundCtrl `:` type($src)",
		example: "%old, %x with 273, 15, 15, false : f32",
	}.op("update.dpp", "moves values between lanes in a fixed pattern. A lane that gets none keeps the old one.")
	PermlaneX16Def = shape{
		args: []arg{
			operand("old", llvm.AnyType), operand("src0", llvm.AnyType), operand("src1", llvm.AnyType), operand("src2", llvm.AnyType),
			immediate("fi", mlir.I1), immediate("boundControl", mlir.I1),
		},
		result: llvm.AnyType, traits: mlir.Traits{mlir.SameTypeOf("res", "old", "src0"), mlir.SameTypeOf("src1", "src2")}, overloads: "old",
		format:  "attr-dict $old `,` $src0 `,` $src1 `,` $src2 `,` $fi `,` $boundControl `:` type($src0) `,` type($src1)",
		example: "%old, %x, %low, %high, false, true : f32, i32",
	}.op("permlanex16", "gathers values from the other row of 16 lanes, by two words of lane numbers.")
	Permlane16SwapDef = rowSwap.op("permlane16.swap", "swaps the odd rows of 16 lanes of one word with the even rows of another.")
	Permlane32SwapDef = rowSwap.op("permlane32.swap", "swaps the upper 32 lanes of one word with the lower 32 of another.")
)
