package ll

import (
	"math"
	"math/bits"
	"strconv"
	"strings"
)

// A parser reads either the top level of a module or, once that is done,
// function bodies. In a body it only reads the module, its type table apart.
type parser struct {
	lexer
	module *Module
	body   *BodyReader // nil at the top level
	depth  int
	steps  int // since the start, for poll

	knownTypes map[typeKey]*Type // a lock-free cache of the module's table
	smallInts  [65]*Type
	scalars    map[scalarKey]*Value
	composites map[string]*Value
	attrSets   map[string]*AttrSet
	constants  slab[Value]
	nodes      slab[Node]
	operands   slab[Operand]

	// Lists are built on these stacks and then copied to their final size.
	typeStack    []*Type
	valueStack   []*Value
	operandStack []Operand
	attrScratch  []Attr
	keyScratch   []byte
}

func newParser(m *Module) *parser {
	return &parser{
		module:     m,
		knownTypes: map[typeKey]*Type{},
		scalars:    map[scalarKey]*Value{},
		composites: map[string]*Value{},
		attrSets:   map[string]*AttrSet{},
	}
}

// reset starts reading the given range of the source.
func (p *parser) reset(start, end int) {
	p.src, p.depth = p.module.src[:end], 0
	p.typeStack, p.valueStack, p.operandStack = p.typeStack[:0], p.valueStack[:0], p.operandStack[:0]
	p.seek(start)
}

// poll is called at each step of a loop that may be long.
func (p *parser) poll() {
	p.steps++
	if p.steps%1024 == 0 && p.module.options.Poll != nil {
		p.module.options.Poll()
	}
}

func (p *parser) enter() {
	p.depth++
	if p.depth > MaxNesting {
		Fail(p.pos, "nesting is deeper than the limit of %d", MaxNesting)
	}
}

func (p *parser) leave() { p.depth-- }

func (p *parser) expected(what string) {
	if p.kind == tokEOF {
		Fail(p.pos, "expected %s, found the end of the input", what)
	}
	Fail(p.pos, "expected %s, found %q", what, clip(p.src[p.pos:p.end]))
}

func (p *parser) got(kind tokenKind) bool {
	if p.kind != kind {
		return false
	}
	p.next()
	return true
}

func (p *parser) want(punctuation tokenKind) {
	if p.kind != punctuation {
		p.expected("'" + string(rune(punctuation)) + "'")
	}
	p.next()
}

// take consumes a token of the given kind and returns its text.
func (p *parser) take(kind tokenKind, what string) string {
	if p.kind != kind {
		p.expected(what)
	}
	text := p.text
	p.next()
	return text
}

func (p *parser) isWord(word string) bool { return p.kind == tokWord && p.text == word }

func (p *parser) gotWord(word string) bool { return p.isWord(word) && p.got(tokWord) }

func (p *parser) wantWord(word string) {
	if !p.gotWord(word) {
		p.expected("'" + word + "'")
	}
}

// A wordSet is a set of keywords.
type wordSet []string

// gotOneOf consumes and returns a keyword of the set, or returns "".
func (p *parser) gotOneOf(set wordSet) string {
	for _, word := range set {
		if p.gotWord(word) {
			return word
		}
	}
	return ""
}

func (p *parser) wantOneOf(set wordSet) string {
	word := p.gotOneOf(set)
	if word == "" {
		p.expected("one of " + strings.Join(set, ", "))
	}
	return word
}

// more steps through a comma-separated list whose opener has been consumed:
//
//	for first := true; p.more(first, ')'); first = false { ... }
func (p *parser) more(first bool, closer tokenKind) bool {
	p.poll()
	if p.got(closer) {
		return false
	}
	if !first && !p.got(',') {
		p.expected("',' or '" + string(rune(closer)) + "'")
	}
	return true
}

// gotClause consumes a comma, unless metadata attachments follow it.
func (p *parser) gotClause() bool {
	if p.kind != ',' {
		return false
	}
	saved := p.lexer
	p.next()
	if p.kind == tokMetaName {
		p.lexer = saved
		return false
	}
	return true
}

func (p *parser) str() string { return unquote(p.take(tokString, "a string")) }

func (p *parser) unsigned(limit uint64) uint64 {
	if p.kind != tokNumber {
		p.expected("a number")
	}
	n, err := strconv.ParseUint(p.text, 10, 64)
	if err != nil || n > limit {
		p.expected("a whole number from 0 to " + strconv.FormatUint(limit, 10))
	}
	p.next()
	return n
}

// alignment reads the number after "align".
func (p *parser) alignment() uint64 {
	pos := p.pos
	n := p.unsigned(1 << 32)
	if bits.OnesCount64(n) != 1 {
		Fail(pos, "alignment %d is not a power of two", n)
	}
	return n
}

// id returns the number in the current token, such as !7 or #7.
func (p *parser) id() int {
	n, err := strconv.Atoi(p.text)
	if err != nil || n < 0 || n > math.MaxInt32 {
		p.expected("a number below 2^31")
	}
	return n
}

// addrSpace reads an optional "addrspace(N)".
func (p *parser) addrSpace(otherwise uint32) uint32 {
	if !p.gotWord("addrspace") {
		return otherwise
	}
	p.want('(')
	var space uint32
	pos := p.pos
	if p.kind == tokString {
		name := p.str()
		if name != "A" && name != "G" && name != "P" {
			Fail(pos, `a named address space is "A", "G" or "P"`)
		}
		space = p.module.layoutSpace(name)
	} else {
		space = uint32(p.unsigned(1<<24 - 1))
	}
	p.want(')')
	return space
}

// parenthesized skips balanced parentheses and returns the text inside.
func (p *parser) parenthesized() string {
	start := p.end
	p.want('(')
	return p.untilClosed(start)
}

// untilClosed skips past the next unmatched ')' and returns the text from start to it.
func (p *parser) untilClosed(start int) string {
	for depth := 1; ; p.next() {
		switch p.kind {
		case tokEOF:
			p.expected("')'")
		case '(':
			depth++
		case ')':
			depth--
			if depth == 0 {
				text := p.src[start:p.pos]
				p.next()
				return text
			}
		}
	}
}
