// Package ruletext compiles the rules of package rules, and makes the samples on which package checker tries them.
package ruletext

import (
	"strconv"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
)

// version is the newest version of the format. A file that states none is of version 1.
const version = 1

// A file is the rules of one text.
type file struct {
	rules []*Rule
	// pure and commutative have the names of the unregistered ops that are declared so.
	pure, commutative []string
}

// A Rule is one rule of a file.
type Rule struct {
	file      *file
	ctx       *mlir.Context
	name      string
	loc       mlir.Location
	root      *opMatch
	rootType  mlir.Type
	steps     []step
	registers int
	cheaper   bool
	build     func(*state) bool
	// The numbers and types that the text mentions.
	numbers []datum
	types   []mlir.Type
}

// Parse reads the text of the named file. The error has an [mlir.Diagnostic] for each faulty rule.
func Parse(ctx *mlir.Context, name, text string) ([]*Rule, error) {
	c := &compiler{ctx: ctx, file: new(file), text: asm.Decode(text), start: ctx.FileLoc(name, 1, 1)}
	var items []*itemSyntax
	c.try(func() { items = c.parse(c.text).Items })
	for i, item := range items {
		c.try(func() { c.declare(item, i == 0) })
	}
	named := map[string]*Rule{}
	for _, item := range items {
		if item.Rule != nil {
			c.try(func() { c.addRule(item, named) })
		}
	}
	if err := c.errors.Err(); err != nil {
		return nil, err
	}
	return c.file.rules, nil
}

// Name returns the rule's name.
func (r *Rule) Name() string { return r.name }

// Context returns the context that the rule was read in.
func (r *Rule) Context() *mlir.Context { return r.ctx }

// Loc returns where the rule starts.
func (r *Rule) Loc() mlir.Location { return r.loc }

// NeedsCost reports whether the rule has the condition "cheaper".
func (r *Rule) NeedsCost() bool { return r.cheaper }

// Pattern returns the rule as a pattern. Without a model, the condition "cheaper" always holds.
func (r *Rule) Pattern(model *cost.Model) *rewrite.Pattern {
	apply := func(rewriter *rewrite.Rewriter, op *mlir.Op) { r.apply(rewriter, op, model) }
	return rewrite.On(r.name, apply).ForName(r.root.info.Name())
}

// A compiler turns the syntax of a file into rules. It unwinds from a fault with a panic.
type compiler struct {
	ctx    *mlir.Context
	file   *file
	text   string
	start  mlir.Location
	errors mlir.Diagnostics

	// The rule that is being compiled.
	rule      *Rule
	variables map[string]*variable
	swaps     int
}

type fault struct{ *mlir.Diagnostic }

func (c *compiler) loc(at lexer.Position) mlir.Location { return c.start.At(at.Line, at.Column) }

func (c *compiler) fail(at lexer.Position, format string, args ...any) {
	panic(fault{mlir.Errorf(c.loc(at), format, args...)})
}

func (c *compiler) try(work func()) {
	defer func() {
		switch p := recover().(type) {
		case nil:
		case fault:
			c.errors = append(c.errors, p.Diagnostic)
		default:
			panic(p)
		}
	}()
	work()
}

func (c *compiler) source(t *term) string { return clip(c.text[t.start.Offset:t.end]) }

func (c *compiler) declare(item *itemSyntax, first bool) {
	switch {
	case item.Version == "":
	case !first:
		c.fail(item.Pos, "the version must come first")
	case item.Version != strconv.Itoa(version):
		c.fail(item.Pos, "this gomlir reads rules of version %d, not %s", version, clip(item.Version))
	}
	for _, op := range item.Ops {
		name := strings.Trim(op.Name, `"`)
		switch {
		case !op.term().isQuoted() || op.Called:
			c.fail(op.Pos, "expected the quoted name of an op")
		case c.ctx.OpNamed(name).Def() != nil:
			c.fail(op.Pos, "'%s' is registered, so its definition says whether it is %s", name, item.Trait)
		case item.Trait == "pure":
			c.file.pure = append(c.file.pure, name)
		default:
			c.file.commutative = append(c.file.commutative, name)
		}
	}
}

func (c *compiler) addRule(item *itemSyntax, named map[string]*Rule) {
	syntax := item.Rule
	if earlier := named[syntax.Name]; earlier != nil {
		panic(fault{mlir.Errorf(c.loc(item.Pos), "there is a rule named '%s' already", syntax.Name).Notef(earlier.loc, "it is here")})
	}
	c.rule, c.variables, c.swaps = &Rule{file: c.file, ctx: c.ctx, name: syntax.Name, loc: c.loc(item.Pos)}, map[string]*variable{}, 0
	named[syntax.Name] = c.rule
	c.matchRoot(syntax.Match.term())
	for _, condition := range []*expr{syntax.Before, syntax.After} {
		if condition != nil {
			c.condition(condition.term())
		}
	}
	c.rule.build = c.replacement(syntax.Build.term())
	c.file.rules = append(c.file.rules, c.rule)
}
