package checker

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/rewrite/rules"
)

// A ruleTrial is the ops of a sample before and after a rewrite. Only inputs for which condition, unless it is nil, returns true count.
type ruleTrial struct {
	before, after, condition *harness
}

// An instance says which trial of a sample is wanted.
type instance struct {
	*rules.Sample
	// constants has one for each of the sample's. If it is nil they are unknown, and are the last arguments.
	constants []mlir.Attribute
	// general asks for a trial that covers all uses of the rule, although its counterexamples may not be real.
	general bool
}

// A rewriting fills in a trial from its first function, in which some values stand for any constant. The error is
// an [errors.ErrUnsupported], or else says why the rewrite does not apply.
type rewriting func(t *ruleTrial, unknown []*mlir.Value, general bool) error

func (c *ruleCheck) trial(in instance) (*ruleTrial, error) {
	variables := in.Inputs
	if in.constants == nil {
		variables = slices.Concat(in.Inputs, in.Constants)
	}
	fn, b := newHarness(c.rule.Context(), typesOf(variables))
	inputs, unknown := fn.body().Args()[:len(in.Inputs)], fn.body().Args()[len(in.Inputs):]
	var constants []mlir.FoldResult
	for _, a := range in.constants {
		constants = append(constants, a)
	}
	for _, v := range unknown {
		constants = append(constants, v)
	}
	root := in.Build(b, inputs, constants)
	if root == nil {
		return nil, errNoConstant
	}
	results := slices.Clone(root.Results())
	for op := range fn.body().Ops() {
		// Such an op may choose, as a freeze does, and its other users must see the same choice.
		if in.general && op != root && !op.Has(mlir.ConstantLike) && !isArithmetic(op) {
			results = append(results, op.Results()...)
		}
	}
	b.Create(returnDef, mlir.Parts{Operands: results})
	t := &ruleTrial{before: fn, after: fn.copyAs("rewritten")}
	return t, c.rewrite(t, unknown, in.general)
}

var errNoConstant = errors.New("no dialect can build its constants")

func (h *harness) root() *mlir.Op { return h.body().Last().Prev() }

func applying(rule *rules.Rule) rewriting {
	return func(t *ruleTrial, unknown []*mlir.Value, general bool) error {
		in := func(fn *harness) rules.Supposition {
			args := fn.body().Args()
			return rules.Supposition{Logic: logic{}, Unknown: args[len(args)-len(unknown):], Narrow: !general}
		}
		condition, err := in(t.after).Apply(rule, t.after.root())
		if err != nil {
			return err
		}
		for _, op := range slices.Backward(slices.Collect(t.after.body().Ops())) {
			if op.Unused() && mlir.IsRemovable(op) {
				op.Erase()
			}
		}
		if condition == nil {
			return nil
		}
		t.condition = t.before.copyAs("applies")
		if condition, err = in(t.condition).Condition(rule, t.condition.root()); err == nil {
			t.condition.body().Last().SetOperands(condition)
		}
		return err
	}
}

func canonicalizing(ctx context.Context) rewriting {
	return func(t *ruleTrial, unknown []*mlir.Value, _ bool) error {
		if len(unknown) > 0 {
			return errNeedsConstants
		}
		changed, err := (&rewrite.Driver{Canonical: true, KeepConstants: true}).Run(ctx, t.after)
		switch {
		case err != nil:
			return unsupported(err.Error())
		case !changed:
			return errors.New("canonicalizing changes nothing")
		}
		return nil
	}
}

var errNeedsConstants error = unsupported("folds in Go can only be given known constants")

type unsupported string

func (e unsupported) Error() string { return string(e) }
func (unsupported) Unwrap() error   { return errors.ErrUnsupported }

// listing returns the ops of a harness on one line.
func listing(fn *harness) string {
	l, body := asm.NewListing(fn), fn.body()
	var lines []string
	for op := range body.Ops() {
		if op != body.Last() {
			lines = append(lines, l.Op(op))
		} else if len(op.Operands()) > 0 {
			_, rest, _ := strings.Cut(l.Op(op), "(")
			operands, _, _ := strings.Cut(rest, ")")
			lines = append(lines, "gives "+operands)
		}
	}
	return cmp.Or(strings.Join(lines, "; "), "nothing")
}
