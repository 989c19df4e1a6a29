package lsp

import (
	"context"
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/asm/live"
	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/mlir"
)

// An offer collects what may replace the word before the cursor. The editor narrows it down as the word grows.
type offer struct {
	ir       *mlir.Context
	word     string
	replaced protocol.Range
	items    []protocol.CompletionItem
	seen     map[string]bool
}

// newOffer takes the word that ends at an offset, with its sigil if that is one of those given.
func (d *document) newOffer(offset int, sigils string) *offer {
	start := wordAround(d.text, offset).Start
	if start > 0 && strings.IndexByte(sigils, d.text[start-1]) >= 0 {
		start--
	}
	replaced := d.positions(live.Range{Start: start, End: offset})
	return &offer{ir: d.server.ir, word: d.text[start:offset], replaced: replaced, seen: map[string]bool{}}
}

func (o *offer) add(label string, kind protocol.CompletionItemKind, detail string) {
	if o.seen[label] {
		return
	}
	item := protocol.CompletionItem{Label: label, Kind: &kind, TextEdit: protocol.TextEdit{Range: o.replaced, NewText: label}}
	if detail != "" {
		item.Detail = &detail
	}
	o.items, o.seen[label] = append(o.items, item), true
}

// dialects returns the one that the word names before its dot, or else all.
func (o *offer) dialects() (list []*mlir.DialectInfo) {
	prefix, _, dotted := strings.Cut(strings.TrimLeft(o.word, "#!"), ".")
	for _, name := range o.ir.DialectNames() {
		if !dotted || name == prefix {
			list = append(list, o.ir.Dialect(name))
		}
	}
	return list
}

func summary(doc string) string {
	sentence, _, _ := strings.Cut(strings.Join(strings.Fields(doc), " "), ". ")
	return strings.TrimSuffix(sentence, ".")
}

// addOps also offers the ops of one dialect without their prefix.
func (o *offer) addOps(defaultDialect string) {
	for _, dialect := range o.dialects() {
		for info := range dialect.Ops() {
			o.add(info.Name(), protocol.CompletionItemKindFunction, summary(info.Def().Doc))
			if short, ok := strings.CutPrefix(info.Name(), defaultDialect+"."); ok && !strings.Contains(short+o.word, ".") {
				o.add(short, protocol.CompletionItemKindFunction, summary(info.Def().Doc))
			}
		}
	}
}

func (o *offer) addTypesOrAttrs(sigil string) {
	for _, dialect := range o.dialects() {
		for info := range dialect.Attrs() {
			if def := info.TypeDef(); def != nil && sigil == "!" {
				o.add(sigil+info.Name(), protocol.CompletionItemKindClass, summary(def.Doc))
			} else if def == nil && sigil == "#" {
				o.add(sigil+info.Name(), protocol.CompletionItemKindStruct, summary(info.AttrDef().Doc))
			}
		}
	}
}

// addCases offers those of the enums among some properties.
func (o *offer) addCases(props mlir.Props) {
	for i := range props {
		kind := props[i].Kind()
		if kind.Elem != nil {
			kind = kind.Elem.Kind()
		}
		if kind.Enum == nil {
			continue
		}
		for _, c := range kind.Enum.Cases {
			o.add(c.Name, protocol.CompletionItemKindEnumMember, props[i].Name)
		}
	}
}

func (o *offer) addBuiltinTypes() {
	for name := range strings.FieldsSeq("i1 i8 i16 i32 i64 index f16 bf16 f32 f64 complex memref tensor tuple vector") {
		o.add(name, protocol.CompletionItemKindClass, "")
	}
}

// opNamed returns nil if there is no such op.
func opNamed(ir *mlir.Context, name string) *mlir.OpInfo {
	prefix, _, _ := strings.Cut(name, ".")
	if dialect := ir.Dialect(prefix); dialect != nil {
		return dialect.Op(name)
	}
	return nil
}

func (d *document) complete(ctx context.Context, q query) ([]protocol.CompletionItem, error) {
	p, offset, err := d.partAt(ctx, q.Position)
	if err != nil {
		return nil, err
	}
	o := d.newOffer(p.Start+offset, "%^@#!")
	start := max(offset-len(o.word), 0)
	line := live.Range{Start: lineAround(p.text, start).Start, End: start}
	before := slices.Collect(tokensIn(ctx, p.text, line))
	if n := len(before); n > 0 {
		line.Start = before[n-1].End
		if before[n-1].kind == lex.Invalid && before[n-1].text[0] == '"' && n > 1 && before[n-2].text != "=" {
			return nil, nil // in a string
		}
	}
	if strings.Contains(p.text[line.Start:line.End], "//") {
		return nil, nil
	}
	switch sigil := o.word[:min(len(o.word), 1)]; sigil {
	case "%", "^":
		err = p.offerLocals(ctx, o, start)
	case "@":
		err = p.offerSymbols(ctx, o, start, before)
	case "#", "!":
		p.offerAliases(ctx, o, sigil)
		o.addTypesOrAttrs(sigil)
	default:
		err = p.offerWords(ctx, o, start, before)
	}
	return o.items, err
}

func (p *part) offerLocals(ctx context.Context, o *offer, offset int) error {
	ls, err := p.localsAt(ctx, offset)
	if err != nil {
		return err
	}
	line := lineAround(p.text, offset)
	var region live.Range // the innermost, whose blocks alone can be named
	for _, s := range ls.Spans {
		if s.Kind == asm.RegionSpan && s.Start <= offset && offset <= s.End && s.Start >= region.Start {
			region = live.Range{Start: s.Start, End: s.End}
		}
	}
	for _, l := range slices.Backward(ls.all) {
		switch {
		case l.name[0] != o.word[0] || !l.visible.Holds(offset):
		case l.values == nil && l.visible == region:
			o.add(l.name, protocol.CompletionItemKindReference, "")
		case l.values != nil && l.Start < line.Start && !isDefinedAround(ls.Scope, l.values[0], offset):
			o.add(l.name, protocol.CompletionItemKindVariable, typesOf(l.values))
		}
	}
	return nil
}

// isDefinedAround reports whether an offset is within the op that defines a value.
func isDefinedAround(scope live.Scope, v *mlir.Value, offset int) bool {
	if v.IsArg() || len(v.Op().Regions()) == 0 {
		return false
	}
	inner, _ := opAt(scope, offset)
	return inner != nil && v.Op().Contains(inner)
}

func (p *part) offerSymbols(ctx context.Context, o *offer, offset int, before []token) error {
	x, err := p.indexSymbols(ctx)
	if err != nil || p.Root() == nil {
		return err
	}
	table := mlir.NearestSymbolTable(x.ownerOf(offset))
	if n := len(before); n >= 3 && before[n-3].role == symbolName && before[n-2].text+before[n-1].text == "::" {
		table = x.meaning(ctx, before[n-3])
	}
	if table == nil || len(table.Regions()) == 0 {
		return nil
	}
	for op := range table.Region(0).Ops() {
		if name, ok := mlir.SymbolNameOf(op); ok && isRead(op) {
			o.add(o.ir.SymbolRefAttr(name).String(), protocol.CompletionItemKindFunction, op.Name())
		}
	}
	return nil
}

func (p *part) offerAliases(ctx context.Context, o *offer, sigil string) {
	const most = 1000 // Printers make far more, which nobody types.
	for t := range tokensIn(ctx, p.text, whole(p.text)) {
		if len(o.items) == most {
			return
		}
		if t.definesAlias() && strings.HasPrefix(t.text, o.word) && t.text[:1] == sigil {
			o.add(t.text, protocol.CompletionItemKindConstant, "")
		}
	}
}

// offerWords offers ops where one may start. Elsewhere it offers the cases of the attribute or op that is being written, and types.
func (p *part) offerWords(ctx context.Context, o *offer, offset int, before []token) error {
	scope, err := p.ScopeAt(ctx, offset)
	if err != nil {
		return err
	}
	name := slices.IndexFunc(before, func(t token) bool { return t.kind == lex.Keyword || t.kind == lex.String })
	if name < 0 && startsOp(before) {
		o.addOps(defaultDialectAt(scope, offset))
		return nil
	}
	if info := openAttr(o.ir, before); info != nil {
		o.addCases(info.Params())
		return nil
	}
	var info *mlir.OpInfo
	if name >= 0 {
		info = opNamed(o.ir, strings.Trim(before[name].text, `"`))
	}
	if op, _ := opAt(scope, offset); info == nil && op != nil {
		info = op.Info()
	}
	if info != nil {
		o.addCases(info.Props())
	}
	if slices.ContainsFunc(before, func(t token) bool { return t.text == ":" || t.text == "->" }) {
		o.addBuiltinTypes()
	}
	return nil
}

// startsOp reports whether the name of an op may follow the first tokens of a line, among which is no such name.
func startsOp(before []token) bool {
	n := len(before)
	return n == 0 || before[n-1].text == `"` || before[n-1].text == "=" && before[0].role == valueName
}

func defaultDialectAt(scope live.Scope, offset int) string {
	for _, s := range scope.Spans {
		if s.Kind == asm.RegionSpan && s.Start < offset && offset <= s.End {
			if parent := s.Region.Parent(); parent != nil && parent.Def() != nil {
				return parent.Def().DefaultDialect
			}
			return ""
		}
	}
	return mlir.Builtin.Name
}

// openAttr returns the innermost attribute whose '<' the tokens leave open, or nil.
func openAttr(ir *mlir.Context, tokens []token) *mlir.AttrInfo {
	depth := 0
	for _, t := range slices.Backward(tokens) {
		switch t.text {
		case ">":
			depth++
		case "<":
			depth--
		}
		if depth < 0 {
			name, isAttr := strings.CutPrefix(t.previous, "#")
			prefix, _, _ := strings.Cut(name, ".")
			if dialect := ir.Dialect(prefix); isAttr && dialect != nil {
				return dialect.Attr(name)
			}
			return nil
		}
	}
	return nil
}
