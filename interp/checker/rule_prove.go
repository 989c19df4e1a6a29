package checker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove"
)

// glances is how many first tries fit into the time for a rule.
const glances = 30

// proveAll gives each sample a short try, so that a hard one does not hide a wrong one, and then the time that is left.
func (c *ruleCheck) proveAll(ctx context.Context, findings []*evidence) {
	limit := cmp.Or(c.Prover.Timeout, prove.DefaultTimeout)
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	c.glanceTime = limit / glances
	for _, decide := range []decider{c.glance, c.persist} {
		var hard []*evidence
		for _, f := range findings {
			if c.Wrong != nil || errors.Is(ctx.Err(), context.Canceled) {
				return
			}
			c.prove(ctx, f, decide)
			if errors.Is(f.unproved, errTimedOut) {
				f.unproved = fmt.Errorf("%w on %s after %v", errTimedOut, labelOf(f.Sample), limit)
				hard = append(hard, f)
			}
		}
		findings = hard
	}
}

// settleEasy gives each sample a few runs and a very short try at a proof, and returns those that are not proved.
func (c *ruleCheck) settleEasy(ctx context.Context, findings []*evidence) (open []*evidence) {
	c.glanceTime = cmp.Or(c.Prover.Timeout, prove.DefaultTimeout) / (10 * glances)
	for _, f := range findings {
		if c.Wrong != nil || ctx.Err() != nil {
			return nil
		}
		c.test(f, false)
		if c.Wrong == nil && f.unrun == nil && f.runs > 0 {
			c.prove(ctx, f, c.glance)
		}
		if !f.proved {
			*f = evidence{Sample: f.Sample}
			open = append(open, f)
		}
	}
	return open
}

var errTimedOut = errors.New("the solver timed out")

// A decider is a way to judge a trial.
type decider func(context.Context, instance, *ruleTrial) prove.Verdict

func (c *ruleCheck) glance(ctx context.Context, in instance, t *ruleTrial) prove.Verdict {
	ctx, cancel := context.WithTimeout(ctx, c.glanceTime)
	defer cancel()
	return c.ask(ctx, in, t)
}

func (c *ruleCheck) persist(ctx context.Context, in instance, t *ruleTrial) prove.Verdict {
	if verdict := c.byCases(ctx, in, t); verdict.Outcome != prove.Unknown {
		return verdict
	}
	return c.ask(ctx, in, t)
}

func (c *ruleCheck) prove(ctx context.Context, f *evidence, decide decider) {
	general := instance{Sample: f.Sample, general: true}
	t, err := c.trial(general)
	if err != nil {
		if f.runs > 0 || errors.Is(err, errors.ErrUnsupported) {
			f.unproved = err
		}
		return
	}
	verdict := decide(ctx, general, t)
	if verdict.TimedOut && f.exhausted && f.runs > 0 && len(general.query(t).UndefArgs()) == 0 && isExact(t.before) && isExact(t.after) {
		verdict.Outcome = prove.Proved // by the runs
	}
	switch verdict.Outcome {
	case prove.Wrong:
		f.unproved = c.refute(ctx, general, t, verdict.Example)
	case prove.Proved:
		f.proved, f.unproved = true, nil
		if f.runs == 0 {
			f.proved, f.unproved = c.everApplies(ctx, general, t)
		}
		if err := reachesBack(t); f.proved && err != nil {
			f.proved, f.unproved = false, err
		}
	default:
		f.unproved = whyUnknown(verdict)
	}
}

func (c *ruleCheck) ask(ctx context.Context, in instance, t *ruleTrial) prove.Verdict {
	if ctx.Err() != nil {
		return prove.Verdict{TimedOut: true}
	}
	q := in.query(t)
	q.Name = c.rule.Name()
	return c.Prover.Check(ctx, q)
}

func (in instance) query(t *ruleTrial) prove.Query {
	q := prove.Query{Before: t.before, After: t.after}
	if t.condition != nil {
		q.Assume = t.condition
	}
	for _, arg := range t.before.body().Args()[len(in.Inputs):] {
		q.NeverPoison = append(q.NeverPoison, arg.Index())
	}
	return q
}

func whyUnknown(v prove.Verdict) error {
	if v.TimedOut {
		return errTimedOut
	}
	return errors.New(v.Reason)
}

// isExact reports whether fn only computes with integers, so that one run shows all that it can do on an input.
func isExact(fn *harness) bool {
	for op := range fn.body().Ops() {
		for _, v := range op.Results() {
			_, isNumber := mlir.ConstInt(v)
			if !isNumber && !isArithmetic(op) || widthOf(v.Type()) == 0 || mlir.AnyFloat.Accepts(v.Type()) {
				return false
			}
		}
		if !mlir.IsEffectFree(op) && op != fn.body().Last() || opcode.FlagsOf(op)&opcode.Fast != 0 {
			return false
		}
	}
	return true
}

// reachesBack returns an error if the proof of a trial holds only for ops that stand next to each other.
func reachesBack(t *ruleTrial) error {
	for op := range t.before.body().Ops() {
		if op == t.before.root() {
			break
		}
		if !mlir.IsEffectFree(op) {
			return fmt.Errorf("other ops may change memory after its '%s'", op.Name())
		}
	}
	return nil
}

// everApplies tells a proof from the lack of any input on which the rule applies and its ops are defined.
func (c *ruleCheck) everApplies(ctx context.Context, in instance, t *ruleTrial) (bool, error) {
	undefined := &ruleTrial{before: t.before, after: t.before.copyAs("undefined"), condition: t.condition}
	b := mlir.NewBuilder(c.rule.Context()).At(mlir.AtStart(undefined.after.body()))
	zero := logic{}.Constant(b, mlir.False)
	logic{}.Compute(b, opcode.Operation{Code: opcode.UDiv}, mlir.I1, zero, zero)
	verdict := c.ask(ctx, in, undefined)
	if verdict.Outcome == prove.Unknown {
		return false, whyUnknown(verdict)
	}
	return verdict.Outcome == prove.Wrong, nil
}

// refute reports the rule as wrong if it also fails with the constants of a counterexample to a general trial. Otherwise
// the error says why it is not proved.
func (c *ruleCheck) refute(ctx context.Context, in instance, t *ruleTrial, example *prove.Counterexample) error {
	_, results := t.before.Signature()
	if len(in.Constants) == 0 && t.condition == nil && len(results) == len(t.before.root().Results()) {
		c.reportWrong(in.Sample, t, describeExample(in, example.Args, example))
		return nil
	}
	err := c.confirm(ctx, in, example.Args)
	if c.Wrong != nil || errors.Is(err, errTimedOut) || len(in.Constants) == 0 {
		return err
	}
	narrow := instance{Sample: in.Sample}
	t, trialErr := c.trial(narrow)
	if trialErr != nil {
		return err
	}
	if verdict := c.ask(ctx, narrow, t); verdict.Outcome == prove.Wrong {
		return c.confirm(ctx, in, verdict.Example.Args)
	}
	return err
}

var errUnconfirmed = errors.New("the proof fails on a case that the rule may never meet, or where a matched op has other users")

// confirm applies the rule to real constants, which are the last of the arguments.
func (c *ruleCheck) confirm(ctx context.Context, in instance, args []prove.Input) error {
	known, constants := instance{Sample: in.Sample}, args[len(in.Inputs):]
	for _, constant := range constants {
		known.constants = append(known.constants, constant.Attr)
	}
	if slices.Contains(known.constants, nil) {
		return errUnconfirmed
	}
	t, err := c.trial(known)
	if err != nil {
		return errUnconfirmed
	}
	switch verdict := c.ask(ctx, known, t); verdict.Outcome {
	case prove.Wrong:
		c.reportWrong(in.Sample, t, describeExample(in, slices.Concat(verdict.Example.Args, constants), verdict.Example))
		return nil
	case prove.Unknown:
		return whyUnknown(verdict)
	}
	return errUnconfirmed
}

func describeExample(in instance, args []prove.Input, example *prove.Counterexample) string {
	var given []string
	for i, v := range slices.Concat(in.Inputs, in.Constants) {
		given = append(given, v.Name+" = "+args[i].Text)
	}
	difference := fmt.Sprintf("%s before, but %s after", example.Before, example.After)
	given = append(given, example.Given...)
	if given == nil {
		return difference
	}
	return "with " + strings.Join(given, ", ") + ": " + difference
}
