package smt

import (
	"bufio"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type deaf struct{ io.Closer }

func (deaf) Write(p []byte) (int, error) { return len(p), nil }

// solveWith asks for a truth and numbers of 3 and 8 bits, of a solver that prints a given text.
func solveWith(output string) (wanted []*Term, model Substitution, err error) {
	var b Builder
	wanted = []*Term{b.Var(Sort{}, ""), b.Var(Sort{Width: 3}, ""), b.Var(Sort{Width: 8}, "")}
	p := &process{in: deaf{}, reader: bufio.NewReader(strings.NewReader(output))}
	model, err = p.solve(nil, wanted, []string{"v0", "v1", "w2"})
	return wanted, model, err
}

var models = []string{
	"sat\n((v0 true)\n (v1 #b101)\n (w2 #x1f))\n",
	"\r\nsat\r\n(\r\n  (v0 true)\r\n  (v1 (_ bv5 3))\r\n  (w2 (_ bv031 8))\r\n)",
	"sat\n((v0 true) (v1 #b101)" + strings.Repeat(" ", 5000) + "(w2 #b00011111))\n",
}

func TestEachSpellingOfAModel(t *testing.T) {
	for _, output := range models {
		wanted, model, err := solveWith(output)
		require.NoError(t, err, output)
		assert.True(t, model[wanted[0]].IsTrue())
		assert.Same(t, wanted[1].Int(5), model[wanted[1]])
		assert.Same(t, wanted[2].Int(31), model[wanted[2]])
	}
}

func TestAValueMustHaveItsTermsSort(t *testing.T) {
	for _, value := range []string{"true", "#b1", "#b1010", "#b-01", "#b102", "#x5", "(_ bv8 3)", "(_ bv1 4)", "(_ bv 3)", "v1", ""} {
		_, _, err := solveWith("sat\n((v0 true) (v1 " + value + ") (w2 #x00))\n")
		assert.ErrorContains(t, err, "the solver says", value)
	}
}

// FuzzAnswers checks that only "unsat" proves anything, and that a model gives each term a constant of its sort.
func FuzzAnswers(f *testing.F) {
	for _, output := range append([]string{"unsat\n", "unknown\n", "(error \"line 1: ( expected\")\nunsat\n"}, models[:2]...) {
		f.Add(output)
	}
	f.Fuzz(func(t *testing.T, output string) {
		wanted, model, err := solveWith(output)
		if err != nil {
			return
		}
		if model == nil {
			require.Equal(t, "unsat", strings.Fields(output)[0])
			return
		}
		for _, term := range wanted {
			require.Equal(t, Const, model[term].op)
			require.Equal(t, term.sort, model[term].sort)
		}
	})
}
