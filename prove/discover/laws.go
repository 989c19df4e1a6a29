package discover

import (
	"cmp"
	"context"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// maxTerms bounds the terms of one size that are looked at.
const maxTerms = 2_000_000

// A candidate is two terms of which the second gives the same as the first on all samples, or refines it.
type candidate struct{ from, to *term }

// Laws returns rules from which the equalities between terms follow, for terms over three variables of an integer type and the
// constants 0, 1 and -1. None of the rules follows from the others in a few steps.
func (c Config) Laws(ctx context.Context, t mlir.Type) ([]Rule, error) {
	if !isInteger(t) {
		return nil, fmt.Errorf("rules are found for integers of up to %d bits, not for %s", maxWidth, t)
	}
	s, err := c.stockFor(t)
	if err != nil {
		return nil, err
	}
	var y theory
	var found []*Rule
	for size := 1; size <= c.Size; size++ {
		candidates, err := s.grow(ctx, size, size < c.Size)
		if err != nil {
			return nil, err
		}
		for i, each := range candidates {
			c.tell("size %d: candidate %d of %d, rules: %d", size, i+1, len(candidates), len(found))
			r, err := c.consider(ctx, &y, each)
			if err != nil {
				return nil, err
			}
			if r != nil {
				y.add(r)
				found = append(found, r)
			}
		}
	}
	return y.independent(ctx, found)
}

func (c Config) stockFor(t mlir.Type) (*stock, error) {
	var operators []*operator
	for _, info := range c.Ops {
		own := operatorsOf(info, slices.Compact([]mlir.Type{t, mlir.I1}))
		if own == nil {
			return nil, fmt.Errorf("'%s' is no single operation on %s", info.Name(), t)
		}
		operators = append(operators, own...)
	}
	leaves := []*term{
		{typ: t, variables: 1}, {typ: t, variables: 2}, {typ: t, variables: 4},
		constantOf(t, 0), constantOf(t, 1), constantOf(t, ^uint64(0)), constantOf(mlir.I1, 0), constantOf(mlir.I1, 1),
	}
	rng := rand.New(rand.NewPCG(c.Checker.Seed, 1))
	for _, leaf := range leaves {
		leaf.evaluate(rng, nil)
	}
	return newStock(operators, leaves), nil
}

// grow adds the terms of a size that give new values, and returns the others as candidates, the most general first.
func (s *stock) grow(ctx context.Context, size int, asParts bool) (candidates []candidate, err error) {
	var v values
	count, seen := 0, map[string]bool{}
	for o, args := range s.combinations(size, nil) {
		count++
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if count > maxTerms || asParts && len(s.known) > maxKept {
			return nil, errTooMany
		}
		v.fill(o, args)
		if v.count(defined) == 0 {
			continue
		}
		from := apply(o, args...)
		to := cmp.Or(s.find(o.result, &v), s.refinement(from, &v))
		if to == nil {
			s.keep(from, &v, asParts)
			continue
		}
		if to.variables&^from.variables != 0 {
			from, to = to, from
		}
		if from.operator == nil || to.variables&^from.variables != 0 {
			continue
		}
		if text := ruleText(from, to, false); !seen[text] {
			seen[text], candidates = true, append(candidates, candidate{from, to})
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(bits.OnesCount32(b.from.variables), bits.OnesCount32(a.from.variables)), cmp.Compare(a.to.size, b.to.size))
	})
	return candidates, nil
}

// refinement returns a term of at most one op that is smaller than another, and agrees with it wherever that has a value.
func (s *stock) refinement(t *term, v *values) *term {
	// A term that has a value on few samples agrees with much by chance.
	if n := v.count(defined); n == samples || n < samples/8 {
		return nil
	}
	for size := range min(t.size, 2) {
		for _, other := range s.shelves[shelf{t.typ, size}] {
			if other.variables&^t.variables == 0 && v.isRefinedBy(other.values) {
				return other
			}
		}
	}
	return nil
}

// consider returns the rule for a candidate, or nil if it is wrong or nothing new.
func (c Config) consider(ctx context.Context, y *theory, each candidate) (*Rule, error) {
	if known, err := y.implies(ctx, each.from, each.to, nil); known || err != nil {
		return nil, err
	}
	if each.to.operator != nil && each.to.variables == each.from.variables && each.from.String() != each.to.String() {
		if r, err := c.check(ctx, each.from, each.to, true); r != nil || err != nil {
			return r, err
		}
	}
	return c.check(ctx, each.from, each.to, false)
}

// independent drops the rules that follow from those that were found after them, the largest first.
func (y *theory) independent(ctx context.Context, found []*Rule) (kept []Rule, err error) {
	for _, r := range slices.Backward(found) {
		follows, err := y.implies(ctx, r.from, r.to, r)
		switch {
		case err != nil:
			return nil, err
		case follows:
			y.laws = slices.DeleteFunc(y.laws, func(l law) bool { return l.of == r })
		default:
			kept = append(kept, *r)
		}
	}
	slices.Reverse(kept)
	return name(kept), nil
}
