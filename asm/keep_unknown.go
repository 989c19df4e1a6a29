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

// atUnknownSyntax reports whether the next token names an op whose custom syntax cannot be read.
func (p *Parser) atUnknownSyntax() bool {
	name, _, dotted := strings.Cut(p.text(), ".")
	if !p.AtKeyword() || !dotted {
		return false
	}
	dialect := p.ctx.Dialect(name)
	if dialect == nil || dialect.Op(p.text()) == nil {
		return dialect == nil
	}
	syntax := opSyntaxOf(dialect.Op(p.text()))
	return syntax.format == nil && syntax.hooks.Parse == nil
}

func (p *Parser) skipOp(s *statement, block *mlir.Block, names []resultName) {
	end, closed := mlirtext.StatementEnd(p.src, p.tok.Start, func(word string) bool {
		dialect := p.ctx.Dialect(p.defaultDialect)
		return dialect != nil && dialect.Op(p.defaultDialect+"."+word) != nil
	})
	if !closed {
		p.Failf("a bracket in '%s' is never closed", clip(p.text()))
	}
	parts := mlir.Parts{Loc: p.Loc()}
	for _, name := range names {
		if int64(len(parts.Results))+name.count > mostUnknownResults {
			p.FailAt(name.loc, "an op in unknown syntax may have at most %d results", mostUnknownResults)
		}
		parts.Results = append(parts.Results, slices.Repeat([]mlir.Type{p.recorder.wild}, int(name.count))...)
	}
	p.builder.Point = mlir.AtEnd(block)
	p.nameResults(p.builder.Build(p.ctx.OpNamed(verbatimOp), &parts), names)
	p.tok.Jump(end)
	s.Verbatim, p.recorder.unknown = true, append(p.recorder.unknown, s)
}

// adoptType gives an unknown op's result the type of its first use, and reports whether v is one.
func (p *Parser) adoptType(v *mlir.Value, t mlir.Type) bool {
	if p.recorder == nil || v.Type() != p.recorder.wild {
		return false
	}
	v.SetType(t)
	return true
}

// keepAsText replaces each op that holds unknown syntax, and that stands where no values can be seen.
func (p *Parser) keepAsText(root *mlir.Op) {
	k := p.recorder.Keeper
	valueless := map[*mlir.Block]bool{}
	standsAlone := func(op *mlir.Op) bool {
		b := op.Block()
		alone, known := valueless[b]
		if !known {
			alone = b.Parent().Has(mlir.HasSymbolTable) && b.Parent().Has(mlir.IsolatedFromAbove) && len(b.Args()) == 0 &&
				!slices.ContainsFunc(slices.Collect(b.Ops()), func(op *mlir.Op) bool { return len(op.Results()) > 0 })
			valueless[b] = alone
		}
		return alone
	}
	var tables []*mlir.Op
	kept := map[*mlir.Op][]*statement{}
	for _, s := range k.unknown {
		if s.op.Erased() {
			continue
		}
		op := s.op
		for ; op == root || !standsAlone(op); op = op.Parent() {
			if op == root {
				p.FailAt(s.op.Loc(), "the syntax of '%s' is unknown, and it cannot be kept apart from the values around it: put them in a function", clip(s.name))
			}
		}
		if kept[op.Parent()] == nil {
			tables = append(tables, op.Parent())
		}
		kept[op.Parent()] = append(kept[op.Parent()], p.replaceByText(op))
	}
	for _, table := range tables {
		if !table.Erased() {
			k.standIn(table, kept[table])
		}
	}
}

func (p *Parser) replaceByText(op *mlir.Op) *statement {
	k := p.recorder
	s := k.ops[op]
	if !s.Verbatim {
		p.builder.Point = mlir.Before(op)
		s.op = p.builder.Build(p.ctx.OpNamed(verbatimOp), &mlir.Parts{Loc: op.Loc()}, mlir.With(mlir.SymbolNameProp, op.Attr(mlir.SymbolNameProp)))
		s.Verbatim, k.ops[s.op] = true, s
		op.Erase()
	}
	return s
}

// standIn makes the kept ops of a table define their symbols, and the first use all.
func (k *Keeper) standIn(table *mlir.Op, kept []*statement) {
	ctx, defined := table.Context(), map[string]bool{}
	for op := range table.Region(0).Ops() {
		name, _ := mlir.SymbolNameOf(op)
		defined[name] = true
	}
	for _, s := range kept {
		_, named := mlir.SymbolNameOf(s.op)
		if name := firstSymbol(k.text[s.Start:s.End]); !named && name != "" && !defined[name] {
			s.op.SetAttr(mlir.SymbolNameProp, ctx.StringAttr(name))
			defined[name] = true
		}
	}
	kept[0].op.SetAttr("uses", ctx.ArrayAttr(appendSymbols(nil, table, nil)...))
}

// firstSymbol returns the first @name before any bracket, which most syntax gives to the symbol that it defines.
func firstSymbol(text string) string {
	for t := mlirtext.Next(text, 0); t.Start < t.End && t.In(text) != "{"; t = mlirtext.Next(text, t.End) {
		switch word := t.In(text); {
		case strings.HasPrefix(word, `@"`) && !strings.Contains(word, `\`):
			return strings.Trim(word[1:], `"`)
		case word[0] == '@':
			return word[1:]
		}
	}
	return ""
}

func appendSymbols(refs []mlir.Attribute, table *mlir.Op, path []string) []mlir.Attribute {
	for op := range table.Region(0).Ops() {
		if name, ok := mlir.SymbolNameOf(op); ok {
			path := append(slices.Clip(path), name)
			if refs = append(refs, table.Context().SymbolRefAttr(path[0], path[1:]...)); op.Has(mlir.HasSymbolTable) && len(op.Regions()) == 1 {
				refs = appendSymbols(refs, op, path)
			}
		}
	}
	return refs
}
