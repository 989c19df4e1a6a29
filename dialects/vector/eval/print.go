package eval

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/dialects/vector"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
)

var punctuation = [...]string{
	vector.PunctuationNewline: "\n", vector.PunctuationComma: ", ", vector.PunctuationOpen: "( ", vector.PunctuationClose: " )",
}

// printValue writes what MLIR's runtime library does, so that a program prints the same once it is lowered.
func printValue(c *interp.Compiler, op *vector.PrintOp) interp.Step {
	end := punctuation[op.Punctuation()]
	if text := op.StringLiteral(); text != nil {
		end = text.Text()
	}
	source := op.Source()
	if source == nil {
		return func(f *interp.Frame) { f.Print([]byte(end)) }
	}
	slot, shape, elem := c.Slot(source), shapeOf(c, source), mlir.ElemType(source.Type())
	if len(shape) == 0 && elem != source.Type() {
		shape = []int64{1}
	}
	return func(f *interp.Frame) {
		var texts []string
		for _, v := range f.Get(slot).Elems(int(product(shape))) {
			texts = append(texts, numberText(f.Machine().Typed(elem, v)))
		}
		for _, size := range slices.Backward(shape) {
			var rows []string
			for row := range slices.Chunk(texts, int(size)) {
				rows = append(rows, "( "+strings.Join(row, ", ")+" )")
			}
			texts = rows
		}
		f.Print([]byte(texts[0] + end))
	}
}

func numberText(x interp.Typed) string {
	switch float, isFloat := x.Type.(*mlir.FloatType); {
	case x.Value.IsPoison():
	case x.Type == mlir.Index || mlir.BitWidth(x.Type) == 1:
		return strconv.FormatUint(x.Value.Bits(), 10)
	case isFloat && float.Width() <= 64:
		return floatText(x.Value.Float(float.Format()))
	}
	return x.String()
}

// floatText is C's %g.
func floatText(x apfloat.Float) string {
	text := strconv.FormatFloat(math.Abs(x.Float64()), 'g', 6, 64)
	if x.IsNaN() {
		text = "nan"
	} else if x.IsInf() {
		text = "inf"
	}
	if x.IsNegative() {
		return "-" + text
	}
	return text
}
