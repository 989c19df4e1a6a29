package verify

import (
	"context"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// A Cache verifies the same IR again and again while functions in it are replaced. It checks each function once, and
// its references to symbols again when one of those is replaced. The zero value is ready.
type Cache struct {
	verdicts map[*mlir.Op]*verdict
	// changed has the names of the symbols that were added or removed since the last check.
	changed map[string]bool
}

// A verdict is what checking one op has added to a walker.
type verdict struct {
	known       bool
	faults      []fault
	symbolUsers []*mlir.Op
	// mentions has the names that the users refer to, and settled says that the last check found no fault with that.
	mentions map[string]bool
	settled  bool
}

// Add promises that an op, which is isolated from above, will not change until it is removed.
func (c *Cache) Add(op *mlir.Op) { c.set(op, new(verdict)) }

// AddInvalid says that an op is known to be invalid. Neither it nor the references to it are checked.
func (c *Cache) AddInvalid(op *mlir.Op) { c.set(op, &verdict{known: true, faults: []fault{{op: op}}}) }

// Remove forgets an op.
func (c *Cache) Remove(op *mlir.Op) {
	c.set(op, nil)
	delete(c.verdicts, op)
}

func (c *Cache) set(op *mlir.Op, v *verdict) {
	if c.verdicts == nil {
		c.verdicts, c.changed = map[*mlir.Op]*verdict{}, map[string]bool{}
	}
	c.verdicts[op] = v
	if name, ok := mlir.SymbolNameOf(op); ok {
		c.changed[name] = true
	}
}

// Op is [OpContext], but the errors are in no particular order.
func (c *Cache) Op(ctx context.Context, root *mlir.Op) error {
	faults, err := faultsIn(ctx, root, c)
	if err != nil {
		return err
	}
	c.changed = map[string]bool{}
	for _, v := range c.verdicts {
		v.settled = v.known
	}
	for _, f := range faults {
		for op := f.op; op != nil; op = op.Parent() {
			if v := c.verdicts[op]; v != nil {
				v.settled = false
			}
		}
	}
	return diagnostics(slices.DeleteFunc(faults, func(f fault) bool { return f.Diagnostic == nil })).Err()
}

// op checks an op, unless its verdict is known.
func (w *walker) op(op *mlir.Op, at place) {
	c := w.cache
	if c == nil || c.verdicts[op] == nil {
		w.check(op, at)
		return
	}
	v := c.verdicts[op]
	if v.known {
		w.faults = append(w.faults, v.faults...)
		if !v.settled || v.mentionsAny(c.changed) {
			w.symbolUsers = append(w.symbolUsers, v.symbolUsers...)
		}
		return
	}
	faults, users := len(w.faults), len(w.symbolUsers)
	w.cache = nil // which spares the ops in it a lookup
	w.check(op, at)
	w.cache = c
	*v = verdict{known: w.poller.Err() == nil, faults: slices.Clone(w.faults[faults:]), symbolUsers: slices.Clone(w.symbolUsers[users:])}
}

func (v *verdict) findMentions() {
	v.mentions = map[string]bool{}
	for _, user := range v.symbolUsers {
		for ref := range mlir.SymbolRefs(user) {
			for _, name := range ref.Path() {
				v.mentions[name] = true
			}
		}
	}
}

func (v *verdict) mentionsAny(names map[string]bool) bool {
	if v.mentions == nil {
		v.findMentions()
	}
	few, many := names, v.mentions
	if len(few) > len(many) {
		few, many = many, few
	}
	for name := range few {
		if many[name] {
			return true
		}
	}
	return false
}
