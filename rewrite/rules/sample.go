package rules

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/gomlir/gomlir/internal/lists"
	"github.com/gomlir/gomlir/mlir"
)

// A Sample is one way to give types and properties to the ops that a rule matches, so that the rule can
// be tried on its own.
type Sample struct {
	// Inputs are the variables that stand for any value, and Constants those that stand for constants, and each nan.
	Inputs, Constants []TypedName

	rule       *Rule
	signatures map[*Term]*signature
}

// A TypedName is a variable of a rule, with the type that it has in a [Sample].
type TypedName struct {
	Name string
	Type mlir.Type
}

// Samples returns up to most samples whose values have types from the list or from the rule's text, those with earlier
// types first. The rule's conditions may still fail on them. The error, if any, says what they leave out of the
// ops that the rule matches with those types.
func (r *Rule) Samples(types []mlir.Type, most int) (samples []*Sample, incomplete error) {
	s := &sampler{valid: map[*Term][]*signature{}, chosen: map[*Term]*signature{}, named: map[string]mlir.Type{}}
	s.types = lists.AppendNew(s.types, slices.Concat(types, r.types)...)
	s.prepare(r, r.match, false)
	all := s.op(r.match, r.match.fixedType(), func() bool {
		samples = append(samples, &Sample{slices.Clone(s.inputs), slices.Clone(s.constants), r, maps.Clone(s.chosen)})
		return len(samples) < most
	})
	if !all {
		return samples, errTooMany
	}
	return samples, s.incomplete
}

var errTooMany = errors.New("it has too many choices of types and properties")

// prepare finds the signatures of the ops in a pattern.
func (s *sampler) prepare(r *Rule, m *Term, outlives bool) {
	if m.Form == Rest {
		s.incomplete = fmt.Errorf("'%s...' was tried with one operand only", m.Name)
	}
	if m.Form != Op {
		return
	}
	outlives = outlives || m.Alias != "" && r.uses(func(t *Term) bool { return t.Form == Variable && t.Name == m.Alias })
	var all bool
	s.valid[m], all = signatures(m, s.types, outlives)
	if !all {
		s.incomplete = errTooMany
	}
	if _, partial := properties(m); partial != "" {
		s.incomplete = fmt.Errorf("only some values of '%s' were tried", partial)
	}
	for _, arg := range m.Args {
		s.prepare(r, arg, outlives)
	}
}

// uses reports whether a term in the conditions or the replacement passes a test.
func (r *Rule) uses(test func(*Term) bool) bool {
	return slices.ContainsFunc(slices.Concat(r.conditions, r.replacement), func(t *Term) bool { return t.contains(test) })
}

// Widths returns the widths that the rule may treat apart: its numbers and their neighbours, if it asks how wide a type is.
func (r *Rule) Widths() (widths []int) {
	const widest = 256
	if !r.uses(func(t *Term) bool { return t.Form == Call && t.kind == numberKind && t.function.reads == onlyTypes }) {
		return nil
	}
	for _, d := range r.numbers {
		if d.integer == nil {
			continue
		}
		// A large number may be compared with smax or umax.
		n := d.integer.BitLen()
		if d.integer.Sign() > 0 && d.integer.Cmp(big.NewInt(widest)) <= 0 {
			n = int(d.integer.Int64())
		}
		widths = append(widths, n-1, n, n+1)
	}
	slices.Sort(widths)
	return slices.DeleteFunc(slices.Compact(widths), func(n int) bool { return n < 1 || n > widest })
}

// Numbers returns the constants of type t that the rule's text mentions, and their negations.
func (r *Rule) Numbers(t mlir.Type) (constants []mlir.Attribute) {
	for _, d := range r.numbers {
		negated, _ := negate("-", d)
		constants = slices.Concat(constants, mlir.Maybe(d.toConstant(r.ctx, t)), mlir.Maybe(negated.toConstant(r.ctx, t)))
	}
	return constants
}

// boundName returns the name of the value that an operand in a pattern stands for, if it has one.
func (t *Term) boundName() string { return cmp.Or(t.Name, t.Alias) }

// A sampler searches by backtracking. Each method calls next for every choice, and reports false once that has.
type sampler struct {
	types             []mlir.Type
	valid             map[*Term][]*signature
	chosen            map[*Term]*signature
	named             map[string]mlir.Type
	inputs, constants []TypedName
	trials            int
	incomplete        error
}

// maxTrials bounds the search for the signatures of one op, and then that for samples.
const maxTrials = 50_000

func (s *sampler) op(m *Term, result mlir.Type, next func() bool) bool {
	for _, sig := range s.valid[m] {
		if result != nil && (max(m.Result, 0) >= len(sig.results) || sig.results[max(m.Result, 0)] != result) {
			continue
		}
		s.chosen[m] = sig
		s.trials++
		if s.trials > maxTrials || !s.operands(m.Args, sig.operands, next) {
			return false
		}
	}
	return true
}

func (s *sampler) operands(list []*Term, types []mlir.Type, then func() bool) bool {
	if len(list) == 0 {
		return then()
	}
	m, t := list[0], types[0]
	next := func() bool { return s.operands(list[1:], types[1:], then) }
	if known := s.named[m.boundName()]; known != nil {
		return known != t || next()
	}
	if m.boundName() != "" && m.boundName() != "_" {
		s.named[m.boundName()] = t
		defer delete(s.named, m.boundName())
	}
	variables := &s.inputs
	switch {
	case m.Form == Op:
		return s.op(m, t, next)
	case m.Form == Constant, m.isNaN():
		variables = &s.constants
	case m.Form == Literal:
		return next()
	}
	*variables = append(*variables, TypedName{cmp.Or(m.boundName(), m.text), t})
	defer func() { *variables = (*variables)[:len(*variables)-1] }()
	return next()
}

// Build makes the ops, given a value for each input and an attribute or a value for each constant. It returns the op
// that the rule is for, or nil if no dialect can build one of the constants.
func (s *Sample) Build(b *mlir.Builder, inputs []*mlir.Value, constants []mlir.FoldResult) *mlir.Op {
	named := map[string]*mlir.Value{}
	var build func(*Term) *mlir.Op
	value := func(m *Term, t mlir.Type, user *mlir.OpInfo) (v *mlir.Value) {
		switch {
		case m.Form == Op:
			if op := build(m); op != nil {
				v = op.Result(m.Result)
			}
		case m.Form == Constant, m.isNaN():
			v, _ = constants[0].(*mlir.Value)
			if a, ok := constants[0].(mlir.Attribute); ok {
				v = materialize(b, a, t, user)
			}
			constants = constants[1:]
		case m.Form == Literal:
			v = materialize(b, m.fixed.toConstant(b.Context(), t), t, user)
		default:
			v, inputs = inputs[0], inputs[1:]
		}
		return v
	}
	build = func(m *Term) *mlir.Op {
		sig := s.signatures[m]
		operands := make([]*mlir.Value, len(m.Args))
		for i, operand := range m.Args {
			if operands[i] = named[operand.boundName()]; operands[i] == nil {
				operands[i] = value(operand, sig.operands[i], m.Op)
			}
			if operands[i] == nil {
				return nil
			}
			if operand.boundName() != "" && operand.boundName() != "_" {
				named[operand.boundName()] = operands[i]
			}
		}
		return sig.build(b, m.Op, operands)
	}
	return build(s.rule.match)
}
