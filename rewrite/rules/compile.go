package rules

import (
	"strconv"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/gomlir/gomlir/mlir"
)

// A compiler turns the syntax of a file into rules. It unwinds from a fault with a panic.
type compiler struct {
	*loader
	text  string
	start mlir.Location

	// The rule that is being compiled.
	rule  *Rule
	swaps int
	// twoWay says that it has <=>. While it is read from right to left, forward is what it is the other way.
	twoWay  bool
	forward *Rule
}

type fault struct{ *mlir.Diagnostic }

func (c *compiler) loc(at lexer.Position) mlir.Location { return c.start.At(at.Line, at.Column) }

func (c *compiler) fail(at lexer.Position, format string, args ...any) {
	if c.forward != nil {
		format = "from right to left, " + format
	}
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

// addRule compiles a rule as it is written, or if it is given the result of that, from right to left.
func (c *compiler) addRule(item *itemSyntax, variant string, forward *Rule) *Rule {
	syntax := item.Rule
	c.rule = &Rule{
		file: c.file, ctx: c.ctx, name: syntax.Name, variant: variant, reversed: forward != nil, loc: c.loc(item.Pos),
		variables: map[string]*variable{},
	}
	c.swaps, c.twoWay, c.forward = 0, syntax.Arrow == bothWays, forward
	defer func() { c.forward = nil }()
	from, to := syntax.Match, syntax.Build
	if forward != nil {
		from, to = to, from
	}
	c.matchRoot(from.node())
	c.requireStatedTypes(to)
	for _, condition := range []*expr{syntax.Before, syntax.After} {
		if condition != nil {
			c.condition(condition.node())
		}
	}
	c.replacement(to.node())
	c.file.rules = append(c.file.rules, c.rule)
	return c.rule
}
