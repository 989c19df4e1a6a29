// Package discover finds rewrite rules on integers. It lists small terms, groups them by their values on sample inputs,
// and has each candidate proved by package checker.
package discover

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/gomlir/gomlir/interp/checker"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite/rules"
)

// A Config says where to search. The context of its ops must have [checker.Dialect].
type Config struct {
	// Ops are those that terms are made of. Each must have an opcode on integers.
	Ops []*mlir.OpInfo
	// Size is the most ops in a term, not counting constants.
	Size int
	// Checker judges the candidates, and its seed also chooses the samples. Without a prover, rules are only tested.
	Checker checker.Config
	// Progress, if set, is told what the search is doing.
	Progress func(doing string)
}

// A Rule is one that was found.
type Rule struct {
	// Name is unique among those of one search, and Text is what follows it in a file of rules.
	Name, Text string
	// Unproved says why the rule is only tested, or is nil.
	Unproved error
	// Count is how often the module has the left side, and First is one such place. They are set by [Config.Improve].
	Count int
	First mlir.Location

	from, to *term
	bothWays bool
}

// errTooMany says that there are more terms than a search can hold.
var errTooMany = errors.New("there are too many terms; ask for fewer ops or a smaller size")

// Write writes rules as a file that package rules reads.
func Write(w io.Writer, found []Rule) error {
	var text strings.Builder
	text.WriteString("version 1\n\n")
	for _, r := range found {
		var notes []string
		if r.Count > 0 {
			notes = append(notes, fmt.Sprintf("places: %d", r.Count))
		}
		if at, ok := r.First.Position(); ok {
			notes = append(notes, fmt.Sprintf("first at %q, line %d", at.File, at.Line))
		}
		if r.Unproved != nil {
			notes = append(notes, "only tested: "+strings.Join(strings.Fields(r.Unproved.Error()), " "))
		}
		if notes != nil {
			fmt.Fprintf(&text, "// %s\n", strings.Join(notes, "; "))
		}
		fmt.Fprintf(&text, "%s: %s\n", r.Name, r.Text)
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func (c Config) tell(format string, args ...any) {
	if c.Progress != nil {
		c.Progress(fmt.Sprintf(format, args...))
	}
}

// check returns the rule between two terms, or nil unless it is right.
func (c Config) check(ctx context.Context, from, to *term, bothWays bool) (*Rule, error) {
	r := &Rule{Text: ruleText(from, to, bothWays), from: from, to: to, bothWays: bothWays}
	file, err := rules.Parse(from.operator.info.Context(), "found", "candidate: "+r.Text)
	if err != nil {
		return nil, fmt.Errorf("cannot read the candidate %s: %w", r.Text, err)
	}
	c.Checker.Types, c.Checker.ProveFirst = to.types(from.types(nil)), true
	for _, rule := range file.Rules() {
		verdict, err := c.Checker.Rule(ctx, rule)
		if err != nil || verdict.Wrong != nil || verdict.Skipped != nil {
			return nil, err
		}
		if verdict.Unproved != nil {
			r.Unproved = verdict.Unproved
		}
	}
	return r, nil
}

// name calls each rule after the ops of its left side.
func name(found []Rule) []Rule {
	counts := map[string]int{}
	for i := range found {
		var words []string
		found[i].from.walk(func(t *term) {
			if t.operator != nil {
				name := t.operator.info.Name()
				words = append(words, name[strings.LastIndex(name, ".")+1:])
			}
		})
		base := strings.Join(slices.Compact(words), "-")
		counts[base]++
		found[i].Name = base
		if counts[base] > 1 {
			found[i].Name += fmt.Sprint("-", counts[base])
		}
	}
	return found
}
