package mlir

import (
	"strconv"
	"sync"
)

// A SymbolTable indexes by name the ops directly in an op such as a module. It
// stays right as long as symbols are added and renamed through it. It skips erased ones.
type SymbolTable struct {
	op      *Op
	byName  map[string]*Op
	counter int
}

// NewSymbolTable indexes the symbols in op. Of several with one name it keeps the first.
func NewSymbolTable(op OpLike) *SymbolTable {
	count := 0
	for _, r := range op.Op().Regions() {
		for range r.Ops() {
			count++
		}
	}
	t := &SymbolTable{op: op.Op(), byName: make(map[string]*Op, count)}
	for _, r := range t.op.Regions() {
		for child := range r.Ops() {
			if name, ok := SymbolNameOf(child); ok && t.byName[name] == nil {
				t.byName[name] = child
			}
		}
	}
	return t
}

// Op returns the op that holds the symbols.
func (t *SymbolTable) Op() *Op { return t.op }

// Lookup returns the symbol of that name, or nil.
func (t *SymbolTable) Lookup(name string) *Op {
	if op := t.byName[name]; op != nil && !op.erased {
		return op
	}
	return nil
}

// Insert adds a symbol, at the end of the table's block unless it is in that block
// already. If its name is taken it gets a suffix. Insert returns the name.
func (t *SymbolTable) Insert(symbol OpLike) string {
	op, block := symbol.Op(), t.op.Region(0).Entry()
	if op.Block() != block {
		var before *Op
		if last := block.last; last != nil && last.Has(Terminator) {
			before = last
		}
		block.Insert(op, before)
	}
	base, _ := SymbolNameOf(op)
	name := base
	for taken := t.Lookup(name); taken != nil && taken != op; taken = t.Lookup(name) {
		name = base + "_" + strconv.Itoa(t.counter)
		t.counter++
	}
	if name != base {
		op.SetAttr(SymbolNameProp, op.Context().StringAttr(name))
	}
	t.byName[name] = op
	return name
}

// Rename gives a symbol another name, with a suffix if that is taken, and updates
// the references to it in this table and those around it. It returns the name.
func (t *SymbolTable) Rename(symbol OpLike, name string) string {
	op, ctx := symbol.Op(), t.op.Context()
	old, _ := SymbolNameOf(op)
	delete(t.byName, old)
	op.SetAttr(SymbolNameProp, ctx.StringAttr(name))
	name = t.Insert(op)
	path := []string{old}
	for table := t.op; table != nil && table.is(symbolTableFlag); table = table.Parent() {
		rename := ctx.Replacer(func(a Attribute) Attribute { return renamed(ctx, a, path, name) })
		for user := range inScope(table) {
			user.RewriteAttrs(rename)
		}
		outer, ok := SymbolNameOf(table)
		if !ok {
			break
		}
		path = append([]string{outer}, path...)
	}
	return name
}

// renamed replaces the last name of path with leaf in a reference that starts with path.
func renamed(ctx *Context, a Attribute, path []string, leaf string) Attribute {
	if !a.head().refers {
		return a
	}
	ref, ok := a.(*SymbolRefAttr)
	if !ok || len(ref.path) < len(path) {
		return nil
	}
	for i, name := range path {
		if ref.path[i] != name {
			return nil
		}
	}
	names := own(ref.path)
	names[len(path)-1] = leaf
	return ctx.SymbolRefAttr(names[0], names[1:]...)
}

// Symbols resolves references, and keeps the tables that it builds to do so. Its
// zero value is ready, and many goroutines may look up at once.
type Symbols struct {
	tables sync.Map // *Op to *SymbolTable
}

// Table returns the table of the symbols directly in op.
func (s *Symbols) Table(op OpLike) *SymbolTable {
	t, ok := s.tables.Load(op.Op())
	if !ok {
		t, _ = s.tables.LoadOrStore(op.Op(), NewSymbolTable(op))
	}
	return t.(*SymbolTable)
}

// Lookup returns the symbol that a name means in from, or nil. It looks in the
// nearest op at or around from that has a symbol table, and on the way in any
// unregistered op that might have one.
func (s *Symbols) Lookup(from OpLike, name string) *Op {
	for op := from.Op(); op != nil; op = op.Parent() {
		if mightHaveTable(op) {
			if found := s.Table(op).Lookup(name); found != nil || op.Def() != nil {
				return found
			}
		}
	}
	return nil
}

// Resolve is [Symbols.Lookup] for a reference, which may be nested.
func (s *Symbols) Resolve(from OpLike, ref *SymbolRefAttr) *Op {
	found := s.Lookup(from, ref.path[0])
	for _, name := range ref.path[1:] {
		if found == nil || !mightHaveTable(found) {
			return nil
		}
		found = s.Table(found).Lookup(name)
	}
	return found
}

func mightHaveTable(op *Op) bool {
	return op.is(symbolTableFlag) || op.Def() == nil && len(op.Regions()) == 1
}

// NearestSymbolTable returns the nearest op at or around from that has a symbol table, or nil.
func NearestSymbolTable(from OpLike) *Op {
	op := from.Op()
	for op != nil && !op.is(symbolTableFlag) {
		op = op.Parent()
	}
	return op
}
