package prove

import (
	"maps"
	"slices"

	"github.com/gomlir/gomlir/prove/smt"
)

// An instance says how the old function makes each choice, in terms of the inputs and the choices of the new one.
// Any instance gives a sound proof, and a good one gives it at once.
type instance = smt.Substitution

// A guesser makes an instance.
type guesser struct {
	*search
	picked instance
	// open has the terms that hold a choice of the old function.
	open    map[*smt.Term]bool
	visited map[[2]*smt.Term]bool
}

// guessInstance first pairs the choices that are about the same term, if alike is true. Then it picks those that make
// the outputs equal. The rest are paired in order, from the end.
func (s *search) guessInstance(alike bool) instance {
	g := &guesser{search: s, picked: s.guessPicks(), open: map[*smt.Term]bool{}, visited: map[[2]*smt.Term]bool{}}
	for _, c := range s.before.choices {
		g.open[c.v] = true
	}
	var roots []*smt.Term
	picks := maps.Clone(g.picked)
	for _, pair := range s.pairs {
		roots = append(roots, picks.In(pair[0]))
	}
	for t := range smt.Walk(roots...) {
		g.open[t] = g.open[t] || slices.ContainsFunc(t.Args(), func(arg *smt.Term) bool { return g.open[arg] })
	}
	if alike {
		g.pairAlike()
	}
	for i, pair := range s.pairs {
		g.unify(roots[i], picks.In(pair[1]))
	}
	g.pairInOrder()
	return g.picked
}

func (g *guesser) pairAlike() {
	type key struct {
		about *smt.Term
		sort  smt.Sort
	}
	theirs := map[key][]*smt.Term{}
	for _, c := range g.after.choices {
		if c.about != nil {
			k := key{c.about, c.v.Sort()}
			theirs[k] = append(theirs[k], c.v)
		}
	}
	// A choice is only about terms that hold earlier ones, so what the substitution remembers stays true.
	known := maps.Clone(g.picked)
	for _, c := range g.before.choices {
		if c.about == nil {
			continue
		}
		k := key{known.In(c.about), c.v.Sort()}
		if list := theirs[k]; len(list) > 0 {
			known[c.v], g.picked[c.v] = list[0], list[0]
			theirs[k] = list[min(1, len(list)-1):]
		}
	}
}

// unify picks choices so that a term of the old function may equal a target.
func (g *guesser) unify(t, target *smt.Term) {
	pair := [2]*smt.Term{t, target}
	if !g.open[t] || t.Sort() != target.Sort() || g.visited[pair] {
		return
	}
	g.step()
	g.visited[pair] = true
	args, others := t.Args(), target.Args()
	switch op := t.Op(); {
	case op == smt.Var:
		if g.picked[t] == nil {
			g.picked[t] = target
		}
	case op == smt.Ite && target.Op() == op && args[2] == others[2]:
		g.unify(args[1], others[1])
	case op == smt.Ite:
		g.unify(args[1], target)
		g.unify(args[2], target)
	case op == smt.Concat:
		low := args[1].Width()
		g.unify(args[0], target.Extract(low, args[0].Width()))
		g.unify(args[1], target.Extract(0, low))
	case op == smt.Pack:
		g.unify(args[1], target.NaNBits(args[0].Sort()))
	case op == smt.Add || op == smt.Xor || op == smt.Sub:
		g.invert(op, args[0], args[1], target)
	case op == target.Op() && len(args) == len(others):
		for i, arg := range args {
			g.unify(arg, others[i])
		}
	case op == smt.BitAnd || op == smt.BitOr:
		g.unify(args[0], target)
		g.unify(args[1], target)
	}
}

func (g *guesser) invert(op smt.Op, x, y, target *smt.Term) {
	switch {
	case g.open[x] && g.open[y] && target.Op() == op:
		g.unify(x, target.Args()[0])
		g.unify(y, target.Args()[1])
	case g.open[x] && g.open[y]:
		g.unify(x, target)
		g.unify(y, target.Int(0))
	case g.open[y] && op == smt.Sub:
		g.unify(y, x.Sub(target))
	case g.open[y]:
		g.invert(op, y, x, target)
	case op == smt.Xor:
		g.unify(x, target.Xor(y))
	case op == smt.Add:
		g.unify(x, target.Sub(y))
	default:
		g.unify(x, target.Add(y))
	}
}

func (g *guesser) pairInOrder() {
	taken := map[*smt.Term]bool{}
	for t := range maps.Values(g.picked) {
		taken[t] = true
	}
	theirs := map[smt.Sort][]*smt.Term{}
	for _, c := range g.after.choices {
		if g.matters[c.v] && !taken[c.v] {
			theirs[c.v.Sort()] = append(theirs[c.v.Sort()], c.v)
		}
	}
	for _, c := range slices.Backward(g.before.choices) {
		switch list := theirs[c.v.Sort()]; {
		case g.picked[c.v] != nil:
		case len(list) > 0 && g.matters[c.v]:
			g.picked[c.v], theirs[c.v.Sort()] = list[len(list)-1], list[:len(list)-1]
		default:
			g.picked[c.v] = zeroOf(c.v)
		}
	}
}

func zeroOf(t *smt.Term) *smt.Term {
	if t.Width() == 0 {
		return t.Builder().Bool(false)
	}
	return t.Int(0)
}
