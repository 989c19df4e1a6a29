package asm

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/internal/suggest"
	"github.com/gomlir/gomlir/mlir"
)

// A resultName is "%name" or "%name:count" before an op.
type resultName struct {
	Operand
	count int64
}

func (p *Parser) operation(block *mlir.Block) {
	p.poller.Poll()
	f, start := p.pushFrame(), p.tok.Start
	if p.AtOperand() {
		p.resultNames(f)
	}
	f.loc = p.Loc()
	name, kind := p.tok.Start, OpSpan
	if p.wild != nil && p.atUnknownSyntax() {
		kind = UnreadSpan
		p.skipUnknownOp(f, block)
	} else {
		p.knownOp(f, block)
	}
	if p.spans != nil {
		p.sawOp(kind, start, name, block.Last())
	}
	p.popFrame()
}

func (p *Parser) knownOp(f *frame, block *mlir.Block) {
	switch p.tok.Kind {
	case lex.String:
		p.genericOp(f)
	case lex.Keyword:
		p.customOp(f)
	default:
		p.tok.PrevLine = p.tok.Line
		p.Expected("an op")
	}
	if len(f.attrs) > 0 {
		f.parts.Attrs = p.ctx.DictAttr(f.attrs...)
	}
	p.builder.Point, f.parts.Loc = mlir.AtEnd(block), f.loc
	op := p.builder.Build(f.op, &f.parts)
	if p.At("loc") {
		p.setLoc(op, p.trailingLoc())
	}
	p.nameResults(op, f.names)
}

func (p *Parser) resultNames(f *frame) {
	for more := true; more; more = p.Accept(",") {
		name := resultName{p.valueName(), 1}
		if p.Accept(":") {
			loc := p.Loc()
			if name.count = p.Int(); name.count < 1 || name.count > 1<<31 {
				p.FailAt(loc, "a name must stand for between 1 and 2^31 results")
			}
		}
		f.names = append(f.names, name)
	}
	p.Expect("=")
}

func (p *Parser) nameResults(op *mlir.Op, names []resultName) {
	results := op.Results()
	var total int64
	for _, name := range names {
		total += name.count
	}
	if len(names) > 0 && total != int64(len(results)) {
		p.FailAt(names[0].loc, "'%s' has %d results, but there are names for %d", clip(op.Name()), len(results), total)
	}
	for _, name := range names {
		p.define(name.Operand, results[:name.count])
		results = results[name.count:]
	}
}

func (p *Parser) genericOp(f *frame) {
	f.op = p.opNamed(p.text()).info
	p.next()
	f.makeProps(max(1, len(f.op.Props())))
	f.operands = resetFields(f.operands, 1)
	all := &f.operands[0]
	p.Expect("(")
	all.names = p.appendOperands(all.names)
	p.Expect(")")
	if p.At("[") {
		p.List("[", "]", func() { p.AddSuccessors(p.Successor()) })
	}
	p.PropDict()
	if p.At("(") {
		p.List("(", ")", func() { p.AddRegion(p.Region()) })
	}
	p.AttrDict()
	p.Expect(":")
	loc := p.Loc()
	all.types, f.parts.Results = p.functionalType(all.types, f.parts.Results)
	if len(all.types) != len(all.names) {
		p.FailAt(loc, "there are %d operands, but %d types for them", len(all.names), len(all.types))
	}
	f.parts.Operands, f.parts.Exact = p.appendResolved(f.parts.Operands, all.names, all.types), true
}

func (p *Parser) customOp(f *frame) {
	syntax := p.opNamed(p.text())
	if syntax.err != nil {
		p.Failf("%v", syntax.err)
	}
	if syntax.format == nil && syntax.hooks.Parse == nil {
		p.Failf("'%s' has no custom syntax: write it in generic form, with its name in quotes", syntax.info.Name())
	}
	p.next()
	f.op = syntax.info
	f.makeProps(len(f.op.Props()))
	outer := p.defaultDialect
	p.defaultDialect = f.op.Def().DefaultDialect
	if syntax.format != nil {
		p.opByFormat(f, syntax)
	} else {
		syntax.hooks.Parse(p)
	}
	p.defaultDialect = outer

	if i := syntax.operandSizes; i >= 0 && len(f.sizes) == len(f.op.Def().Operands) {
		f.parts.Props[i] = p.ctx.IntsAttr(mlir.I32, f.sizes...)
	}
	for _, r := range f.parts.Regions {
		if syntax.terminator != nil && r != nil && !r.Empty() {
			p.EnsureTerminator(r, syntax.terminator)
		}
	}
	if len(f.parts.Results) == 0 && (syntax.format == nil || syntax.format.infersResults) {
		if err := f.op.Complete(&f.parts); err != nil {
			p.FailAt(f.loc, "'%s' op %v", f.op.Name(), err)
		}
	}
	for len(f.parts.Regions) < syntax.fixedRegions {
		p.AddRegion(nil)
	}
	f.parts.Exact = true
}

type namedOp struct {
	token  string
	syntax *opSyntax
}

// opNamed returns the op that the next token, a keyword or a string, names.
func (p *Parser) opNamed(token string) *opSyntax {
	n := len(token)
	recent := &p.recentOps[(n*31+int(token[n-1])*7+int(token[max(n-3, 0)]))%len(p.recentOps)]
	if recent.token == token {
		return recent.syntax
	}
	if syntax := p.ops[token]; syntax != nil {
		recent.token, recent.syntax = token, syntax
		return syntax
	}
	if p.ops == nil {
		p.ops, p.shortOps = map[string]*opSyntax{}, map[[2]string]*opSyntax{}
	}
	switch short := [2]string{p.defaultDialect, token}; {
	case p.AtString():
		p.ops[token] = p.lookUpOp(lex.Unquote(token))
	case strings.Contains(token, "."):
		p.ops[token] = p.lookUpOp(token)
	default:
		if p.shortOps[short] == nil {
			p.shortOps[short] = p.lookUpShortOp(token)
		}
		return p.shortOps[short]
	}
	return p.ops[token]
}

func (p *Parser) lookUpShortOp(name string) *opSyntax {
	if d := p.ctx.Dialect(p.defaultDialect); d != nil && d.Op(p.defaultDialect+"."+name) != nil {
		return p.lookUpOp(p.defaultDialect + "." + name)
	}
	var candidates []string
	for _, dialect := range p.ctx.DialectNames() {
		if p.ctx.Dialect(dialect).Op(dialect+"."+name) != nil {
			candidates = append(candidates, dialect+"."+name)
		}
	}
	if len(candidates) > 0 {
		p.Failf("unknown op '%s'; did you mean %s?", name, strings.Join(candidates, " or "))
	}
	p.Failf("unknown op '%s'%s", clip(name), suggest.Hint(p.defaultDialect+"."+name, slices.Values(p.opNames(p.defaultDialect))))
	return nil
}

func (p *Parser) lookUpOp(name string) *opSyntax {
	dialect := name[:max(strings.IndexByte(name, '.'), 0)]
	switch d := p.ctx.Dialect(dialect); {
	case name == "" || strings.Contains(name, "\x00"):
		p.Failf("an op's name may not be empty or hold a zero byte")
	case d != nil && d.Op(name) == nil && (!p.AtString() || !p.ctx.AllowsUnregistered(dialect)):
		p.Failf("unknown op '%s'%s%s", clip(name), opaqueHint(dialect), suggest.Hint(name, slices.Values(p.opNames(dialect))))
	case d == nil && !p.AtString():
		p.failOnce(dialect, func() *mlir.Diagnostic {
			return mlir.Errorf(p.Loc(), "cannot read the custom syntax of '%s', as its dialect is unknown%s%s",
				clip(name), waysOn, suggest.Hint(name, slices.Values(p.opNames(p.ctx.DialectNames()...))))
		})
	case d == nil && !p.ctx.AllowsUnregistered(dialect):
		p.unknownDialect(p.Loc(), dialect, name)
	}
	return opSyntaxOf(p.ctx.OpNamed(name))
}

func (p *Parser) opNames(dialects ...string) (names []string) {
	for _, dialect := range dialects {
		if d := p.ctx.Dialect(dialect); d != nil && d.Def().Defs != nil {
			for entry := range d.Def().Defs.AllOps() {
				names = append(names, entry.Def.Name)
			}
		}
	}
	return names
}
