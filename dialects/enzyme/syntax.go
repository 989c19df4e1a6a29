package enzyme

import (
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

func attachSyntax(r *mlir.Registry) {
	asm.DefineDirective(r, "Activity", asm.Directive{Parse: parseActivity, Print: printActivity})
	asm.DefineDirective(r, "Properties", asm.Directive{Parse: parseProperties, Print: func(*asm.Printer, []asm.Param) {}})
	asm.DefineDirective(r, "Attributes", asm.Directive{Parse: parseAttributes, Print: printAttributes})
	asm.DefineDirective(r, "TypeTree", asm.Directive{
		Parse: func(p *asm.Parser, params []asm.Param) { params[0].Attr = parseTypeTree(p, 0) },
		Print: func(p *asm.Printer, params []asm.Param) { printTypeTree(p, params[0].Attr) },
	})
}

// parseActivity also reads the older #enzyme<activity enzyme_dup>, and enzyme_out for enzyme_active.
func parseActivity(p *asm.Parser, params []asm.Param) {
	bracketed := p.Accept("<")
	if p.Accept("enzyme_out") {
		params[0].Attr = p.Context().IntAttr(mlir.I32, int64(Active))
	} else {
		params[0].Attr = p.AttrOf(ActivityDef.Bare())
	}
	if bracketed {
		p.Expect(">")
	}
}

func printActivity(p *asm.Printer, params []asm.Param) {
	p.Text("<")
	p.AttrOf(ActivityDef.Bare(), params[0].Attr)
	p.Text(">")
}

// parseProperties reads <{a = 1}>, and <a = 1> as an Enzyme that is built on a later MLIR prints it.
func parseProperties(p *asm.Parser, _ []asm.Param) {
	if !p.Accept("<") {
		return
	}
	closing := ">"
	if p.Accept("{") {
		closing = "}"
	}
	for first := true; !p.Accept(closing); first = false {
		if !first {
			p.Expect(",")
		}
		parseProperty(p)
	}
	if closing != ">" {
		p.Expect(">")
	}
}

func parseProperty(p *asm.Parser) {
	loc, name := p.Loc(), p.KeywordOrQuoted()
	i := p.OpInfo().PropIndex(name)
	if i < 0 {
		p.FailAt(loc, "'%s' has no property '%s'", p.OpInfo().Name(), name)
	}
	p.Expect("=")
	if p.OpInfo().Props()[i].Is == mlir.I64Array && p.At("[") {
		p.SetAttr(name, p.Context().IntsAttr(mlir.I64, p.Ints()...))
		return
	}
	p.SetAttr(name, p.Attr())
}

// parseAttributes reads a dictionary, with or without the keyword before it.
func parseAttributes(p *asm.Parser, _ []asm.Param) {
	if p.At("{") {
		p.AttrDict()
	} else {
		p.AttrDictWithKeyword()
	}
}

func printAttributes(p *asm.Printer, _ []asm.Param) {
	var properties []string
	for _, prop := range p.Op().Info().Props() {
		properties = append(properties, prop.Name)
	}
	p.AttrDictWithKeyword(properties...)
}
