package pass_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/pass"
)

var known = pass.Set{mark, {Name: "all", Options: pass.Options{
	pass.Bool("b", false, ""), pass.String("s", "", ""), pass.Strings("list", ""), pass.Steps("then", nil, ""), pass.Enum("e",
		0, "", "x", "y"),
}}}

func TestPipelinesReadBackFromTheirText(t *testing.T) {
	for text, want := range map[string]string{
		"":                                   "",
		" mark ,\n any ( a.b( ) , mark ) ":   "mark,any(a.b(),mark)",
		"all{ b  e=y s=a=b }":                "all{b=true e=y s=a=b}",
		`all{s="a b" b=0}`:                   `all{s="a b" b=false}`,
		`all{s='say "}"'}`:                   `all{s='say "}"'}`,
		"all{s={a {b}}}":                     `all{s="a {b}"}`,
		`all{list=a,"b,c",{d e} s=}`:         `all{list={a,"b,c","d e"} s=""}`,
		"all{then=a.b(mark{level=2}, mark)}": "all{then={a.b(mark{level=2},mark)}}",
		"all{then=''}":                       "all{then={}}",
		"mark{level=1 level=2}":              "mark{level=2}",
	} {
		for _, text := range []string{text, want} {
			steps, err := known.Parse(text)
			require.NoError(t, err, text)
			assert.Equal(t, want, steps.String())
		}
	}
}

func TestBadPipelines(t *testing.T) {
	for text, want := range map[string]string{
		"marc":                       "unknown pass 'marc'; did you mean mark?",
		"a.b(mark":                   "the '(' at column 4 is not closed",
		"mark)":                      "unexpected ')' at column 5",
		"mark,":                      "unexpected",
		"mark mark":                  "unexpected 'm' at column 6",
		"mark(level=1)":              "unexpected '=' at column 11",
		"mark()":                     "belong in braces",
		"mark{level=x}":              "option 'level' of pass 'mark': want an integer",
		"all{s=my file}":             `needs quotes, as in s="a b"`,
		"all{e=z}":                   "want one of x, y",
		"all{s='a}":                  "quote at column 7",
		"all{then=nope}":             "unknown pass 'nope'",
		strings.Repeat("a.b(", 1000): "nest more than 100 deep",
	} {
		_, err := known.Parse(text)
		assert.ErrorContains(t, err, want, text)
	}
}
