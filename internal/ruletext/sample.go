package ruletext

import (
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
	Inputs, Constants []Variable

	rule       *Rule
	signatures map[*opMatch]*signature
}

// A Variable is a name in a rule, with the type that it has in a [Sample].
type Variable struct {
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
			types: slices.Clone(types), valid: map[*opMatch][]*signature{}, chosen: map[*opMatch]*signature{}, named: map[string]mlir.Type{},
		}
		for _, t := range r.types {
			if !slices.Contains(s.types, t) {
				s.types = append(s.types, t)
			}
		}
		s.op(r.root, r.rootType, func() bool {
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

// A sampler searches by backtracking. Each method calls next for every choice, and reports false once that has.
type sampler struct {
	types             []mlir.Type
	valid             map[*opMatch][]*signature
	chosen            map[*opMatch]*signature
	named             map[string]mlir.Type
	inputs, constants []Variable
	trials            int
}

// maxTrials bounds the search for the signatures of one op, and then that for samples.
const maxTrials = 50_000

func (s *sampler) op(m *opMatch, result mlir.Type, next func() bool) bool {
	if _, known := s.valid[m]; !known {
		s.valid[m] = signatures(m, s.types)
	}
	for _, sig := range s.valid[m] {
		if result != nil && (m.result >= len(sig.results) || sig.results[m.result] != result) {
			continue
		}
		s.chosen[m] = sig
		s.trials++
		if s.trials > maxTrials || !s.operands(m.operands, sig.operands, next) {
			return false
		}
	}
	return true
}

func (s *sampler) operands(list []*valueMatch, types []mlir.Type, then func() bool) bool {
	if len(list) == 0 {
		return then()
	}
	m, t := list[0], types[0]
	next := func() bool { return s.operands(list[1:], types[1:], then) }
	if known := s.named[m.name]; known != nil {
		return known != t || next()
	}
	if m.name != "" && m.name != "_" {
		s.named[m.name] = t
		defer delete(s.named, m.name)
	}
	variables := &s.inputs
	switch {
	case m.op != nil:
		return s.op(m.op, t, next)
	case m.literal != nil:
		return next()
	case m.constant:
		variables = &s.constants
	}
	*variables = append(*variables, Variable{m.name, t})
	defer func() { *variables = (*variables)[:len(*variables)-1] }()
	return next()
}

func signatures(m *opMatch, types []mlir.Type) (valid []*signature) {
	ctx := m.info.Context()
	choices := make([][]mlir.Type, len(m.operands))
	for i, operand := range m.operands {
		is := operandConstraint(m.info, i)
		choices[i] = slices.DeleteFunc(slices.Clone(types), func(t mlir.Type) bool {
			return is != nil && !is.Accepts(t) || operand.typ != nil && operand.typ != t ||
				operand.literal != nil && operand.literal.toConstant(ctx, t) == nil
		})
	}
	b, trials, propChoices := mlir.NewBuilder(ctx), 0, properties(m)
	for operands := range product(choices) {
		block := ctx.NewBlock(operands...)
		b.Point = mlir.AtEnd(block)
		for props := range product(propChoices) {
			parts, inferred := assemble(m.info, block.Args(), props)
			results := [][]mlir.Type{parts.Results}
			if !inferred {
				results = slices.Collect(slices.Chunk(types, 1))
			}
			for _, parts.Results = range results {
				trials++
				if trials > maxTrials {
					return valid
				}
				op := b.Build(m.info, parts)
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
func properties(m *opMatch) (choices [][]mlir.NamedAttr) {
	ctx := m.info.Context()
	for _, name := range slices.Sorted(maps.Keys(m.props)) {
		choices = append(choices, []mlir.NamedAttr{{Name: name, Value: m.props[name]}})
	}
	if m.info.Def() == nil {
		return choices
	}
	for _, p := range m.info.Def().Props {
		if _, stated := m.props[p.Name]; stated || !p.Required() && !slices.Contains(m.bound, p.Name) {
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
	var build func(*opMatch) *mlir.Op
	value := func(m *valueMatch, t mlir.Type, user *mlir.OpInfo) (v *mlir.Value) {
		switch {
		case m.op != nil:
			if op := build(m.op); op != nil {
				v = op.Result(m.op.result)
			}
		case m.literal != nil:
			v = materialize(b, m.literal.toConstant(b.Context(), t), t, user)
		case m.constant:
			v, constants = materialize(b, constants[0], t, user), constants[1:]
		default:
			v, inputs = inputs[0], inputs[1:]
		}
		return v
	}
	build = func(m *opMatch) *mlir.Op {
		sig := s.signatures[m]
		operands := make([]*mlir.Value, len(m.operands))
		for i, operand := range m.operands {
			if operands[i] = named[operand.name]; operands[i] == nil {
				operands[i] = value(operand, sig.operands[i], m.info)
			}
			if operands[i] == nil {
				return nil
			}
			if operand.name != "" && operand.name != "_" {
				named[operand.name] = operands[i]
			}
		}
		parts, _ := assemble(m.info, operands, sig.props)
		parts.Results = sig.results
		return b.Build(m.info, parts)
	}
	return build(s.rule.root)
}
