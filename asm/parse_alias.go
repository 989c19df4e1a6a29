package asm

import (
	"strings"

	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/internal/suggest"
	"github.com/gomlir/gomlir/mlir"
)

// Limits on aliases, which let a short file stand for a vast one.
const (
	// MaxExpansion is how many bytes of text a file's aliases may stand for, beyond
	// 64 times its length. Aliases that are printed as aliases count once.
	MaxExpansion = 1 << 28
	// MaxAliasChain is the length of the longest chain of aliases that refer to each other.
	MaxAliasChain = 100_000
)

// An alias is a type or attribute with what a use of it costs.
type alias struct {
	value mlir.Attribute
	aliasCost
}

type aliasCost struct {
	expanded       int64
	deepest, chain int32
}

// measured returns what read reads, with what the aliases in it cost.
func (p *Parser) measured(read func() mlir.Attribute) alias {
	outer := p.cost
	p.cost = aliasCost{deepest: p.depth}
	a := alias{value: read()}
	a.aliasCost, p.cost = p.cost, outer
	a.deepest -= p.depth
	return a
}

// charge accounts for a use of a at the next token.
func (p *Parser) charge(a aliasCost) {
	t := &p.cost
	t.expanded += a.expanded
	t.deepest, t.chain = max(t.deepest, p.depth+a.deepest), max(t.chain, a.chain)
	switch limit := p.maxExpansion(); {
	case t.expanded > limit:
		p.failAtLimit("the aliases stand for more than %d MiB of text", limit>>20)
	case t.deepest > MaxNesting:
		p.failAtLimit("this is nested more than %d deep, through its aliases", MaxNesting)
	case t.chain > MaxAliasChain:
		p.failAtLimit("this ends a chain of more than %d aliases", MaxAliasChain)
	}
}

func (p *Parser) maxExpansion() int64 { return MaxExpansion + 64*int64(len(p.src)) }

func (p *Parser) atAliasDefinition() bool { return p.tok.Kind == lex.Hash || p.tok.Kind == lex.Bang }

func (p *Parser) aliasDefinition(afterOp bool) {
	at, name := p.tok.Start, p.text()
	if p.aliases.get(name).value != nil {
		p.Failf("the alias '%s' is already defined", clip(name))
	}
	a := p.definedAlias()
	if p.piece != nil {
		p.piece.defineAlias(p, at, name, a.value, afterOp)
	}
	p.aliases.set(name, a)
	if p.spans != nil {
		p.sawAliasDefinition(at, name, a.value)
	}
}

// definedAlias reads a definition, without making it known.
func (p *Parser) definedAlias() alias {
	isType := p.tok.Kind == lex.Bang
	if strings.Contains(p.text(), ".") {
		p.Failf("the alias '%s' may not have a dot, which marks a dialect's name", clip(p.text()))
	}
	p.next()
	p.Expect("=")
	start := p.tok.Start
	p.inAlias = true
	a := p.measured(func() mlir.Attribute {
		if isType {
			return p.Type()
		}
		return p.Attr()
	})
	p.inAlias = false
	a.chain++
	if AliasName(a.value) == "" {
		a.expanded += int64(p.tok.Start - start)
	} else {
		p.charge(aliasCost{expanded: a.expanded})
		a.expanded, a.deepest = 0, 0
	}
	return a
}

// atAlias reports whether the next token, a '#' or '!' name, is an alias.
func (p *Parser) atAlias() bool {
	return p.tok.ByteAt(p.tok.End) != '<' && strings.IndexByte(p.text(), '.') < 0
}

func (p *Parser) aliasUse() mlir.Attribute {
	if p.spans != nil {
		p.seeAlias()
	}
	a := p.lookUpAlias(p.text(), p.Loc())
	p.charge(a.aliasCost)
	p.next()
	return a.value
}

func (p *Parser) lookUpAlias(name string, loc mlir.Location) alias {
	a := p.aliases.get(name)
	if a.value == nil && p.drafting {
		panic(failure{})
	}
	if a.value == nil || p.piece.hides(name) {
		p.failOnce(name, func() *mlir.Diagnostic { return p.undefinedAlias(name, loc) })
	}
	return a
}

func (p *Parser) undefinedAlias(name string, loc mlir.Location) *mlir.Diagnostic {
	if p.piece.hides(name) {
		return mlir.Errorf(loc, "the alias '%s' is not defined until further down", clip(name))
	}
	d := mlir.Errorf(loc, "the alias '%s' is not defined%s", clip(name), suggest.Hint(name, p.aliases.names))
	if p.piece != nil && p.piece.outline.excused[name] {
		p.piece.echoes = append(p.piece.echoes, d)
	}
	return d
}
