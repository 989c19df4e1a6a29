package rewrite

import (
	"cmp"
	"iter"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// A Pattern is a named rule that may rewrite an op. It is immutable, so one value
// serves every context and goroutine.
type Pattern struct {
	name    string
	benefit int
	// view is asked for its definition only on use: Go may initialize a package's patterns before its definitions.
	view  mlir.View
	defs  []*mlir.OpDef
	names []string
	apply func(*Rewriter, *mlir.Op)
	// index and position are set by [Indexed].
	index    *Index
	position int
}

// On returns a pattern for the ops that [mlir.As] converts to T: a view such as
// *arith.AddIOp, an interface, or *mlir.Op for all. The pattern has applied if the
// function edits anything.
func On[T any](name string, rewrite func(r *Rewriter, op T)) *Pattern {
	p := &Pattern{name: name, benefit: 1}
	if untyped, ok := any(rewrite).(func(*Rewriter, *mlir.Op)); ok {
		p.apply = untyped
		return p
	}
	var none T
	p.view, _ = any(none).(mlir.View)
	p.apply = func(r *Rewriter, op *mlir.Op) {
		if view, ok := mlir.As[T](op); ok {
			rewrite(r, view)
		}
	}
	return p
}

// For returns a pattern like p that is tried only on ops of the given definitions.
// It serves a family of ops with a pattern on *mlir.Op or on an interface.
func (p *Pattern) For(defs ...*mlir.OpDef) *Pattern {
	q := *p
	q.view, q.defs, q.names = nil, defs, nil
	return &q
}

// ForName is [Pattern.For] by full names, which may be of unregistered ops.
func (p *Pattern) ForName(names ...string) *Pattern {
	q := *p
	q.view, q.defs, q.names = nil, nil, names
	return &q
}

// WithBenefit returns a pattern like p that is tried before those of lower
// benefit. The default is 1, and equals are tried in the order given.
func (p *Pattern) WithBenefit(benefit int) *Pattern {
	q := *p
	q.benefit = benefit
	return &q
}

// Name returns the name that traces and options know the pattern by.
func (p *Pattern) Name() string { return p.name }

// Benefit returns what [Pattern.WithBenefit] set.
func (p *Pattern) Benefit() int { return p.benefit }

// AppliesTo reports whether the pattern is tried on ops of that kind.
func (p *Pattern) AppliesTo(info *mlir.OpInfo) bool {
	if p.view != nil {
		return p.view.Def() == info.Def()
	}
	return p.defs == nil && p.names == nil || slices.Contains(p.defs, info.Def()) || slices.Contains(p.names, info.Name())
}

// Try runs one pattern on op, and reports whether it edited anything.
func (r *Rewriter) Try(p *Pattern, op mlir.OpLike) bool {
	return p.AppliesTo(op.Op().Info()) && r.try(p, op.Op())
}

func (r *Rewriter) try(p *Pattern, op *mlir.Op) bool {
	r.Point, r.Loc = mlir.Point{Block: op.Block(), Before: op}, op.Loc()
	return r.Attempt(p.name, op, func() { p.apply(r, op) })
}

type canonical struct{ *Pattern }

// DefineCanonical attaches patterns that always improve the ops of the registry's
// dialect. One that names no definition is tried on all ops of that dialect.
func DefineCanonical(registry *mlir.Registry, patterns ...*Pattern) {
	for _, p := range patterns {
		if p.view != nil {
			mlir.Attach(registry, p.view.Def(), canonical{p})
		} else if p.defs == nil {
			mlir.Attach(registry, registry.Dialect(), canonical{p})
		}
		for _, def := range p.defs {
			mlir.Attach(registry, def, canonical{p})
		}
	}
}

// CanonicalPatterns yields what [DefineCanonical] attached for ops of one kind.
func CanonicalPatterns(info *mlir.OpInfo) iter.Seq[*Pattern] {
	return func(yield func(*Pattern) bool) {
		if info.Def() == nil {
			return
		}
		for _, record := range []mlir.Record{info.Dialect(), info} {
			for p := range mlir.AllAttached[canonical](record) {
				if p.AppliesTo(info) && !yield(p.Pattern) {
					return
				}
			}
		}
	}
}

// AllCanonical returns what [DefineCanonical] attached for all dialects of a context, sorted by name.
func AllCanonical(ctx *mlir.Context) []*Pattern {
	var all []*Pattern
	seen := map[*Pattern]bool{}
	for _, name := range ctx.DialectNames() {
		for info := range ctx.Dialect(name).Ops() {
			for p := range CanonicalPatterns(info) {
				if !seen[p] {
					seen[p], all = true, append(all, p)
				}
			}
		}
	}
	slices.SortStableFunc(all, func(p, q *Pattern) int { return cmp.Compare(p.name, q.name) })
	return all
}

func sortByBenefit(patterns []*Pattern) {
	slices.SortStableFunc(patterns, func(p, q *Pattern) int { return cmp.Compare(q.benefit, p.benefit) })
}
