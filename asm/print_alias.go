package asm

import "github.com/gomlir/gomlir/mlir"

// aliases holds the names that a file gives to types and attributes.
type aliases struct {
	// byID has the entries in pages, at their [mlir.AttrID]. Those without one are in locs or others.
	byID   []*[entriesPerPage]aliasEntry
	locs   locIndex
	others map[mlir.Attribute]*aliasEntry
	// named lists the entries that have names, in the order of their definitions.
	named []*aliasEntry
}

type aliasEntry struct {
	value mlir.Attribute
	// group is nil if the value has no alias.
	group *aliasGroup
	index int32
	// depth is 0 if neither the value nor anything in it has an alias, and otherwise above that of its parts.
	depth int32
	// deferred says that only ops' locations refer to the value, so it may be defined last.
	deferred bool
}

const entriesPerPage = 64

func (t *aliases) find(a mlir.Attribute) *aliasEntry {
	if loc, ok := a.(mlir.Location); ok {
		return t.findLoc(loc)
	}
	if id := mlir.AttrID(a); id != 0 {
		return t.findID(id)
	}
	return t.others[a]
}

func (t *aliases) findLoc(loc mlir.Location) *aliasEntry {
	if id := mlir.AttrID(loc); id != 0 {
		return t.findID(id)
	}
	return t.locs.find(loc)
}

func (t *aliases) findID(id mlir.ID) *aliasEntry {
	if n := int(id / entriesPerPage); n < len(t.byID) && t.byID[n] != nil && t.byID[n][id%entriesPerPage].value != nil {
		return &t.byID[n][id%entriesPerPage]
	}
	return nil
}

// add returns a new entry for a.
func (t *aliases) add(a mlir.Attribute) *aliasEntry {
	id := mlir.AttrID(a)
	if id == 0 {
		e := &aliasEntry{value: a}
		if loc, ok := a.(mlir.Location); ok {
			t.locs.add(loc, e)
		} else {
			t.others[a] = e
		}
		return e
	}
	n := int(id / entriesPerPage)
	for n >= len(t.byID) {
		t.byID = push(t.byID, nil)
	}
	if t.byID[n] == nil {
		t.byID[n] = new([entriesPerPage]aliasEntry)
	}
	e := &t.byID[n][id%entriesPerPage]
	e.value = a
	return e
}

// aliasName writes the name of an entry, which may be nil, and reports whether it has one.
func (p *Printer) aliasName(e *aliasEntry) bool {
	if e == nil || e.group == nil {
		return false
	}
	if number := e.group.base + e.index; number == 0 {
		p.Text(e.group.first)
	} else {
		p.Text(e.group.later)
		p.Int(int64(number))
	}
	return true
}

// useAliases makes p write names for what has them.
func (p *Printer) useAliases(t *aliases) {
	p.aliases = t
	if t != nil && p.keeping == nil {
		p.hooks().AliasLoc = func(loc mlir.Location) bool { return p.aliasName(t.findLoc(loc)) }
	}
}

// alias is the writer's hook.
func (p *Printer) alias(a mlir.Attribute) bool {
	if p.keeping != nil {
		if name := p.keptAlias(a); name != "" {
			p.Text(name)
			return true
		}
	}
	if p.aliases != nil && p.aliasName(p.aliases.find(a)) {
		return true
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
