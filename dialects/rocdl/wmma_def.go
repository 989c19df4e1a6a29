package rocdl

import (
	"slices"
	"strings"
	"sync"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

const wmmaFP8Pairs = "fp8_fp8 fp8_bf8 bf8_fp8 bf8_bf8"

// The orders of a wmma's arguments. All but a, b, c and the scales are immediates.
const (
	wmmaPlain    = "a b c"
	wmmaHalves   = "a b c opsel"
	wmmaIntegers = "signA a signB b c clamp"
	wmmaNegating = "signA a signB b modC c reuseA reuseB"
	wmmaReusing  = "a b modC c reuseA reuseB"
	wmmaClamping = "signA a signB b c reuseA reuseB clamp"
	wmmaScaledF4 = "a b modC c scaleAType fmtScaleA scaleA scaleBType fmtScaleB scaleB reuseA reuseB"
	wmmaScaled   = "fmtA a fmtB b modC c scaleAType fmtScaleA scaleA scaleBType fmtScaleB scaleB reuseA reuseB"
)

// A tile is what a lane holds of a matrix: any number of one element type, and in examples a given one.
type tile struct {
	is   mlir.TypeConstraint
	text string
}

var tileElems = map[string]mlir.TypeConstraint{
	"f16": llvm.ScalarOrVector(mlir.F16), "bf16": llvm.ScalarOrVector(mlir.BF16), "f32": llvm.ScalarOrVector(mlir.F32),
	"i16": llvm.ScalarOrVector(mlir.AnyInteger), "i32": llvm.ScalarOrVector(mlir.AnyInteger),
}

func tileOf(text string) tile {
	_, elem, _ := strings.Cut(text, "x")
	return tile{tileElems[elem], "vector<" + text + ">"}
}

var wmmaDefs = sync.OnceValue(func() []*mlir.OpDef {
	return slices.Concat(
		wmmas("f32.16x16x16.*", "f16", wmmaPlain, "16xf16 16xf16 8xf32"),
		wmmas("f32.16x16x16.*", "bf16", wmmaPlain, "16xi16 16xi16 8xf32"),
		wmmas("f16.16x16x16.*", "f16", wmmaHalves, "16xf16 16xf16 16xf16"),
		wmmas("bf16.16x16x16.*", "bf16", wmmaHalves, "16xi16 16xi16 16xi16"),
		wmmas("i32.16x16x16.*", "iu8", wmmaIntegers, "4xi32 4xi32 8xi32"),
		wmmas("i32.16x16x*.iu4", "16 32", wmmaIntegers, "2xi32 2xi32 8xi32"),
		wmmas("f32.16x16x16.*", wmmaFP8Pairs, wmmaPlain, "2xi32 2xi32 8xf32"),
		wmmas("f32.16x16x4.*", "f32", wmmaNegating, "2xf32 2xf32 8xf32"),
		wmmas("f32.16x16x32.*", "bf16", wmmaNegating, "16xbf16 16xbf16 8xf32"),
		wmmas("f32.16x16x32.*", "f16", wmmaNegating, "16xf16 16xf16 8xf32"),
		wmmas("f16.16x16x32.*", "f16", wmmaNegating, "16xf16 16xf16 8xf16"),
		wmmas("bf16.16x16x32.*", "bf16", wmmaNegating, "16xbf16 16xbf16 8xbf16"),
		wmmas("bf16f32.16x16x32.*", "bf16", wmmaNegating, "16xbf16 16xbf16 8xf32 8xbf16"),
		wmmas("f32.16x16x64.*", wmmaFP8Pairs, wmmaReusing, "8xi32 8xi32 8xf32"),
		wmmas("f16.16x16x64.*", wmmaFP8Pairs, wmmaReusing, "8xi32 8xi32 8xf16"),
		wmmas("f32.16x16x128.*", wmmaFP8Pairs, wmmaReusing, "16xi32 16xi32 8xf32"),
		wmmas("f16.16x16x128.*", wmmaFP8Pairs, wmmaReusing, "16xi32 16xi32 8xf16"),
		wmmas("i32.16x16x64.*", "iu8", wmmaClamping, "8xi32 8xi32 8xi32"),
		wmmas("scale.f32.16x16x128.*", "f8f6f4", wmmaScaled, "16xi32 16xi32 8xf32"),
		wmmas("scale16.f32.16x16x128.*", "f8f6f4", wmmaScaled, "16xi32 16xi32 8xf32"),
		wmmas("scale.f32.32x16x128.*", "f4", wmmaScaledF4, "16xi32 8xi32 16xf32"),
		wmmas("scale16.f32.32x16x128.*", "f4", wmmaScaledF4, "16xi32 8xi32 16xf32"),
	)
})

// wmmas describes a family. Its tiles are those of a, b and c, and of the result if that differs from c.
func wmmas(pattern, names, order, tileList string) []*mlir.OpDef {
	tiles, scale := strings.Fields(tileList), scalar(mlir.I32)
	if strings.HasPrefix(pattern, "scale16") {
		scale = scalar(mlir.I64)
	}
	result := tileOf(tiles[len(tiles)-1])
	s := shape{result: result.is, overloads: "res a"}
	var operands, types []string
	for name := range strings.FieldsSeq(order) {
		switch name {
		case "a", "b", "c":
			t := tileOf(tiles[name[0]-'a'])
			s.args, operands, types = append(s.args, operand(name, t.is)), append(operands, name), append(types, t.text)
		case "scaleA", "scaleB":
			s.args, operands, types = append(s.args, operand(name, scale.TypeConstraint)), append(operands, name), append(types, scale.text)
		case "modC":
			s.args = append(s.args, modifier(name, mlir.I16))
		case "fmtA", "fmtB", "scaleAType", "scaleBType", "fmtScaleA", "fmtScaleB":
			s.args = append(s.args, modifier(name, mlir.I32))
		default:
			s.args = append(s.args, modifier(name, mlir.I1))
		}
	}
	if len(operands) > 3 {
		s.overloads += " b"
	} else if len(tiles) > 3 {
		s.overloads += " c"
	}
	s.format = "$" + strings.Join(operands, " `,` $") + functionFormat
	s.example = "%" + strings.Join(operands, ", %") + " : (" + strings.Join(types, ", ") + ") -> " + result.text
	return s.ops("wmma."+pattern, names, "multiplies two matrices that are spread over a wavefront, and adds a third, on gfx11 and later.")
}
