package rules

import (
	"cmp"
	"iter"
	"maps"
	"math/big"
	"slices"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/verify"
)

// A Sample is one way to give types and properties to the ops that a rule matches, so that the rule can
// be tried on its own.
type Sample struct {
	// Inputs are the variables that stand for any value, and Constants those that stand for constants.
	Inputs, Constants []TypedName

	rule       *Rule
	signatures map[*Term]*signature
}

// A TypedName is a variable of a rule, with the type that it has in a [Sample].
type TypedName struct {
	Name string
	Type mlir.Type
}

// A signature is a valid choice of types and properties for one op.
type signature struct {
	operands, results []mlir.Type
	props             []mlir.NamedAttr
}

// Samples yields the samples whose values have types from the list or from the rule's text, those with
// earlier types first. The rule's conditions may still fail on them.
func (r *Rule) Samples(types []mlir.Type) iter.Seq[*Sample] {
	return func(yield func(*Sample) bool) {
		s := &sampler{
			types: slices.Clone(types), valid: map[*Term][]*signature{}, chosen: map[*Term]*signature{}, named: map[string]mlir.Type{},
		}
		for _, t := range r.types {
			if !slices.Contains(s.types, t) {
				s.types = append(s.types, t)
			}
		}
		s.op(r.match, r.match.fixedType(), func() bool {
			return yield(&Sample{slices.Clone(s.inputs), slices.Clone(s.constants), r, maps.Clone(s.chosen)})
		})
	}
}

// Numbers returns the constants of type t that the rule's text mentions, with their neighbours.
func (r *Rule) Numbers(t mlir.Type) (constants []mlir.Attribute) {
	for _, d := range r.numbers {
		negated, _ := negate("-", d)
		near := []datum{d, negated}
		if d.integer != nil {
			near = append(near, datum{integer: new(big.Int).Add(d.integer, big.NewInt(1))},
				datum{integer: new(big.Int).Sub(d.integer, big.NewInt(1))})
		}
		for _, each := range near {
			constants = append(constants, mlir.Maybe(each.toConstant(r.ctx, t))...)
		}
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
}

// maxTrials bounds the search for the signatures of one op, and then that for samples.
const maxTrials = 50_000

func (s *sampler) op(m *Term, result mlir.Type, next func() bool) bool {
	if _, known := s.valid[m]; !known {
		s.valid[m] = signatures(m, s.types)
	}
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
	case m.Form == Literal:
		return next()
	case m.Form == Constant:
		variables = &s.constants
	}
	*variables = append(*variables, TypedName{m.boundName(), t})
	defer func() { *variables = (*variables)[:len(*variables)-1] }()
	return next()
}

func signatures(m *Term, types []mlir.Type) (valid []*signature) {
	ctx := m.Op.Context()
	choices := make([][]mlir.Type, len(m.Args))
	for i, operand := range m.Args {
		is := operandConstraint(m.Op, i)
		choices[i] = slices.DeleteFunc(slices.Clone(types), func(t mlir.Type) bool {
			return is != nil && !is.Accepts(t) || operand.fixedType() != nil && operand.fixedType() != t ||
				operand.fixed != nil && operand.fixed.toConstant(ctx, t) == nil
		})
	}
	b, trials, propChoices := mlir.NewBuilder(ctx), 0, properties(m)
	for operands := range product(choices) {
		block := ctx.NewBlock(operands...)
		b.Point = mlir.AtEnd(block)
		for props := range product(propChoices) {
			parts, inferred := assemble(m.Op, block.Args(), props)
			results := [][]mlir.Type{parts.Results}
			if !inferred {
				results = slices.Collect(slices.Chunk(types, 1))
			}
			for _, parts.Results = range results {
				trials++
				if trials > maxTrials {
					return valid
				}
				op := b.Build(m.Op, parts)
				if verify.Op(op) == nil {
					valid = append(valid, &signature{operands, parts.Results, props})
				}
				op.Erase()
			}
		}
	}
	return valid
}

// properties returns the values to try for each property that is stated, bound or required.
func properties(m *Term) (choices [][]mlir.NamedAttr) {
	ctx := m.Op.Context()
	for _, p := range m.Props {
		if p.Value.Form == Literal {
			choices = append(choices, []mlir.NamedAttr{{Name: p.Name, Value: p.Value.fixed.toProperty(ctx, propConstraint(m.Op, p.Name))}})
		}
	}
	if m.Op.Def() == nil {
		return choices
	}
	for _, p := range m.Op.Def().Props {
		if said := m.property(p.Name); said != nil && said.Form == Literal || said == nil && !p.Required() {
			continue
		}
		var values []mlir.NamedAttr
		if enum := p.Kind().Enum; enum != nil {
			for _, each := range enum.Cases {
				values = append(values, mlir.NamedAttr{Name: p.Name, Value: ctx.EnumAttr(p.Is, each.Value)})
			}
		} else if p.Kind().Storage == mlir.IntStorage {
			for n := range 3 {
				values = append(values, mlir.NamedAttr{Name: p.Name, Value: integer(n).toProperty(ctx, p.Is)})
			}
		}
		if values != nil {
			choices = append(choices, values)
		}
	}
	return choices
}

// product yields each list that has one element of every list of choices.
func product[T any](choices [][]T) iter.Seq[[]T] {
	return func(yield func([]T) bool) {
		if len(choices) == 0 {
			yield(nil)
			return
		}
		for start := range product(choices[:len(choices)-1]) {
			for _, last := range choices[len(choices)-1] {
				if !yield(append(slices.Clip(start), last)) {
					return
				}
			}
		}
	}
}

// Build makes the ops, given a value for each input and an attribute for each constant. It returns the op
// that the rule is for, or nil if no dialect can build one of the constants.
func (s *Sample) Build(b *mlir.Builder, inputs []*mlir.Value, constants []mlir.Attribute) *mlir.Op {
	named := map[string]*mlir.Value{}
	var build func(*Term) *mlir.Op
	value := func(m *Term, t mlir.Type, user *mlir.OpInfo) (v *mlir.Value) {
		switch {
		case m.Form == Op:
			if op := build(m); op != nil {
				v = op.Result(m.Result)
			}
		case m.Form == Literal:
			v = materialize(b, m.fixed.toConstant(b.Context(), t), t, user)
		case m.Form == Constant:
			v, constants = materialize(b, constants[0], t, user), constants[1:]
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
		parts, _ := assemble(m.Op, operands, sig.props)
		parts.Results = sig.results
		return b.Build(m.Op, parts)
	}
	return build(s.rule.match)
}
