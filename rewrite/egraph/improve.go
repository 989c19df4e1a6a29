package egraph

import (
	"cmp"
	"math"
	"slices"
)

// An attempt takes the choices of some classes out of a selection, with those that only they need, and searches for cheaper ones.
// All that stays in the selection is free to use.
type attempt struct {
	// region has the classes that the search may choose for, which have this attempt's number among the marks.
	region []int32
	marks  []int32
	number int32
	// keys is room to sort the region in.
	keys []int64
	// estimates has, for a class in the region, the cost of its cheapest tree.
	estimates []float64
	// visits marks classes for [improver.leadsTo].
	visits []int32
	visit  int32

	// pending has the classes that are used and unchosen, and floor is the least that they cost.
	pending []int32
	floor   float64
	// made has the choices so far, and best those with the lowest cost yet, which is bound.
	made, best []choice
	bound      float64
	ranked     []ranked
	effort     int
	// narrowed says that an option was passed over only because its estimate was poor.
	narrowed bool
}

// everything sets no limit on the classes that an attempt takes out.
const everything = math.MaxInt

type choice struct{ class, option int32 }

type ranked struct {
	option   int32
	estimate float64
}

// improve reports whether it has lowered the cost. It takes out at most the given number of classes.
func (x *improver) improve(targets []int32, most, effort int) bool {
	if x.poll != nil {
		x.poll()
	}
	x.number++
	x.region, x.best, x.bound = x.region[:0], x.best[:0], 0
	for _, c := range targets {
		if x.marks[c] != x.number {
			x.marks[c], x.region = x.number, append(x.region, c)
			x.uses[c]++
		}
	}
	targets = slices.Clone(x.region)
	held := x.takeOut(targets, most)
	before, removed := x.bound, len(x.best)
	reach := max(leastReach, 4*effort)
	if most == everything {
		reach = max(reach, x.budget/2)
	}
	if size, open := x.survey(reach); open {
		effort = max(leastEffort, effort, 3*size)
		// The first search keeps to the options that look best, and the later ones stray further.
		for _, slack := range []float64{0.25, 1.25, math.Inf(1)} {
			x.effort, x.narrowed, x.floor, x.pending = effort/3, false, 0, append(x.pending[:0], targets...)
			for _, c := range targets {
				x.floor += x.least[c]
			}
			x.search(0, slack*max(before/float64(removed), reluctance))
			x.budget = max(x.budget-effort/3+x.effort, 0)
			if !x.narrowed && x.effort > 0 {
				break
			}
		}
	}
	for _, each := range x.best {
		x.choices[each.class] = each.option
		for _, arg := range x.argsOf(each.option) {
			x.uses[arg]++
		}
	}
	for _, c := range append(held, targets...) {
		x.release(c)
	}
	return x.bound < before
}

// takeOut moves choices from the selection to best. It returns the classes that it kept in use only for lack of room.
func (x *improver) takeOut(targets []int32, most int) (held []int32) {
	take := func(c int32) {
		x.best = append(x.best, choice{c, x.choices[c]})
		x.bound += x.options[x.choices[c]].cost
		x.choices[c] = unchosen
	}
	for _, c := range targets {
		take(c)
	}
	for i := 0; i < len(x.best); i++ {
		for _, arg := range x.argsOf(x.best[i].option) {
			switch {
			case x.uses[arg] > 1:
				x.uses[arg]--
			case len(x.best) >= most:
				held = append(held, arg)
			default:
				x.uses[arg] = 0
				take(arg)
			}
		}
	}
	return held
}

func (x *improver) release(c int32) {
	x.uses[c]--
	if x.uses[c] > 0 {
		return
	}
	for _, arg := range x.argsOf(x.choices[c]) {
		x.release(arg)
	}
	x.choices[c] = unchosen
}

// survey grows the region to about the given number of options, and estimates its classes. It returns that number, and
// whether there is anything to choose.
func (x *improver) survey(most int) (size int, open bool) {
	for i := 0; i < len(x.region); i++ {
		c := x.region[i]
		x.estimates[c] = math.Inf(1)
		if size > most {
			x.marks[c] = 0
			continue
		}
		size += int(x.starts[c+1] - x.starts[c])
		open = open || x.starts[c+1]-x.starts[c] > 1
		for _, arg := range x.args[x.options[x.starts[c]].first:x.options[x.starts[c+1]-1].end] {
			if x.uses[arg] == 0 && x.marks[arg] != x.number {
				x.marks[arg], x.region = x.number, append(x.region, arg)
			}
		}
	}
	x.budget = max(x.budget-size, 0)
	if !open {
		return size, false
	}
	x.region = slices.DeleteFunc(x.region, func(c int32) bool { return x.marks[c] == 0 })
	x.keys = x.keys[:0]
	for _, c := range x.region {
		x.keys = append(x.keys, int64(x.components[c])<<32|int64(c))
	}
	slices.Sort(x.keys)
	for i, key := range x.keys {
		x.region[i] = int32(key)
	}
	for rest := x.region; len(rest) > 0; {
		n := 1
		for n < len(rest) && x.components[rest[n]] == x.components[rest[0]] {
			n++
		}
		x.estimateAll(rest[:n])
		rest = rest[n:]
	}
	return size, true
}

// estimateAll estimates classes that lead to each other.
func (x *improver) estimateAll(classes []int32) {
	const mostPasses = 8
	for pass, progress := 0, true; progress && pass < min(len(classes), mostPasses); pass++ {
		progress = false
		for _, c := range classes {
			for o := x.starts[c]; o < x.starts[c+1]; o++ {
				if estimate := x.estimate(c, o); estimate < x.estimates[c] {
					x.estimates[c], progress = estimate, true
				}
			}
		}
	}
}

// estimate returns the cost of an option of class c, with the trees of those arguments that nothing uses yet.
func (x *improver) estimate(c, o int32) float64 {
	total, args := x.options[o].cost, x.argsOf(o)
	for i, arg := range args {
		switch {
		case x.uses[arg] == 0 && x.marks[arg] != x.number:
			return math.Inf(1)
		case x.uses[arg] > 0 && x.components[arg] == x.components[c] && x.leadsTo(arg, c):
			return math.Inf(1)
		case x.uses[arg] == 0 && (i == 0 || arg != args[i-1]):
			if math.IsInf(x.estimates[arg], 1) {
				return math.Inf(1)
			}
			// A tree can be exponentially larger than its shared form.
			total = min(total+x.estimates[arg], math.MaxFloat64/4)
		}
	}
	return total
}

// leadsTo reports whether the choices lead from one class to another of the same component.
func (x *improver) leadsTo(from, to int32) bool {
	x.visit++
	return x.reaches(from, to)
}

func (x *improver) reaches(from, to int32) bool {
	if from == to {
		return true
	}
	if x.components[from] != x.components[to] || x.choices[from] == unchosen || x.visits[from] == x.visit {
		return false
	}
	x.visits[from] = x.visit
	x.effort--
	for _, arg := range x.argsOf(x.choices[from]) {
		if x.reaches(arg, to) {
			return true
		}
	}
	return false
}

// search chooses for all pending classes in each way that may beat the bound, and whose estimates exceed the best by at most slack in all.
func (x *improver) search(spent, slack float64) {
	if len(x.pending) == 0 {
		x.best, x.bound = append(x.best[:0], x.made...), spent
		return
	}
	waiting, floor := len(x.pending)-1, x.floor
	c, start := x.pending[waiting], len(x.ranked)
	x.pending = x.pending[:waiting]
	x.rank(c, spent+floor-x.least[c])
	for i, end := start, len(x.ranked); i < end && x.effort > 0; i++ {
		o, regret := x.ranked[i].option, x.ranked[i].estimate-x.ranked[start].estimate
		if regret > slack {
			x.narrowed = true
			break
		}
		x.effort--
		x.floor = floor - x.least[c]
		for _, arg := range x.argsOf(o) {
			x.uses[arg]++
			if x.uses[arg] == 1 {
				x.pending, x.floor = append(x.pending, arg), x.floor+x.least[arg]
			}
		}
		if cost := spent + x.options[o].cost; cost+x.floor < x.bound-reluctance/2 {
			x.choices[c], x.made = o, append(x.made, choice{c, o})
			x.search(cost, slack-regret)
			x.choices[c], x.made = unchosen, x.made[:len(x.made)-1]
		}
		for _, arg := range x.argsOf(o) {
			x.uses[arg]--
		}
		x.pending = x.pending[:waiting]
	}
	x.pending, x.floor, x.ranked = append(x.pending, c), floor, x.ranked[:start]
}

// rank lists the options of a class that could beat the bound when so much is spent on others, the most promising first.
func (x *improver) rank(c int32, committed float64) {
	start := len(x.ranked)
	for o := x.starts[c]; o < x.starts[c+1]; o++ {
		least, args := committed+x.options[o].cost, x.argsOf(o)
		for i, arg := range args {
			if x.uses[arg] == 0 && !slices.Contains(args[:i], arg) {
				least += x.least[arg]
			}
		}
		if least >= x.bound-reluctance/2 {
			continue
		}
		if estimate := x.estimate(c, o); !math.IsInf(estimate, 1) {
			x.ranked = append(x.ranked, ranked{o, estimate})
		}
	}
	x.effort -= int(x.starts[c+1]-x.starts[c]) / 2
	slices.SortFunc(x.ranked[start:], func(a, b ranked) int {
		return cmp.Or(cmp.Compare(a.estimate, b.estimate), cmp.Compare(a.option, b.option))
	})
}
