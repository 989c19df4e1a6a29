package tool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/gomlir/gomlir/interp/checker"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/prove"
	"github.com/gomlir/gomlir/prove/smt"
	"github.com/gomlir/gomlir/rewrite/rules"
)

var rulesCommand = &Command{
	Name:    "rules",
	Args:    "check [FILE] | find",
	Summary: "proves or tests each rewrite rule of a file, or finds new rules",
	Doc: `With check, each rule gets one verdict: proved by an SMT solver, tested on the interpreter, WRONG with a counterexample,
or unchecked. The last two make the command fail. The solver's time limit is for one rule with all its types.

Find prints a file of rules on integers: the laws of the ops in --ops, or with --from those that shorten a module's expressions.`,
	Define: func(c *Call) func(context.Context) error {
		var options checker.Config
		c.Flags(headingRewrites).Uint64Var(&options.Seed, "seed", 1, "the `number` that chooses the random values")
		canonical := c.Flags(headingRewrites).Bool("canonicalize", false,
			"check what canonicalize makes of the ops that each rule matches, not the rule")
		allowUnchecked, openProver := c.allowUnchecked(), c.ProverFlags(headingRewrites, prove.DefaultTimeout)
		search := newRuleSearch(c)
		c.DialectFlags()
		return func(ctx context.Context) error {
			if len(c.Args) == 0 || c.Args[0] != "check" && c.Args[0] != "find" {
				return Usagef("expected 'check' and a file, or 'find'")
			}
			finds := c.Args[0] == "find"
			c.Args = c.Args[1:]
			prover, err := openProver()
			if err != nil {
				return err
			}
			defer prover.Close()
			if prover.Solver != nil || prover.Emit != nil {
				options.Prover = prover
			}
			if finds {
				return search.run(ctx, options)
			}
			file, err := c.readRules()
			if err != nil {
				return err
			}
			check := options.Rule
			if *canonical {
				check = options.Canonical
			}
			tally, err := c.checkRules(ctx, file.Rules(), check)
			for _, each := range file.Opaque() {
				writeVerdict(c.Stdout, printable(each.Name), checker.Verdict{Skipped: each.Reason})
				tally.unchecked++
			}
			if tally.tested > 0 && prover.Solver == nil && c.Flags(headingRewrites).Lookup("solver").Value.String() == "" {
				fmt.Fprintf(c.Stderr, "note: rules were only tested, as %v\n", smt.ErrNoSolver)
			}
			return cmp.Or(err, tally.failure(*allowUnchecked))
		}
	},
}

func (c *Call) readRules() (*rules.File, error) {
	name, err := c.OnlyArg()
	if err != nil {
		return nil, err
	}
	in, err := c.readRaw(name)
	if err != nil {
		return nil, err
	}
	c.showLines(in, false)
	return rules.Parse(c.NewContext(checker.Dialect, mlir.AllowUnregistered), in.Name, in.Text)
}

type ruleChecker func(context.Context, *rules.Rule) (checker.Verdict, error)

// A ruleTally counts the rules that were not proved.
type ruleTally struct{ tested, wrong, unchecked int }

func (t ruleTally) failure(allowUnchecked bool) error {
	switch {
	case t.unchecked > 0 && !allowUnchecked:
		return fmt.Errorf("%d of the rules could not be checked; --allow-unchecked accepts that", t.unchecked)
	case t.wrong > 0:
		return ErrReported
	}
	return nil
}

func (c *Call) checkRules(ctx context.Context, list []*rules.Rule, check ruleChecker) (tally ruleTally, err error) {
	for i, rule := range list {
		c.Progress(fmt.Sprintf("rule %d of %d: %s", i+1, len(list), rule))
		verdict, err := check(ctx, rule)
		if err != nil {
			return tally, err
		}
		writeVerdict(c.Stdout, rule.String(), verdict)
		switch {
		case verdict.Wrong != nil:
			c.Report(verdict.Wrong)
			tally.wrong++
		case verdict.Skipped != nil:
			tally.unchecked++
		case verdict.Unproved != nil:
			tally.tested++
		}
	}
	return tally, nil
}

func writeVerdict(w io.Writer, rule string, v checker.Verdict) {
	var parts []string
	list := func(what string, types []string) {
		const most = 16
		if len(types) > most {
			types = append(types[:most:most], fmt.Sprintf("and %d more", len(types)-most))
		}
		if len(types) > 0 {
			parts = append(parts, what+" "+strings.Join(types, ", "))
		}
	}
	word := "tested"
	switch {
	case v.Wrong != nil:
		fmt.Fprintf(w, "WRONG      %s\n  before:  %s\n  after:   %s\n", rule, v.Before, v.After)
		return
	case v.Skipped != nil:
		word, parts = "unchecked", []string{v.Skipped.Error()}
	case v.Unproved == nil:
		list("for", v.Proved)
		fmt.Fprintf(w, "proved     %s: %s\n", rule, parts[0])
		return
	}
	if v.Runs > 0 {
		parts = append(parts, fmt.Sprintf("%d runs", v.Runs))
	}
	list("all values of", v.Exhausted)
	list("samples of", v.Sampled)
	list("a proof for", v.Proved)
	if v.Skipped == nil && !errors.Is(v.Unproved, checker.ErrNoProver) {
		parts = append(parts, "not proved: "+v.Unproved.Error())
	}
	fmt.Fprintf(w, "%-10s %s: %s\n", word, rule, printable(strings.Join(parts, "; ")))
}
