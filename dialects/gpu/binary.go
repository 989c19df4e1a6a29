package gpu

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// HandlesOffloading makes the attribute an [OffloadingHandler].
func (*SelectObjectAttr) HandlesOffloading() {}

// handlerDirective is "<handler>", or nothing for #gpu.select_object.
var handlerDirective = asm.Directive{
	Parse: func(p *asm.Parser, params []asm.Param) {
		params[0].Attr = p.Context().DefinedAttr(SelectObjectDef)
		if p.Accept("<") {
			params[0].Attr = p.Attr()
			p.Expect(">")
		}
	},
	Print: func(p *asm.Printer, params []asm.Param) {
		if handler := params[0].Attr; handler != nil && handler != p.Op().Context().DefinedAttr(SelectObjectDef) {
			p.Text("<")
			p.Attr(handler)
			p.Text(">")
		}
	},
}

// objectDirective is a string, after "format =" unless that is fatbin.
var objectDirective = asm.Directive{
	Parse: func(p *asm.Parser, params []asm.Param) {
		format := ObjectFormatFatbin
		if p.AtKeyword() {
			format = ObjectFormat(p.Enum(ObjectFormatDef))
			p.Expect("=")
		}
		params[0].Attr, params[1].Attr = format.Attr(p.Context()), p.Attr()
	},
	Print: func(p *asm.Printer, params []asm.Param) {
		if format := ObjectFormat(mlir.EnumValue(params[0].Attr)); format != ObjectFormatFatbin {
			p.Text(format.String() + " = ")
		}
		p.Attr(params[1].Attr)
	},
}

// Verify checks that the names are in order, and differ.
func (a *KernelTableAttr) Verify() error {
	kernels := a.Kernels()
	for i := 1; i < len(kernels); i++ {
		if kernels[i-1].Name() >= kernels[i].Name() {
			return fmt.Errorf("the kernel %q is out of order, or in the table twice", kernels[i].Name())
		}
	}
	return nil
}

// Parse reads <[kernels]> or <>, and sorts the kernels.
func (*KernelTableAttr) Parse(p *asm.Parser) mlir.Attribute {
	var kernels []*KernelMetadataAttr
	p.Expect("<")
	if p.At("[") {
		p.List("[", "]", func() {
			loc := p.Loc()
			kernel, ok := p.AttrOf(KernelMetadataDef).(*KernelMetadataAttr)
			if !ok {
				p.FailAt(loc, "expected a #gpu.kernel_metadata")
			}
			kernels = append(kernels, kernel)
		})
	}
	p.Expect(">")
	slices.SortStableFunc(kernels, func(a, b *KernelMetadataAttr) int { return cmp.Compare(a.Name(), b.Name()) })
	return NewKernelTableAttr(p.Context(), kernels)
}

// Print writes what Parse reads.
func (a *KernelTableAttr) Print(p *asm.Printer) {
	p.Text("<")
	if kernels := a.Kernels(); len(kernels) > 0 {
		p.Text("[")
		for i, kernel := range kernels {
			p.Comma(i)
			p.Attr(kernel)
		}
		p.Text("]")
	}
	p.Text(">")
}
