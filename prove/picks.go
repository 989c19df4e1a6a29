package prove

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/gomlir/gomlir/prove/smt"
)

// A matcher pairs the picks of the old function with those of the new one. It goes down both from their outputs, through
// the terms that would be equal without undef. Any pairing is sound.
type matcher struct {
	*search
	picked instance
	// open has the terms that hold a pick to pair, and taken counts how often one of the new function has been matched.
	open  map[*smt.Term]bool
	taken map[*smt.Term]int
	// isChecked has the terms that hold a pick which is only checked. They pair with each other if afterChecks is true.
	isChecked   map[*smt.Term]bool
	afterChecks bool
}

// noisiness is one in how many likely terms a further guess overlooks.
const noisiness = 5

// A scope has the terms of the new function to look in, and the wider scope to go on with.
type scope struct {
	terms []*smt.Term
	outer *scope
}

func (s *search) newMatcher(isWanted func(choice) bool) *matcher {
	m := &matcher{search: s, picked: instance{}, open: map[*smt.Term]bool{}, taken: map[*smt.Term]int{}}
	for _, c := range s.before.choices {
		m.open[c.v] = s.setOf[c.v] != nil && isWanted(c)
	}
	m.isChecked = map[*smt.Term]bool{}
	for _, c := range slices.Concat(s.before.choices, s.after.choices) {
		m.isChecked[c.v] = c.use == checked
	}
	for t := range smt.Walk(s.outputs()...) {
		s.step()
		m.isChecked[t] = m.isChecked[t] || slices.ContainsFunc(t.Args(), func(arg *smt.Term) bool { return m.isChecked[arg] })
		m.open[t] = m.open[t] || slices.ContainsFunc(t.Args(), func(arg *smt.Term) bool { return m.open[arg] })
	}
	return m
}

// outputs returns the roots, what is inspected, and the terms that should be equal.
func (s *search) outputs() []*smt.Term {
	terms := slices.Concat(s.roots(), s.before.inspected, s.after.inspected)
	for _, pair := range s.pairs {
		terms = append(terms, pair[:]...)
	}
	return terms
}

// guessPicks returns a member of its set for each pick of the old function.
func (s *search) guessPicks() instance {
	if !s.undefs.hasSets() {
		return instance{}
	}
	m, everywhere := s.newMatcher(func(choice) bool { return true }), &scope{}
	for _, c := range s.after.choices {
		everywhere.terms = append(everywhere.terms, c.v)
		m.afterChecks = m.afterChecks || c.use == checked && s.matters[c.v]
	}
	for _, pair := range s.pairs {
		m.match(pair[0], &scope{[]*smt.Term{pair[1]}, everywhere})
	}
	// Numbers come before the conditions for their poison, which have too little form to tell picks apart.
	for _, t := range s.before.inspected {
		m.match(t, &scope{s.after.inspected, &scope{[]*smt.Term{s.after.undefined}, everywhere}})
	}
	for _, root := range s.roots() {
		m.match(root, &scope{[]*smt.Term{s.after.undefined, s.after.halted}, everywhere})
	}
	for _, c := range s.before.choices {
		if m.picked[c.v] == nil && s.setOf[c.v] != nil {
			m.picked[c.v] = s.setOf[c.v]
		}
	}
	return m.picked
}

func (m *matcher) match(t *smt.Term, within *scope) {
	if !m.open[t] {
		return
	}
	m.open[t] = false
	if t.Op() == smt.Var {
		for ; within != nil && m.picked[t] == nil; within = within.outer {
			if pick := m.twinOf(t, within.terms); pick != nil {
				m.picked[t] = pick
			}
		}
		return
	}
	args, inner := t.Args(), within
	// Too many terms of one bit look alike.
	if t.Width() > 1 {
		if twin := m.twinOf(t, within.terms); twin != nil && twin.Op() != smt.Var {
			inner = &scope{twin.Args(), within}
			switch {
			case t.Op() != twin.Op():
			case t.Op() == smt.Ite:
				m.match(args[0], &scope{twin.Args()[:1], inner})
			case m.prints[t] != m.prints[twin]:
				for i, arg := range args {
					m.match(arg, &scope{twin.Args()[i : i+1], inner})
				}
			}
		}
	}
	for _, arg := range args {
		m.match(arg, inner)
	}
}

// isFloatArithmetic tells the terms that fingerprints leave uncomputed. They are paired by their ops too.
func isFloatArithmetic(t *smt.Term) bool {
	return t.Sort().Precision > 0 && len(t.Args()) > 1 && t.Op() != smt.Ite
}

// twinOf returns the term within some others that is most like t: of its op, near the top, and least often taken. It may be nil.
func (m *matcher) twinOf(t *smt.Term, level []*smt.Term) (twin *smt.Term) {
	isLike := func(u *smt.Term) bool {
		switch {
		case m.noise != nil && m.noise.IntN(noisiness) == 0, m.afterChecks && m.isChecked[u] != m.isChecked[t]:
			return false
		case t.Op() == smt.Var:
			return m.after.chooses(u) && m.setOf[u] == m.setOf[t] && m.matters[u]
		}
		return m.prints[u] == m.prints[t] || isFloatArithmetic(t) && u.Op() == t.Op()
	}
	seen := map[*smt.Term]bool{}
	for len(level) > 0 && (twin == nil || twin.Op() != t.Op()) {
		var next []*smt.Term
		for _, u := range level {
			if seen[u] {
				continue
			}
			m.step()
			seen[u], next = true, append(next, u.Args()...)
			if isLike(u) && (twin == nil || u.Op() == t.Op() && (twin.Op() != t.Op() || m.taken[u] < m.taken[twin])) {
				twin = u
			}
		}
		level = next
	}
	m.taken[twin]++
	return twin
}

// probes returns ways to choose that differ from the first instance in the picks that are only checked. If the new function
// decides something in two ways, and the old one branches on that, one of them should show that to be undefined.
func (s *search) probes() (probes []instance) {
	conditions := map[*smt.Term]bool{}
	var shown []*smt.Term
	for _, pair := range s.pairs {
		shown = append(shown, pair[1])
	}
	for t := range smt.Walk(append(shown, s.after.undefined)...) {
		if t.Op() != smt.Ite || !t.Args()[0].Marked() || conditions[t.Args()[0]] {
			continue
		}
		conditions[t.Args()[0]] = true
		m := s.newMatcher(func(c choice) bool { return c.use == checked })
		for _, inspected := range s.before.inspected {
			m.match(inspected, &scope{terms: t.Args()[:1]})
		}
		probes = append(probes, m.picked)
	}
	for _, round := range s.eachPick() {
		probe := instance{}
		for _, c := range s.before.choices {
			if member := round[s.setOf[c.v]]; member != nil && c.use == checked {
				probe[c.v] = member
			}
		}
		probes = append(probes, probe)
	}
	for _, probe := range probes {
		for _, c := range s.before.choices {
			probe[c.v] = cmp.Or(probe[c.v], s.instances[0][c.v])
		}
	}
	return probes
}

// A fingerprint is the values of a term on some inputs without undef.
type fingerprint [16]*smt.Term

// fingerprints evaluates the outputs and their parts on numbers from large to small.
func (s *search) fingerprints() map[*smt.Term]fingerprint {
	terms := slices.Collect(smt.Walk(s.outputs()...))
	prints, random := map[*smt.Term]fingerprint{}, rand.New(rand.NewPCG(1, 1))
	for i := range len(fingerprint{}) {
		input := smt.Substitution{}
		for _, arg := range s.args {
			for _, l := range arg.value {
				if l.Bits.Op() == smt.Var {
					input[l.Bits] = l.Bits.Int(int64(random.Uint64()) >> (i % 4 * 20))
				}
			}
		}
		for _, t := range terms {
			if set := s.setOf[t]; set != nil {
				input[t] = input.In(set)
			} else if t.Op() == smt.Var && input[t] == nil {
				input[t] = zeroOf(t)
			}
			values := prints[t]
			values[i] = input.In(t)
			prints[t] = values
		}
	}
	return prints
}
