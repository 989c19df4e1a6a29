package tidy

import (
	"go/format"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// In these, a and b are quiet, and c is not.
func TestFunction(t *testing.T) {
	for _, c := range [][2]string{
		{"a := x + y; b := a * x; return b", "return (x + y) * x"},
		{"a := &x[y]; *a = y", "x[y] = y"},
		{"a := &x[y]; return (*&a.f)", "return x[y].f"},
		{"a := *x; return a[y]", "return (*x)[y]"},
		{"a := x + (-1); x = a", "x--"},
		{"return x + int8(-128)", "return x + -128"},
		{"a := x[y]; f(); return a", "a := x[y]; f(); return a"},
		{"a := x[y]; return f(g(), a)", "a := x[y]; return f(g(), a)"},
		{"a := x[y]; return y && a", "a := x[y]; return y && a"},
		{"a := x + y; x = y; return a", "a := x + y; x = y; return a"},
		{"a := 1; return x / a", "a := 1; return x / a"},
		{"a := x[y]; b := a; c := f(x)", "_ = f(x)"},
		{"a := x; if y { a = y }; return x", "return x"},
		{"x, y = y, x", "x, y = y, x"},
		{"a := (*new(T)); f(&a)", "var a T; f(&a)"},
	} {
		locals := map[string]*Variable{"a": {Quiet: true}, "b": {Quiet: true}, "c": {}, "x": {}, "y": {}}
		text, err := Function([]Line{{Text: "func f() {"}, {Text: c[0]}, {Text: "}"}}, locals, func(name string) string { return name })
		require.NoError(t, err)
		_, body, _ := strings.Cut(strings.TrimSuffix(text, "}\n"), "{")
		formatted, err := format.Source([]byte(strings.TrimSpace(body)))
		require.NoError(t, err)
		assert.Equal(t, c[1], strings.ReplaceAll(string(formatted), "\n", "; "), c[0])
	}
}
