package discover

import (
	"context"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
)

// mostRefuted bounds the candidates for one expression that are checked in vain.
const mostRefuted = 3

// Improve returns up to most rules that turn expressions in a module into ones of fewer ops, the most frequent first. It
// leaves out an expression of which an earlier rule matches a part. Without Ops, the module's own are used.
func (c Config) Improve(ctx context.Context, module mlir.OpLike, most int) ([]Rule, error) {
	h := harvestOf(module.Op(), c.Size)
	if c.Ops == nil {
		c.Ops = h.infos
	}
	var y theory
	var found []Rule
	operators := map[string][]*operator{}
	for i, e := range h.list {
		if len(found) == most {
			break
		}
		c.tell("expression %d of %d, rules: %d", i+1, len(h.list), len(found))
		covered, err := y.touches(ctx, e.term, e.withoutFlags())
		if err != nil {
			return nil, err
		}
		if covered {
			continue
		}
		types := e.types([]mlir.Type{mlir.I1})
		key := fmt.Sprint(types)
		if operators[key] == nil {
			for _, info := range c.Ops {
				operators[key] = append(operators[key], operatorsOf(info, types)...)
			}
		}
		r, err := c.improve(ctx, e.term, operators[key])
		if err != nil {
			return nil, err
		}
		if r != nil {
			r.Count, r.First = e.count, e.first
			y.add(r)
			found = append(found, *r)
		}
	}
	return name(found), nil
}

func (c Config) improve(ctx context.Context, t *term, operators []*operator) (*Rule, error) {
	variables, own := leavesOf(t)
	derived := derivedFrom(own)
	rng := rand.New(rand.NewPCG(c.Checker.Seed, 1))
	t.evaluate(rng, derived)
	stockWith := func(numbers []uint64) *stock {
		leaves := slices.Clone(variables)
		for _, typ := range t.types([]mlir.Type{mlir.I1}) {
			for _, n := range numbers {
				leaves = append(leaves, constantOf(typ, n))
				leaves[len(leaves)-1].evaluate(rng, nil)
			}
		}
		return newStock(operators, leaves)
	}
	refuted := 0
	// The many constants that follow from the term's own are tried only in replacements of one op.
	s := stockWith(derived)
	for size := range t.size {
		if size == 2 {
			s = stockWith(own)
		}
		if size >= 2 && !s.stockUp(ctx, size-1) {
			break
		}
		for other := range s.refining(ctx, t, size) {
			r, err := c.check(ctx, t, other, false)
			refuted++
			if r != nil || err != nil || refuted == mostRefuted {
				return r, err
			}
		}
	}
	return nil, context.Cause(ctx)
}

// leavesOf returns the variables of a term, and its numbers after 0, 1 and -1.
func leavesOf(t *term) (variables []*term, numbers []uint64) {
	numbers = []uint64{0, 1, ^uint64(0)}
	t.walk(func(t *term) {
		if t.isConstant() {
			numbers = lists.AppendNew(numbers, uint64(t.number().Int64()), t.constant)
		} else if t.operator == nil {
			variables = lists.AppendNew(variables, t)
		}
	})
	return variables, numbers
}

func derivedFrom(numbers []uint64) []uint64 {
	derived := slices.Clone(numbers)
	for _, a := range numbers {
		for _, b := range numbers {
			derived = lists.AppendNew(derived, a+b, a-b, a*b, a&b, a|b, a^b, a<<min(b, maxWidth), a>>min(b, maxWidth))
		}
	}
	return lists.AppendNew(derived, 0xff, 0xffff, 0xffffffff)
}

// stockUp adds the terms of a size that give new values. It reports false if they are too many.
func (s *stock) stockUp(ctx context.Context, size int) bool {
	var v values
	for o, args := range s.combinations(size, nil) {
		if len(s.known) > maxKept || ctx.Err() != nil {
			return false
		}
		v.fill(o, args)
		if v.count(defined) > 0 && s.find(o.result, &v) == nil {
			s.keep(apply(o, args...), &v, true)
		}
	}
	return true
}

// refining yields the terms of a size that may stand for another on all samples. Most are ruled out by the first.
func (s *stock) refining(ctx context.Context, t *term, size int) iter.Seq[*term] {
	return func(yield func(*term) bool) {
		for _, leaf := range s.shelves[shelf{t.typ, 0}] {
			if size == 0 && t.values.isRefinedBy(leaf.values) && !yield(leaf) {
				return
			}
		}
		count := 0
		for o, args := range s.combinations(size, t.typ) {
			agreed := 0
			for ; agreed < samples; agreed++ {
				if n, state := o.at(agreed, args); !t.values.allows(agreed, n, state) {
					break
				}
			}
			count++
			if count > maxTerms || ctx.Err() != nil || agreed == samples && !yield(apply(o, args...)) {
				return
			}
		}
	}
}
