package asm

import (
	"strings"

	"github.com/gomlir/gomlir/internal/plumbing"
	"github.com/gomlir/gomlir/mlir"
)

// defined writes a dialect's type or attribute in full.
func (p *Printer) defined(a mlir.Defined) {
	// Inside a recursive type, the text of another depends on what is around it.
	if a == p.lastPlain.Defined && len(p.recursion.stack) == 0 {
		p.Text(p.lastPlain.text)
		return
	}
	cacheable := (p.names != nil || p.collector != nil) && !p.hooks().AliasPlain && len(p.recursion.stack) == 0 && mlir.IsPlain(a)
	if cacheable {
		if text, ok := p.plain[a]; ok {
			p.lastPlain.Defined, p.lastPlain.text = a, text
			p.Text(text)
			return
		}
	}
	start, info := len(p.Buf), a.Info()
	if info.TypeDef() != nil {
		p.Text("!")
	} else {
		p.Text("#")
	}
	p.Text(info.Name())
	p.body(a)
	p.Buf = plumbing.Bracket(p.Buf, start+len("#")+len(info.Dialect().Def().Name))
	if cacheable && p.inDefined == 0 {
		if p.plain == nil {
			p.plain = map[mlir.Defined]string{}
		}
		p.plain[a] = string(p.Buf[start:])
	}
}

// body writes what follows the name of a type or attribute.
func (p *Printer) body(a mlir.Defined) {
	if p.hooks().Limit > 0 && len(p.Buf) >= p.hooks().Limit {
		return
	}
	if p.parts != nil && isRepeatedPart(p.inDefined, &p.recursion) {
		p.knownBody(a)
	} else {
		p.newBody(a)
	}
}

func (p *Printer) newBody(a mlir.Defined) {
	p.inDefined++
	switch syntax := definedSyntaxOf(a.Info()); {
	case syntax.format != nil:
		p.elements(&subject{format: syntax.format, props: a.Params(), info: a.Info()}, syntax.format.elems)
	case syntax.parser != nil:
		a.(definedHooks).Print(p)
	case syntax.err != nil:
		p.Text("<<" + syntax.err.Error() + ">>")
	}
	p.inDefined--
}

// Stripped writes a dialect's type or attribute without its name, unless it has an
// alias or is nothing but its name. It writes any other in full.
func (p *Printer) Stripped(a mlir.Attribute) {
	d, ok := a.(mlir.Defined)
	if ok && !mlir.IsPlain(a) && p.hooks().Alias != nil && p.hooks().Alias(a) {
		return
	}
	start := len(p.Buf)
	if ok {
		p.body(d)
	}
	if len(p.Buf) == start {
		p.Attr(a)
	}
}

// TypeIn writes what [Parser.TypeIn] reads.
func (p *Printer) TypeIn(dialect string, t mlir.Type) {
	d, ok := t.(mlir.Defined)
	if !ok || d.Info().Dialect().Def().Name != dialect {
		p.Type(t)
		return
	}
	p.Text(strings.TrimPrefix(d.Info().Name(), dialect)[1:])
	p.body(d)
}
