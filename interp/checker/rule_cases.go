package checker

import (
	"context"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/prove"
)

// byCases judges a trial for each special value of one constant, if it is soon proved for all others. Solvers are slow
// to see through a division by any power of two, or a shift by any amount, and quick for a given one.
func (c *ruleCheck) byCases(ctx context.Context, in instance, t *ruleTrial) prove.Verdict {
	for _, arg := range t.before.body().Args()[len(in.Inputs):] {
		if width := widthOf(arg.Type()); width == 0 || width > mostCaseBits || mlir.AnyFloat.Accepts(arg.Type()) {
			continue
		}
		cases := specialValues(arg.Type())
		if c.glance(ctx, in, t.excluding(arg.Index(), cases)).Outcome != prove.Proved {
			continue
		}
		for _, value := range cases {
			verdict := c.ask(ctx, in, t.fixing(arg.Index(), value))
			if verdict.Outcome == prove.Wrong {
				verdict.Example.Args[arg.Index()] = prove.Input{
					Type: arg.Type(), Text: value.Big(true).String(), Attr: arg.Context().WideIntAttr(arg.Type(), value),
				}
			}
			if verdict.Outcome != prove.Proved {
				return verdict
			}
		}
		return prove.Verdict{Outcome: prove.Proved}
	}
	return prove.Verdict{}
}

const mostCaseBits = 128

// specialValues returns the amounts of shifts, and the powers of two with their negations and masks.
func specialValues(t mlir.Type) (values []apint.Int) {
	width := widthOf(t)
	one := apint.New(width, 1)
	for i := range width {
		power := one.Shl(uint(i))
		values = append(values, apint.New(width, int64(i+1)), power, power.Neg(), power.Sub(one))
	}
	slices.SortFunc(values, apint.Int.UCmp)
	return slices.Compact(values)
}

// fixing returns a copy of t in which an argument has a value.
func (t *ruleTrial) fixing(arg int, value apint.Int) *ruleTrial {
	fixed := t.clone()
	for _, fn := range append(mlir.Maybe(fixed.condition), fixed.before, fixed.after) {
		v := fn.body().Arg(arg)
		b := mlir.NewBuilder(v.Context()).At(mlir.AtStart(fn.body()))
		v.ReplaceUses(logic{}.Constant(b, v.Context().WideIntAttr(v.Type(), value)))
	}
	return fixed
}

// excluding returns a copy of t in which an argument has none of the values.
func (t *ruleTrial) excluding(arg int, values []apint.Int) *ruleTrial {
	rest := t.clone()
	ctx := rest.before.Op().Context()
	if rest.condition == nil {
		rest.condition = rest.before.copyAs("applies")
		end := rest.condition.body().Last()
		end.SetOperands(logic{}.Constant(mlir.NewBuilder(ctx).At(mlir.Before(end)), mlir.True))
	}
	end, v := rest.condition.body().Last(), rest.condition.body().Arg(arg)
	b, unequal := mlir.NewBuilder(ctx).At(mlir.Before(end)), opcode.Operation{Code: opcode.ICmp, Predicate: opcode.Less | opcode.Greater}
	for _, value := range values {
		differs := logic{}.Compute(b, unequal, mlir.I1, v, logic{}.Constant(b, ctx.WideIntAttr(v.Type(), value)))
		end.SetOperands(logic{}.Compute(b, opcode.Operation{Code: opcode.And}, mlir.I1, end.Operand(0), differs))
	}
	return rest
}

func (t *ruleTrial) clone() *ruleTrial {
	module := t.before.Op().Parent()
	twins := slices.Collect(mlir.NewBuilder(module.Context()).Clone(module, nil).Region(0).Ops())
	originals := slices.Collect(module.Region(0).Ops())
	twinOf := func(fn *harness) *harness {
		if fn == nil {
			return nil
		}
		return (*harness)(twins[slices.Index(originals, fn.Op())])
	}
	return &ruleTrial{twinOf(t.before), twinOf(t.after), twinOf(t.condition)}
}
