package ll

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// An Attr is an attribute of a function, parameter, result, call or variable.
type Attr struct {
	Name   string
	Quoted bool // "name"="value", as opposed to a keyword
	Pos    Pos
	// Value is a quoted attribute's value, or the text of a keyword's arguments.
	Value string
	// Type is the first argument of byval, range and their like.
	Type *Type
}

// Args splits a keyword's arguments into words and numbers. A word that a colon
// follows keeps it; other punctuation is left out.
func (a *Attr) Args() []string {
	var args []string
	l := lexer{src: a.Value}
	for l.next(); l.kind != tokEOF; l.next() {
		switch {
		case l.kind == tokLabel:
			args = append(args, l.text+":")
		case l.kind == ':' && args != nil:
			args[len(args)-1] += ":"
		case l.text != "":
			args = append(args, unquote(l.text))
		}
	}
	return args
}

// Number returns the one number that a keyword takes.
func (a *Attr) Number() uint64 {
	n, err := strconv.ParseUint(strings.TrimSpace(a.Value), 10, 64)
	if err != nil {
		Fail(a.Pos, "'%s' takes one whole number", a.Name)
	}
	return n
}

// An AttrSet holds attributes, with those of its groups, in LLVM's order. Sets
// that one reader finds spelled alike are the same pointer, and the empty set is nil.
type AttrSet struct {
	attrs []Attr
}

// All returns the attributes in the set.
func (s *AttrSet) All() []Attr {
	if s == nil {
		return nil
	}
	return s.attrs
}

// Find returns the keyword attribute of that name, or nil.
func (s *AttrSet) Find(name string) *Attr {
	for i := range s.All() {
		if a := &s.attrs[i]; a.Name == name && !a.Quoted {
			return a
		}
	}
	return nil
}

// The attribute keywords, in the order in which LLVM lists them.
const (
	plainAttrs = `allocalign allocptr alwaysinline builtin cold convergent coro_only_destroy_when_complete
		coro_elide_safe dead_on_return dead_on_unwind disable_sanitizer_instrumentation fn_ret_thunk_extern hot
		hybrid_patchable immarg inreg inlinehint jumptable minsize mustprogress naked nest noalias nobuiltin
		nocallback nocf_check nocreateundeforpoison nodivergencesource noduplicate noext nofree noimplicitfloat
		noinline nomerge noprofile norecurse noredzone noreturn nosanitize_bounds nosanitize_coverage nosync
		noundef nounwind nonlazybind nonnull null_pointer_is_valid optforfuzzing optdebug optsize optnone
		presplitcoroutine readnone readonly returned returns_twice signext safestack sanitize_address
		sanitize_alloc_token sanitize_hwaddress sanitize_memtag sanitize_memory sanitize_numerical_stability
		sanitize_realtime sanitize_realtime_blocking sanitize_thread sanitize_type shadowcallstack skipprofile
		speculatable speculative_load_hardening ssp sspreq sspstrong strictfp swiftasync swifterror swiftself
		willreturn writable writeonly zeroext
		nocapture argmemonly inaccessiblememonly inaccessiblemem_or_argmemonly`
	typeAttrs = `byref byval elementtype inalloca preallocated sret range`
	argAttrs  = `align allockind allocsize captures dereferenceable dereferenceable_or_null memory nofpclass
		alignstack uwtable vscale_range initializes`
)

type attrSyntax struct {
	rank        int
	args, typed bool
}

var attrKeywords = sync.OnceValue(func() map[string]attrSyntax {
	table := map[string]attrSyntax{}
	for _, list := range []string{plainAttrs, typeAttrs, argAttrs} {
		for name := range strings.FieldsSeq(list) {
			table[name] = attrSyntax{len(table), list != plainAttrs, list == typeAttrs}
		}
	}
	return table
})

// groupRef is the name of the Attr that stands for "#7" until groups are known.
const groupRef = "#"

// attrs reads any attributes.
func (p *parser) attrs() *AttrSet {
	start, list := p.pos, p.attrScratch[:0]
	for {
		a, ok := p.attr()
		if !ok {
			break
		}
		list = append(list, a)
	}
	p.attrScratch = list
	if len(list) == 0 {
		return nil
	}
	text := p.src[start:p.prevEnd]
	set := p.attrSets[text]
	if set == nil {
		set = &AttrSet{slices.Clone(list)}
		p.attrSets[text] = set
		if p.body != nil {
			p.module.expand(set)
		}
	}
	return set
}

func (p *parser) attr() (Attr, bool) {
	a := Attr{Name: p.text, Pos: p.pos}
	switch {
	case p.kind == tokHash && isDigit(p.text[0]):
		a.Name, a.Value = groupRef, p.text
		p.next()
	case p.kind == tokString:
		a.Name, a.Quoted = p.str(), true
		if p.got('=') {
			a.Value = p.str()
		}
	case p.kind == tokWord:
		syntax, ok := attrKeywords()[p.text]
		if !ok {
			return a, false
		}
		p.next()
		if syntax.args {
			p.attrArgs(&a, syntax)
		}
	default:
		return a, false
	}
	return a, true
}

func (p *parser) attrArgs(a *Attr, syntax attrSyntax) {
	switch {
	case syntax.typed:
		p.want('(')
		a.Type = p.typ()
		a.Value = p.untilClosed(int(p.pos))
	case a.Name == "align" || a.Name == "alignstack":
		parens := !p.got('=') && p.got('(')
		a.Value = p.text
		p.alignment()
		if parens {
			p.want(')')
		}
	case p.kind == '(' || a.Name != "uwtable":
		a.Value = p.parenthesized()
	}
}

// attrGroup reads "#7 = { ... }".
func (p *parser) attrGroup() {
	id := p.take(tokHash, "an attribute group")
	p.want('=')
	p.want('{')
	for _, a := range p.attrs().All() {
		if a.Name == groupRef && !a.Quoted {
			Fail(a.Pos, "an attribute group cannot contain another")
		}
		p.module.groups[id] = append(p.module.groups[id], a)
	}
	p.want('}')
}

// expand replaces the groups in set by their members, and sorts it. Of two
// attributes with one name the later wins. As in LLVM, an undefined group is empty.
func (m *Module) expand(set *AttrSet) {
	var all []Attr
	seen := map[string]bool{}
	for _, a := range set.attrs {
		if a.Name != groupRef || a.Quoted {
			all = append(all, a)
		} else if !seen[a.Value] {
			seen[a.Value] = true
			all = append(all, m.groups[a.Value]...)
		}
	}
	keywords := attrKeywords()
	rank := func(a Attr) int {
		if a.Quoted {
			return len(keywords)
		}
		return keywords[a.Name].rank
	}
	order := func(a, b Attr) int { return cmp.Or(rank(a)-rank(b), strings.Compare(a.Name, b.Name)) }
	slices.Reverse(all)
	slices.SortStableFunc(all, order)
	set.attrs = slices.CompactFunc(all, func(a, b Attr) bool { return order(a, b) == 0 })
}

// callingConv reads an optional calling convention: a keyword, or "cc 7" as "cc7".
func (p *parser) callingConv() string {
	if p.kind != tokWord {
		return ""
	}
	word := p.text
	if p.gotWord("cc") {
		return "cc" + strconv.FormatUint(p.unsigned(1023), 10)
	}
	vendor, _, _ := strings.Cut(word, "_")
	switch {
	case strings.HasSuffix(word, "cc"), strings.HasPrefix(word, "cc") && isDigits(word[2:]):
	case slices.Contains([]string{"aarch64", "amdgpu", "ptx", "spir", "intel"}, vendor):
	default:
		return ""
	}
	p.next()
	if word == "riscv_vls_cc" && p.kind == '(' {
		word += "(" + p.parenthesized() + ")"
	}
	return word
}
