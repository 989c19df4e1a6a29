package lsp

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"slices"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/asm/live"
	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/mlir"
)

// A symbolIndex knows the text of all ops that can be symbols or hold some.
type symbolIndex struct {
	mlir.Symbols
	*part
	extents map[*mlir.Op]live.Range
	inOrder []*mlir.Op
}

func (p *part) indexSymbols(ctx context.Context) (*symbolIndex, error) {
	inner := map[*mlir.Op]live.Range{}
	for op, r := range p.Extents() {
		if op.Has(mlir.HasSymbolTable) || !op.Has(mlir.IsolatedFromAbove) || !holdsTable(op) {
			continue
		}
		scope, err := p.ScopeAt(ctx, r.Start)
		if err != nil {
			return nil, err
		}
		for _, s := range scope.Spans {
			if s.Kind == asm.OpSpan {
				inner[s.Op] = live.Range{Start: s.Start, End: s.End}
			}
		}
	}
	x := &symbolIndex{part: p, extents: p.Extents()}
	maps.Copy(x.extents, inner)
	x.inOrder = slices.SortedFunc(maps.Keys(x.extents), func(a, b *mlir.Op) int { return x.extents[a].Start - x.extents[b].Start })
	return x, nil
}

func holdsTable(op *mlir.Op) bool {
	for inner := range op.Walk() {
		if len(inner.Regions()) > 0 && inner.Has(mlir.HasSymbolTable) {
			return true
		}
	}
	return false
}

// ownerOf returns the innermost known op at an offset, or else the root.
func (x *symbolIndex) ownerOf(offset int) *mlir.Op {
	after, _ := slices.BinarySearchFunc(x.inOrder, offset+1, func(op *mlir.Op, offset int) int { return x.extents[op].Start - offset })
	if after == 0 {
		return x.Root()
	}
	op := x.inOrder[after-1]
	for op != nil && !x.extents[op].Holds(offset) {
		op = op.Parent()
	}
	return cmp.Or(op, x.Root())
}

// nameOf returns the token that names a symbol.
func (x *symbolIndex) nameOf(ctx context.Context, op *mlir.Op) (token, bool) {
	name, _ := mlir.SymbolNameOf(op)
	r := x.extents[op]
	generic := r.Start < r.End && x.text[r.Start] == '"'
	for t := range tokensIn(ctx, x.text, r) {
		if t.role == symbolName && t.symbol() == name && (!generic || t.kind == lex.String) && x.ownerOf(t.Start) == op {
			return t, true
		}
	}
	return token{}, false
}

// spelling yields each token of a range that spells a name, with the symbol that it means, if any.
func (x *symbolIndex) spelling(ctx context.Context, r live.Range, name string) iter.Seq2[token, *mlir.Op] {
	return func(yield func(token, *mlir.Op) bool) {
		var path []string // of a nested reference, so far
		for t := range tokensIn(ctx, x.text, r) {
			if t.text != ":" && (t.role != symbolName || t.previous != ":") {
				path = path[:0]
			}
			if t.role != symbolName {
				continue
			}
			path = append(path, t.symbol())
			if t.symbol() == name && !yield(t, x.resolve(ctx, t, path)) {
				return
			}
		}
	}
}

func (x *symbolIndex) resolve(ctx context.Context, t token, path []string) *mlir.Op {
	owner := x.ownerOf(t.Start)
	if owner == nil {
		return nil
	}
	if own, _ := mlir.SymbolNameOf(owner); own == t.symbol() {
		if name, _ := x.nameOf(ctx, owner); name.Range == t.Range {
			return owner
		}
	}
	ir := owner.Context()
	ref := ir.SymbolRefAttr(path[0], path[1:]...)
	if t.kind == lex.String {
		return x.soughtByName(ctx, owner, t, ref)
	}
	if info := opNamed(ir, t.previous); info != nil && !info.Has(mlir.Symbol) && slices.ContainsFunc(info.Props(), isBareName) {
		return nil // It only looks like a reference, as the target of stablehlo.custom_call does.
	}
	return x.Resolve(owner, ref)
}

func isBareName(p mlir.Prop) bool { return p.Is == mlir.SymbolName }

// soughtByName returns the symbol for a sym_name that defines none. In the custom syntax of a known op, such as
// transform.structured.match, it is the nearest of that name around the op.
func (x *symbolIndex) soughtByName(ctx context.Context, owner *mlir.Op, at token, ref *mlir.SymbolRefAttr) *mlir.Op {
	before := slices.Collect(tokensIn(ctx, x.text, live.Range{Start: lineAround(x.text, at.Start).Start, End: at.Start}))
	if !slices.ContainsFunc(before, func(t token) bool { return opNamed(owner.Context(), t.text) != nil }) {
		return nil
	}
	for op := owner; op != nil; op = op.Parent() {
		if found := x.Resolve(op, ref); found != nil {
			return found
		}
	}
	return nil
}

// meaning returns the symbol that a token stands for, or nil.
func (x *symbolIndex) meaning(ctx context.Context, at token) *mlir.Op {
	for t, op := range x.spelling(ctx, lineAround(x.text, at.Start), at.symbol()) {
		if t.Range == at.Range {
			return op
		}
	}
	return nil
}

func (x *symbolIndex) occurrences(ctx context.Context, at token) (o occurrences) {
	meant := x.meaning(ctx, at)
	if meant == nil {
		return o
	}
	if name, ok := x.nameOf(ctx, meant); ok {
		o.definition = &name.Range
	}
	o.all = func(yield func(token) bool) {
		for t, op := range x.spelling(ctx, whole(x.text), at.symbol()) {
			if op == meant && !yield(t) {
				return
			}
		}
	}
	o.isTaken = func(name string) bool {
		return meant.Parent() != nil && x.Table(meant.Parent()).Lookup(token{text: name}.symbol()) != nil
	}
	o.isUnsure = func() bool { return x.isInAliasAndNested(ctx, at.symbol()) }
	return o
}

// isInAliasAndNested reports whether the definition of an alias mentions a name that an inner symbol table has.
func (x *symbolIndex) isInAliasAndNested(ctx context.Context, name string) bool {
	isNested := func(op *mlir.Op) bool {
		own, _ := mlir.SymbolNameOf(op)
		return own == name && op != x.Root() && op.Parent() != x.Root()
	}
	if !slices.ContainsFunc(x.inOrder, isNested) {
		return false
	}
	for t := range x.spelling(ctx, whole(x.text), name) {
		// Only aliases stand outside all ops. A path there says which table it means.
		if !x.extents[x.ownerOf(t.Start)].Holds(t.Start) && t.previous != ":" {
			return true
		}
	}
	return false
}

func (d *document) symbols(ctx context.Context, _ query) ([]protocol.DocumentSymbol, error) {
	if err := d.read(ctx); err != nil {
		return nil, err
	}
	list := []protocol.DocumentSymbol{}
	for _, p := range d.parts {
		x, err := p.indexSymbols(ctx)
		if err != nil {
			return nil, err
		}
		if p.Root() != nil {
			list = append(list, d.symbolsOf(ctx, x, p.Root())...)
		}
	}
	return list, nil
}

// symbolsOf returns op with the symbols in it, or only those if it has no name.
func (d *document) symbolsOf(ctx context.Context, x *symbolIndex, op *mlir.Op) []protocol.DocumentSymbol {
	var children []protocol.DocumentSymbol
	if op.MightHave(mlir.HasSymbolTable) {
		for _, region := range op.Regions() {
			for child := range region.Ops() {
				children = append(children, d.symbolsOf(ctx, x, child)...)
			}
		}
	}
	name, named := mlir.SymbolNameOf(op)
	if !named {
		return children
	}
	at, written := x.nameOf(ctx, op)
	if !written {
		return children
	}
	symbol := protocol.DocumentSymbol{
		Name: "@" + name, Kind: protocol.SymbolKindVariable, Children: children,
		Range: d.rangeIn(x.part, x.extents[op]), SelectionRange: d.rangeIn(x.part, at.Range),
	}
	if op.Def() != nil {
		symbol.Detail = new(op.Name())
	}
	if op.Has(mlir.FunctionLike) {
		symbol.Kind = protocol.SymbolKindFunction
	} else if op.Has(mlir.HasSymbolTable) {
		symbol.Kind = protocol.SymbolKindNamespace
	}
	return []protocol.DocumentSymbol{symbol}
}
