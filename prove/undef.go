package prove

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove/smt"
)

// DefineUndef says that the values of a dialect can be undef. So can then the arguments of its functions, and any that its
// ops use, unless isPlain says otherwise.
func DefineUndef(r *mlir.Registry, dialect *mlir.Dialect, isPlain func(arg *mlir.Value) bool) {
	mlir.Attach(r, dialect, plainTest(isPlain))
}

type plainTest func(arg *mlir.Value) bool

func plainTestOf(op *mlir.Op) (plainTest, bool) {
	if dialect := op.Info().Dialect(); dialect != nil {
		return mlir.Attached[plainTest](dialect)
	}
	return nil, false
}

// UndefArgs returns the positions of the arguments that may be undef, in whole or in part.
func (q Query) UndefArgs() (positions []int) {
	// Only an op's dialect matters, so one op of each stands for the whole function.
	oneOfEachDialect := sync.OnceValue(func() []*mlir.Op {
		ops := map[*mlir.DialectInfo]*mlir.Op{}
		for op := range q.Before.Op().Walk() {
			ops[op.Info().Dialect()] = op
		}
		return slices.Collect(maps.Values(ops))
	})
	for _, arg := range q.Before.Op().Region(0).Entry().Args() {
		users := slices.Collect(arg.Users())
		if slices.ContainsFunc(users, passesOn) {
			users = slices.Clip(oneOfEachDialect())
		}
		allows := func(op *mlir.Op) bool {
			isPlain, ok := plainTestOf(op)
			return ok && !isPlain(arg)
		}
		if !slices.Contains(q.NeverPoison, arg.Index()) && slices.ContainsFunc(append(users, q.Before.Op()), allows) {
			positions = append(positions, arg.Index())
		}
	}
	return positions
}

// passesOn reports whether op may hand its operands to other ops of the function.
func passesOn(op *mlir.Op) bool {
	yields := op.Has(mlir.Terminator) && !op.Parent().Has(mlir.FunctionLike)
	return yields || len(op.Successors()) > 0 || len(op.Regions()) > 0
}

// An undefModel says how the inputs that may be undef are encoded.
type undefModel uint8

const (
	// noUndef makes each argument one value or poison.
	noUndef undefModel = iota
	// partlyUndef makes each a set of values, as `and undef, 1` is, from which each use picks. The hardest set for the old
	// function has only what the new one picks, so the new one picks freely and the old one must pick among those.
	// All that comes from memory and opaque calls is one more set: see [Encoder.fromOutside].
	partlyUndef
	// whollyUndef makes each one value, poison or the set of all values. It proves less, but its counterexamples are plain.
	whollyUndef
)

func (m undefModel) hasSets() bool { return m == partlyUndef }

// isUnchanged reports whether the functions are the same code, and follow no call. Then undef cannot tell them apart.
func (s *search) isUnchanged() bool {
	isSame := mlir.Equivalence{IgnoreLocations: true}.Equal(s.query.Before.Op(), s.query.After.Op())
	return isSame && !s.before.followsCalls && !s.after.followsCalls
}

// checkWithUndef judges a query that a search has proved for inputs that are not undef.
func (p *Prover) checkWithUndef(ctx context.Context, plain *search) Verdict {
	q := plain.query
	inArgs, outside := len(q.UndefArgs()) > 0, plain.after.looksOutside && plain.before.knowsUndef
	if !inArgs && !outside {
		return Verdict{Outcome: Proved}
	}
	partly := p.try(ctx, q, partlyUndef, outside)
	if partly.Outcome == Proved {
		return partly
	}
	source := "memory or a call gives"
	if inArgs {
		limited, cancel := context.WithTimeout(ctx, tidyTime)
		defer cancel()
		if wholly := p.try(limited, q, whollyUndef, false); wholly.Outcome == Wrong {
			return wholly
		}
		source = "an argument is"
		if outside {
			source = "an argument, memory or a call gives"
		}
	}
	partly.Reason = "it is right unless " + source + " undef, and for that case " + partly.Reason
	return partly
}

// knowsUndef reports whether fn has an op of a dialect whose values can be undef.
func knowsUndef(fn mlir.Function) bool {
	for op := range fn.Op().Walk() {
		if _, ok := plainTestOf(op); ok {
			return true
		}
	}
	return false
}

// allowUndef encodes what may be undef as the model says.
func (s *search) allowUndef(outside bool) {
	if outside {
		s.reading = s.terms.Var(smt.Sort{Width: 32}, "a reading of undef")
	}
	assumedOf := slices.Collect(smt.Walk(s.assumed))
	isAssumed := func(l Lane) bool { return slices.Contains(assumedOf, l.Bits) }
	for _, i := range s.query.UndefArgs() {
		switch arg := &s.args[i]; {
		case mlir.AnyMemRef.Accepts(arg.t):
		case s.undefs == partlyUndef:
			arg.isSet = true
		case !slices.ContainsFunc(arg.value, isAssumed):
			arg.undef = s.terms.Var(smt.Sort{}, fmt.Sprintf("%%arg%d is undef", i))
			s.plain = s.plain.And(arg.undef.Not())
		}
	}
}

// fromOutside takes a number that is an unknown function of where it comes from, and lets it hold undef. The function also
// gets a reading, which says how each undef outside is resolved. Each use picks a reading of its own, and two that pick the
// same agree at equal addresses, however those are computed.
func (e *Encoder) fromOutside(l Lane) Lane {
	e.looksOutside = true
	if e.reading == nil {
		return l
	}
	if e.ownReading == nil {
		e.ownReading = e.pickFrom(Value{Plain(e.reading)})[0].Bits
	}
	args := slices.Clone(l.Bits.Args())
	args[0] = args[0].Concat(e.ownReading)
	l.Bits = e.terms.Apply(l.Bits.Name()+", as read", l.Bits.Sort(), args...)
	return l
}

// resultsFromOutside is [Encoder.fromOutside] for the results of the current op.
func (e *Encoder) resultsFromOutside(results []Value) []Value {
	results = slices.Clone(results)
	for i, v := range results {
		if !mlir.AnyMemRef.Accepts(e.op.Result(i).Type()) {
			results[i] = v.Map(e.fromOutside)
		}
	}
	return results
}

// members returns all that the sets are known to have.
func (s *search) members() (terms []*smt.Term) {
	for _, c := range slices.Concat(s.before.choices, s.after.choices) {
		if set := s.setOf[c.v]; set != nil && s.matters[c.v] {
			terms = append(terms, set)
			if s.after.chooses(c.v) {
				terms = append(terms, c.v)
			}
		}
	}
	return terms
}

// pickFrom returns v with each number made a set that has it.
func (e *Encoder) pickFrom(v Value) Value {
	return v.Map(func(l Lane) Lane {
		pick := e.undef(l.Bits.Sort())
		e.setOf[pick], l.Bits = l.Bits, pick
		return l
	})
}

// picksOf returns the picks that matter in a function, by their sets.
func (s *search) picksOf(e *Encoder) map[*smt.Term][]*smt.Term {
	picks := map[*smt.Term][]*smt.Term{}
	for _, c := range e.choices {
		if set := s.setOf[c.v]; set != nil && s.matters[c.v] {
			picks[set] = append(picks[set], c.v)
		}
	}
	return picks
}

func (s *search) verdictOnSets(ctx context.Context) Verdict {
	before, after := s.before, s.after
	wrong := before.undefined.Not().And(after.undefined.Or(before.beyond()).Or(after.beyond()).Or(s.differs).Or(s.byteBlocks).Or(s.nanBits))
	if !s.isProvedByGuess(ctx, wrong) && s.mustFind(ctx, wrong) != nil {
		giveUpf("they may differ")
	}
	s.checkUndef()
	return Verdict{Outcome: Proved}
}

// eachPick returns substitutions of the sets by their first picks in the new function, then by their second ones, and so on.
func (s *search) eachPick() (rounds []smt.Substitution) {
	most := 0
	for _, picks := range s.picks {
		most = max(most, len(picks))
	}
	for i := range most {
		round := smt.Substitution{}
		for set, picks := range s.picks {
			round[set] = picks[i%len(picks)]
		}
		rounds = append(rounds, round)
	}
	return rounds
}

// The limits of the guessing: the instances that the solver is asked about, and the guesses to find each.
const (
	maxGuessed = 24
	maxGuesses = 300
)

// isProvedByGuess tries one instance at a time. It assumes the laws of the sets one by one, as models break them.
func (s *search) isProvedByGuess(ctx context.Context, wrong *smt.Term) bool {
	var laws []*smt.Term
	var models []*model
	for len(models) < maxGuessed {
		m, err := s.solve(ctx, smt.Question{Formula: s.assumed.And(s.instances[0].In(s.facts.And(wrong)))})
		if err != nil {
			panic(giveUp{err})
		}
		if m == nil {
			return true
		}
		if laws == nil {
			laws = s.lawsOfSets()
		}
		values := maps.Clone(m.variables)
		isBroken := func(law *smt.Term) bool { return !values.In(law).IsTrue() }
		if broken := slices.IndexFunc(laws, isBroken); broken >= 0 {
			s.assumed, laws = s.assumed.And(laws[broken]), slices.Delete(laws, broken, broken+1)
			continue
		}
		models = append(models, m)
		if !s.guessAgain(wrong, models) {
			break
		}
	}
	return false
}

// guessAgain looks for a first instance that avoids a goal in all the models.
func (s *search) guessAgain(goal *smt.Term, models []*model) bool {
	s.noise = rand.New(rand.NewPCG(uint64(len(models)), 1))
	defer func() { s.noise = nil }()
	// Guesses may take half of the steps and terms that are left.
	steps, terms := (s.steps+maxSteps)/2, (s.grown+maxTerms)/2
	for i := 0; i < maxGuesses && s.steps < steps && s.grown < terms; i++ {
		guess := s.guessInstance(true)
		if !slices.ContainsFunc(models, func(m *model) bool { return m.variables.In(guess.In(goal)).IsTrue() }) {
			s.instances[0] = guess
			return true
		}
	}
	return false
}

// lawsOfSets says that the assumption holds of all members of a set, and that none makes the old function undefined.
func (s *search) lawsOfSets() (laws []*smt.Term) {
	for _, round := range s.eachPick() {
		laws = append(laws, round.In(s.assumed))
	}
	for _, probe := range s.probes() {
		laws = append(laws, probe.In(s.before.undefined).Not())
	}
	return laws
}

// picksAreMembers says that the old function picks only what the sets are known to have.
func (s *search) picksAreMembers() *smt.Term {
	all := s.terms.Bool(true)
	for _, v := range s.free {
		if set := s.setOf[v]; set != nil {
			isMember := v.Eq(set)
			for _, pick := range s.picks[set] {
				isMember = isMember.Or(v.Eq(pick))
			}
			all = all.And(isMember)
		}
	}
	return all
}

// memberFor returns a member of the set of a pick of the old function that has a value in a model.
func (s *search) memberFor(v, value *smt.Term, m *model) *smt.Term {
	set := s.setOf[v]
	for _, member := range append([]*smt.Term{s.instances[0][v]}, s.picks[set]...) {
		if m.variables[member] == value {
			return member
		}
	}
	return set
}
