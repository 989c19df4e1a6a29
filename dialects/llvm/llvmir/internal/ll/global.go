package ll

import (
	"slices"
	"strings"
)

// A GlobalKind says which sort of symbol a [Global] is.
type GlobalKind uint8

// The kinds of global.
const (
	Variable GlobalKind = iota
	Function
	Alias
	IFunc
)

// A Global is a variable, function, alias or ifunc. Its keywords are kept as
// they are written, and are empty when left out.
type Global struct {
	Kind      GlobalKind
	Name      Name
	Pos       Pos
	Type      *Type // of its address
	ValueType *Type // of what lies there

	Linkage     string
	Visibility  string
	DLLStorage  string
	ThreadLocal string // the model; "generaldynamic" for a bare thread_local
	UnnamedAddr string
	DSOLocal    bool
	Section     string
	Partition   string
	Comdat      *Comdat
	Align       uint64
	Attrs       *AttrSet
	Attachments []Attachment

	// Init is a variable's initializer, an alias's target or an ifunc's resolver.
	Init                  *Value
	Constant              bool
	ExternallyInitialized bool
	CodeModel             string
	Sanitizers            []string

	Signature
	GC                            string
	Prefix, Prologue, Personality *Value
	// BlockTags numbers the blocks whose address is taken.
	BlockTags map[Name]int

	id                 int
	paramNames         []paramName
	bodyStart, bodyEnd int
	earlyBlocks        []Name
}

// A Signature holds what a function and a call of it both state.
type Signature struct {
	CallingConv string
	ResultAttrs *AttrSet
	ParamAttrs  []*AttrSet
}

type paramName struct {
	text string
	pos  Pos
}

// BodySize returns the length of a function's body in bytes, or 0 if it has none.
func (g *Global) BodySize() int { return g.bodyEnd - g.bodyStart }

// IsIntrinsic reports whether g is a function that LLVM itself provides.
func (g *Global) IsIntrinsic() bool {
	return g.Kind == Function && strings.HasPrefix(g.Name.Text, "llvm.")
}

var (
	linkages = wordSet{
		"private", "internal", "external", "linkonce_odr", "weak_odr", "available_externally", "linkonce", "weak",
		"common", "appending", "extern_weak",
	}
	unnamedAddrs = wordSet{"unnamed_addr", "local_unnamed_addr"}
	sanitizers   = wordSet{"no_sanitize_address", "no_sanitize_hwaddress", "sanitize_memtag", "sanitize_address_dyninit"}
)

// globalNamed consumes "@name" and returns that global, which may be defined later.
func (p *parser) globalNamed() *Global {
	if p.kind != tokGlobal {
		p.expected("a global")
	}
	m, name := p.module, nameOf(p.text)
	g := m.globals[name]
	if g == nil {
		if p.body != nil {
			Fail(p.pos, "@%v is not defined", name)
		}
		g = &Global{Name: name, Pos: p.pos, id: len(m.globals)}
		m.globals[name] = g
	}
	p.next()
	return g
}

// globalUse reads a global whose address has the type t.
func (p *parser) globalUse(t *Type) *Global {
	pos := p.pos
	g := p.globalNamed()
	if t.Kind != Pointer {
		Fail(pos, "@%v is a pointer, not %v", g.Name, t)
	}
	g.checkType(pos, t)
	return g
}

func (g *Global) checkType(pos Pos, t *Type) {
	if g.Type == nil {
		g.Type = t
	} else if g.Type != t {
		Fail(pos, "@%v has the type %v here and %v elsewhere", g.Name, t, g.Type)
	}
}

// define consumes the name of a global that is being defined.
func (p *parser) define() *Global {
	pos := p.pos
	g := p.globalNamed()
	if g.ValueType != nil {
		Fail(pos, "@%v is defined twice", g.Name)
	}
	g.Pos = pos
	p.module.Globals = append(p.module.Globals, g)
	return g
}

// linkage reads the keywords that every global can start with.
func (p *parser) linkage(g *Global) {
	g.Linkage = p.gotOneOf(linkages)
	g.DSOLocal = p.gotOneOf(wordSet{"dso_local", "dso_preemptable"}) == "dso_local"
	g.Visibility = p.gotOneOf(wordSet{"hidden", "protected", "default"})
	g.DLLStorage = p.gotOneOf(wordSet{"dllimport", "dllexport"})
	hidden := g.Visibility != "" && g.Visibility != "default" && g.Linkage != "extern_weak"
	g.DSOLocal = g.DSOLocal || hidden || g.Linkage == "private" || g.Linkage == "internal"
}

// globalDefinition reads "@name = ...".
func (p *parser) globalDefinition() {
	g := p.define()
	p.want('=')
	p.linkage(g)
	if p.gotWord("thread_local") {
		g.ThreadLocal = "generaldynamic"
		if p.got('(') {
			g.ThreadLocal = p.wantOneOf(wordSet{"localdynamic", "initialexec", "localexec"})
			p.want(')')
		}
	}
	g.UnnamedAddr = p.gotOneOf(unnamedAddrs)
	switch {
	case p.gotWord("alias"):
		p.indirectSymbol(g, Alias)
	case p.gotWord("ifunc"):
		p.indirectSymbol(g, IFunc)
	default:
		p.variable(g)
	}
	for p.got(',') {
		if !p.placement(g) {
			p.variableProperty(g)
		}
	}
	if g.Kind == Variable {
		g.Attrs = p.attrs()
	}
}

func (p *parser) variable(g *Global) {
	g.checkType(g.Pos, p.pointerType(p.addrSpace(0)))
	g.ExternallyInitialized = p.gotWord("externally_initialized")
	g.Constant = p.wantOneOf(wordSet{"global", "constant"}) == "constant"
	g.ValueType = p.dataType()
	if g.Linkage != "external" && g.Linkage != "extern_weak" {
		g.Init = p.constant(g.ValueType)
	}
}

func (p *parser) indirectSymbol(g *Global, kind GlobalKind) {
	g.Kind, g.ValueType = kind, p.typ()
	p.want(',')
	pos := p.pos
	if p.kind == tokWord && slices.Contains([]string{"bitcast", "getelementptr", "addrspacecast", "inttoptr"}, p.text) {
		g.Init = p.expression()
	} else {
		g.Init = p.typedConstant()
	}
	if g.Init.Type.Kind != Pointer {
		Fail(pos, "expected a pointer, found %v", g.Init.Type)
	}
	g.checkType(g.Pos, g.Init.Type)
}

// placement reads one of the properties that variables and functions share.
func (p *parser) placement(g *Global) bool {
	pos := p.pos
	switch {
	case p.gotWord("align"):
		g.Align = p.alignment()
	case p.gotWord("section"):
		g.Section = p.str()
	case p.gotWord("partition"):
		g.Partition = p.str()
	case p.gotWord("comdat"):
		name := g.Name.Text
		if p.got('(') {
			name = unquote(p.take(tokComdat, "a comdat"))
			p.want(')')
		}
		g.Comdat = p.comdatNamed(name, pos)
	default:
		return false
	}
	return true
}

func (p *parser) variableProperty(g *Global) {
	if p.kind == tokMetaName {
		g.Attachments = append(g.Attachments, p.attachment())
	} else if p.gotWord("code_model") {
		g.CodeModel = p.str()
	} else if word := p.gotOneOf(sanitizers); word != "" {
		g.Sanitizers = append(g.Sanitizers, word)
	} else {
		p.expected("a property of a global")
	}
}

func (p *parser) function() {
	defined := p.text == "define"
	p.next()
	var head Global
	for !defined && p.kind == tokMetaName {
		head.Attachments = append(head.Attachments, p.attachment())
	}
	p.linkage(&head)
	head.CallingConv = p.callingConv()
	head.ResultAttrs = p.attrs()
	pos := p.pos
	result := p.typ()
	p.checkResult(pos, result)
	g := p.define()
	head.Kind, head.Name, head.Pos, head.Type, head.id = Function, g.Name, g.Pos, g.Type, g.id
	*g = head
	p.parameters(g, result)
	g.UnnamedAddr = p.gotOneOf(unnamedAddrs)
	g.checkType(g.Pos, p.pointerType(p.addrSpace(p.module.programSpace)))
	g.Attrs = p.attrs()
	for p.placement(g) || p.functionProperty(g) {
	}
	if !defined {
		return
	}
	for p.kind == tokMetaName {
		g.Attachments = append(g.Attachments, p.attachment())
	}
	if p.kind != '{' {
		p.expected("'{'")
	}
	g.bodyStart = int(p.pos)
	p.skipBraces()
	g.bodyEnd = p.prevEnd
}

func (p *parser) parameters(g *Global, result *Type) {
	t, start := Type{Kind: Func, Elem: result}, len(p.typeStack)
	p.want('(')
	for first := true; p.more(first, ')'); first = false {
		if t.Variadic = p.got(tokEllipsis); t.Variadic {
			p.want(')')
			break
		}
		param := p.valueType()
		p.typeStack = append(p.typeStack, param)
		g.ParamAttrs = append(g.ParamAttrs, p.attrs())
		name := paramName{pos: p.pos}
		if p.kind == tokLocal {
			name.text = p.take(tokLocal, "a name")
		}
		g.paramNames = append(g.paramNames, name)
	}
	g.ValueType = p.internWithMembers(t, start)
}

func (p *parser) functionProperty(g *Global) bool {
	switch {
	case p.gotWord("gc"):
		g.GC = p.str()
	case p.gotWord("prefix"):
		g.Prefix = p.typedConstant()
	case p.gotWord("prologue"):
		g.Prologue = p.typedConstant()
	case p.gotWord("personality"):
		g.Personality = p.typedConstant()
	default:
		return false
	}
	return true
}
