package tool

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/gomlir/gomlir/interp/checker"
	"github.com/gomlir/gomlir/rewrite/rules"
)

var rulesCommand = &Command{
	Name:    "rules",
	Args:    "check [FILE]",
	Summary: "tests each rewrite rule of a file on the interpreter",
	Doc: `A rule is tried on all values of narrow types, and on boundary and random values of wide ones.
A wrong rule is an error with a counterexample. One that cannot be run is listed as unchecked.`,
	Define: func(c *Call) func(context.Context) error {
		var options checker.Config
		c.Flags(headingRewrites).Uint64Var(&options.Seed, "seed", 1, "the `number` that chooses the random values")
		canonical := c.Flags(headingRewrites).Bool("canonicalize", false,
			"test what canonicalize makes of the ops that each rule matches, not the rule")
		c.DialectFlags()
		return func(ctx context.Context) error {
			if len(c.Args) == 0 || c.Args[0] != "check" {
				return Usagef("expected 'check' and a file")
			}
			c.Args = c.Args[1:]
			if *canonical {
				return c.checkRules(ctx, options.Canonical)
			}
			return c.checkRules(ctx, options.Rule)
		}
	},
}

func (c *Call) checkRules(ctx context.Context, check func(context.Context, *rules.Rule) (checker.Verdict, error)) error {
	name, err := c.OnlyArg()
	if err != nil {
		return err
	}
	in, err := c.Read(name)
	if err != nil {
		return err
	}
	file, err := rules.Parse(c.NewContext(checker.Dialect), in.Name, in.Text)
	if err != nil {
		return err
	}
	var failure error
	for i, rule := range file.Rules() {
		c.Progress(fmt.Sprintf("rule %d of %d: %s", i+1, len(file.Rules()), rule.Name()))
		verdict, err := check(ctx, rule)
		if err != nil {
			return err
		}
		writeVerdict(c.Stdout, rule.Name(), verdict)
		if verdict.Wrong != nil {
			c.Report(verdict.Wrong)
			failure = ErrReported
		}
	}
	return failure
}

func writeVerdict(w io.Writer, rule string, v checker.Verdict) {
	switch {
	case v.Wrong != nil:
		fmt.Fprintf(w, "WRONG      %s\n  before:  %s\n  after:   %s\n", rule, v.Before, v.After)
	case v.Runs == 0:
		fmt.Fprintf(w, "unchecked  %s: %s\n", rule, printable(v.Skipped.Error()))
	default:
		fmt.Fprintf(w, "ok         %s: %d runs%s%s", rule, v.Runs, listTypes("all values of", v.Exhausted), listTypes("samples of", v.Sampled))
		if v.Skipped != nil {
			fmt.Fprintf(w, "; some types could not be run: %s", printable(v.Skipped.Error()))
		}
		fmt.Fprintln(w)
	}
}

func listTypes(what string, types []string) string {
	const most = 5
	if len(types) > most {
		types = append(types[:most:most], fmt.Sprintf("and %d more", len(types)-most))
	}
	return when(len(types) > 0, "; "+what+" "+strings.Join(types, ", "))
}
