package autodiff

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/autodiff/internal/bitflow"
	"github.com/gomlir/gomlir/mlir"
)

// What a mask does that is known only at run time is found by experiment: the expression is computed once more, with the
// float's fraction inverted. If that inverts the result's fraction, the float passes. If it changes nothing, it is blocked.

// A trial is the outcome of that experiment.
type trial struct {
	// passes says that the fraction arrives, perhaps inverted, and blocked that nothing of it does.
	passes, blocked Num
	// slope is the derivative if it passes.
	slope Num
}

func (r exitRule) try(s *Sweep, link bitflow.Link) trial {
	if known, ok := r.trials[link]; ok {
		return known
	}
	root := s.Num(link.Root)
	x, y := r.get(root, link.From), r.get(s.Num(r.exit), link.To)
	ones := r.fractionMask(x)
	flip := r.put(ones.Convert(opcode.Bitcast, x.Value.Type()), link.From, r.asIntegers(link.Root.Type()))
	flipped := r.bitsOf(root).Apply(opcode.Xor, flip).Convert(opcode.Bitcast, link.Root.Type())
	other := r.get(s.Num(r.again(s, r.exit, map[*mlir.Value]*mlir.Value{link.Root: flipped.Value})), link.To)
	differ := func(a, b, by Num) Num {
		return r.bitsOf(a).Apply(opcode.Xor, r.bitsOf(b)).Apply(opcode.And, ones).Compare(opcode.Equal, by)
	}
	same, ratio := differ(x, y, ones.Const(0)), r.binade(y).Div(r.binade(x))
	// A zero that is put beside a power of two has that one's fraction, but is no part of it.
	absent := x.isZero().Apply(opcode.And, y.Compare(opcode.Less|opcode.Greater|opcode.Unordered, y.Const(0)))
	arrives := differ(y, other, ones).Apply(opcode.And, same.Apply(opcode.Or, differ(x, y, ones)))
	// A derivative that is scaled by too much on its way would overflow or underflow.
	limit := math.Ldexp(1, x.format().MaxExponent()/2)
	inRange := ratio.abs().Compare(opcode.Less, x.Const(limit)).Apply(opcode.And, ratio.abs().Compare(opcode.Greater, x.Const(1/limit)))
	r.trials[link] = trial{arrives.Apply(opcode.And, inRange).Unless(absent), differ(y, other, ones.Const(0)), same.Select(ratio, ratio.Neg())}
	return r.trials[link]
}

// again builds an expression once more, with other values for some roots, and without the promises of its ops.
func (r exitRule) again(s *Sweep, v *mlir.Value, replaced map[*mlir.Value]*mlir.Value) *mlir.Value {
	if replaced[v] != nil {
		return replaced[v]
	}
	if !r.tracer.Traces(v) || v != r.exit && !r.isBits(v) {
		return v
	}
	op := v.Op()
	operands := slices.Clone(op.Operands())
	for i, input := range r.tracer.Inputs(v) {
		operands[i] = r.again(s, input, replaced)
	}
	switch code := opcode.Of(op).Code; {
	case slices.Equal(operands, op.Operands()):
		replaced[v] = v
	case code == opcode.Shuffle || code == opcode.BSwap || code == opcode.FShl || code == opcode.FShr || code == opcode.SExt:
		twin := s.Clone(op, nil)
		twin.SetOperands(operands...)
		replaced[v] = twin.Result(0)
	default:
		replaced[v] = s.compute(opcode.Operation{Code: code}, v.Type(), operands...)
	}
	return replaced[v]
}

// masked returns d times the derivative of a link through masks. It stops the program if a mask tears the float apart.
func (r exitRule) masked(link bitflow.Link, d, x, y Num) Num {
	s := d.Sweep
	own := r.try(s, link)
	_, sure := r.floatsIn(link.Root)
	if sure || slices.Contains(r.wantsOf(r.holder(r.exit)), want{link.To, true}) {
		// The root may itself be the mask, or what a mask has left of another float.
		ones := r.fractionMask(x)
		fine := own.passes.Apply(opcode.Or, own.blocked).Apply(opcode.Or, d.isZero())
		fine = fine.Apply(opcode.Or, r.bitsOf(x).Apply(opcode.And, ones).Compare(opcode.Equal, ones))
		if !link.Toggled {
			fine = fine.Apply(opcode.Or, x.isZero())
		}
		for _, other := range r.links {
			if other != link && other.To == link.To && other.Change == bitflow.Masked {
				fine = fine.Apply(opcode.Or, r.try(s, other).passes)
			}
		}
		count, _ := bitflow.Lanes(y.Value.Type())
		each := fine.Convert(opcode.Bitcast, r.ctx.IntType(count))
		s.StopIf(each.Compare(opcode.Less|opcode.Greater, each.Const(-1)).Value,
			"a mask changes the digits of an active float, which has no derivative")
	}
	return d.Mul(own.slope).If(own.passes)
}
