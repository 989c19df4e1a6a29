package checker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/rules"
)

// A Verdict is what checking a rule has found. The rule is wrong if Wrong is set, or else unchecked if Skipped
// is, or else tested if Unproved is, and otherwise proved.
type Verdict struct {
	// Wrong, if set, is an error with a counterexample.
	Wrong *mlir.Diagnostic
	// Before and After are the ops of the counterexample.
	Before, After string
	// Skipped, if set, says why the rule was neither run nor proved for some types, or for any.
	Skipped error
	// Unproved, if set, says why the rule is not proved for all types that were tried. It is [ErrNoProver] without a prover.
	Unproved error

	// Runs counts the inputs on which the rule was right.
	Runs int
	// Proved lists the types of the variables wherever the rule is proved. Of the others, Exhausted has those whose values
	// were all tried, and Sampled the rest.
	Proved, Exhausted, Sampled []string
}

// ErrNoProver is why nothing is proved if a [Config] has no prover.
var ErrNoProver = errors.New("there is no solver")

// mostSamples bounds the choices of types and properties for one rule.
const mostSamples = 4000

// Rule checks one rule, which must have been read in a context with [Dialect]. It runs the rule, and then tries to prove
// it. The prover's time limit is for the whole rule.
func (o Config) Rule(ctx context.Context, rule *rules.Rule) (Verdict, error) {
	return (&ruleCheck{Config: o, rule: rule, subject: "rule", rewrite: applying(rule)}).run(ctx)
}

// Canonical is [Config.Rule] for what folds and canonical patterns make of the ops that a rule matches. The
// rule's conditions and replacement play no part.
func (o Config) Canonical(ctx context.Context, rule *rules.Rule) (Verdict, error) {
	return (&ruleCheck{Config: o, rule: rule, subject: "canonicalizing", rewrite: canonicalizing(ctx)}).run(ctx)
}

type ruleCheck struct {
	Config
	Verdict
	rule    *rules.Rule
	subject string
	rewrite rewriting
	// idle says why a sample showed nothing.
	idle error
	// glanceTime is how long the solver may take on a first try.
	glanceTime time.Duration
}

// The evidence is what is known of one sample.
type evidence struct {
	*rules.Sample
	runs              int
	exhausted, proved bool
	// unrun and unproved say what went amiss. Neither is set if the rule does not apply.
	unrun, unproved error
}

func (c *ruleCheck) run(ctx context.Context) (Verdict, error) {
	if op := unregisteredIn(c.rule.Match()); op != nil {
		return Verdict{Skipped: fmt.Errorf("'%s' is unregistered, so it has no meaning", op.Name())}, nil
	}
	if c.Types == nil {
		c.Types = sampleTypes(c.rule)
	}
	samples, incomplete := c.rule.Samples(c.Types, mostSamples)
	var findings []*evidence
	for _, s := range samples {
		if !slices.ContainsFunc(s.Constants, lacksConstants) {
			findings = append(findings, &evidence{Sample: s})
		}
	}
	open := findings
	if c.ProveFirst && c.Prover != nil {
		open = c.settleEasy(ctx, findings)
	}
	c.testAll(ctx, open)
	if c.Prover == nil {
		incomplete = ErrNoProver
	} else if c.Wrong == nil {
		c.proveAll(ctx, open)
	}
	if ctx.Err() != nil {
		return c.Verdict, context.Cause(ctx)
	}
	if c.Wrong == nil {
		c.sumUp(findings, incomplete)
	}
	return c.Verdict, nil
}

func unregisteredIn(t *rules.Term) *mlir.OpInfo {
	if t.Form == rules.Op && t.Op.Def() == nil {
		return t.Op
	}
	for _, arg := range t.Args {
		if op := unregisteredIn(arg); op != nil {
			return op
		}
	}
	return nil
}

func lacksConstants(v rules.TypedName) bool {
	return widthOf(mlir.ElemType(v.Type)) == 0 || mlir.AnyMemRef.Accepts(v.Type)
}

func (c *ruleCheck) sumUp(findings []*evidence, incomplete error) {
	// Samples with the same types count only as much as the weakest of them.
	var labels []string
	unproved, sampled := map[string]bool{}, map[string]bool{}
	for _, f := range findings {
		label := labelOf(f.Sample)
		c.Runs += f.runs
		if (f.proved || f.runs > 0) && !slices.Contains(labels, label) {
			labels = append(labels, label)
		}
		if !f.proved && (f.runs > 0 || f.unrun != nil || f.unproved != nil) {
			unproved[label], sampled[label] = true, sampled[label] || !f.exhausted
			c.Skipped, c.Unproved = cmp.Or(c.Skipped, f.unrun), cmp.Or(c.Unproved, f.unproved)
		}
		if f.runs == 0 && f.unproved != nil && c.Prover.Solver != nil && !errors.Is(f.unproved, errNeedsConstants) {
			c.Skipped = cmp.Or(c.Skipped, f.unproved)
		}
	}
	for _, label := range labels {
		switch {
		case !unproved[label]:
			c.Proved = append(c.Proved, label)
		case sampled[label]:
			c.Sampled = append(c.Sampled, label)
		default:
			c.Exhausted = append(c.Exhausted, label)
		}
	}
	if labels == nil {
		c.Skipped = cmp.Or(c.Skipped, c.idle, c.Unproved, errors.New("none of the types tried make its ops valid"))
	}
	c.Unproved = cmp.Or(c.Unproved, incomplete)
}

func (c *ruleCheck) reportWrong(s *rules.Sample, t *ruleTrial, example string) {
	c.Wrong = mlir.Errorf(c.rule.Loc(), "%s '%s' is wrong for %s: %s", c.subject, c.rule.Name(), labelOf(s), example)
	c.Before, c.After = listing(t.before), listing(t.after)
}

// sampleTypes returns the types that variables are given. Narrow ones, which make plain counterexamples, come first.
func sampleTypes(rule *rules.Rule) []mlir.Type {
	ctx, pair := rule.Context(), []int64{2}
	i4 := ctx.IntType(4)
	types := []mlir.Type{i4, mlir.I1, mlir.I8, mlir.I16, mlir.I32, mlir.I64, mlir.Index, mlir.F32, mlir.F16, mlir.BF16, mlir.F64}
	for _, width := range rule.Widths() {
		types = append(types, ctx.IntType(width))
		for _, float := range []mlir.Type{mlir.F8E5M2, mlir.F80, mlir.F128} {
			if widthOf(float) == width {
				types = append(types, float)
			}
		}
	}
	types = append(types,
		ctx.VectorType(pair, i4), ctx.VectorType(pair, mlir.I1), ctx.TensorType(pair, i4, nil), ctx.TensorType(pair, mlir.F16, nil),
		ctx.MemRefType(pair, mlir.I8, nil, nil), ctx.MemRefType(nil, mlir.I8, nil, nil), ctx.MemRefType(pair, mlir.F32, nil, nil),
		ctx.ComplexType(mlir.F32))
	// Of the dialects' own types, the interpreter can only be given pointers.
	for _, name := range ctx.DialectNames() {
		for info := range ctx.Dialect(name).Attrs() {
			if t, ok := info.Prototype().(mlir.Type); ok && isPointer(t) &&
				!slices.ContainsFunc(info.Params(), func(p mlir.Prop) bool { return p.Required() }) {
				types = append(types, ctx.DefinedType(info.TypeDef()))
			}
		}
	}
	return types
}

func typesOf(variables []rules.TypedName) (types []mlir.Type) {
	for _, v := range variables {
		types = append(types, v.Type)
	}
	return types
}

func labelOf(s *rules.Sample) string {
	var names []string
	for _, t := range typesOf(slices.Concat(s.Inputs, s.Constants)) {
		if !slices.Contains(names, t.String()) {
			names = append(names, t.String())
		}
	}
	return cmp.Or(strings.Join(names, "/"), "no variables")
}

func isArithmetic(op *mlir.Op) bool { return opcode.Declared(op).Code != "" || opcode.IsComposite(op) }
