package stablehlo

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
)

// parseEntries reads "key = value" in any order, with commas between them and perhaps after the last.
func parseEntries(p *asm.Parser, open, closing string, keys []string, value func(key int)) {
	p.Expect(open)
	parseOpenEntries(p, closing, keys, value)
}

func parseOpenEntries(p *asm.Parser, closing string, keys []string, value func(key int)) {
	seen := make([]bool, len(keys))
	for !p.Accept(closing) {
		key := slices.Index(keys, p.Peek())
		if key < 0 {
			p.Expected("one of " + strings.Join(keys, ", "))
		} else if seen[key] {
			p.Failf("'%s' is given twice", keys[key])
		}
		seen[key] = true
		p.Expect(keys[key], "=")
		value(key)
		if !p.At(closing) {
			p.Expect(",")
		}
	}
}

// parseFields reads an attribute's parameters by their names, after the "<". A number that is left out is 0, and a list empty.
func parseFields(p *asm.Parser, def *mlir.AttrDef) mlir.Attribute {
	keys, params := make([]string, len(def.Params)), make([]mlir.Attribute, len(def.Params))
	for i, param := range def.Params {
		switch keys[i] = param.Name; param.Is {
		case mlir.Int64:
			params[i] = p.Context().IntAttr(mlir.I64, 0)
		case mlir.I64Array:
			params[i] = i64s(p.Context(), nil)
		}
	}
	loc := p.Loc()
	parseOpenEntries(p, ">", keys, func(i int) { params[i] = p.AttrOf(def.Params[i].Is) })
	for i := range params {
		if params[i] == nil && def.Params[i].Required() {
			p.FailAt(loc, "expected '%s'", keys[i])
		}
	}
	return p.Context().DefinedAttr(def, params...)
}

func parseStruct(p *asm.Parser, def *mlir.AttrDef) mlir.Attribute {
	p.Expect("<")
	return parseFields(p, def)
}

// printStruct leaves out the parameters that have their defaults.
func printStruct(p *asm.Printer, open string, a mlir.Defined) {
	p.Text(open)
	written := 0
	for i, param := range a.Info().Params() {
		if a.Param(i) == a.Info().Default(i) {
			continue
		}
		p.Comma(written)
		written++
		p.Text(param.Name + " = ")
		if param.Kind().Enum != nil {
			p.Attr(a.Param(i))
		} else {
			p.AttrOf(param.Is, a.Param(i))
		}
	}
	p.Text(">")
}

// Parse reads the parameters by their names.
func (*DotDimsAttr) Parse(p *asm.Parser) mlir.Attribute { return parseStruct(p, DotDimsDef) }

// Print writes the lists that are not empty.
func (a *DotDimsAttr) Print(p *asm.Printer) { printStruct(p, "<", a) }

// Parse reads the parameters by their names.
func (*GatherDimsAttr) Parse(p *asm.Parser) mlir.Attribute { return parseStruct(p, GatherDimsDef) }

// Print writes the parameters that are not empty or zero.
func (a *GatherDimsAttr) Print(p *asm.Printer) { printStruct(p, "<", a) }

// Parse reads the parameters by their names.
func (*ScatterDimsAttr) Parse(p *asm.Parser) mlir.Attribute { return parseStruct(p, ScatterDimsDef) }

// Print writes the parameters that are not empty or zero.
func (a *ScatterDimsAttr) Print(p *asm.Printer) { printStruct(p, "<", a) }

// Parse reads the parameters by their names.
func (*AliasAttr) Parse(p *asm.Parser) mlir.Attribute { return parseStruct(p, AliasDef) }

// Print writes all parameters.
func (a *AliasAttr) Print(p *asm.Printer) { printStruct(p, "<", a) }

// Parse reads the parameters by their names.
func (*AccuracyAttr) Parse(p *asm.Parser) mlir.Attribute { return parseStruct(p, AccuracyDef) }

// Print writes the mode, and the tolerances that are not zero.
func (a *AccuracyAttr) Print(p *asm.Printer) { printStruct(p, "<", a) }

// Parse reads three layouts, or "raw" and the parameters by their names.
func (*ConvDimsAttr) Parse(p *asm.Parser) mlir.Attribute {
	p.Expect("<")
	if p.Accept("raw") {
		return parseFields(p, ConvDimsDef)
	}
	dims := parseLayouts(p)
	p.Expect(">")
	return dims
}

// Print writes the layouts, or the raw parameters if those make none.
func (a *ConvDimsAttr) Print(p *asm.Printer) {
	for tensor := range layoutLetters {
		if dims := layoutOf(a, tensor); len(lists.Others(len(dims), dims)) > 0 {
			printStruct(p, "<raw ", a)
			return
		}
	}
	p.Text("<")
	a.printLayouts(p)
	p.Text(">")
}

// The layouts of a convolution's input, kernel and result each have two letters, and stand after these marks.
var (
	layoutLetters = [...]string{"bf", "io", "bf"}
	layoutMarks   = [...]string{"", "x", "->"}
)

// labels returns the names of the dimensions of a layout, in the order of layoutOf.
func labels(tensor, rank int) []string {
	names := strings.Split(layoutLetters[tensor], "")
	for i := range rank - 2 {
		names = append(names, strconv.Itoa(i))
	}
	return names
}

// layoutParams returns the three parameters for a layout. A label that it lacks gets the dimension -1.
func layoutParams(ctx *mlir.Context, tensor int, layout []string) (params []mlir.Attribute, missing string) {
	var dims []int64
	for _, label := range labels(tensor, len(layout)) {
		dims = append(dims, int64(slices.Index(layout, label)))
		if dims[len(dims)-1] < 0 {
			missing = label
		}
	}
	return []mlir.Attribute{ctx.IntAttr(mlir.I64, dims[0]), ctx.IntAttr(mlir.I64, dims[1]), i64s(ctx, dims[2:])}, missing
}

func parseLayouts(p *asm.Parser) mlir.Attribute {
	var params []mlir.Attribute
	for tensor, mark := range layoutMarks {
		if mark != "" {
			p.Expect(mark)
		}
		var layout []string
		loc := p.Loc()
		p.List("[", "]", func() {
			if p.AtNumber() {
				layout = append(layout, strconv.FormatInt(p.Int(), 10))
			} else {
				layout = append(layout, p.Keyword())
			}
		})
		three, missing := layoutParams(p.Context(), tensor, layout)
		if missing != "" {
			p.FailAt(loc, "this layout lacks the dimension '%s'", missing)
		}
		params = append(params, three...)
	}
	return p.Context().DefinedAttr(ConvDimsDef, params...)
}

func (a *ConvDimsAttr) printLayouts(p *asm.Printer) {
	for tensor, mark := range layoutMarks {
		dims := layoutOf(a, tensor)
		layout := make([]string, len(dims))
		for i, label := range labels(tensor, len(dims)) {
			layout[dims[i]] = label
		}
		p.Text(mark + "[" + strings.Join(layout, ", ") + "]")
	}
}

func parseBounds(p *asm.Parser, open, closing string) mlir.Attribute {
	var bounds []int64
	p.List(open, closing, func() { bounds = append(bounds, p.Size()) })
	return NewBoundsAttr(p.Context(), bounds)
}

// Parse reads a number or "?" for each dimension.
func (*BoundsAttr) Parse(p *asm.Parser) mlir.Attribute { return parseBounds(p, "<", ">") }

// Print writes what Parse reads.
func (a *BoundsAttr) Print(p *asm.Printer) {
	p.Text("<")
	for i, bound := range a.Bounds() {
		p.Comma(i)
		p.Size(bound)
	}
	p.Text(">")
}

// Parse returns a [BoundsAttr].
func (*TypeExtensionsAttr) Parse(p *asm.Parser) mlir.Attribute {
	p.Expect("<", "bounds", "=")
	bounds := parseBounds(p, "[", "]")
	p.Expect(">")
	return bounds
}

// Print writes that there are no bounds.
func (*TypeExtensionsAttr) Print(p *asm.Printer) { p.Text("<bounds = []>") }

// Parse reads the types of the results.
func (*FutureType) Parse(p *asm.Parser) mlir.Attribute {
	var types []mlir.Type
	p.List("<", ">", func() { types = append(types, p.Type()) })
	return NewFutureType(p.Context(), types)
}

// Print writes what Parse reads.
func (t *FutureType) Print(p *asm.Printer) {
	p.Text("<")
	p.Types(t.Types())
	p.Text(">")
}
