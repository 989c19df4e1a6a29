package asm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/internal/suggest"
	"github.com/gomlir/gomlir/mlir"
)

// dialectAttr reads what starts with '#' or '!'. An attribute's type is t, unless one follows it.
func (p *Parser) dialectAttr(t mlir.Type) mlir.Attribute {
	if p.atAlias() {
		return p.aliasUse()
	}
	loc, isType, end := p.Loc(), p.tok.Kind == lex.Bang, p.tok.End
	name, data, dotted := strings.Cut(p.text()[1:], ".")
	dialect := p.ctx.Dialect(name)
	if dialect != nil && dialect.Def().Partial && p.ctx.AllowsUnregistered(name) && !p.atDefinedBy(dialect) {
		dialect = nil
	}
	if dialect != nil && (p.inDefined > 0 || p.inAlias || p.parts != nil) {
		return p.withOwnType(loc, p.prefixed(dialect), t)
	}
	if p.tok.ByteAt(end) == '<' {
		end = p.endOf(lex.BracketEnd(p.src, end))
	}
	if dialect != nil {
		return p.withOwnType(loc, p.cachedPrefixed(dialect, end), t)
	}
	if !p.ctx.AllowsUnregistered(name) {
		p.unknownDialect(loc, name, p.text())
	}
	if strings.IndexAny(name, "0123456789") == 0 { // With a dot after it, the name would be read as a number.
		p.FailAt(loc, "the name of a dialect cannot start with a digit")
	}
	if dotted {
		data = p.src[p.tok.End-len(data) : end]
	} else {
		data = p.src[p.tok.End+1 : end-1]
	}
	p.tok.Jump(end)
	if isType {
		return p.ctx.OpaqueType(name, data)
	}
	return p.ctx.OpaqueAttr(name, data, p.optionalColonType(cmp.Or[mlir.Type](t, mlir.None)))
}

// atDefinedBy reports whether the dialect defines the type or attribute that the next token starts.
func (p *Parser) atDefinedBy(dialect *mlir.DialectInfo) bool {
	name := p.text()[1:]
	if !strings.Contains(name, ".") { // as in #dialect<name ...>
		inner := p.tok.Peek().Peek()
		name += "." + inner.Text()
	}
	if p.tok.Kind == lex.Bang {
		return dialect.Type(name) != nil
	}
	return dialect.Attr(name) != nil
}

func (p *Parser) unknownDialect(loc mlir.Location, dialect, user string) {
	p.failOnce(dialect, func() *mlir.Diagnostic {
		return mlir.Errorf(loc, "'%s' is of the unknown dialect '%s'%s%s",
			clip(user), clip(dialect), waysOn, suggest.Hint(dialect, slices.Values(p.ctx.DialectNames())))
	})
}

// waysOn ends a message about an unknown dialect.
const waysOn = ": load the dialect with --dialect-file or --irdl-file, keep its text with --keep-unknown-syntax, " +
	"or use generic form (--mlir-print-op-generic), which needs --allow-unregistered-dialect"

// cachedPrefixed is prefixed for text that ends at end, and reads each text once.
// Only the outermost can be cached, as a recursive type's parts depend on it.
func (p *Parser) cachedPrefixed(dialect *mlir.DialectInfo, end int) mlir.Defined {
	key := p.src[p.tok.Start:end]
	a := p.defined[key]
	if a.value != nil {
		if t, isType := a.value.(mlir.Type); isType && end == p.tok.End {
			p.lastType = namedType{t, key}
		}
		p.charge(a.aliasCost)
		p.tok.Jump(end)
		return a.value.(mlir.Defined)
	}
	names := p.spans.namesSeen()
	a = p.measured(func() mlir.Attribute { return p.prefixed(dialect) })
	p.charge(a.aliasCost)
	if p.tok.Start < end {
		p.Expected("the end of '" + clip(key) + "'")
	}
	readOnlyKey := strings.TrimSpace(p.src[end:p.tok.Start]) == ""
	if readOnlyKey && names == p.spans.namesSeen() {
		if p.defined == nil {
			p.defined = map[string]alias{}
		}
		p.defined[key] = a
	}
	return a.value.(mlir.Defined)
}

// prefixed reads !dialect.name... or !dialect<name...>, or the same with '#'.
func (p *Parser) prefixed(dialect *mlir.DialectInfo) mlir.Defined {
	loc, isType, name := p.Loc(), p.tok.Kind == lex.Bang, p.text()[1:]
	p.next()
	if strings.Contains(name, ".") {
		return p.body(loc, p.lookUpDefined(loc, dialect, name, isType))
	}
	p.Expect("<")
	a := p.body(loc, p.lookUpDefined(loc, dialect, name+"."+p.Keyword(), isType))
	p.Expect(">")
	return a
}

func (p *Parser) lookUpDefined(loc mlir.Location, dialect *mlir.DialectInfo, name string, isType bool) *mlir.AttrInfo {
	info, sigil, what := dialect.Attr(name), "#", "attribute"
	if isType {
		info, sigil, what = dialect.Type(name), "!", "type"
	}
	if info == nil {
		var names []string
		for each := range dialect.Attrs() {
			names = append(names, spelling(each))
		}
		hint := cmp.Or(suggest.Hint(sigil+name, slices.Values(names)), opaqueHint(dialect.Def().Name))
		p.FailAt(loc, "unknown %s '%s%s'%s", what, sigil, clip(name), hint)
	}
	return info
}

func opaqueHint(dialect string) string {
	if dialect == mlir.Builtin.Name {
		return ""
	}
	return "; if it is from another version of MLIR, read its generic form with --opaque-dialects=" + dialect
}

// spelling returns the name of a type or attribute with its sigil.
func spelling(info *mlir.AttrInfo) string {
	if info.TypeDef() != nil {
		return "!" + info.Name()
	}
	return "#" + info.Name()
}

// body reads what follows the name of a type or attribute.
func (p *Parser) body(loc mlir.Location, info *mlir.AttrInfo) mlir.Defined {
	if p.parts != nil && isRepeatedPart(p.inDefined, &p.recursion) && p.At("<") {
		return p.knownBody(loc, info)
	}
	return p.newBody(loc, info)
}

func (p *Parser) newBody(loc mlir.Location, info *mlir.AttrInfo) (a mlir.Defined) {
	syntax := definedSyntaxOf(info)
	if syntax.err != nil {
		p.FailAt(loc, "%v", syntax.err)
	}
	p.nest()
	p.inDefined++
	switch {
	case syntax.format != nil:
		a = p.definedByFormat(info, syntax.format)
	case syntax.parser != nil:
		a = syntax.parser.Parse(p).(mlir.Defined)
	default:
		a = info.Make()
	}
	p.inDefined--
	p.depth--
	if typeParam(a.Info()) < 0 {
		p.verifyAttr(loc, a)
	}
	return a
}

// typeParam returns the position of the parameter that is an attribute's own type, or -1.
func typeParam(info *mlir.AttrInfo) int {
	if def := info.AttrDef(); def != nil && def.TypeParam != "" {
		return info.ParamIndex(def.TypeParam)
	}
	return -1
}

// withOwnType reads the type that may follow an attribute, or else gives it t.
func (p *Parser) withOwnType(loc mlir.Location, a mlir.Defined, t mlir.Type) mlir.Attribute {
	if a.Info().TypeDef() != nil {
		return a
	}
	return p.giveType(loc, a, p.optionalColonType(t))
}

func (p *Parser) giveType(loc mlir.Location, a mlir.Defined, t mlir.Type) mlir.Defined {
	i := typeParam(a.Info())
	if i < 0 {
		return a
	}
	params := slices.Clone(a.Params())
	params[i] = cmp.Or[mlir.Attribute](t, params[i], mlir.None)
	a = a.Info().Make(params...)
	p.verifyAttr(loc, a)
	return a
}

// stripped reads a type or attribute that may lack its name.
func (p *Parser) stripped(name string, isType bool) mlir.Attribute {
	if !isType && p.tok.Kind == lex.Hash && p.atAlias() {
		return p.Attr()
	}
	prefix, _, _ := strings.Cut(name, ".")
	loc, dialect := p.Loc(), p.ctx.Dialect(prefix)
	switch {
	case isType && (p.tok.Kind == lex.Bang || dialect == nil):
		return p.Type()
	case dialect == nil:
		return p.Attr()
	}
	info := p.lookUpDefined(loc, dialect, name, isType)
	var a mlir.Attribute
	start := p.tok.Start
	switch written, _, _ := strings.Cut(p.text(), "."); {
	case p.tok.Kind != lex.Hash:
		a = p.giveType(loc, p.body(loc, info), nil)
	case written[1:] == prefix && typeParam(info) < 0:
		a = p.prefixed(dialect) // a colon after it belongs to the op
	default:
		return p.Attr()
	}
	if p.spans.wantsUses() && p.tok.PrevEnd > start {
		p.sawAttr(start, a)
	}
	return a
}

// TypeIn reads any type, but lets those of the named dialect lack the "!dialect."
// before their names.
func (p *Parser) TypeIn(dialect string) mlir.Type {
	d := p.ctx.Dialect(dialect)
	if !p.AtKeyword() || p.AtType() || d == nil {
		return p.Type()
	}
	loc := p.Loc()
	return p.body(loc, p.lookUpDefined(loc, d, dialect+"."+p.Keyword(), true)).(mlir.Type)
}
