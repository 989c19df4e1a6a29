package cf

import (
	"fmt"
	"slices"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/rewrite"
)

// A Case is where a switch goes for one value, which has the width of the switch's flag.
type Case struct {
	Value apint.Int
	Target
}

// Switch builds a branch to the first case whose value equals flag, or else to otherwise. See [SwitchOp].
func Switch(b mlir.Creator, flag *mlir.Value, otherwise Target, cases []Case, options ...mlir.Option) *SwitchOp {
	ctx := b.Context()
	successors := []*mlir.Block{otherwise.Block}
	values, lists := make([]apint.Int, len(cases)), make([][]*mlir.Value, len(cases))
	for i, c := range cases {
		successors, values[i], lists[i] = append(successors, c.Block), c.Value, c.Args
	}
	args, sizes := mlir.Flatten(ctx, lists)
	return (*SwitchOp)(b.Create(SwitchDef, mlir.Parts{
		OperandGroups: [][]*mlir.Value{{flag}, otherwise.Args, args},
		Props:         []mlir.Attribute{caseValuesAttr(ctx, flag.Type(), values), sizes},
		Successors:    successors,
	}, options...))
}

func caseValuesAttr(ctx *mlir.Context, t mlir.Type, values []apint.Int) mlir.Attribute {
	if len(values) == 0 {
		return nil
	}
	elems := make([]mlir.Attribute, len(values))
	for i, v := range values {
		elems[i] = ctx.WideIntAttr(t, v)
	}
	return ctx.DenseAttr(ctx.VectorType([]int64{int64(len(values))}, t), elems...)
}

// Default returns where the switch goes if no case matches.
func (op *SwitchOp) Default() Target { return To(op.DefaultDest(), op.DefaultArgs()...) }

// Cases returns the cases in order.
func (op *SwitchOp) Cases() []Case {
	cases := make([]Case, len(op.CaseDests()))
	values, args := op.CaseValues(), op.CaseArgs()
	for i, dest := range op.CaseDests() {
		cases[i] = Case{values.Int(i), To(dest, args[i]...)}
	}
	return cases
}

// SuccessorFor returns the successor that a constant flag selects, or -1.
func (op *SwitchOp) SuccessorFor(consts []mlir.Attribute) int {
	if len(op.CaseDests()) == 0 {
		return 0
	}
	flag, ok := mlir.ConstInt(consts[0])
	if !ok {
		return -1
	}
	return 1 + op.caseOf(flag)
}

// caseOf returns the position of the first case with a value, or -1.
func (op *SwitchOp) caseOf(flag apint.Int) int {
	values := op.CaseValues()
	for i := range op.CaseDests() {
		if values.Int(i) == flag {
			return i
		}
	}
	return -1
}

func (op *SwitchOp) targetFor(flag apint.Int) Target {
	successor := 1 + op.caseOf(flag)
	args, _ := op.Op().SuccessorArgs(successor)
	return To(op.Op().Successor(successor), args...)
}

// Verify checks that each case has a value of the flag's type.
func (op *SwitchOp) Verify() error {
	n := 0
	if values := op.CaseValues(); values != nil {
		if t := values.Shaped().Elem(); t != op.Flag().Type() {
			return fmt.Errorf("has a flag of type %s, but cases of type %s", op.Flag().Type(), t)
		}
		n = values.Len()
	}
	if n != len(op.CaseDests()) {
		return fmt.Errorf("has %d case values for %d case destinations", n, len(op.CaseDests()))
	}
	return nil
}

var switchOnlyDefault = rewrite.On("cf-switch-only-default", func(r *rewrite.Rewriter, op *SwitchOp) {
	if len(op.CaseDests()) == 0 {
		replaceWithBr(r, op, op.Default())
	}
})

var switchDropDefaults = rewrite.On("cf-switch-drop-defaults", func(r *rewrite.Rewriter, op *SwitchOp) {
	otherwise := op.Default()
	if !slices.Contains(op.CaseDests(), otherwise.Block) {
		return
	}
	// A later case with the same value must not come to life when the first one goes.
	dropped := map[apint.Int]bool{}
	dropCases(r, op, func(c Case) bool {
		if c.equal(otherwise) {
			dropped[c.Value] = true
		}
		return dropped[c.Value]
	})
})

func dropCases(r *rewrite.Rewriter, op *SwitchOp, drop func(Case) bool) {
	if kept := slices.DeleteFunc(op.Cases(), drop); len(kept) < len(op.CaseDests()) {
		r.ReplaceWithOp(op, Switch(r, op.Flag(), op.Default(), kept))
	}
}

var switchConstant = rewrite.On("cf-switch-constant", func(r *rewrite.Rewriter, op *SwitchOp) {
	if flag, ok := mlir.ConstInt(op.Flag()); ok {
		replaceWithBr(r, op, op.targetFor(flag))
	}
})

var switchPassThrough = rewrite.On("cf-switch-pass-through", func(r *rewrite.Rewriter, op *SwitchOp) {
	otherwise, changed := op.Default().skipForwarder()
	cases := op.Cases()
	for i, c := range cases {
		if next, ok := c.skipForwarder(); ok {
			cases[i].Target, changed = next, true
		}
	}
	if changed {
		r.ReplaceWithOp(op, Switch(r, op.Flag(), otherwise, cases))
	}
})

// switchRepeated uses what an earlier switch on the same flag has found out.
var switchRepeated = rewrite.On("cf-switch-repeated", func(r *rewrite.Rewriter, op *SwitchOp) {
	edge := op.Op().Block().OnlyEdge()
	if edge == nil {
		return
	}
	earlier, ok := mlir.As[*SwitchOp](edge.Branch())
	if !ok || earlier.Flag() != op.Flag() {
		return
	}
	if edge.Index() > 0 {
		replaceWithBr(r, op, op.targetFor(earlier.CaseValues().Int(edge.Index()-1)))
		return
	}
	excluded := map[apint.Int]bool{}
	for _, c := range earlier.Cases() {
		excluded[c.Value] = true
	}
	dropCases(r, op, func(c Case) bool { return excluded[c.Value] })
})
