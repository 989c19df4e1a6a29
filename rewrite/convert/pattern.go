package convert

import (
	"cmp"
	"slices"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// A Pattern is a named rule that may convert an op. It is immutable.
type Pattern struct {
	// plain has the name, the benefit and the ops, and without convert also the rule.
	plain   *rewrite.Pattern
	accepts func(*mlir.Op) bool
	convert func(r *Rewriter, op, in *mlir.Op)
}

// On returns a pattern for the ops that [mlir.As] converts to T, as [rewrite.On] does.
//
// The view in has op's properties and attributes and its converted operands, and no results, successors
// or blocks. An operand that converts to other than one value is left as it is there: see
// [Rewriter.Operands].
func On[T any](name string, convert func(r *Rewriter, op, in T)) *Pattern {
	view := func(op *mlir.Op) (T, bool) {
		if untyped, ok := any(&op).(*T); ok {
			return *untyped, true
		}
		return mlir.As[T](op)
	}
	return &Pattern{
		plain: rewrite.On(name, func(*rewrite.Rewriter, T) {}),
		accepts: func(op *mlir.Op) bool {
			_, ok := view(op)
			return ok
		},
		convert: func(r *Rewriter, op, in *mlir.Op) {
			opView, _ := view(op)
			inView, _ := view(in)
			convert(r, opView, inView)
		},
	}
}

// Plain makes conversion patterns of ordinary ones, which see the operands as they are and must replace
// values by others of the same types.
func Plain(patterns ...*rewrite.Pattern) []*Pattern {
	plain := make([]*Pattern, len(patterns))
	for i, p := range patterns {
		plain[i] = &Pattern{plain: p}
	}
	return plain
}

// Name returns the name that traces and errors know the pattern by.
func (p *Pattern) Name() string { return p.plain.Name() }

// For is [rewrite.Pattern.For].
func (p *Pattern) For(defs ...*mlir.OpDef) *Pattern {
	return &Pattern{p.plain.For(defs...), p.accepts, p.convert}
}

// ForName is [rewrite.Pattern.ForName].
func (p *Pattern) ForName(names ...string) *Pattern {
	return &Pattern{p.plain.ForName(names...), p.accepts, p.convert}
}

// WithBenefit is [rewrite.Pattern.WithBenefit].
func (p *Pattern) WithBenefit(benefit int) *Pattern {
	return &Pattern{p.plain.WithBenefit(benefit), p.accepts, p.convert}
}

// A Goal names a kind of lowering, such as that to the LLVM dialect, to which any dialect can add.
type Goal string

type lowering struct {
	goal     Goal
	patterns []*Pattern
	local    bool
}

// Define gives the registry's dialect patterns for its ops, which every [Conversion] with that goal uses.
// Call it from an [mlir.Extension].
func Define(registry *mlir.Registry, goal Goal, patterns ...*Pattern) {
	mlir.Attach(registry, registry.Dialect(), lowering{goal, patterns, false})
}

// DefineLocal is [Define] for patterns that allow [Conversion.Parallel]. In a function they change nothing outside it, but by
// [Rewriter.Prepend], and they keep nothing of their second view once they return.
func DefineLocal(registry *mlir.Registry, goal Goal, patterns ...*Pattern) {
	mlir.Attach(registry, registry.Dialect(), lowering{goal, patterns, true})
}

// isLocal reports whether all of a context's patterns for g come from [DefineLocal].
func (g Goal) isLocal(ir *mlir.Context) bool {
	for _, name := range ir.DialectNames() {
		for l := range mlir.AllAttached[lowering](ir.Dialect(name)) {
			if l.goal == g && !l.local {
				return false
			}
		}
	}
	return true
}

// patternsFor returns the patterns for one kind of op, in the order in which they are tried.
func (c *Conversion) patternsFor(info *mlir.OpInfo) []*Pattern {
	patterns := slices.Clone(c.Patterns)
	if c.Goal != "" && info.Def() != nil {
		for l := range mlir.AllAttached[lowering](info.Dialect()) {
			if l.goal == c.Goal {
				patterns = append(patterns, l.patterns...)
			}
		}
	}
	patterns = slices.DeleteFunc(patterns, func(p *Pattern) bool { return !p.plain.AppliesTo(info) })
	if len(patterns) == 0 && c.Default != nil {
		return mlir.Maybe(c.Default(info))
	}
	slices.SortStableFunc(patterns, func(p, q *Pattern) int { return cmp.Compare(q.plain.Benefit(), p.plain.Benefit()) })
	return patterns
}
