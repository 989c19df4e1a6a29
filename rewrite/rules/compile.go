package rules

import (
	"strconv"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/gomlir/gomlir/mlir"
)

// A compiler turns the syntax of a file into rules. It unwinds from a fault with a panic.
type compiler struct {
	ctx    *mlir.Context
	file   *File
	text   string
	start  mlir.Location
	errors mlir.Diagnostics

	// The rule that is being compiled.
	rule  *Rule
	swaps int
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

func (c *compiler) source(t *node) string { return clip(c.text[t.start.Offset:t.end]) }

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
		case !op.node().isQuoted() || op.Called:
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
	c.rule = &Rule{file: c.file, ctx: c.ctx, name: syntax.Name, loc: c.loc(item.Pos), variables: map[string]*variable{}}
	c.swaps = 0
	named[syntax.Name] = c.rule
	c.matchRoot(syntax.Match.node())
	for _, condition := range []*expr{syntax.Before, syntax.After} {
		if condition != nil {
			c.condition(condition.node())
		}
	}
	c.replacement(syntax.Build.node())
	c.file.rules = append(c.file.rules, c.rule)
}
