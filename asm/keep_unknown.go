package asm

import (
	"slices"

	"github.com/gomlir/gomlir/asm/internal/mlirtext"
	"github.com/gomlir/gomlir/mlir"
)

// keepAsText replaces each op that holds unknown syntax, and that stands where no values can be seen.
func (k *Keeper) keepAsText(p *Parser, root *mlir.Op) {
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
				p.FailAt(s.op.Loc(), "the syntax of '%s' is unknown, and it cannot be kept apart from the values around it: "+
					"put them in a function", clip(s.name))
			}
		}
		if kept[op.Parent()] == nil {
			tables = append(tables, op.Parent())
		}
		kept[op.Parent()] = append(kept[op.Parent()], k.replaceByText(p.builder, op))
	}
	for _, table := range tables {
		if !table.Erased() {
			k.standIn(table, kept[table])
		}
	}
}

func (k *Keeper) replaceByText(b *mlir.Builder, op *mlir.Op) *statement {
	s := k.ops.Get(op)
	if !s.Verbatim {
		b.Point = mlir.Before(op)
		name := mlir.With(mlir.SymbolNameProp, op.Attr(mlir.SymbolNameProp))
		s.op = b.Build(op.Context().OpNamed(verbatimOp), &mlir.Parts{Loc: op.Loc()}, name)
		s.Verbatim = true
		k.ops.Set(s.op, s)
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
		if name := mlirtext.FirstSymbol(k.text[s.Start:s.End]); !named && name != "" && !defined[name] {
			s.op.SetAttr(mlir.SymbolNameProp, ctx.StringAttr(name))
			defined[name] = true
		}
	}
	kept[0].op.SetAttr("uses", ctx.ArrayAttr(appendSymbols(nil, table, nil)...))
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
