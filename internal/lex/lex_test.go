package lex_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gomlir/gomlir/internal/lex"
)

func TestKindsAndEnds(t *testing.T) {
	for _, c := range []struct {
		src, text string
		kind      lex.Kind
		fault     string
	}{
		{" // only a comment", "", lex.End, ""},
		{"a.b$1-c", "a.b$1", lex.Keyword, ""},
		{"%a-b#1", "%a-b", lex.Value, ""},
		{"%12ab", "%12", lex.Value, ""},
		{"^bb0(", "^bb0", lex.Block, ""},
		{"#d.a<1>", "#d.a", lex.Hash, ""},
		{"!t", "!t", lex.Bang, ""},
		{`@"a b"::`, `@"a b"`, lex.Symbol, ""},
		{"0xFFx", "0xFF", lex.Integer, ""},
		{"1.5e-3x", "1.5e-3", lex.Float, ""},
		{"1.e+", "1.", lex.Float, ""},
		{`"\"\0A" x`, `"\"\0A"`, lex.String, ""},
		{"{-#", "{-#", lex.Punctuation, ""},
		{"#-}", "#-}", lex.Punctuation, ""},
		{"é", "é", lex.Invalid, "unexpected character 'é'"},
		{"% a", "%", lex.Invalid, "expected a name after '%'"},
		{"@1", "@", lex.Invalid, "expected a letter, '_' or a string after '@'"},
		{"\"a\nb\"", `"a`, lex.Invalid, "the string has no closing quote on its line"},
		{`"\q" x`, `"\q"`, lex.Invalid, `unknown escape in a string: use \\, \", \n, \t or two hexadecimal digits`},
	} {
		var fault lex.Fault
		l := lex.Lexer{Src: c.src, OnFault: func(f lex.Fault) { fault = f }}
		l.Next()
		assert.Equal(t, c.text, l.Text(), c.src)
		assert.Equal(t, c.kind, l.Kind, c.src)
		assert.Equal(t, c.fault, fault.Message, c.src)
	}
}

func TestJumpsCountLines(t *testing.T) {
	l := lex.At("a<\n\nb> // c\n  d", 0)
	end, fault := lex.BracketEnd(l.Src, l.End)
	assert.Nil(t, fault)
	l.Jump(end)
	assert.Equal(t, lex.Lexer{Src: l.Src, Kind: lex.Keyword, Start: 14, End: 15, Line: 3, LineStart: 12, PrevLine: 2, PrevEnd: 6}, l)
}
