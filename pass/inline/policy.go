package inline

import (
	"errors"
	"fmt"
	"math"
	"sort"

	"github.com/gomlir/gomlir/analysis/cost"
)

var errRecursive = errors.New("the callee is recursive")

// refusal returns the reason for which a call stays, or nil.
func (in *inliner) refusal(c *candidate, site *Site) error {
	for origin := c.origin; origin != nil; origin = origin.origin {
		if origin.callee == c.callee {
			return errRecursive
		}
	}
	switch {
	case c.callee.calls[c.callee] > 0 || c.callee.calls[c.caller] > 0:
		return errRecursive
	case c.callee.hasNested:
		return errors.New("the callee has functions in it")
	}
	if err := site.check(); err != nil {
		return err
	}
	for _, bound := range [...]func(*candidate, *Site) error{boundNesting, boundStack, in.boundGrowth, in.boundByOptions} {
		if err := bound(c, site); err != nil {
			return err
		}
	}
	return nil
}

// maxNesting keeps a chain of calls in regions from becoming IR that nests too deep to be read back.
const maxNesting = 100

func boundNesting(c *candidate, site *Site) error {
	depth := Fact(site, site.Callee, summarize).depth
	for op := c.call.Op().Parent(); depth > 0 && op != c.caller.fn.Op(); op = op.Parent() {
		depth++
		if depth > maxNesting {
			return fmt.Errorf("regions would nest more than %d deep", maxNesting)
		}
	}
	return nil
}

func boundStack(c *candidate, site *Site) error {
	switch gain := c.caller.stackGain + site.stack(); {
	case c.caller.recursive && gain > maxRecursiveGain:
		return fmt.Errorf("the caller may be recursive, and its stack frame would grow by more than %d bytes", maxRecursiveGain)
	case gain > maxFrameGain:
		return fmt.Errorf("the caller's stack frame would grow by more than %d bytes", maxFrameGain)
	}
	return nil
}

func (in *inliner) boundByOptions(c *candidate, _ *Site) error {
	if limit := costThreshold.Get(in.run); limit >= 0 {
		total := cost.Model{Target: in.run.Cost().Target, Kind: cost.Size}.Total(c.callee.fn)
		if !total.Known() || total > cost.Cost(limit) {
			return fmt.Errorf("the callee's cost is %s, and cost-threshold is %d", total, limit)
		}
	}
	if limit := threshold.Get(in.run); limit == 0 || limit > 0 && 100*c.callee.size/c.caller.size > limit {
		return fmt.Errorf("the callee has %d ops and the caller %d, and inlining-threshold is %d", c.callee.size, c.caller.size, limit)
	}
	if in.worthwhile != nil && !in.worthwhile(c.call, c.callee.fn) {
		return errors.New("the policy of the pass does not find it worthwhile")
	}
	return nil
}

// A budget bounds the ops that are copied. Moving the body of a function to its only call is free.
type budget struct {
	left int
	// largest is the size of the largest callee that is copied.
	largest int
}

// smallModule is the size as which a smaller module counts.
const smallModule = 10_000

// newBudget spends the allowed growth on the smallest callees, wherever they are in the order of the work.
func newBudget(components [][]*node, percent int) budget {
	if percent < 0 {
		return budget{math.MaxInt, math.MaxInt}
	}
	total := 0
	for _, component := range components {
		for _, n := range component {
			total += n.size
		}
	}
	left := int(min(float64(max(total, smallModule))*float64(percent)/100, math.MaxInt32/2))
	if fits(components, math.MaxInt, left) {
		return budget{left, math.MaxInt}
	}
	return budget{left, sort.Search(left+callAndReturn, func(size int) bool { return !fits(components, size+1, left) })}
}

// callAndReturn is the number of ops that inlining does away with.
const callAndReturn = 2

func growth(calleeSize int) int { return max(calleeSize-callAndReturn, 0) }

// fits predicts whether copying all callees up to a size adds no more than so many ops.
func fits(components [][]*node, largest, ops int) bool {
	var added int64
	for _, component := range components {
		for _, n := range component {
			n.predicted = n.size
		}
		for _, n := range component {
			for _, callee := range n.callees {
				calls, each := int64(n.calls[callee]), int64(growth(callee.predicted))
				if callee.calls[n] > 0 || callee.predicted > largest && !callee.atLastUse() {
					continue
				}
				if !callee.atLastUse() {
					added += calls * each
				}
				if added > int64(ops) {
					return false
				}
				n.predicted += int(calls * each)
			}
		}
	}
	return true
}

func (in *inliner) boundGrowth(c *candidate, _ *Site) error {
	switch size := c.callee.size; {
	case c.callee.atLastUse():
	case size > in.budget.largest:
		return fmt.Errorf("the callee has %d ops, and max-growth leaves room for copies of at most %d", size, in.budget.largest)
	case growth(size) > in.budget.left:
		return errors.New("the module has grown as much as max-growth allows")
	}
	return nil
}
