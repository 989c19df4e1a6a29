// Package rules reads rewrite rules from text, so that they can be tried without a rebuild.
//
//	version 1
//	add-zero: arith.addi(x, 0) => x
//	mul-pow2: arith.muli(x, #c) if is_pow2(c) => arith.shli(x, log2(c))
//
// Each rule is checked against the definitions of its ops, and becomes an ordinary [rewrite.Pattern]. Other
// engines read it as terms: see [Rule.Match]. The manual's page on rules describes the format.
package rules

import (
	"slices"

	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// version is the newest version of the format. A file that states none is of version 1.
const version = 1

// A File is the rules of one text, for the IR of one context.
type File struct {
	rules []*Rule
	// trees has the branches of the decision tree for each op that a rule replaces.
	trees   map[*mlir.OpInfo]*tree
	foreign []foreignPattern
	opaque  []Opaque
	// pure and commutative have the names of the unregistered ops that are declared so.
	pure, commutative []string
}

// A foreignPattern is that of a [Source], with the number of rules before it.
type foreignPattern struct {
	pattern *rewrite.Pattern
	after   int
}

// Parse reads the text of the named file, which has rules or is a module of [Source] ops. Included files are found beside
// that name. The error has an [mlir.Diagnostic] for each faulty rule.
func Parse(ctx *mlir.Context, name, text string, options ...Option) (*File, error) {
	l := newLoader(ctx, options)
	l.load(name, text)
	for _, compile := range l.pending {
		compile()
	}
	if err := l.errors.Err(); err != nil {
		return nil, err
	}
	trees := map[*mlir.OpInfo]*tree{}
	l.file.trees = trees
	for i, r := range l.file.rules {
		if trees[r.match.Op] == nil {
			trees[r.match.Op] = new(tree)
		}
		trees[r.match.Op].add(r.match, i)
	}
	return l.file, nil
}

// Rules returns the rules in the order of the text, which is the order in which they are tried. There is one for each
// choice of ops, and for each direction of <=>.
func (f *File) Rules() []*Rule { return slices.Clone(f.rules) }

// Patterns returns the [Rule.Pattern] of each rule, which a driver finds through one decision tree, and the patterns
// of [Source] ops. A rule with <=> goes only from left to right, as it would otherwise never end.
func (f *File) Patterns(model *cost.Model) (patterns []*rewrite.Pattern) {
	own := make([]*rewrite.Pattern, len(f.rules))
	for i, r := range f.rules {
		own[i] = r.Pattern(model)
	}
	foreign := f.foreign
	for i, p := range rewrite.Indexed(f.candidates, own) {
		for ; len(foreign) > 0 && foreign[0].after == i; foreign = foreign[1:] {
			patterns = append(patterns, foreign[0].pattern)
		}
		if r := f.rules[i]; !r.reversed && !r.restated {
			patterns = append(patterns, p)
		}
	}
	for _, each := range foreign {
		patterns = append(patterns, each.pattern)
	}
	return patterns
}

// Commutes reports whether an op is commutative, by its definition or by what the file says.
func (f *File) Commutes(info *mlir.OpInfo) bool {
	return info.Has(mlir.Commutative) || slices.Contains(f.commutative, info.Name())
}

// DeclaresPure reports whether the file says that the unregistered op of that name has no effects.
func (f *File) DeclaresPure(name string) bool { return slices.Contains(f.pure, name) }

// A Rule is one rule of a [File].
type Rule struct {
	file *File
	ctx  *mlir.Context
	name string
	loc  mlir.Location
	// variant tells the rules of one name apart.
	variant string
	// A rule is reversed if it is a <=> from right to left, and restated if it says what a foreign pattern does.
	reversed, restated bool

	match                   *Term
	conditions, replacement []*Term
	cheaper                 bool

	// The steps test the pattern and the conditions, and put what the variables stand for in registers.
	steps     []step
	registers int
	variables map[string]*variable
	// The numbers and types that the text mentions.
	numbers []datum
	types   []mlir.Type
	// namesPoison says that it mentions a poison attribute, and only then is poison a constant to it.
	namesPoison bool
}

// Name returns the rule's name.
func (r *Rule) Name() string { return r.name }

// String returns the name, and in brackets what tells the rule from others of that name: the ops chosen, and "reversed".
func (r *Rule) String() string {
	if r.variant == "" {
		return r.name
	}
	return r.name + " (" + r.variant + ")"
}

// Context returns the context that the rule was read in.
func (r *Rule) Context() *mlir.Context { return r.ctx }

// Loc returns where the rule starts.
func (r *Rule) Loc() mlir.Location { return r.loc }

// Match returns the pattern that the rule is for, which is an [Op].
func (r *Rule) Match() *Term { return r.match }

// Conditions returns what must all hold for the rule to apply, apart from "cheaper". [Rule.Eval] decides them.
func (r *Rule) Conditions() []*Term { return r.conditions }

// Replacement returns the terms whose values take the place of the results of the matched op.
func (r *Rule) Replacement() []*Term { return r.replacement }

// NeedsCost reports whether the rule has the condition "cheaper".
func (r *Rule) NeedsCost() bool { return r.cheaper }

// Pattern returns the rule as a pattern. Beside the op that it replaces, it erases those that only this one
// needed. The model decides the condition "cheaper"; if it is nil, that always holds.
func (r *Rule) Pattern(model *cost.Model) *rewrite.Pattern {
	apply := func(rewriter *rewrite.Rewriter, op *mlir.Op) { r.apply(rewriter, op, model) }
	return rewrite.On(r.name, apply).ForName(r.match.Op.Name())
}

// A Governor is an op that changes what ops in its regions compute, as vector.mask does. No rule speaks of such an op.
type Governor interface {
	// Governs reports whether an op that is directly in one of the regions may compute something else than it would outside.
	Governs(op *mlir.Op) bool
}

// IsGoverned reports whether the op around op is a [Governor] of it.
func IsGoverned(op *mlir.Op) bool {
	around, ok := mlir.As[Governor](op.Parent())
	return ok && around.Governs(op)
}
