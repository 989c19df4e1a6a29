package affinemap_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/mlir/affinemap"
)

func TestParseStopsAfterLastParenthesis(t *testing.T) {
	const text = " // rows\n(i, j)[n] -> (j + // columns\n i * 0x10, n floordiv 2)"
	m, n, err := affinemap.ParseMap(text + " > rest")
	require.NoError(t, err)
	assert.Equal(t, "(d0, d1)[s0] -> (d1 + d0 * 16, s0 floordiv 2)", m.String())
	assert.Equal(t, len(text), n)

	for src, want := range map[string]string{
		"(i)[n] : (i <= n, i == 2)": "(d0)[s0] : (-d0 + s0 >= 0, d0 - 2 == 0)",
		"() : ()":                   "() : (0 == 0)",
	} {
		s, n, err := affinemap.ParseSet(src + ">")
		require.NoError(t, err)
		assert.Equal(t, want, s.String())
		assert.Equal(t, len(src), n)
	}
}

func TestSyntaxErrors(t *testing.T) {
	// The error is expected at the ^.
	for marked, message := range map[string]string{
		"^":                              "expected '('",
		"(i, ^i) -> ()":                  "declared twice",
		"(i, ^) -> ()":                   "expected the name",
		"(i) ^: (i >= 0)":                "expected '->'",
		"(i) -> (^j)":                    "not a declared",
		"(i) -> (i ^* i)":                "not affine",
		"(i) -> (4 ^mod i)":              "not affine",
		"(i) -> (i + ^)":                 "expected an affine expression",
		"(i) -> (i^":                     "expected ',' or ')'",
		"(i) -> (^%x)":                   "SSA value",
		"(i) -> (-^9223372036854775808)": "does not fit",
	} {
		_, _, err := affinemap.ParseMap(strings.Replace(marked, "^", "", 1))
		var syntax *affinemap.SyntaxError
		require.ErrorAs(t, err, &syntax, marked)
		assert.Equal(t, strings.Index(marked, "^"), syntax.Offset, marked)
		assert.Contains(t, syntax.Message, message, marked)
	}
}

func TestParseExprErrors(t *testing.T) {
	undefined := errors.New("undefined value")
	read := func(int, bool) (affinemap.Expr, int, error) { return affinemap.Expr{}, 0, undefined }
	_, _, err := affinemap.ParseExpr("1 + %x", read)
	require.ErrorIs(t, err, undefined)
	for _, src := range []string{"d0", "symbol(4)", "]"} {
		_, _, err = affinemap.ParseExpr(src, read)
		assert.ErrorAs(t, err, new(*affinemap.SyntaxError), src)
	}
}

func TestLimits(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("(", depth) + "d0" + strings.Repeat(")", depth) }
	assert.Equal(t, "d0", mustMap(t, header+" -> ("+nested(affinemap.MaxNesting)+")").Results[0].String())

	for name, e := range map[string]string{
		"one too deep":       nested(affinemap.MaxNesting + 1),
		"parentheses":        strings.Repeat("(", 1e6),
		"minus signs":        strings.Repeat("-", 1e6),
		"divisions":          "d0" + strings.Repeat(" floordiv s0", 1e4),
		"terms":              "d0" + strings.Repeat("+d0", affinemap.MaxOperators+1),
		"divisions of a sum": "(d0" + strings.Repeat("+d1+d0", 1e4) + ")" + strings.Repeat(" floordiv -1", 1000),
	} {
		_, _, err := affinemap.ParseMap(header + " -> (" + e + ")")
		assert.ErrorContains(t, err, "limit", name)
	}
}

func TestLongSum(t *testing.T) {
	const pairs = 50_000
	src := header + " -> (d0 + d1" + strings.Repeat(" + d0 + d1", pairs-1) + ")"
	m := mustMap(t, src)
	assert.Equal(t, src, m.String())
	assert.True(t, m.Equal(mustMap(t, src)))
	assert.Equal(t, fmt.Sprintf("d0 * %d + d1 * %[1]d", pairs), m.Simplify().Results[0].String())
}
