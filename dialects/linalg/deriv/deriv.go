// Package deriv has the derivatives of structured ops.
//
// On tensors, three kinds of op have a rule: a copy, a sum of products, and a maximum or minimum. Their derivatives are structured
// ops again. Other arithmetic is first taken apart into those, and into elementwise ops on tensors that have an element for each point
// of the loops. A lookup in another tensor becomes tensor.gather. Any other op, and any on memrefs, becomes loops.
package deriv

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/linalg"
	"github.com/gomlir/gomlir/dialects/linalg/passes"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/dialects/tensor"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// Plugin attaches the rules.
var Plugin mlir.Plugin = mlir.Plugins{scf.Dialect, &mlir.Extension{Dialect: linalg.Dialect, Attach: attach}}

func attach(r *mlir.Registry) {
	Attach(r, linalg.StructuredDefs()...)
	autodiff.Define(r, autodiff.Inactive{}, linalg.IndexDef)
	autodiff.DefineExpansion(r, func(r *rewrite.Rewriter, op *linalg.SoftmaxOp) error {
		r.Try(passes.ExpandSoftmax, op)
		return nil
	})
}

// Attach gives derivatives to ops of another dialect that are [linalg.Structured].
func Attach(r *mlir.Registry, defs ...*mlir.OpDef) {
	autodiff.DefineExpansion(r, expand, defs...)
	autodiff.DefineFunc(r, func(_ *autodiff.Module, op linalg.Structured) autodiff.Rule {
		switch t := termOf(op); {
		case t == nil:
			return nil
		case t.combiner == opcode.FAdd || t.combiner == "":
			return autodiff.Custom{Forward: forwardSum, Reverse: reverseSum}
		}
		return autodiff.Custom{Forward: forwardExtremum, Reverse: reverseExtremum}
	}, defs...)
}

func termIn(op *mlir.Op) *term {
	structured, _ := mlir.As[linalg.Structured](op)
	return termOf(structured)
}

// forwardSum goes by the product rule.
func forwardSum(s *autodiff.Sweep, op *mlir.Op) {
	t := termIn(op)
	sum := t.init.with(s.Shadow(t.init.value))
	if t.combiner == "" {
		s.SetShadow(op.Result(0), t.build(s.Builder, "", sum, t.factors[0].with(s.Shadow(t.factors[0].value))))
		return
	}
	for i, factor := range t.factors {
		if s.Active(factor.value) {
			sum.value = t.build(s.Builder, opcode.FAdd, sum, replaced(t.factors, i, factor.with(s.Shadow(factor.value)))...)
		}
	}
	s.SetShadow(op.Result(0), sum.value)
}

// reverseSum lets the result and each factor change places.
func reverseSum(s *autodiff.Sweep, op *mlir.Op) func() {
	t := termIn(op)
	return func() {
		d := t.init.with(s.Adjoint(op.Result(0)))
		for i, factor := range t.factors {
			if s.Active(factor.value) {
				t.accumulate(s, factor, replaced(t.factors, i, d)...)
			}
		}
		if t.combiner != "" {
			s.Accumulate(t.init.value, d.value)
		}
	}
}

func replaced(factors []operand, i int, with operand) []operand {
	factors = slices.Clone(factors)
	factors[i] = with
	return factors
}

// accumulate adds to the adjoint of an operand the products that meet at each of its elements.
func (t *term) accumulate(s *autodiff.Sweep, to operand, factors ...operand) {
	elem := linalg.ElemType(to.value)
	zeros := linalg.Fill(s.Builder, s.Zero(elem), emptyLike(s, to.value))
	sum := t.build(s.Builder, opcode.FAdd, to.with(zeros), factors...)
	if elem == to.value.Type() {
		sum = tensor.Extract(s, sum)
	}
	s.Accumulate(to.value, sum)
}

// winners marks the points at which a maximum or minimum is reached, and the elements of the init at which it is. Count has
// the number of both for each element of the result. Those that tie share its derivative equally.
func (t *term) winners(s *autodiff.Sweep, result *mlir.Value) (points, inits, count autodiff.Num) {
	all := t.spread(s.Builder, t.factors[0])
	points = s.Num(all).Compare(opcode.Equal, s.Num(t.spread(s.Builder, t.init.with(result))))
	inits = s.Num(t.init.value).Compare(opcode.Equal, s.Num(result))
	ones := t.init.with(s.Num(result).Const(1).If(inits).Value)
	return points, inits, s.Num(t.build(s.Builder, opcode.FAdd, ones, t.whole(s.Num(all).Const(1).If(points).Value)))
}

func forwardExtremum(s *autodiff.Sweep, op *mlir.Op) {
	t := termIn(op)
	points, inits, count := t.winners(s, op.Result(0))
	along := s.Num(t.spread(s.Builder, t.factors[0].with(s.Shadow(t.factors[0].value)))).If(points)
	sum := t.build(s.Builder, opcode.FAdd, t.init.with(s.Num(s.Shadow(t.init.value)).If(inits).Value), t.whole(along.Value))
	s.SetShadow(op.Result(0), s.Num(sum).Div(count).Value)
}

func reverseExtremum(s *autodiff.Sweep, op *mlir.Op) func() {
	t := termIn(op)
	return func() {
		points, inits, count := t.winners(s, op.Result(0))
		share := s.Num(s.Adjoint(op.Result(0))).Div(count)
		if s.Active(t.factors[0].value) {
			t.accumulate(s, t.factors[0], t.whole(s.Num(t.spread(s.Builder, t.init.with(share.Value))).If(points).Value))
		}
		s.Accumulate(t.init.value, share.If(inits).Value)
	}
}
