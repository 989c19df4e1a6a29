package rules

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/verify"
)

// A signature is a valid choice of types and properties for one op.
type signature struct {
	operands, results []mlir.Type
	props             []mlir.NamedAttr
	// flags, unless there are none, take the place of those in props.
	flags opcode.Flags
}

func (sig *signature) build(b *mlir.Builder, info *mlir.OpInfo, operands []*mlir.Value) *mlir.Op {
	parts, _ := assemble(info, operands, sig.props)
	parts.Results = sig.results
	if sig.flags != 0 {
		sig.flags.Apply(parts)
	}
	return b.Build(info, parts)
}

// poisonFlags are those that only make an op give poison more often.
const poisonFlags = opcode.NoSignedWrap | opcode.NoUnsignedWrap | opcode.Exact | opcode.Disjoint | opcode.NonNegative |
	opcode.NoNaNs | opcode.NoInfs

// mostOpenResults bounds the results whose types are found by trying all.
const mostOpenResults = 2

// signatures returns the valid choices for an op, and false if there are too many to try. A rule matches ops with flags that it
// does not mention. Their poison can only harm if the op's result outlives the rule, which then calls for a second choice.
func signatures(m *Term, types []mlir.Type, outlives bool) (valid []*signature, all bool) {
	ctx := m.Op.Context()
	choices := make([][]mlir.Type, len(m.Args))
	for i, operand := range m.Args {
		is := operandConstraint(m.Op, i)
		choices[i] = slices.DeleteFunc(slices.Clone(types), func(t mlir.Type) bool {
			return is != nil && !is.Accepts(t) || operand.fixedType() != nil && operand.fixedType() != t ||
				operand.fixed != nil && operand.fixed.toConstant(ctx, t) == nil
		})
	}
	b, trials := mlir.NewBuilder(ctx), 0
	try := func(sig *signature, operands []*mlir.Value) (flags opcode.Flags, ok bool) {
		op := sig.build(b, m.Op, operands)
		defer op.Erase()
		return opcode.FlagsOf(op), verify.Op(op) == nil && !choosesScalarByLanes(op)
	}
	propChoices, _ := properties(m)
	for operands := range product(choices) {
		block := ctx.NewBlock(operands...)
		b.Point = mlir.AtEnd(block)
		for props := range product(propChoices) {
			props = slices.DeleteFunc(props, func(p mlir.NamedAttr) bool { return p.Value == nil })
			parts, inferred := assemble(m.Op, block.Args(), props)
			results := [][]mlir.Type{parts.Results}
			if !inferred {
				n, _ := resultCount(m.Op)
				results = slices.Collect(product(slices.Repeat([][]mlir.Type{types}, min(max(n, 1), mostOpenResults))))
			}
			for _, each := range results {
				trials++
				if trials > maxTrials {
					return valid, false
				}
				plain := &signature{operands: operands, results: each, props: props}
				flags, ok := try(plain, block.Args())
				if !ok {
					continue
				}
				valid = append(valid, plain)
				if !outlives {
					continue
				}
				flagged := &signature{operands, each, props, flags | poisonFlags}
				if more, ok := try(flagged, block.Args()); ok && more != flags {
					valid = append(valid, flagged)
				}
			}
		}
	}
	return valid, true
}

// choosesScalarByLanes finds a select that has no meaning, although MLIR's verifier for LLVM's lets it pass.
func choosesScalarByLanes(op *mlir.Op) bool {
	return opcode.Declared(op).Code == opcode.Select && mlir.AnyShaped.Accepts(op.Operand(0).Type()) &&
		!mlir.AnyShaped.Accepts(op.Result(0).Type())
}

// properties returns the values to try for each property that is stated, bound, required or a mode, where nil leaves it out.
// It also returns the name of one that has further values, if any.
func properties(m *Term) (choices [][]mlir.NamedAttr, partial string) {
	ctx := m.Op.Context()
	for _, p := range m.Props {
		if p.Value.Form == Literal {
			choices = append(choices, []mlir.NamedAttr{{Name: p.Name, Value: p.Value.fixed.toProperty(ctx, propConstraint(m.Op, p.Name))}})
		}
	}
	if m.Op.Def() == nil {
		return choices, ""
	}
	for _, p := range m.Op.Def().Props {
		said := m.property(p.Name)
		if said != nil && said.Form == Literal {
			continue
		}
		if said == nil && !p.Required() && !isMode(p) {
			// Flags only allow more, and an opcode says all that an op does. Anything else may matter, as "volatile" does.
			if p.Kind().Enum == nil && opcode.CodeOf(m.Op.Def()) == "" {
				partial = p.Name
			}
			continue
		}
		values, all := valuesOf(ctx, p)
		if !all {
			partial = p.Name
		}
		if said == nil && isMode(p) {
			values = slices.Insert(values, 0, nil)
		}
		var named []mlir.NamedAttr
		for _, value := range values {
			named = append(named, mlir.NamedAttr{Name: p.Name, Value: value})
		}
		if named != nil {
			choices = append(choices, named)
		}
	}
	return choices, partial
}

// valuesOf returns some values of a property, and whether those are all.
func valuesOf(ctx *mlir.Context, p mlir.Prop) (values []mlir.Attribute, all bool) {
	switch kind := p.Kind(); {
	case kind.Enum != nil:
		numbers, all := enumValues(kind.Enum)
		for _, n := range numbers {
			values = append(values, ctx.EnumAttr(p.Is, n))
		}
		return values, all
	case kind.Storage == mlir.BoolStorage, kind.Storage == mlir.IntStorage && kind.Type == mlir.I1:
		return []mlir.Attribute{mlir.False, mlir.True}, true
	case kind.Storage == mlir.IntStorage:
		for n := range 3 {
			values = append(values, integer(n).toProperty(ctx, p.Is))
		}
	}
	return values, false
}

// enumValues returns the cases of an enum, or each combination of them if they are a few flags.
func enumValues(enum *mlir.EnumDef) (values []uint64, all bool) {
	var union uint64
	for _, each := range enum.Cases {
		values, union = append(values, each.Value), union|each.Value
	}
	const fewFlags = 3
	if !enum.Flags || bits.OnesCount64(union) > fewFlags {
		return values, !enum.Flags
	}
	values = []uint64{0}
	for n := union & -union; n != 0; n = (n - union) & union {
		values = append(values, n)
	}
	return values, true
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
				if !yield(append(slices.Clone(start), last)) {
					return
				}
			}
		}
	}
}
