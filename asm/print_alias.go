package asm

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

// aliases holds the names that a file gives to types and attributes.
type aliases struct {
	found map[mlir.Attribute]*aliasEntry
	// locs has the locations, which are many, and quicker to find without an interface.
	locs locIndex
	// named lists the entries that have names, in the order of their definitions.
	named []*aliasEntry
}

type aliasEntry struct {
	value mlir.Attribute
	// The name is stem, followed by number unless that is 0. There is none if stem is empty.
	stem   string
	number int32
	// depth is 0 if neither the value nor anything in it has an alias, and otherwise above that of its parts.
	depth int32
	// deferred says that only ops' locations refer to the value, so it may be defined last.
	deferred bool
}

func (t *aliases) find(a mlir.Attribute) *aliasEntry {
	if loc, ok := a.(mlir.Location); ok {
		return t.locs.find(loc)
	}
	return t.found[a]
}

func (p *Printer) aliasName(e *aliasEntry) {
	if p.Text(e.stem); e.number > 0 {
		p.Int(int64(e.number))
	}
}

// opLoc is [mlir.Writer.BareLoc], without allocating for a location that has an alias.
func (p *Printer) opLoc(loc mlir.Location) {
	if p.aliases != nil {
		if e := p.aliases.locs.find(loc); e != nil {
			p.aliasName(e)
			return
		}
	}
	p.BareLoc(loc)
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
		if e := p.aliases.find(a); e != nil && e.stem != "" {
			p.aliasName(e)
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
	named := p.aliases.named
	p.inBatches((len(named)+aliasesPerBatch-1)/aliasesPerBatch, func(p *Printer, i int) {
		for _, e := range named[i*aliasesPerBatch : min((i+1)*aliasesPerBatch, len(named))] {
			if e.deferred == deferred {
				p.aliasName(e)
				p.Text(" = ")
				p.Unaliased(e.value, mlir.KeepType)
				p.Text("\n")
				p.flushIfFull()
			}
		}
	})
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
	c.number(kept)
	return &c.aliases
}

// An aliasGroup is the aliases that are defined together, in the order that they were found.
type aliasGroup struct {
	depth int32
	sigil byte // '!' sorts first
	stem  string
}

// number sorts the named entries and gives them their whole names.
func (c *collector) number(kept *keeping) {
	groups := map[aliasGroup][]*aliasEntry{}
	for _, e := range c.named {
		group := aliasGroup{e.depth, '#', e.stem}
		if _, ok := e.value.(mlir.Type); ok {
			group.sigil = '!'
		}
		groups[group] = push(groups[group], e)
	}
	c.named = c.named[:0]
	counts := map[string]int{}
	for _, group := range slices.SortedFunc(maps.Keys(groups), func(a, b aliasGroup) int {
		return cmp.Or(cmp.Compare(a.depth, b.depth), cmp.Compare(a.sigil, b.sigil), strings.Compare(a.stem, b.stem))
	}) {
		name := group.stem
		if classes[name[len(name)-1]]&isDigit != 0 {
			name += "_"
		}
		first, later, n := string(group.sigil)+group.stem, string(group.sigil)+name, counts[name]
		for _, e := range groups[group] {
			for kept != nil && kept.defines(later, n) {
				n++
			}
			if e.stem, e.number = later, int32(n); n == 0 {
				e.stem = first
			}
			n++
		}
		counts[name], c.named = n, append(c.named, groups[group]...)
	}
}

func (c *collector) visit(a mlir.Attribute) bool {
	if c.p.keeping != nil && c.p.needsNoAlias(a, c.deferred) {
		return true
	}
	if loc, ok := a.(mlir.Location); ok {
		c.location(loc)
		return true
	}
	e := c.found[a]
	isNew := e == nil
	if isNew {
		e = &aliasEntry{value: a, deferred: c.deferred}
		c.found[a] = e
		if name := mlir.AliasOf(a); name != "" {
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
	e := c.locs.find(loc)
	isNew := e == nil
	if isNew {
		e = &aliasEntry{value: loc, stem: "loc", depth: 1, deferred: c.deferred}
		c.locs.add(loc, e)
		c.named = push(c.named, e)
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

func (c *collector) op(op *mlir.Op) {
	locations := c.p.options.Locations
	if locations && (op.Prev() == nil || op.Prev().Loc() != op.Loc()) {
		c.deferred = true
		c.visitLoc(op.Loc())
		c.deferred = false
	}
	if !c.addsNothing(op) || locations && len(op.Regions()) > 0 {
		length := len(c.p.Buf)
		c.p.opBody(op)
		c.p.Buf = c.p.Buf[:length]
		return
	}
	for _, r := range op.Regions() {
		c.region(r, 0)
	}
}

// addsNothing reports whether all that the op itself prints is plain or has been found.
func (c *collector) addsNothing(op *mlir.Op) bool {
	for _, a := range op.Props() {
		if a != nil && !mlir.IsPlain(a) && !c.foundAtTop(op, a) {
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

// foundAtTop is false for an op with regions, as only its printer knows in which order they come.
func (c *collector) foundAtTop(op *mlir.Op, a mlir.Attribute) bool {
	e := c.found[a]
	return e != nil && !e.deferred && len(op.Regions()) == 0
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
