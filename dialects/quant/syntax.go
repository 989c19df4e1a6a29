package quant

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// parseStorage reads "<", a type such as i8 or u8, and perhaps a range.
func parseStorage(p *asm.Parser) (t *mlir.IntegerType, least, greatest int64) {
	p.Expect("<")
	word, sign := p.Peek(), mlir.Signless
	if strings.HasPrefix(word, "u") {
		sign = mlir.Unsigned
	}
	digits := strings.TrimLeft(word, "siu")
	width, err := strconv.Atoi(digits)
	if !slices.Contains([]string{"i", "si", "u", "ui"}, strings.TrimSuffix(word, digits)) || err != nil || width < 1 || width > maxWidth {
		p.Expected("an integer type of up to 32 bits, such as i8 or u8")
	}
	p.Keyword()
	t = p.Context().IntTypeOf(width, sign)
	least, greatest = rangeOf(t)
	if p.Accept("<") {
		least = p.Int()
		p.Expect(":")
		greatest = p.Int()
		p.Expect(">")
	}
	return t, least, greatest
}

func printStorage(p *asm.Printer, t mlir.Type, from, to int64) {
	p.Text("<" + strings.Replace(t.String(), "ui", "u", 1))
	if least, greatest := rangeOf(t.(*mlir.IntegerType)); from != least || to != greatest {
		p.Text("<")
		printPair(p, from, to)
		p.Text(">")
	}
}

func printPair(p *asm.Printer, first, second int64) {
	p.Int(first)
	p.Text(":")
	p.Int(second)
}

// Parse reads the storage, and perhaps the float that it stands for.
func (*AnyType) Parse(p *asm.Parser) mlir.Attribute {
	storage, least, greatest := parseStorage(p)
	var expressed mlir.Type
	if p.Accept(":") {
		expressed = p.Type()
	}
	p.Expect(">")
	return NewAnyType(p.Context(), storage, least, greatest, expressed)
}

// Print writes what Parse reads.
func (t *AnyType) Print(p *asm.Printer) {
	printStorage(p, t.Storage(), t.StorageMin(), t.StorageMax())
	if t.Expressed() != nil {
		p.Text(":")
		p.Type(t.Expressed())
	}
	p.Text(">")
}

// Parse reads the storage, the float that it stands for, any axis or blocks, and the scales with their zero points.
func (*UniformType) Parse(p *asm.Parser) mlir.Attribute {
	var t UniformTypeParams
	t.Storage, t.StorageMin, t.StorageMax = parseStorage(p)
	t.Expressed = p.ColonType()
	switch {
	case !p.Accept(":"):
	case p.At("{"):
		p.List("{", "}", func() {
			t.Axes = append(t.Axes, p.Int())
			p.Expect(":")
			t.BlockSizes = append(t.BlockSizes, p.Int())
		})
	default:
		t.Axes = []int64{p.Int()}
	}
	p.Expect(",")
	var scales []float64
	shape := parseNested(p, 0, func() {
		scales, t.ZeroPoints = append(scales, mlir.FloatValue(p.TypedAttr(mlir.F64))), append(t.ZeroPoints, 0)
		if p.Accept(":") {
			t.ZeroPoints[len(scales)-1] = p.Int()
		}
	})
	p.Expect(">")
	t.Scales = p.Context().DenseFloats(p.Context().TensorType(shape, mlir.F64, nil), scales...)
	return NewUniformType(p.Context(), t)
}

// parseNested reads elements in nested braces, and returns their shape.
func parseNested(p *asm.Parser, depth int, element func()) (shape []int64) {
	if !p.At("{") || depth == asm.MaxNesting {
		element()
		return nil
	}
	var rows int64
	p.List("{", "}", func() {
		loc, row := p.Loc(), parseNested(p, depth+1, element)
		if rows > 0 && !slices.Equal(row, shape) {
			p.FailAt(loc, "these scales have another shape than those before")
		}
		shape = row
		rows++
	})
	return append([]int64{rows}, shape...)
}

// Print writes what Parse reads.
func (t *UniformType) Print(p *asm.Printer) {
	printStorage(p, t.Storage(), t.StorageMin(), t.StorageMax())
	p.Text(":")
	p.Type(t.Expressed())
	separator, axes := ",", t.Axes()
	if blocks := t.BlockSizes(); len(blocks) > 0 {
		separator = ", "
		p.Text(":{")
		for i, size := range blocks {
			p.Comma(i)
			printPair(p, axes[i], size)
		}
		p.Text("}")
	} else if len(axes) > 0 {
		p.Text(":")
		p.Int(axes[0])
	}
	p.Text(", ")
	next, zeroPoints := 0, t.ZeroPoints()
	printNested(p, t.Scales().Shaped().Shape(), separator, func() {
		p.ElidedAttr(t.Scales().At(t.Context(), next), mlir.ElideType)
		if zeroPoints[next] != 0 {
			p.Text(":")
			p.Int(zeroPoints[next])
		}
		next++
	})
	p.Text(">")
}

func printNested(p *asm.Printer, shape []int64, separator string, element func()) {
	if len(shape) == 0 {
		element()
		return
	}
	p.Text("{")
	for i := range shape[0] {
		if i > 0 {
			p.Text(separator)
		}
		printNested(p, shape[1:], separator, element)
	}
	p.Text("}")
}
