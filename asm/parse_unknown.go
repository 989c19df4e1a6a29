package asm

import (
	"slices"
	"strings"

	"github.com/gomlir/gomlir/asm/internal/mlirtext"
	"github.com/gomlir/gomlir/mlir"
)

const (
	// verbatimOp stands in the IR for an op that is kept as text.
	verbatimOp         = "gomlir.verbatim"
	mostUnknownResults = 1 << 12
)

func unknownType(ctx *mlir.Context) mlir.Type { return ctx.OpaqueType("gomlir", "unknown") }

// atUnknownSyntax reports whether the next token names an op whose custom syntax cannot be read.
func (p *Parser) atUnknownSyntax() bool {
	if !p.AtKeyword() {
		return false
	}
	syntax := p.ops[p.text()]
	if syntax == nil {
		name, _, dotted := strings.Cut(p.text(), ".")
		if !dotted {
			return false
		}
		dialect := p.ctx.Dialect(name)
		if dialect == nil || dialect.Op(p.text()) == nil {
			return dialect == nil || dialect.Def().Partial
		}
		syntax = opSyntaxOf(dialect.Op(p.text()))
	}
	return syntax.format == nil && syntax.hooks.Parse == nil
}

// isShortOp reports whether a word is the name of an op of the default dialect.
func (p *Parser) isShortOp(word string) bool {
	dialect := p.ctx.Dialect(p.defaultDialect)
	return dialect != nil && dialect.Op(p.defaultDialect+"."+word) != nil
}

func (p *Parser) skipUnknownOp(f *frame, block *mlir.Block) {
	end, closed := mlirtext.StatementEnd(p.src, p.tok.Start, p.isShortOp)
	if !closed {
		p.Failf("a bracket in '%s' is never closed", clip(p.text()))
	}
	parts := mlir.Parts{Loc: p.Loc()}
	for _, name := range f.names {
		if int64(len(parts.Results))+name.count > mostUnknownResults {
			p.FailAt(name.loc, "an op in unknown syntax may have at most %d results", mostUnknownResults)
		}
		parts.Results = append(parts.Results, slices.Repeat([]mlir.Type{p.wild}, int(name.count))...)
	}
	p.builder.Point = mlir.AtEnd(block)
	p.nameResults(p.builder.Build(p.ctx.OpNamed(verbatimOp), &parts), f.names)
	if p.piece != nil {
		p.piece.Unknown = append(p.piece.Unknown, block.Last())
	}
	p.tok.Jump(end)
}

// adoptType gives an unknown op's result the type of its first use, and reports whether v is one.
func (p *Parser) adoptType(v *mlir.Value, t mlir.Type) bool {
	if p.wild == nil || v.Type() != p.wild {
		return false
	}
	v.SetType(t)
	return true
}
