package asm

import (
	"strings"
	"sync"
	"text/scanner"
	"unicode"

	"github.com/alecthomas/participle/v2"
	grammarlexer "github.com/alecthomas/participle/v2/lexer"
)

type formatNode struct {
	Elems []*elemNode `parser:"@@*"`
}

type elemNode struct {
	Pos      grammarlexer.Position
	Literal  string     `parser:"( @RawString"`
	Variable string     `parser:"| '$' @Ident"`
	Group    *groupNode `parser:"| @@"`
	Call     *callNode  `parser:"| @@"`
	Word     string     `parser:"| @Ident"`
	Text     string     `parser:"| @String )"`
	Anchor   bool       `parser:"@'^'?"`
}

type groupNode struct {
	Then []*elemNode `parser:"'(' @@+ ')'"`
	Else []*elemNode `parser:"(':' '(' @@+ ')')? '?'"`
}

type callNode struct {
	Name   string        `parser:"@('type' | 'functional-type' | 'qualified' | 'ref' | 'custom' | 'struct' | 'oilist')"`
	Custom string        `parser:"('<' @Ident '>')?"`
	Args   []*formatNode `parser:"'(' @@ ((',' | '|') @@)* ')'"`
}

var formatGrammar = sync.OnceValue(func() *participle.Parser[formatNode] {
	return participle.MustBuild[formatNode](participle.Lexer(grammarlexer.NewTextScannerLexer(func(s *scanner.Scanner) {
		s.IsIdentRune = func(r rune, i int) bool {
			return r == '_' || unicode.IsLetter(r) || i > 0 && (r == '-' || unicode.IsDigit(r))
		}
	})))
})

// formatTrees has the tree of each format, which nothing writes to. A split file gets a context for each part, and
// parsing formats was a third of its time.
var formatTrees sync.Map

func parseFormat(text string) (*formatNode, error) {
	if tree, ok := formatTrees.Load(text); ok {
		return tree.(*formatNode), nil
	}
	tree, err := formatGrammar().ParseString("", text)
	if err == nil {
		formatTrees.Store(strings.Clone(text), tree)
	}
	return tree, err
}
