package lang

import (
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// The grammar is the tags of the syntax tree.

type program struct {
	Items []item `parser:"@@*"`
}

type item struct {
	Struct   *structDecl `parser:"@@"`
	Function *function   `parser:"| @@"`
}

type structDecl struct {
	Pos    lexer.Position
	Name   string     `parser:"'struct' @Name"`
	Fields []variable `parser:"'{' (@@ ';')+ '}'"`
}

type function struct {
	Pos    lexer.Position
	Name   string      `parser:"'def' @Name"`
	Params []variable  `parser:"'(' (@@ (',' @@)*)? ')'"`
	Body   []statement `parser:"'{' (@@ ';')* '}'"`
}

// A variable is an array, unless it names a struct as its type.
type variable struct {
	Pos  lexer.Position
	Type string `parser:"('var' | (?= Name Name) @Name)?"`
	Name string `parser:"@Name"`
}

type statement struct {
	Pos     lexer.Position
	Returns bool         `parser:"( @'return'"`
	Result  *sum         `parser:"  @@?"`
	Declare *declaration `parser:"| (?= 'var' | Name Name) @@"`
	Do      *sum         `parser:"| @@ )"`
}

type declaration struct {
	Variable variable `parser:"@@"`
	Shaped   bool     `parser:"(@'<'"`
	Shape    []int64  `parser:"  (@Number (',' @Number)*)? '>')?"`
	Value    sum      `parser:"'=' @@"`
}

type sum struct {
	First product `parser:"@@"`
	Rest  []struct {
		Pos  lexer.Position
		Sign string  `parser:"@('+' | '-')"`
		Term product `parser:"@@"`
	} `parser:"@@*"`
}

type product struct {
	Factors []factor `parser:"@@ ('*' @@)*"`
}

type factor struct {
	Pos     lexer.Position
	Literal *literal `parser:"( @@"`
	Struct  []sum    `parser:"| '{' @@ (',' @@)* '}'"`
	Group   *sum     `parser:"| '(' @@ ')'"`
	Name    string   `parser:"| @Name"`
	Calls   bool     `parser:"  (@'('"`
	Args    []sum    `parser:"   (@@ (',' @@)*)? ')')? )"`
	Fields  []string `parser:"('.' @Name)*"`
}

type literal struct {
	Pos    lexer.Position
	Number *float64  `parser:"@('-'? Number)"`
	Items  []literal `parser:"| '[' @@ (',' @@)* ']'"`
}

var grammar = sync.OnceValue(func() *participle.Parser[program] {
	return participle.MustBuild[program](participle.Elide("Space"), participle.Lexer(lexer.MustSimple([]lexer.SimpleRule{
		{Name: "Space", Pattern: `[\s\x{FEFF}]+|#.*`},
		{Name: "Keyword", Pattern: `(def|return|struct|var)\b`},
		{Name: "Name", Pattern: `[A-Za-z_]\w*`},
		{Name: "Number", Pattern: `\d+(\.\d*)?([eE][-+]?\d+)?`},
		{Name: "Mark", Pattern: `[-+*=.,;<>(){}\[\]]`},
	})))
})
