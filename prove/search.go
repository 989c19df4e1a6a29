package prove

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/gomlir/gomlir/prove/smt"
)

const (
	// maxInstances is how many ways for the old function to choose are tried, before the solver is asked about all at once.
	maxInstances = 8
	// tidyTime limits the search for a counterexample that is easy to read, once there is one.
	tidyTime = 3 * time.Second
)

// A search looks for inputs and choices of the new function that no choices of the old one match.
type search struct {
	*world
	*comparison
	prover *Prover
	query  Query
	args   []argument
	// assumed is true of the inputs that count.
	assumed *smt.Term
	// matters has the terms that the verdict depends on, and free the choices of the old function among them.
	matters   map[*smt.Term]bool
	free      []*smt.Term
	instances []instance
	questions int
	// picks has what the new function picks from each argument that is partly undef.
	picks  map[*smt.Term][]*smt.Term
	prints map[*smt.Term]fingerprint
	// noise, unless it is nil, varies the guesses at how picks pair.
	noise *rand.Rand
}

// newSearch encodes a query. With outside, memory and opaque calls may give undef too.
func (p *Prover) newSearch(ctx context.Context, q Query, undefs undefModel, outside bool) *search {
	q.checkSignatures()
	w := newWorld(ctx, cmp.Or(p.Unroll, DefaultUnroll), undefs)
	s := &search{world: w, prover: p, query: q, assumed: w.terms.Bool(true), matters: map[*smt.Term]bool{}}
	s.args = newEncoder(w, q.Before).arguments(q)
	if q.Assume != nil {
		s.assume()
	}
	if undefs != noUndef {
		s.allowUndef(outside)
	}
	_, types := q.Before.Signature()
	s.comparison = compareRuns(encodeFunction(w, q.Before, s.args, false), encodeFunction(w, q.After, s.args, true), types)
	if s.facts.IsFalse() {
		giveUpf("no input has the types of its arguments")
	}
	s.doubtPrivateGlobals()
	for t := range smt.Walk(s.roots()...) {
		s.matters[t] = true
	}
	for _, c := range s.before.choices {
		if s.matters[c.v] {
			s.free = append(s.free, c.v)
		}
	}
	if undefs.hasSets() {
		s.picks, s.prints = s.picksOf(s.after), s.fingerprints()
	}
	s.instances = []instance{s.guessInstance(true)}
	return s
}

// roots returns the terms that the verdict depends on.
func (s *search) roots() []*smt.Term {
	return []*smt.Term{s.before.undefined, s.after.undefined, s.differs, s.nanBits, s.byteBlocks, s.before.halted, s.after.halted}
}

func (s *search) assume() {
	e := encodeFunction(s.world, s.query.Assume, s.args, true)
	if len(e.limits) > 0 || len(e.events) > 0 {
		giveUpf("its assumption makes opaque calls, or the prover cannot follow all its paths")
	}
	e.addDoubt(s.guess)
	s.assumed = e.reached
	if !e.reached.IsFalse() {
		holds := e.results[0][0]
		s.assumed = e.reached.And(e.undefined.Or(holds.Poison).Not()).And(holds.Bits.Bit(0))
	}
}

func (s *search) verdict(ctx context.Context) Verdict {
	if s.undefs.hasSets() {
		return s.verdictOnSets(ctx)
	}
	before, after := s.before, s.after
	followed := before.undefined.Or(before.beyond()).Not()
	wrong := followed.And(after.undefined.Or(after.beyond().Not().And(s.differs)))
	if m := s.mustFind(ctx, wrong); m != nil {
		return Verdict{Outcome: Wrong, Example: s.counterexample(ctx, wrong, m)}
	}
	s.checkConventions()
	s.checkPromises()
	s.checkLooseFlags()
	// The old function must have one way to choose that is right in all respects, so each question includes the last.
	if beyond := before.beyond().Or(after.beyond()); !beyond.IsFalse() {
		wrong = s.alsoAsk(ctx, wrong, before.undefined.Not().And(beyond), func(m *model) string { return s.limitIn(ctx, m) })
	}
	wrong = s.alsoAsk(ctx, wrong, followed.And(s.byteBlocks), func(*model) string { return "a pointer in memory may become a number" })
	s.alsoAsk(ctx, wrong, followed.And(s.nanBits), func(*model) string { return "they may differ in the sign or payload of a NaN" })
	s.checkUndef()
	return Verdict{Outcome: Proved}
}

// alsoAsk ends the query if a further way to fail is possible, and otherwise returns it together with those ruled out before.
func (s *search) alsoAsk(ctx context.Context, ruledOut, further *smt.Term, reason func(*model) string) *smt.Term {
	if further.IsFalse() {
		return ruledOut
	}
	both := ruledOut.Or(further)
	if len(s.instances) == 1 {
		// The one instance is known to avoid all that was ruled out.
		m, err := s.solve(ctx, smt.Question{Formula: s.assumed.And(s.instances[0].In(s.facts.And(further)))})
		if err != nil {
			panic(giveUp{err})
		}
		if m == nil {
			return both
		}
	}
	if m := s.mustFind(ctx, both); m != nil {
		giveUpf("%s", reason(m))
	}
	return both
}

func (s *search) limitIn(ctx context.Context, m *model) string {
	limits := slices.Concat(s.before.limits, s.after.limits)
	var conditions []*smt.Term
	for _, l := range limits {
		conditions = append(conditions, l.when)
	}
	values := s.evaluate(ctx, m, s.terms.Bool(true), conditions)
	return limits[max(slices.IndexFunc(limits, func(l limit) bool { return values != nil && values[l.when].IsTrue() }), 0)].reason
}

// checkUndef ends the query if the proof may let a choice that is made once follow an undef, which is chosen at each use.
func (s *search) checkUndef() {
	if !s.showsUndef {
		return
	}
	follows := func(c choice) bool {
		first := s.instances[0][c.v]
		varies := first.Marked() || slices.ContainsFunc(s.instances, func(each instance) bool { return each[c.v] != first })
		return s.matters[c.v] && !c.v.Marked() && c.use == kept && !c.isNaN && (varies || len(s.instances) > maxInstances)
	}
	if slices.ContainsFunc(s.before.choices, follows) && (s.undefs.hasSets() || slices.ContainsFunc(s.free, (*smt.Term).Marked)) {
		giveUpf("the prover cannot compare results that mix undef with other choices")
	}
}

// A model is the values of the variables in a formula, and of its unknown functions where they are applied.
type model struct {
	variables smt.Substitution
	applied   *smt.Term
}

func (s *search) mustFind(ctx context.Context, goal *smt.Term) *model {
	m, err := s.find(ctx, goal, s.terms.Bool(true))
	if err != nil {
		panic(giveUp{err})
	}
	return m
}

// find returns a model in which the goal holds however the old function chooses, or nil. It also has a wish come true.
func (s *search) find(ctx context.Context, goal, wish *smt.Term) (*model, error) {
	for {
		formula := s.assumed.And(s.instances[0].In(wish))
		for _, each := range s.instances {
			formula = formula.And(each.In(s.facts.And(goal)))
		}
		question := smt.Question{Formula: formula}
		isLast := len(s.instances) > maxInstances
		if isLast {
			question = smt.Question{Formula: formula.And(goal.Or(s.picksAreMembers().Not())), ForAll: s.free}
		}
		m, err := s.solve(ctx, question)
		if m == nil || len(s.free) == 0 {
			return m, err
		}
		better, err := s.refute(ctx, goal, m)
		switch {
		case better == nil:
			return m, err
		case isLast:
			return nil, errors.New("the old function has too many choices")
		case len(s.instances) == 1:
			s.instances = append(s.instances, s.guessInstance(false))
		}
		s.instances = append(s.instances, better)
	}
}

// refute returns choices of the old function that avoid the goal in a model, or nil.
func (s *search) refute(ctx context.Context, goal *smt.Term, m *model) (instance, error) {
	formula := m.applied.And(maps.Clone(m.variables).In(s.facts.And(goal.Not()).And(s.picksAreMembers())))
	values, err := s.ask(ctx, smt.Question{Formula: formula, Wanted: s.free})
	if values == nil {
		return nil, err
	}
	better := instance{}
	for _, c := range s.before.choices {
		better[c.v] = s.instances[0][c.v]
	}
	for _, v := range s.free {
		better[v] = values[v]
		if s.setOf[v] != nil {
			better[v] = s.memberFor(v, values[v], m)
			continue
		}
		// A choice of the new function that has the same value serves for more inputs than a constant.
		for _, c := range s.after.choices {
			if v.Width() >= 8 && m.variables[c.v] == values[v] {
				better[v] = c.v
			}
		}
	}
	return better, nil
}

func (s *search) solve(ctx context.Context, q smt.Question) (*model, error) {
	for t := range smt.Walk(append(s.members(), q.Formula)...) {
		if t.Op() == smt.Var && !slices.Contains(q.ForAll, t) || t.Op() == smt.Apply && q.ForAll == nil {
			q.Wanted = append(q.Wanted, t)
		}
	}
	if s.prover.Emit != nil && (s.questions == 0 || !q.Formula.IsFalse()) {
		s.prover.Emit(s.query.Name, smt.Question{Formula: q.Formula, ForAll: q.ForAll}.Script())
	}
	s.questions++
	if q.ForAll == nil && s.isRefutedInOutline(ctx, q.Formula) {
		return nil, nil
	}
	values, err := s.ask(ctx, q)
	if values == nil {
		return nil, err
	}
	m := &model{variables: smt.Substitution{}, applied: s.terms.Bool(true)}
	for _, t := range q.Wanted {
		if t.Op() == smt.Var {
			m.variables[t] = values[t]
		}
	}
	fixed := maps.Clone(m.variables)
	for _, t := range q.Wanted {
		if t.Op() == smt.Apply {
			m.applied = m.applied.And(t.Map(fixed.In).Eq(values[t]))
			fixed[t] = values[t]
		}
	}
	return m, nil
}

// isRefutedInOutline makes a quick try at showing that a formula is false whatever its costly operations compute.
func (s *search) isRefutedInOutline(ctx context.Context, formula *smt.Term) bool {
	outline := smt.Abstract(formula)
	if outline == nil {
		return false
	}
	deadline, _ := ctx.Deadline()
	ctx, cancel := context.WithTimeout(ctx, time.Until(deadline)/4)
	defer cancel()
	values, err := s.ask(ctx, smt.Question{Formula: outline})
	return values == nil && err == nil
}

func (s *search) ask(ctx context.Context, q smt.Question) (smt.Substitution, error) {
	if !q.Formula.IsFalse() && s.prover.Solver == nil {
		return nil, smt.ErrNoSolver
	}
	return s.prover.Solver.Solve(ctx, q)
}

// evaluate returns the values of terms in a model that is extended to make a condition true, or nil if it cannot be.
func (s *search) evaluate(ctx context.Context, m *model, condition *smt.Term, terms []*smt.Term) smt.Substitution {
	fixed := maps.Clone(m.variables)
	fix := func(t *smt.Term) *smt.Term { return fixed.In(s.instances[0].In(t)) }
	q := smt.Question{Formula: m.applied.And(fix(s.facts.And(condition)))}
	for _, t := range terms {
		q.Wanted = append(q.Wanted, fix(t))
	}
	found, err := s.ask(ctx, q)
	if err != nil {
		panic(giveUp{err})
	}
	if found == nil {
		return nil
	}
	values := smt.Substitution{}
	for i, t := range terms {
		values[t] = found[q.Wanted[i]]
	}
	return values
}

// counterexample makes a model into one that the interpreter can run, and if it can, into one that is easy to read.
func (s *search) counterexample(ctx context.Context, goal *smt.Term, m *model) *Counterexample {
	if s.doubt != "" {
		giveUpf("they may differ, but %s", s.doubt)
	}
	r := newReplay(s)
	wanted := r.wanted()
	overt := s.small.And(s.after.subtle.Not())
	for _, wish := range slices.Compact([]*smt.Term{overt.And(s.plain), overt, s.small.And(s.plain), s.small}) {
		r.values = s.evaluate(ctx, m, wish, wanted)
		if r.values == nil {
			r.values = s.wishFor(ctx, goal, wish, wanted)
		}
		if r.values != nil {
			return r.confirm()
		}
	}
	panic(giveUp{errors.New("they may differ, but only on inputs that the interpreter cannot be given")})
}

func (s *search) wishFor(ctx context.Context, goal, wish *smt.Term, wanted []*smt.Term) smt.Substitution {
	limited := ctx
	if wish != s.small {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, tidyTime)
		defer cancel()
	}
	m, err := s.find(limited, goal, wish)
	switch {
	case err != nil && wish == s.small:
		panic(giveUp{fmt.Errorf("they may differ, but the search for an input %w", err)})
	case err != nil || m == nil:
		return nil
	}
	return s.evaluate(ctx, m, wish, wanted)
}
