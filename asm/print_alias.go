package asm

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

// aliases holds the names that a file gives to types and attributes.
type aliases struct {
	found map[mlir.Attribute]*aliasEntry
	// named lists the entries that have names, in the order of their definitions.
	named []*aliasEntry
}

type aliasEntry struct {
	value mlir.Attribute
	name  string
	// depth is 0 if neither the value nor anything in it has an alias, and otherwise above that of its parts.
	depth int
	// deferred says that only ops' locations refer to the value, so it may be defined last.
	deferred bool
	parts    []*aliasEntry
}

// alias is the writer's hook.
func (p *Printer) alias(a mlir.Attribute) bool {
	if p.keeping != nil {
		if name := p.keptAlias(a); name != "" {
			p.Text(name)
			return true
		}
	}
	if p.aliases != nil {
		if e := p.aliases.found[a]; e != nil && e.name != "" {
			p.Text(e.name)
			return true
		}
	}
	switch a.(type) {
	case *mlir.DistinctAttr, *mlir.ResourceAttr:
		p.ordered = true
	}
	return false
}

func (p *Printer) aliasDefinitions(deferred bool) {
	for _, e := range p.aliases.named {
		if e.deferred == deferred {
			p.Text(e.name)
			p.Text(" = ")
			p.Unaliased(e.value, mlir.KeepType)
			p.Text("\n")
			p.flushIfFull()
		}
	}
}

// A collector finds aliases in the order that upstream does, by a dry run of the
// printer over the ops that might have any.
type collector struct {
	aliases
	p *Printer
	// parent is the entry whose parts are being visited.
	parent   *aliasEntry
	deferred bool
}

func collectAliases(root *mlir.Op, o PrintOptions, kept *keeping) *aliases {
	c := &collector{p: newPrinter(o, nil, nil)}
	c.found, c.p.collector, c.p.Alias = map[mlir.Attribute]*aliasEntry{}, c, c.visit
	c.p.Elide = func(mlir.ElementsAttr) bool { return true }
	c.p.keeping = kept
	c.op(root)

	isAttr := func(e *aliasEntry) int {
		if _, ok := e.value.(mlir.Type); ok {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(c.named, func(a, b *aliasEntry) int {
		return cmp.Or(a.depth-b.depth, isAttr(a)-isAttr(b), strings.Compare(a.name, b.name))
	})
	counts := map[string]int{}
	for _, e := range c.named {
		name := e.name
		if classes[name[len(name)-1]]&isDigit != 0 {
			name += "_"
		}
		for kept != nil && kept.defines("!#"[isAttr(e):][:1]+name, counts[name]) {
			counts[name]++
		}
		if n := counts[name]; n > 0 {
			e.name = name + strconv.Itoa(n)
		}
		counts[name]++
		e.name = "!#"[isAttr(e):][:1] + e.name
	}
	return &c.aliases
}

func (c *collector) visit(a mlir.Attribute) bool {
	if c.p.keeping != nil && c.p.needsNoAlias(a, c.deferred) {
		return true
	}
	e := c.found[a]
	if e == nil {
		e = &aliasEntry{value: a, deferred: c.deferred}
		c.found[a] = e
		if name := mlir.AliasOf(a); name != "" {
			e.name, e.depth, c.named = sanitize(name, "$_-"), 1, append(c.named, e)
		}
		parent, length := c.parent, len(c.p.Buf)
		c.parent = e
		c.p.Unaliased(a, mlir.KeepType)
		c.parent, c.p.Buf = parent, c.p.Buf[:length]
	} else if !c.deferred {
		e.keepAtTop()
	}
	if parent := c.parent; parent != nil && e.depth > 0 {
		if parent.depth = max(parent.depth, e.depth+1); parent.deferred {
			parent.parts = append(parent.parts, e)
		}
	}
	return true
}

func (e *aliasEntry) keepAtTop() {
	if e.deferred {
		e.deferred = false
		for _, part := range e.parts {
			part.keepAtTop()
		}
	}
}

func (c *collector) op(op *mlir.Op) {
	locations := c.p.options.Locations
	if locations {
		c.deferred = true
		c.visit(op.Loc())
		c.deferred = false
	}
	if !isPlainOp(op) || locations && len(op.Regions()) > 0 {
		length := len(c.p.Buf)
		c.p.opBody(op)
		c.p.Buf = c.p.Buf[:length]
		return
	}
	for _, r := range op.Regions() {
		c.region(r, 0)
	}
}

// isPlainOp reports whether nothing that the op itself prints can have an alias.
func isPlainOp(op *mlir.Op) bool {
	for _, a := range op.Props() {
		if a != nil && !mlir.IsPlain(a) {
			return false
		}
	}
	for _, r := range op.Regions() {
		if !havePlainTypes(r.Args()) {
			return false
		}
	}
	return (op.Attrs() == nil || mlir.IsPlain(op.Attrs())) && havePlainTypes(op.Operands()) && havePlainTypes(op.Results())
}

func havePlainTypes(values []*mlir.Value) bool {
	for _, v := range values {
		if !mlir.IsPlain(v.Type()) {
			return false
		}
	}
	return true
}

func (c *collector) region(r *mlir.Region, style RegionStyle) {
	for b := r.Entry(); b != nil; b = b.Next() {
		if b != r.Entry() || style&HideArgs == 0 {
			for _, arg := range b.Args() {
				if t := arg.Type(); !mlir.IsPlain(t) {
					c.visit(t)
				}
				c.p.argLoc(arg)
			}
		}
		for op, end := b.First(), hiddenOp(b, style); op != end; op = op.Next() {
			c.op(op)
		}
	}
}

func (c *collector) genericOp(op *mlir.Op) {
	for _, r := range op.Regions() {
		c.region(r, 0)
	}
	c.p.TypesOf(op.Operands())
	c.p.TypesOf(op.Results())
	c.p.sortedDict("", append(op.AppendProps(nil), op.Attrs().Entries()...))
}
