package arith

import (
	"fmt"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/constfold"
	"github.com/gomlir/gomlir/rewrite"
)

// Verify checks that the condition is one i1, or has one for each element.
func (op *SelectOp) Verify() error {
	condition, result := op.Condition().Type(), op.Result().Type()
	if want := op.Op().Context().WithElem(result, mlir.I1); condition != mlir.I1 && condition != want {
		return fmt.Errorf("needs a condition that is i1 or has the shape of the result, %s, not %s", mlir.Brief(want), mlir.Brief(condition))
	}
	return nil
}

// Fold chooses where the condition is known or does not matter.
func (op *SelectOp) Fold(consts []mlir.Attribute) mlir.FoldResult {
	yes, no := op.TrueValue(), op.FalseValue()
	switch {
	case yes == no, isOne(consts[0]):
		return yes
	case isZero(consts[0]), constfold.IsPoison(consts[1]):
		return no
	case constfold.IsPoison(consts[2]):
		return yes
	case consts[1] == mlir.True && consts[2] == mlir.False:
		return op.Condition()
	}
	if partner(op.Condition(), CmpIDef, yes) == no {
		switch test, _ := mlir.As[*CmpIOp](op.Condition()); test.Predicate() {
		case IntEQ:
			return no
		case IntNE:
			return yes
		}
	}
	return selectElements(op.Op().Context(), consts)
}

func selectElements(ctx *mlir.Context, consts []mlir.Attribute) mlir.FoldResult {
	mask, yes, no := mlir.Cast[*mlir.DenseAttr](consts[0]), mlir.Cast[*mlir.DenseAttr](consts[1]), mlir.Cast[*mlir.DenseAttr](consts[2])
	if mask == nil || yes == nil || no == nil {
		return nil
	}
	elems := make([]mlir.Attribute, mask.Len())
	for i := range elems {
		chosen := yes
		if mask.Int(i).IsZero() {
			chosen = no
		}
		elems[i] = chosen.At(ctx, i)
	}
	return ctx.DenseAttr(yes.Shaped(), elems...)
}

var selectPatterns = []*rewrite.Pattern{
	rewrite.On("arith-select-nested", func(r *rewrite.Rewriter, op *SelectOp) {
		if inner, ok := mlir.As[*SelectOp](op.FalseValue()); ok && inner != op && inner.Condition() == op.Condition() {
			r.Replace(op, Select(r, op.Condition(), op.TrueValue(), inner.FalseValue()))
		} else if inner, ok := mlir.As[*SelectOp](op.TrueValue()); ok && inner != op && inner.Condition() == op.Condition() {
			r.Replace(op, Select(r, op.Condition(), inner.TrueValue(), op.FalseValue()))
		}
	}),
	rewrite.On("arith-select-not", func(r *rewrite.Rewriter, op *SelectOp) {
		if condition := complemented(op.Condition()); condition != nil && condition.Type() == mlir.I1 {
			r.Replace(op, Select(r, condition, op.FalseValue(), op.TrueValue()))
		}
	}),
	rewrite.On("arith-select-false-true", func(r *rewrite.Rewriter, op *SelectOp) {
		if mlir.ConstantOf(op.TrueValue()) == mlir.False && mlir.ConstantOf(op.FalseValue()) == mlir.True {
			r.Replace(op, XOrI(r, op.Condition(), Constant(r, mlir.True)))
		}
	}),
	rewrite.On("arith-select-to-extui", func(r *rewrite.Rewriter, op *SelectOp) {
		switch t := op.Result().Type(); {
		case !mlir.IsSignless(t) || mlir.BitWidth(t) <= 1:
		case isOne(op.TrueValue()) && isZero(op.FalseValue()):
			r.Replace(op, ExtUI(r, t, op.Condition()))
		case isZero(op.TrueValue()) && isOne(op.FalseValue()):
			r.Replace(op, ExtUI(r, t, XOrI(r, op.Condition(), Constant(r, mlir.True))))
		}
	}),
}

// Parse reads the three operands, and the condition's type before the result's unless it is i1.
func (*SelectOp) Parse(p *asm.Parser) {
	operands := p.Operands()
	if len(operands) != 3 {
		p.FailAt(p.OpLoc(), "'arith.select' takes 3 operands, not %d", len(operands))
	}
	p.AttrDict()
	condition, result := mlir.Type(mlir.I1), p.ColonType()
	if p.Accept(",") {
		condition, result = result, p.Type()
	}
	p.AddOperands(p.Resolve(operands[0], condition), p.Resolve(operands[1], result), p.Resolve(operands[2], result))
	p.AddResults(result)
}

// Print writes what Parse reads.
func (op *SelectOp) Print(p *asm.Printer) {
	p.Text(" ")
	p.Values(op.Op().Operands())
	p.AttrDict()
	p.Text(" : ")
	if condition := op.Condition().Type(); condition != mlir.I1 {
		p.Type(condition)
		p.Text(", ")
	}
	p.Type(op.Result().Type())
}
