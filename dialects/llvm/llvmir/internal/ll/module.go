package ll

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A Module is an LLVM module. Nothing in it changes once [Read] returns.
type Module struct {
	SourceFile    string
	DataLayout    string // the target's, if the text has none
	DataLayoutPos Pos
	Triple        string
	Asm           []string
	Globals       []*Global // variables, functions, aliases and ifuncs, in source order
	Metadata      []namedMetadata

	src             string
	options         Options
	triplePos       Pos
	ownLayout       bool
	parser          *parser
	complete        bool
	programSpace    uint32
	types           typeTable
	namedTypes      map[Name]*Type
	undefinedTypes  map[*Type]Pos
	structs         []*Type
	globals         map[Name]*Global
	comdats         map[string]*Comdat
	groups          map[string][]Attr
	nodes           nodeTable
	emptyExpression Node
	addressedBlocks []addressedBlock
}

// A Comdat is a group of globals that the linker keeps or drops together.
type Comdat struct {
	Name      string
	Selection string // any, exactmatch, largest, nodeduplicate or samesize
	Pos       Pos
}

func newModule(src string) *Module {
	m := &Module{
		src:             src,
		namedTypes:      map[Name]*Type{},
		undefinedTypes:  map[*Type]Pos{},
		globals:         map[Name]*Global{},
		comdats:         map[string]*Comdat{},
		groups:          map[string][]Attr{},
		nodes:           nodeTable{sparse: map[int]*Node{}},
		emptyExpression: Node{Kind: "DIExpression", defined: true},
	}
	m.types.init()
	return m
}

// Lookup returns the global of that name, or nil.
func (m *Module) Lookup(name string) *Global { return m.globals[Name{Text: name}] }

// Structs returns the identified structs, in source order.
func (m *Module) Structs() []*Type { return m.structs }

// Zero returns the zero of type t among the constants outside function bodies.
// Unlike the other methods, it is for one goroutine at a time.
func (m *Module) Zero(t *Type) *Value { return m.parser.zero(t) }

// HasDebugInfo reports whether any numbered node describes a function.
func (m *Module) HasDebugInfo() bool {
	for n := range m.nodes.all {
		if n.Kind == "DISubprogram" {
			return true
		}
	}
	return false
}

func (t *nodeTable) all(yield func(*Node) bool) {
	for _, n := range t.dense {
		if n != nil && !yield(n) {
			return
		}
	}
	for _, id := range slices.Sorted(maps.Keys(t.sparse)) {
		if !yield(t.sparse[id]) {
			return
		}
	}
}

// layoutSpace returns the address space that the data layout gives after a letter.
func (m *Module) layoutSpace(letter string) uint32 {
	var space uint64
	for entry := range strings.SplitSeq(m.DataLayout, "-") {
		if digits, ok := strings.CutPrefix(entry, letter); ok {
			space, _ = strconv.ParseUint(digits, 10, 24) // the caller checks the layout
		}
	}
	return uint32(space)
}

func (p *parser) topLevel() {
	for p.kind != tokEOF {
		p.poll()
		switch p.kind {
		case tokMetaID:
			p.nodeDefinition()
		case tokMetaName:
			p.namedMetadata()
		case tokLocal:
			p.typeDefinition()
		case tokGlobal:
			p.globalDefinition()
		case tokComdat:
			p.comdatDefinition()
		case '^':
			p.summaryEntry()
		default:
			p.directive()
		}
	}
}

func (p *parser) directive() {
	m := p.module
	switch {
	case p.isWord("define"), p.isWord("declare"):
		p.function()
	case p.gotWord("attributes"):
		p.attrGroup()
	case p.gotWord("source_filename"):
		p.want('=')
		m.SourceFile = p.str()
	case p.gotWord("target"):
		what := p.wantOneOf(wordSet{"triple", "datalayout"})
		p.want('=')
		if what == "triple" {
			m.triplePos = p.pos
			m.Triple = p.str()
		} else {
			m.DataLayoutPos = p.pos
			m.DataLayout = p.str()
			m.ownLayout = m.DataLayout != ""
		}
		if !m.ownLayout && m.options.TargetLayout != nil {
			m.DataLayout, _ = m.options.TargetLayout(m.Triple)
		}
		m.programSpace = m.layoutSpace("P")
	case p.gotWord("module"):
		p.wantWord("asm")
		m.Asm = append(m.Asm, p.str())
	case p.isWord("uselistorder"), p.isWord("uselistorder_bb"):
		p.useListOrder()
	default:
		p.expected("a definition or declaration")
	}
}

// useListOrder skips a directive that only orders LLVM's own lists in memory.
func (p *parser) useListOrder() {
	if p.gotWord("uselistorder") {
		p.typedValue()
	} else {
		p.next()
		p.take(tokGlobal, "a function")
		p.want(',')
		p.take(tokLocal, "a block")
	}
	p.want(',')
	p.want('{')
	for first := true; p.more(first, '}'); first = false {
		p.take(tokNumber, "an index")
	}
}

// summaryEntry skips "^7 = ...", a part of the index that ThinLTO derives from a module.
func (p *parser) summaryEntry() {
	p.next()
	p.take(tokNumber, "a number")
	p.want('=')
	p.take(tokLabel, "a kind of summary entry")
	if !p.got(tokNumber) {
		p.parenthesized()
	}
}

func (p *parser) comdatNamed(name string, pos Pos) *Comdat {
	c := p.module.comdats[name]
	if c == nil {
		c = &Comdat{Name: name, Pos: pos}
		p.module.comdats[name] = c
	}
	return c
}

func (p *parser) comdatDefinition() {
	c := p.comdatNamed(unquote(p.text), p.pos)
	if c.Selection != "" {
		Fail(p.pos, "comdat $%v is defined twice", Name{Text: c.Name})
	}
	p.next()
	p.want('=')
	p.wantWord("comdat")
	c.Selection = p.wantOneOf(wordSet{"any", "exactmatch", "largest", "nodeduplicate", "samesize"})
}

func (p *parser) finishModule() {
	m := p.module
	if arch, _, _ := strings.Cut(m.Triple, "-"); m.DataLayout == "" && m.options.TargetLayout != nil && arch != "" && arch != "unknown" {
		Fail(m.triplePos, "no data layout is known for the architecture '%s', so the module needs a 'target datalayout'", Printable(arch))
	}
	m.checkDefined()
	m.checkStructs()
	for _, set := range p.attrSets {
		m.expand(set)
	}
	m.numberAddressedBlocks()
	m.complete = true
}

// checkDefined reports the first use of a name that has no definition.
func (m *Module) checkDefined() {
	var first *Error
	missing := func(pos Pos, what string) {
		if first == nil || pos < first.Pos {
			first = &Error{pos, what + " is not defined"}
		}
	}
	for t, pos := range m.undefinedTypes {
		missing(pos, "type "+t.String())
	}
	for _, g := range m.globals {
		if g.ValueType == nil {
			missing(g.Pos, "@"+g.Name.String())
		}
	}
	for _, c := range m.comdats {
		if c.Selection == "" {
			missing(c.Pos, "comdat $"+Name{Text: c.Name}.String())
		}
	}
	for n := range m.nodes.all {
		if !n.defined {
			l := lexer{src: m.src}
			missing(n.Pos, "metadata "+m.src[n.Pos:l.nameEnd(int(n.Pos)+1)])
		}
	}
	if first != nil {
		panic(first)
	}
}
