// Package rules reads rewrite rules from text, so that they can be tried without a rebuild.
//
//	version 1
//	add-zero: arith.addi(x, 0) => x
//	mul-pow2: arith.muli(x, #c) if is_pow2(c) => arith.shli(x, log2(c))
//
// Each rule is checked against the definitions of its ops, and becomes an ordinary [rewrite.Pattern].
// The manual's page on rules describes the format.
package rules

import (
	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/internal/ruletext"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// A File is the rules of one text, for the IR of one context.
type File struct{ rules []*ruletext.Rule }

// Parse reads the text of the named file. The error has an [mlir.Diagnostic] for each faulty rule.
func Parse(ctx *mlir.Context, name, text string) (*File, error) {
	rules, err := ruletext.Parse(ctx, name, text)
	if err != nil {
		return nil, err
	}
	return &File{rules}, nil
}

// Rules returns the rules in the order of the text, which is the order in which they are tried.
func (f *File) Rules() []*Rule {
	rules := make([]*Rule, len(f.rules))
	for i, r := range f.rules {
		rules[i] = (*Rule)(r)
	}
	return rules
}

// Patterns returns the [Rule.Pattern] of each rule.
func (f *File) Patterns(model *cost.Model) []*rewrite.Pattern {
	patterns := make([]*rewrite.Pattern, len(f.rules))
	for i, r := range f.rules {
		patterns[i] = r.Pattern(model)
	}
	return patterns
}

// A Rule is one rule of a [File].
type Rule ruletext.Rule

// Name returns the rule's name.
func (r *Rule) Name() string { return (*ruletext.Rule)(r).Name() }

// Context returns the context that the rule was read in.
func (r *Rule) Context() *mlir.Context { return (*ruletext.Rule)(r).Context() }

// Loc returns where the rule starts.
func (r *Rule) Loc() mlir.Location { return (*ruletext.Rule)(r).Loc() }

// NeedsCost reports whether the rule has the condition "cheaper".
func (r *Rule) NeedsCost() bool { return (*ruletext.Rule)(r).NeedsCost() }

// Pattern returns the rule as a pattern. Beside the op that it replaces, it erases those that only this one
// needed. The model decides the condition "cheaper"; if it is nil, that always holds.
func (r *Rule) Pattern(model *cost.Model) *rewrite.Pattern { return (*ruletext.Rule)(r).Pattern(model) }
