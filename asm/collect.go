package asm

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/internal/plumbing"
	"github.com/gomlir/gomlir/mlir"
)

// A collector finds aliases in the order that upstream does, by a dry run of the
// printer over the ops that might have any.
type collector struct {
	aliases
	p *Printer
	// parent is the entry whose parts are being visited.
	parent   *aliasEntry
	deferred bool
	root     *mlir.Op
	// scout is set if this collector only lists what ops use, for another to visit.
	scout *scout
}

func newCollector(o PrintOptions) *collector {
	c := &collector{p: newPrinter(o, nil, nil)}
	c.p.collector, c.p.hooks().Alias = c, c.visit
	c.p.hooks().Elide = func(mlir.ElementsAttr) bool { return true }
	return c
}

func collectAliases(root *mlir.Op, o PrintOptions, kept *keeping) *aliases {
	c := newCollector(o)
	c.root, c.p.keeping, c.others = root, kept, map[mlir.Attribute]*aliasEntry{}
	c.op(root)
	c.number(kept)
	return &c.aliases
}

// An aliasGroup is the aliases that are defined together, in the order that they were found.
type aliasGroup struct {
	depth int32
	sigil byte // '!' sorts first
	stem  string
}

// A groupSpan is where a group's entries go in the sorted list.
type groupSpan struct{ size, next int }

// number sorts the named entries and gives them their whole names.
func (c *collector) number(kept *keeping) {
	spans := map[aliasGroup]*groupSpan{}
	spanOf := make([]*groupSpan, len(c.named))
	var last aliasGroup
	var span *groupSpan
	for i, e := range c.named {
		if group := e.group(); span == nil || group != last {
			if last, span = group, spans[group]; span == nil {
				span = new(groupSpan)
				spans[group] = span
			}
		}
		spanOf[i] = span
		span.size++
	}
	groups := slices.SortedFunc(maps.Keys(spans), func(a, b aliasGroup) int {
		return cmp.Or(cmp.Compare(a.depth, b.depth), cmp.Compare(a.sigil, b.sigil), strings.Compare(a.stem, b.stem))
	})
	total := 0
	for _, group := range groups {
		spans[group].next, total = total, total+spans[group].size
	}
	sorted := make([]*aliasEntry, total)
	for i, e := range c.named {
		sorted[spanOf[i].next] = e
		spanOf[i].next++
	}
	counts := map[string]int{}
	for _, group := range groups {
		span := spans[group]
		group.name(sorted[span.next-span.size:span.next], counts, kept)
	}
	c.named = sorted
}

func (e *aliasEntry) group() aliasGroup {
	if _, ok := e.value.(mlir.Type); ok {
		return aliasGroup{e.depth, '!', e.stem}
	}
	return aliasGroup{e.depth, '#', e.stem}
}

// name numbers the group's entries, going on from the counts of the groups before it.
func (g aliasGroup) name(entries []*aliasEntry, counts map[string]int, kept *keeping) {
	name := g.stem
	if lex.Digit.Has(name[len(name)-1]) {
		name += "_"
	}
	first, later, n := string(g.sigil)+g.stem, string(g.sigil)+name, counts[name]
	for _, e := range entries {
		for kept != nil && kept.defines(later, n) {
			n++
		}
		if e.stem, e.number = later, int32(n); n == 0 {
			e.stem = first
		}
		n++
	}
	counts[name] = n
}

func (c *collector) visit(a mlir.Attribute) bool {
	if c.p.keeping != nil && c.p.needsNoAlias(a, c.deferred) {
		return true
	}
	if loc, ok := a.(mlir.Location); ok {
		c.location(loc)
		return true
	}
	if c.scout != nil {
		c.scout.note(a)
		return true
	}
	e := c.find(a)
	isNew := e == nil
	if isNew {
		e = c.add(a)
		e.deferred = c.deferred
		if name := AliasName(a); name != "" {
			e.stem, e.depth, c.named = sanitize(name, "$_-"), 1, push(c.named, e)
		}
	}
	if isNew || c.movesToTop(e) {
		parent, length := c.parent, len(c.p.Buf)
		c.parent = e
		c.p.Unaliased(a, mlir.KeepType)
		c.parent, c.p.Buf = parent, c.p.Buf[:length]
	}
	c.use(e)
	return true
}

// visitLoc is visit for a location.
func (c *collector) visitLoc(loc mlir.Location) {
	if c.p.keeping == nil || !c.p.needsNoAlias(loc, c.deferred) {
		c.location(loc)
	}
}

func (c *collector) location(loc mlir.Location) {
	if c.scout != nil {
		c.scout.noteLoc(loc, c.deferred)
		return
	}
	e := c.findLoc(loc)
	isNew := e == nil
	if isNew {
		e = c.add(loc)
		e.stem, e.depth, e.deferred, c.named = "loc", 1, c.deferred, push(c.named, e)
	}
	if isNew || c.movesToTop(e) {
		parent, length := c.parent, len(c.p.Buf)
		if c.parent = e; loc.Metadata() != nil {
			c.p.Attr(loc.Metadata())
		}
		for _, child := range loc.Children() {
			if loc.Kind() != mlir.NameLoc || child.Kind() != mlir.UnknownLoc {
				c.visitLoc(child)
			}
		}
		c.parent, c.p.Buf = parent, c.p.Buf[:length]
	}
	c.use(e)
}

// use notes that what is being visited refers to e.
func (c *collector) use(e *aliasEntry) {
	if c.parent != nil && e.depth > 0 {
		c.parent.depth = max(c.parent.depth, e.depth+1)
	}
}

// movesToTop reports whether e was deferred until this use, so that its parts must move too.
func (c *collector) movesToTop(e *aliasEntry) bool {
	if c.deferred || !e.deferred {
		return false
	}
	e.deferred = false
	return true
}

// AliasName returns the name under which the printer writes a once, at the top or
// the bottom of a file, or "" if it writes a in place.
func AliasName(a mlir.Attribute) string {
	switch a := a.(type) {
	case mlir.Location:
		return "loc"
	case mlir.Aliased:
		return a.Alias()
	case mlir.Defined:
		if def := a.Info().AttrDef(); def != nil {
			return def.Alias
		}
	case *mlir.AffineMapAttr:
		return "map"
	case *mlir.IntegerSetAttr:
		return "set"
	case *mlir.DistinctAttr:
		if a.Referenced() != mlir.Attribute(mlir.UnitValue) {
			return "distinct"
		}
	case *mlir.TupleType:
		if len(a.Elems()) > plumbing.LongTuple {
			return "tuple"
		}
	}
	return ""
}
