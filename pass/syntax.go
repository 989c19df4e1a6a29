package pass

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// Space is a token, because it ends the value of an option.

type pipelineSyntax struct {
	Elements []*elementSyntax `parser:"Space? (@@ (',' Space? @@)*)?"`
}

type elementSyntax struct {
	Name     string           `parser:"@Word Space?"`
	Nested   bool             `parser:"( @'(' Space?"`
	Elements []*elementSyntax `parser:"  (@@ (',' Space? @@)*)? ')'"`
	Options  []*optionSyntax  `parser:"| '{' Space? @@* '}' )? Space?"`
}

type optionsSyntax struct {
	Options []*optionSyntax `parser:"Space? @@*"`
}

type optionSyntax struct {
	Name  string        `parser:"@Word"`
	Value []*atomSyntax `parser:"('=' @@*)? Space?"`
}

type listSyntax struct {
	Atoms []*spacedSyntax `parser:"@@*"`
}

// An atomSyntax is a token, or a bracket and all up to its match.
type atomSyntax struct {
	Token string          `parser:"  @(Word | String | ',' | '=')"`
	Open  string          `parser:"| @('{' | '(' | '[')"`
	Inner []*spacedSyntax `parser:"  @@*"`
	Close string          `parser:"  @('}' | ')' | ']')"`
}

type spacedSyntax struct {
	Space string      `parser:"  @Space"`
	Atom  *atomSyntax `parser:"| @@"`
}

func (a *atomSyntax) write(text *strings.Builder) {
	if a == nil {
		return
	}
	text.WriteString(a.Token + a.Open)
	for _, inner := range a.Inner {
		text.WriteString(inner.Space)
		inner.Atom.write(text)
	}
	text.WriteString(a.Close)
}

func (o *optionSyntax) value() string {
	var text strings.Builder
	for _, atom := range o.Value {
		atom.write(&text)
	}
	return text.String()
}

var tokens = sync.OnceValue(func() lexer.Definition {
	return lexer.MustSimple([]lexer.SimpleRule{
		{Name: "Space", Pattern: `\s+`},
		{Name: "String", Pattern: `"[^"]*"|'[^']*'`},
		{Name: "Punct", Pattern: `[(){}\[\],=]`},
		{Name: "Word", Pattern: `[^\s(){}\[\],="']+`},
	})
})

var (
	parsePipeline = grammar[pipelineSyntax]()
	parseOptions  = grammar[optionsSyntax]()
	parseList     = grammar[listSyntax]()
)

// maxNesting limits the brackets that are open at once.
const maxNesting = 100

// grammar returns a parser that is built on first use.
func grammar[T any]() func(string) (*T, error) {
	parser := sync.OnceValue(func() *participle.Parser[T] { return participle.MustBuild[T](participle.Lexer(tokens())) })
	return func(text string) (*T, error) {
		if err := checkBrackets(text); err != nil {
			return nil, err
		}
		if text == "" {
			return new(T), nil
		}
		tree, err := parser().ParseString("", text)
		if e, ok := errors.AsType[participle.Error](err); ok {
			if at := e.Position().Offset; at < len(text) {
				return nil, fmt.Errorf("unexpected %q at column %d", []rune(text[at:])[0], at+1)
			}
			return nil, errors.New("unexpected end")
		}
		return tree, err
	}
}

// checkBrackets words the commonest mistakes better than the parser would, and bounds its recursion.
func checkBrackets(text string) error {
	var open []int
	for i := 0; i < len(text); i++ {
		switch c := text[i]; c {
		case '"', '\'':
			length := strings.IndexByte(text[i+1:], c)
			if length < 0 {
				return fmt.Errorf("the quote at column %d is not closed", i+1)
			}
			i += length + 1
		case '(', '{', '[':
			open = append(open, i)
			if len(open) > maxNesting {
				return fmt.Errorf("brackets nest more than %d deep", maxNesting)
			}
		case ')', '}', ']':
			if len(open) == 0 || text[open[len(open)-1]] != "({["[strings.IndexByte(")}]", c)] {
				return fmt.Errorf("unexpected %q at column %d", c, i+1)
			}
			open = open[:len(open)-1]
		}
	}
	if n := len(open); n > 0 {
		return fmt.Errorf("the %q at column %d is not closed", text[open[n-1]], open[n-1]+1)
	}
	return nil
}

// isOneGroup reports whether the brace that starts text is closed at its end.
func isOneGroup(text string) bool {
	return text[len(text)-1] == '}' && checkBrackets(text[1:len(text)-1]) == nil
}

// splitList splits text, which may stand in braces or quotes, at the commas outside brackets.
func splitList(text string) ([]string, error) {
	tree, err := parseList(unquote(text))
	if err != nil || len(tree.Atoms) == 0 {
		return nil, err
	}
	var items []string
	var item strings.Builder
	for _, next := range tree.Atoms {
		if next.Atom != nil && next.Atom.Token == "," {
			items = append(items, unquote(strings.TrimSpace(item.String())))
			item.Reset()
			continue
		}
		item.WriteString(next.Space)
		next.Atom.write(&item)
	}
	return append(items, unquote(strings.TrimSpace(item.String()))), nil
}
