package convert

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/dominance"
	"github.com/gomlir/gomlir/internal/cancel"
	"github.com/gomlir/gomlir/mlir"
)

// casts makes and remembers the casts of one conversion. Their number and places follow MLIR's driver
// without rollback, since they show in the output: each use gets its own, right after the definition.
type casts struct {
	// builder tells no listener, so that a cast is no edit.
	builder *mlir.Builder
	all     []*mlir.Op
	info    mlir.Table[*mlir.Op, castInfo]
	// With share, latest has the cast that was last made of each value.
	share  bool
	latest mlir.Table[*mlir.Value, *mlir.Op]
	// unneeded is kept for its memory.
	unneeded mlir.Table[*mlir.Op, bool]
}

type castInfo struct {
	// original is nil for an op that is no cast of ours.
	original mlir.Type
	source   bool
}

func (c *casts) build(at mlir.Point, of *mlir.Value, cast Cast) []*mlir.Value {
	c.builder.Point, c.builder.Loc = at, of.Loc()
	op := mlir.UnrealizedCast(c.builder, cast.Types, cast.Inputs...).Op()
	c.all = append(c.all, op)
	c.info.Set(op, castInfo{of.Type(), cast.Source})
	return op.Results()
}

func (c *casts) owns(op *mlir.Op) bool {
	return op != nil && op.Def() == mlir.UnrealizedCastDef && c.info.Get(op).original != nil
}

// standIn returns a value of the type of old for its users to use, or nil if there are none.
func (c *casts) standIn(old *mlir.Value, with []*mlir.Value) *mlir.Value {
	switch {
	case len(with) == 1 && with[0].Type() == old.Type():
		return with[0]
	case old.Unused():
		return nil
	}
	at := mlir.AfterValue(old)
	if len(with) > 0 {
		at = afterAll(with)
	}
	return c.build(at, old, Cast{Inputs: with, Types: []mlir.Type{old.Type()}, Source: true})[0]
}

// converted returns values of the given types that stand for a list of one: the deepest ones under our casts, or
// else those of a new cast.
func (c *casts) converted(values []*mlir.Value, types []mlir.Type) (found []*mlir.Value) {
	v := values[0]
	for next := values; next != nil; next = c.under(values) {
		if values = next; mlir.HaveTypes(values, types) {
			found = values
		}
	}
	if found != nil {
		return found
	}
	if op := c.latest.Get(v); op != nil && !op.Erased() && slices.Equal(op.Operands(), values) && mlir.HaveTypes(op.Results(), types) {
		return op.Results()
	}
	found = c.build(afterAll(values), v, Cast{Inputs: values, Types: types})
	if c.share {
		c.latest.Set(v, found[0].Op())
	}
	return found
}

// latestFor returns what some values were last replaced by, whatever its types, or else those.
func (c *casts) latestFor(values []*mlir.Value) []*mlir.Value {
	for inner := c.under(values); inner != nil; inner = c.under(values) {
		values = inner
	}
	return values
}

// under returns the values with one layer of our casts taken off, or nil if there is none.
func (c *casts) under(values []*mlir.Value) []*mlir.Value {
	isCast := func(v *mlir.Value) bool {
		return c.owns(v.Op()) && len(v.Op().Results()) == 1 && len(v.Op().Operands()) > 0
	}
	if slices.ContainsFunc(values, isCast) {
		inner := make([]*mlir.Value, 0, len(values))
		for _, v := range values {
			if isCast(v) {
				inner = append(inner, v.Op().Operands()...)
			} else {
				inner = append(inner, v)
			}
		}
		return inner
	}
	if op := values[0].Op(); c.owns(op) && len(op.Operands()) > 0 && slices.Equal(op.Results(), values) {
		return slices.Clone(op.Operands())
	}
	return nil
}

// afterAll returns the first point at which all the values are defined.
func afterAll(values []*mlir.Value) mlir.Point {
	last := values[0]
	for _, v := range values[1:] {
		switch {
		case v.Block() != last.Block():
			if new(dominance.Info).BlockDominates(last.Block(), v.Block()) {
				last = v
			}
		case last.IsArg() || !v.IsArg() && last.Op().IsBefore(v.Op()):
			last = v
		}
	}
	return mlir.AfterValue(last)
}

// dropUnused erases those of the casts after the first n that nothing uses.
func (c *casts) dropUnused(n int) {
	for _, op := range slices.Backward(c.all[n:]) {
		if !op.Erased() && op.Unused() {
			op.Erase()
		}
	}
	c.all = c.all[:n+len(slices.DeleteFunc(c.all[n:], (*mlir.Op).Erased))]
}

// finish removes the casts that cancel out, and offers the others to the converter.
func (c *casts) finish(types Types, poller cancel.Poller) {
	remaining := reconcile(slices.DeleteFunc(c.all, (*mlir.Op).Erased), &c.unneeded)
	materializer, ok := types.(Materializer)
	if !ok {
		return
	}
	for _, op := range remaining {
		poller.Poll()
		c.builder.Point, c.builder.Loc = mlir.Before(op), op.Loc()
		info := c.info.Get(op)
		values := materializer.Materialize(c.builder, Cast{op.Operands(), mlir.TypesOf(op.Results()), info.source, info.original})
		if values != nil {
			for i, v := range op.Results() {
				v.ReplaceUses(values[i])
			}
			op.Erase()
		}
	}
}
