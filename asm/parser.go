package asm

import (
	"strings"

	"github.com/gomlir/gomlir/internal/cancel"
	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/mlir"
)

// MaxNesting is how deep regions, types, attributes and locations may nest.
const MaxNesting = 4096

// A Parser reads text for a dialect's hooks. A method that does not find what it
// wants reports an error and does not return. A hook may be called more than once for
// an op, and from several goroutines for different ops.
type Parser struct {
	src  string
	file mlir.Location
	tok  lex.Lexer // at the next token

	ctx     *mlir.Context
	builder *mlir.Builder
	depth   int32
	poller  cancel.Poller

	aliases      *aliasTable
	cost         aliasCost // of the aliases used so far
	defined      map[string]alias
	recursion    recursion
	inDefined    int
	inAlias      bool                  // the text of a definition is not worth caching
	parts        map[part]mlir.Defined // nil but in an AttrParser
	lastType     namedType
	lastFile     mlir.Location
	lastFileName string
	dicts        map[string]knownDict
	distinct     map[int64]*mlir.DistinctAttr

	resources       map[string]*mlir.Resource
	opaqueResources []mlir.OpaqueResource

	ops            map[string]*opSyntax
	recentOps      [128]namedOp // spares most lookups in ops their hashing
	shortOps       map[[2]string]*opSyntax
	defaultDialect string
	values         valueScope
	blocks         blockScope
	lateLocs       lateLocs

	spans    *spanQueue // nil without a listener
	recovery *recovery  // nil if the first error ends the reading
	// wild is set if ops in unknown syntax are passed over. It is the type of their results until a use says more.
	wild  mlir.Type
	piece *piecemeal // nil unless this reads an outline or a piece of one

	// frame is the op, type or attribute being read.
	frame      *frame
	freeFrames []*frame
	entries    []mlir.NamedAttr // a stack for nested dictionaries
	paramStack paramStack
	spareTypes [2][]mlir.Type // for a function type

	triedChunks bool
	chunk       *chunk // nil unless this parser reads only a part of the file
	// drafting says that this parser reads definitions of aliases ahead of their turn. Those before draftsFrom have been tried.
	drafting   bool
	draftsFrom int
}

// A failure is the panic that carries an error to the entry point, or to the recovery. It has none if that knows it already.
type failure struct{ *mlir.Diagnostic }

// Context returns the context that the text is read into.
func (p *Parser) Context() *mlir.Context { return p.ctx }

// Loc returns the location of the next token.
func (p *Parser) Loc() mlir.Location { return p.locOf(&p.tok) }

// Failf stops with an error at the next token.
func (p *Parser) Failf(format string, args ...any) { p.FailAt(p.Loc(), format, args...) }

// FailAt stops with an error at a location that [Parser.Loc] gave.
func (p *Parser) FailAt(loc mlir.Location, format string, args ...any) {
	panic(failure{mlir.Errorf(loc, format, args...)})
}

// Expected stops with the error that the next token is not the thing described,
// such as "a type".
func (p *Parser) Expected(what string) { panic(failure{p.expected(what)}) }

func (p *Parser) expected(what string) *mlir.Diagnostic {
	loc, found := p.Loc(), "'"+clip(p.text())+"'"
	if p.tok.Kind == lex.End {
		found = "the end of the input"
	}
	if p.tok.StartsLine() && p.tok.PrevEnd > 0 && p.src[p.tok.PrevEnd-1] != '\n' {
		loc = p.locAfterPrevious() // what is missing belongs on the line before
	}
	if f := p.frame; f != nil && f.op != nil {
		what += " in '" + f.op.Name() + "'"
	}
	return mlir.Errorf(loc, "expected %s, found %s", what, found)
}

// clip shortens a token for a message.
func clip(text string) string {
	const length = 60
	if len(text) > length {
		text = text[:length] + "..."
	}
	return strings.ToValidUTF8(text, "?")
}

// Peek returns the text of the next token.
func (p *Parser) Peek() string { return p.text() }

// At reports whether the next token is the given keyword or punctuation.
func (p *Parser) At(token string) bool {
	if len(token) == 1 { // most are, and comparing strings takes a call
		return p.tok.End-p.tok.Start == 1 && p.src[p.tok.Start] == token[0]
	}
	return p.text() == token
}

// Accept reads the given keyword or punctuation if it is next.
func (p *Parser) Accept(token string) bool {
	if !p.At(token) {
		return false
	}
	p.next()
	return true
}

// Expect reads each of the given keywords and punctuation in turn.
func (p *Parser) Expect(tokens ...string) {
	for _, token := range tokens {
		if !p.At(token) {
			p.Expected("'" + token + "'")
		}
		p.next()
	}
}

// AtKeyword reports whether a bare identifier is next.
func (p *Parser) AtKeyword() bool { return p.tok.Kind == lex.Keyword }

// AtString reports whether a string literal is next.
func (p *Parser) AtString() bool { return p.tok.Kind == lex.String }

// AtSymbol reports whether @name is next.
func (p *Parser) AtSymbol() bool { return p.tok.Kind == lex.Symbol }

// AtNumber reports whether a number, or its minus sign, is next.
func (p *Parser) AtNumber() bool {
	return p.tok.Kind == lex.Integer || p.tok.Kind == lex.Float || p.At("-")
}

// take reads a token of the given kind.
func (p *Parser) take(kind lex.Kind, what string) string {
	if p.tok.Kind != kind {
		p.Expected(what)
	}
	text := p.text()
	p.next()
	return text
}

// Keyword reads a bare identifier.
func (p *Parser) Keyword() string { return p.take(lex.Keyword, "a keyword") }

// Quoted reads a string literal and returns its contents.
func (p *Parser) Quoted() string { return lex.Unquote(p.take(lex.String, "a string")) }

// KeywordOrQuoted reads a bare identifier or a string literal.
func (p *Parser) KeywordOrQuoted() string {
	if p.AtString() {
		return p.Quoted()
	}
	return p.take(lex.Keyword, "a name")
}

// Symbol reads @name and returns the name.
func (p *Parser) Symbol() string {
	start := p.tok.Start
	name := p.symbolName()
	if p.spans.wantsUses() {
		p.sawSymbolName(start, name)
	}
	return name
}

func (p *Parser) symbolName() string {
	name := p.take(lex.Symbol, "a symbol such as @name")[1:]
	if name[0] == '"' {
		return lex.Unquote(name)
	}
	return name
}

// List reads a list between two brackets, with commas between its elements. It
// calls element to read each, and there may be none.
func (p *Parser) List(open, closing string, element func()) {
	p.Expect(open)
	if p.Accept(closing) {
		return
	}
	for element(); p.Accept(","); {
		p.poller.Poll()
		element()
	}
	if !p.Accept(closing) {
		p.Expected("',' or '" + closing + "'")
	}
}

func (p *Parser) nest() {
	p.depth++
	if p.depth > p.cost.deepest {
		if p.depth > MaxNesting {
			p.failAtLimit("this is nested more than %d deep", MaxNesting)
		}
		p.cost.deepest = p.depth
	}
}

// Enter notes that the contents of a recursive type are being read, until
// [Parser.Leave]. It reports false, and needs no Leave, if they already are.
func (p *Parser) Enter(a mlir.Attribute) bool {
	if t, ok := a.(interface {
		Bound() ([]mlir.Attribute, bool)
	}); ok && (p.chunk != nil || p.drafting) {
		if _, bound := t.Bound(); !bound {
			p.inTurn() // the first contents in the file count
		}
	}
	return p.recursion.enter(a)
}

// Leave undoes the last [Parser.Enter].
func (p *Parser) Leave() { p.recursion.leave() }

// recursion is the stack of recursive types that are open.
type recursion struct {
	stack []mlir.Attribute
	open  map[mlir.Attribute]bool
}

func (r *recursion) enter(a mlir.Attribute) bool {
	if r.open[a] {
		return false
	}
	if r.open == nil {
		r.open = map[mlir.Attribute]bool{}
	}
	r.stack, r.open[a] = append(r.stack, a), true
	return true
}

func (r *recursion) leave() {
	last := len(r.stack) - 1
	delete(r.open, r.stack[last])
	r.stack = r.stack[:last]
}
