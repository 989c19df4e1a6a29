package asm

import (
	"github.com/gomlir/gomlir/internal/plumbing"
	"github.com/gomlir/gomlir/mlir"
)

// A collector finds aliases in the order that upstream does, by a dry run of the
// printer over the ops that might have any.
type collector struct {
	aliases
	groups aliasGroups
	// ungrouped has the entries that join their groups only in the end. See [collector.groupsAtOnce].
	ungrouped []*aliasEntry
	p         *Printer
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
	for _, e := range c.ungrouped {
		c.groups.named(AliasName(e.value), e).add(e)
	}
	c.named = c.groups.number(kept)
	return &c.aliases
}

// groupsAtOnce reports whether the first visit of e settles its depth, and otherwise notes e for later. With a keeper it may not:
// what moves to the top needs new aliases for those of its parts that the file defines at its end.
func (c *collector) groupsAtOnce(e *aliasEntry) bool {
	if c.p.keeping != nil {
		c.ungrouped = push(c.ungrouped, e)
	}
	return c.p.keeping == nil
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
	e, name := c.find(a), ""
	isNew, joins := e == nil, false
	if isNew {
		e = c.add(a)
		e.deferred = c.deferred
		if name = AliasName(a); name != "" {
			e.depth, joins = 1, c.groupsAtOnce(e)
		}
	}
	if isNew || c.movesToTop(e) {
		parent, length := c.parent, len(c.p.Buf)
		c.parent = e
		c.p.Unaliased(a, mlir.KeepType)
		c.parent, c.p.Buf = parent, c.p.Buf[:length]
	}
	if joins {
		c.groups.named(name, e).add(e)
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
	isNew, joins := e == nil, false
	if isNew {
		e = c.add(loc)
		e.depth, e.deferred, joins = 1, c.deferred, c.groupsAtOnce(e)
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
	if joins {
		c.groups.ofLocation(e).add(e)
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
