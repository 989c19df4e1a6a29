package discover

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/verify"
)

// An operator is an op with its types and properties.
type operator struct {
	info     *mlir.OpInfo
	operands []mlir.Type
	result   mlir.Type
	// props is the text of its properties in a rule, and key tells it from all other operators.
	props, key string

	code     opcode.Code
	function opcode.Function
	// plain is the same without flags, which may be itself.
	plain *operator
}

// maxWidth is that of the samples.
const maxWidth = 64

func isInteger(t mlir.Type) bool {
	return mlir.AnySignlessInteger.Accepts(t) && 0 < mlir.BitWidth(t) && mlir.BitWidth(t) <= maxWidth
}

// operatorOf returns nil unless op computes an integer from integers.
func operatorOf(op *mlir.Op) *operator {
	o, types := opcode.Of(op), mlir.TypesOf(op.Operands())
	if o.Code == "" || len(op.Results()) != 1 || !isInteger(op.Result(0).Type()) {
		return nil
	}
	if slices.ContainsFunc(types, func(t mlir.Type) bool { return !isInteger(t) }) {
		return nil
	}
	// Not every dialect's verifier asks that a truncation narrows.
	if o.Code == opcode.Trunc && mlir.BitWidth(types[0]) <= mlir.BitWidth(op.Result(0).Type()) {
		return nil
	}
	var required, optional []string
	for i, p := range op.Info().Props() {
		switch value, enum := op.PropAt(i), p.Kind().Enum; {
		case value == nil, value == op.Info().Default(i):
		case enum != nil && p.Required():
			required = append(required, p.Name+" = "+enum.Text(mlir.EnumValue(value)))
		case enum != nil:
			cases := strings.FieldsFunc(enum.Text(mlir.EnumValue(value)), func(c rune) bool { return strings.ContainsRune(", |", c) })
			optional = append(optional, p.Name+" = "+strings.Join(cases, " | "))
		case p.Kind().Storage == mlir.UnitStorage:
			optional = append(optional, p.Name)
		default:
			required = append(required, fmt.Sprintf("%s = `%s`", p.Name, value))
		}
	}
	flagged := newOperator(op, o, slices.Concat(required, optional))
	if flagged != nil && optional != nil {
		o.Flags &= opcode.NoEdgeCase
		flagged.plain = newOperator(op, o, required)
	}
	return flagged
}

func newOperator(op *mlir.Op, operation opcode.Operation, props []string) *operator {
	o := &operator{info: op.Info(), operands: mlir.TypesOf(op.Operands()), result: op.Result(0).Type(), code: operation.Code}
	var ok bool
	if o.function, ok = operation.On(o.result, o.operands...); !ok {
		return nil
	}
	if props != nil {
		o.props = "{" + strings.Join(props, ", ") + "}"
	}
	o.key, o.plain = fmt.Sprint(op.Name(), o.props, o.operands, o.result), o
	return o
}

func (o *operator) commutes() bool { return len(o.operands) == 2 && o.info.Has(mlir.Commutative) }

// isCast reports whether the type of the result has to be stated.
func (o *operator) isCast() bool { return len(o.operands) == 1 && o.operands[0] != o.result }

// operatorsOf returns each valid way to give an op some of the types, and a predicate if it needs one.
func operatorsOf(info *mlir.OpInfo, types []mlir.Type) (operators []*operator) {
	if info.Def() == nil {
		return nil
	}
	ctx, code := info.Context(), opcode.CodeOf(info.Def())
	choices := [][]mlir.Option{nil}
	for _, p := range info.Props() {
		var values []mlir.Attribute
		if !p.Required() {
			continue
		}
		if enum := p.Kind().Enum; enum != nil {
			for _, each := range enum.Cases {
				values = append(values, ctx.EnumAttr(p.Is, each.Value))
			}
		} else {
			values = append(values, mlir.False)
		}
		var longer [][]mlir.Option
		for _, value := range values {
			for _, options := range choices {
				longer = append(longer, append(slices.Clip(options), mlir.With(p.Name, value)))
			}
		}
		choices = longer
	}
	b := mlir.NewBuilder(ctx)
	for _, result := range types {
		for _, t := range types {
			operands := slices.Repeat([]mlir.Type{t}, code.Arity())
			if code == opcode.Select {
				operands[0] = mlir.I1
			}
			if !code.Accepts(result, operands...) || code == opcode.Bitcast {
				continue
			}
			block := ctx.NewBlock(operands...)
			for _, options := range choices {
				op := b.At(mlir.AtEnd(block)).Build(info, &mlir.Parts{Operands: block.Args(), Results: []mlir.Type{result}}, options...)
				if verify.Op(op) == nil {
					operators = append(operators, mlir.Maybe(operatorOf(op))...)
				}
			}
		}
	}
	return operators
}
