package opcode

import (
	"slices"
	"sync"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/mlir/constfold"
)

// Fold is the fold of an op that has a code or an expansion. It simplifies the likes of x + 0, x * 0 and x - x,
// and is otherwise [FoldConstants].
//
// An op's own fold takes its place, and may call it. So does an [mlir.FoldFunc] that is attached to the op's dialect.
func Fold(op *mlir.Op, consts []mlir.Attribute) mlir.FoldResult {
	s := semanticsOf(op)
	if s == nil {
		return nil
	}
	code, shortcuts := s.code, s.shortcuts
	if s.describe != nil {
		code = s.describe(op).Code
		shortcuts = allShortcuts()[code]
	}
	if shortcuts != nil && len(consts) == 2 && len(op.Results()) == 1 && op.Operand(0).Type() == op.Result(0).Type() {
		if simpler := shortcuts.apply(code, op, consts[1]); simpler != nil {
			return simpler
		}
	}
	return FoldConstants(op, consts)
}

// FoldConstants computes an op on constant scalars, vectors or tensors, and passes poison on. It ignores the op's flags,
// since any value may stand for the poison that they make. It leaves an op that has no value even so.
func FoldConstants(op *mlir.Op, consts []mlir.Attribute) mlir.FoldResult {
	s := semanticsOf(op)
	switch {
	case s == nil || !slices.ContainsFunc(consts, isKnown):
		return nil
	case s.expansion != nil:
		return foldFormula(op, consts)
	}
	o, r := Declared(op), s.row
	if s.describe != nil {
		r = rows()[o.Code]
	}
	if r == nil || len(consts) != r.arity() || len(op.Results()) != 1 || dependsOnIndexWidth(o.Code, op.Operand(0), consts...) {
		return nil
	}
	var types [3]mlir.Type
	for i, v := range op.Operands() {
		types[i] = v.Type()
	}
	return r.fold(op.Context(), o, op.Result(0).Type(), types[:len(consts)], consts)
}

func isKnown(a mlir.Attribute) bool { return a != nil }

// maxPowerWidth bounds the work of a power, which grows with the cube of the width.
const maxPowerWidth = 4096

func (r *row) fold(ctx *mlir.Context, o Operation, result mlir.Type, operands []mlir.Type, consts []mlir.Attribute) mlir.Attribute {
	o.Flags = 0
	f, ok := r.on(o, result, operands)
	if !ok || o.Code == Select && slices.ContainsFunc(consts, constfold.IsPoison) || o.Code == IPow && f.width > maxPowerWidth {
		return nil
	}
	for i, constant := range consts {
		if t := mlir.TypeOfAttr(constant); t != nil && t != operands[i] {
			return nil
		}
	}
	return constfold.Bits(ctx, result, consts, func(x, y, z apint.Int) (apint.Int, bool) {
		n, outcome := f.At(x, y, z)
		return n, outcome == Defined
	})
}

func foldFormula(op *mlir.Op, consts []mlir.Attribute) mlir.FoldResult {
	if slices.ContainsFunc(op.Operands(), isNarrowIndex) || slices.ContainsFunc(op.Results(), isNarrowIndex) {
		return nil
	}
	formula, err := Expand(op, mlir.Index)
	if err != nil {
		return nil
	}
	ctx := op.Context()
	shaped := func(t *Term) mlir.Type { return ctx.WithElem(op.Result(0).Type(), t.Type) }
	values := Run(formula, consts, func(t *Term, args []mlir.Attribute) mlir.Attribute {
		if t.Constant != nil {
			return constfold.Splat(ctx, shaped(t), t.Constant)
		}
		types := make([]mlir.Type, len(args))
		for i, arg := range t.Args {
			types[i] = shaped(arg)
		}
		return rows()[t.Operation.Code].fold(ctx, t.Operation, shaped(t), types, args)
	})
	var results mlir.FoldResults
	for _, value := range values {
		if value == nil {
			return nil
		}
		results = append(results, value)
	}
	if len(results) == 1 {
		return results[0]
	}
	return results
}

// isNarrowIndex reports whether v is an index of fewer bits than its constants hold.
func isNarrowIndex(v *mlir.Value) bool { return isIndex(v) && Width(v) != mlir.BitWidth(mlir.Index) }

// dependsOnIndexWidth reports whether computing at the 64 bits of some constants could give another
// result than computing with the narrower index of the operand's module.
func dependsOnIndexWidth(code Code, operand *mlir.Value, consts ...mlir.Attribute) bool {
	if !isIndex(operand) {
		return false
	}
	switch code {
	case Add, Sub, Mul, And, Or, Xor:
		return false
	case SDiv, UDiv, SRem, URem, SRemWrap, SCeilDiv, UCeilDiv, SFloorDiv, Shl, LShr, AShr, SMin, SMax, UMin, UMax, ICmp, SExt, ZExt:
		// Numbers of less than half the width behave alike at both.
		return isNarrowIndex(operand) && slices.ContainsFunc(consts, func(constant mlir.Attribute) bool {
			n, ok := mlir.ConstInt(constant)
			return constant != nil && (!ok || n.BitLen() >= Width(operand)/2)
		})
	}
	return isNarrowIndex(operand)
}

// shortcuts say what an operation on two operands gives without computing.
type shortcuts struct {
	// A right operand that passes one of these tests makes the result the left operand, the right one, or zero.
	left, right, zero func(apint.Int) bool
	leftFloat         func(apfloat.Float) bool
	// idempotent says that equal operands give that operand, and cancels that they give zero.
	idempotent, cancels bool
}

var allShortcuts = sync.OnceValue(func() map[Code]*shortcuts {
	zero, one, ones := apint.Int.IsZero, apint.Int.IsOne, apint.Int.IsAllOnes
	lowest, highest := apint.Int.IsMinSigned, apint.Int.IsMaxSigned
	is := func(c float64) func(apfloat.Float) bool {
		return func(x apfloat.Float) bool { return x == apfloat.FromFloat64(x.Format(), c) }
	}
	signed := func(test func(apfloat.Float) bool, negative bool) func(apfloat.Float) bool {
		return func(x apfloat.Float) bool { return test(x) && x.IsNegative() == negative }
	}
	return map[Code]*shortcuts{
		Add: {left: zero}, Sub: {left: zero, cancels: true}, Mul: {left: one, right: zero},
		Shl: {left: zero}, LShr: {left: zero}, AShr: {left: zero},
		SDiv: {left: one}, UDiv: {left: one}, SCeilDiv: {left: one}, UCeilDiv: {left: one}, SFloorDiv: {left: one},
		SRem: {zero: one}, URem: {zero: one}, SRemWrap: {zero: one},
		And: {left: ones, right: zero, idempotent: true}, Or: {left: zero, right: ones, idempotent: true}, Xor: {left: zero, cancels: true},
		SMax: {left: lowest, right: highest, idempotent: true}, SMin: {left: highest, right: lowest, idempotent: true},
		UMax: {left: zero, right: ones, idempotent: true}, UMin: {left: ones, right: zero, idempotent: true},

		FAdd: {leftFloat: signed(apfloat.Float.IsZero, true)}, FSub: {leftFloat: signed(apfloat.Float.IsZero, false)},
		FMul: {leftFloat: is(1)}, FDiv: {leftFloat: is(1)},
		Maximum: {leftFloat: signed(apfloat.Float.IsInf, true), idempotent: true},
		Minimum: {leftFloat: signed(apfloat.Float.IsInf, false), idempotent: true},
		MaxNum:  {leftFloat: apfloat.Float.IsNaN, idempotent: true}, MinNum: {leftFloat: apfloat.Float.IsNaN, idempotent: true},
	}
})

func (s *shortcuts) apply(code Code, op *mlir.Op, constant mlir.Attribute) mlir.FoldResult {
	x, y := op.Operand(0), op.Operand(1)
	switch {
	case x == y && s.idempotent:
		return x
	case x == y && s.cancels && isOfClass(mlir.ElemType(x.Type()), 'i'):
		return constfold.Int(x, 0)
	case constant == nil || x.Type() != y.Type():
		return nil
	case s.leftFloat != nil:
		if c, ok := mlir.ConstFloat(constant); ok && s.leftFloat(c) {
			return x
		}
		return nil
	}
	switch n, ok := mlir.ConstInt(constant); {
	case !ok || dependsOnIndexWidth(code, x, constant):
	case s.right != nil && s.right(n):
		return y
	case s.left != nil && s.left(n):
		return x
	case s.zero != nil && s.zero(n):
		return constfold.Int(x, 0)
	}
	return nil
}
