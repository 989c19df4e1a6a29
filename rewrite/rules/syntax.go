package rules

import (
	"cmp"
	"errors"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// One grammar of expressions serves what a rule matches, tests and builds. Compiling tells them apart.

type fileSyntax struct {
	Items []*itemSyntax `parser:"@@*"`
}

type itemSyntax struct {
	Pos     lexer.Position
	Version string      `parser:"  'version' @Number"`
	Include string      `parser:"| 'include' (?= String) @String"`
	Trait   string      `parser:"| @('pure' | 'commutative') (?= String)"`
	Ops     []*operand  `parser:"  @@ (',' @@)*"`
	Rule    *ruleSyntax `parser:"| @@"`
}

type ruleSyntax struct {
	Name   string `parser:"@(Ident | Number) (@'-' @(Ident | Number Ident?))* ':'"`
	Match  *expr  `parser:"@@"`
	Before *expr  `parser:"('if' @@)?"`
	Arrow  string `parser:"@('=>' | '<=>')"`
	Build  *expr  `parser:"@@"`
	After  *expr  `parser:"('if' (?! '-' | ':') @@)?"`
}

const bothWays = "<=>"

type expr struct {
	First *operand `parser:"@@"`
	Rest  []*infix `parser:"@@*"`
}

type infix struct {
	Operator string   `parser:"@('||' | '&&' | '==' | '!=' | '<=' | '>=' | '<<' | '>>' | '<' | '>' | '+' | '-' | '|' | '^' | '*' | '/' | '%' | '&')"`
	Operand  *operand `parser:"@@"`
}

type operand struct {
	Pos    lexer.Position
	Tokens []lexer.Token

	Prefixes []string    `parser:"@('-' | '!' | '~')*"`
	Alias    string      `parser:"((?= Ident '@') @Ident '@')?"`
	Number   string      `parser:"( @Number"`
	MLIR     string      `parser:"| @MLIR"`
	Constant string      `parser:"| '#' @Ident"`
	Tuple    bool        `parser:"| (?! '(' (Ident '=')? (Ident | String) ('|' (Ident | String))+ ')' ('(' | '{')) @'('"`
	Elements []*expr     `parser:"  (@@ (',' @@)*)? ')'"`
	Choice   *choice     `parser:"| ( @@"`
	Name     string      `parser:"  | @(Ident | String) )"`
	Props    []*property `parser:"  ('{' @@ (',' @@)* '}')?"`
	Called   bool        `parser:"  ( @'('"`
	Args     []*expr     `parser:"    (@@ (',' @@)*)? ')'"`
	Result   string      `parser:"    ('[' @Number ']')? )?"`
	Spread   bool        `parser:"  @'...'? )"`
	Type     *operand    `parser:"(':' @@)?"`

	// ordered says that the op stood in ordered(...).
	ordered bool
}

// A choice of ops stands in the place of a name, which [compiler.addVariants] fills in.
type choice struct {
	Name string   `parser:"'(' ((?= Ident '=') @Ident '=')?"`
	Ops  []string `parser:"@(Ident | String) ('|' @(Ident | String))+ ')'"`
}

type property struct {
	Pos   lexer.Position
	Name  string `parser:"@Ident"`
	Value *expr  `parser:"('=' @@)?"`
}

var tokens = sync.OnceValue(func() lexer.Definition {
	return lexer.MustSimple([]lexer.SimpleRule{
		{Name: "space", Pattern: `\s+|//[^\n]*`},
		{Name: "Number", Pattern: `0x[0-9a-fA-F]+|\d+(?:\.\d+)?(?:[eE][-+]?\d+)?`},
		{Name: "Ident", Pattern: `[A-Za-z_][\w$]*(?:\.[\w$]+)*`},
		{Name: "String", Pattern: `"[^"\n]*"`},
		{Name: "MLIR", Pattern: "`[^`]*`"},
		{Name: "Punct", Pattern: `\.\.\.|<=>|=>|==|!=|<=|>=|<<|>>|&&|\|\||[-+*/%&|^~!<>=(){}\[\],:#@]`},
	})
})

var parser = sync.OnceValue(func() *participle.Parser[fileSyntax] {
	return participle.MustBuild[fileSyntax](participle.Lexer(tokens()))
})

const (
	// maxRuleTokens bounds the recursion in a rule. Tokens are counted from one arrow to the next.
	maxRuleTokens = 2000
	// maxLiteral bounds the characters of a number.
	maxLiteral = 1000
)

func (c *compiler) parse(text string) *fileSyntax {
	scanner, err := tokens().Lex("", strings.NewReader(text))
	for count := 0; err == nil; count++ {
		var token lexer.Token
		if token, err = scanner.Next(); err != nil || token.EOF() {
			break
		}
		if token.Value == "=>" || token.Value == bothWays || token.Value == "include" || token.Value == "pure" {
			count = 0
		} else if count > maxRuleTokens {
			c.fail(token.Pos, "a rule may have at most %d tokens", maxRuleTokens)
		}
	}
	var file *fileSyntax
	if err == nil {
		file, err = parser().ParseString("", text)
	}
	if unexpected, ok := errors.AsType[*participle.UnexpectedTokenError](err); ok {
		what := "'" + clip(unexpected.Unexpected.Value) + "'"
		if unexpected.Unexpected.EOF() {
			what = "end of the file"
		}
		c.fail(unexpected.Position(), "unexpected %s; a rule reads like 'add-zero: arith.addi(x, 0) => x'", what)
	} else if stray, ok := errors.AsType[*lexer.Error](err); ok {
		character, _ := utf8.DecodeRuneInString(text[stray.Pos.Offset:])
		c.fail(stray.Pos, "unexpected character %+q", character)
	} else if located, ok := errors.AsType[participle.Error](err); ok {
		c.fail(located.Position(), "%s", located.Message())
	}
	return file
}

func clip(text string) string {
	const most = 80
	if text = strings.Join(strings.Fields(text), " "); len(text) > most {
		return strings.ToValidUTF8(text[:most], "") + "..."
	}
	return text
}

// A node is a part of an expression once precedence is settled: an operand, or an operator with its
// one or two arguments.
type node struct {
	*operand
	operator string
	args     []*node
	// start and end delimit its text.
	start lexer.Position
	end   int
}

var precedence = map[string]int{
	"||": 1, "&&": 2, "==": 3, "!=": 3, "<": 3, "<=": 3, ">": 3, ">=": 3,
	"+": 4, "-": 4, "|": 4, "^": 4, "*": 5, "/": 5, "%": 5, "<<": 5, ">>": 5, "&": 5,
}

func (e *expr) node() *node {
	rest := e.Rest
	var climb func(left *node, floor int) *node
	climb = func(left *node, floor int) *node {
		for len(rest) > 0 && precedence[rest[0].Operator] >= floor {
			next := rest[0]
			rest = rest[1:]
			right := climb(next.Operand.node(), precedence[next.Operator]+1)
			left = &node{new(operand), next.Operator, []*node{left, right}, left.start, right.end}
		}
		return left
	}
	return climb(e.First.node(), 0)
}

func (o *operand) node() *node {
	last := o.Tokens[len(o.Tokens)-1]
	t := &node{operand: o, start: o.Pos, end: last.Pos.Offset + len(last.Value)}
	if len(o.Elements) == 1 && o.Type == nil && o.Alias == "" {
		t = o.Elements[0].node()
		t.start, t.end = o.Pos, last.Pos.Offset+len(last.Value)
	}
	if o.Name == "ordered" && len(o.Args) == 1 && o.Props == nil {
		if inner := o.Args[0].node(); inner.isOp() {
			op := *inner.operand
			op.ordered, op.Alias, op.Type, op.Result = true, cmp.Or(o.Alias, op.Alias), cmp.Or(o.Type, op.Type), cmp.Or(o.Result, op.Result)
			t.operand = &op
		}
	}
	for i := len(o.Prefixes) - 1; i >= 0; i-- {
		t = &node{new(operand), o.Prefixes[i], []*node{t}, t.start, t.end}
	}
	if len(o.Prefixes) > 0 && o.Type != nil {
		// The type in -1 : i8 is that of the whole.
		inner := *o
		inner.Prefixes, inner.Type = nil, nil
		innermost := t
		for len(innermost.args) == 1 && innermost.operand != o {
			innermost = innermost.args[0]
		}
		innermost.operand, t.Type = &inner, o.Type
	}
	return t
}

func nodes(exprs []*expr) []*node {
	list := make([]*node, len(exprs))
	for i, e := range exprs {
		list[i] = e.node()
	}
	return list
}

func (t *node) isQuoted() bool { return strings.HasPrefix(t.Name, `"`) }

// isOp tells an op from a function, whose name has no dot.
func (t *node) isOp() bool { return t.Called && (t.isQuoted() || strings.Contains(t.Name, ".")) }

func (t *node) isWord() bool { return t.Name != "" && !t.Called && !t.isQuoted() && t.Props == nil }
