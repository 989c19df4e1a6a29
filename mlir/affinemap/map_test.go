package affinemap_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/mlir/affinemap"
)

const dynamic = affinemap.Dynamic

func TestEqualAndHashFollowStructure(t *testing.T) {
	texts := []string{
		"() -> ()", "(a) -> ()", "()[a] -> ()", "(a)[b] -> (a)", "(a)[b] -> (b)", "(a)[b] -> (0)", "(a)[b] -> (a + b)", "(a)[b] -> (a * b)",
	}
	for _, x := range texts {
		for _, y := range texts {
			a, b := mustMap(t, x), mustMap(t, y)
			assert.Equal(t, x == y, a.Equal(b), "%s, %s", x, y)
			assert.Equal(t, x == y, a.Hash() == b.Hash(), "%s, %s", x, y)
		}
	}
}

func TestSet(t *testing.T) {
	s, _, err := affinemap.ParseSet("(i)[n] : (i <= n, i mod 2 == 0)")
	require.NoError(t, err)
	for i, want := range map[int64]bool{4: true, 3: false, 6: false} {
		got, ok := s.Contains([]int64{i, 4})
		assert.True(t, ok)
		assert.Equal(t, want, got, i)
	}
	other := s.WithMap(s.Map())
	assert.True(t, s.Equal(other))
	assert.Equal(t, s.Hash(), other.Hash())
	other.Constraints[0].IsEquality = true
	assert.False(t, s.Equal(other))
	assert.NotEqual(t, s.Hash(), other.Hash())
}

func TestPredicates(t *testing.T) {
	// Identity, minor identity, permutation, projected permutation.
	for src, want := range map[string][4]bool{
		"() -> ()":             {true, true, true, true},
		"(a, b) -> (a, b)":     {true, true, true, true},
		"(a)[n] -> (a)":        {true, false, false, false},
		"(a, b) -> (b, a)":     {false, false, true, true},
		"(a, b) -> (b)":        {false, true, false, true},
		"(a, b) -> (0, b)":     {},
		"(a, b) -> (a, a)":     {},
		"(a) -> (0, a)":        {},
		"(a, b) -> (a + b, 1)": {},
	} {
		m := mustMap(t, src)
		assert.Equal(t, want, [4]bool{m.IsIdentity(), m.IsMinorIdentity(), m.IsPermutation(), m.IsProjectedPermutation()}, src)
	}
	assert.True(t, mustMap(t, "(a)[n] -> (a mod 2 + n * 3)").IsPureAffine())
	assert.False(t, mustMap(t, "(a)[n] -> (a, a * n + 1)").IsPureAffine())
}

func TestInverse(t *testing.T) {
	m := affinemap.Permutation([]int{2, 0, 1})
	inverse, ok := m.InversePermutation()
	require.True(t, ok)
	assert.True(t, inverse.Compose(m).Equal(affinemap.Identity(3)))

	m = mustMap(t, "(a, b, c) -> (c, a + b, a, c)")
	_, ok = m.InversePermutation()
	assert.False(t, ok)

	inverse, _ = mustMap(t, "(a, b) -> (b, a + b, a, b)").InversePermutation()
	assert.Equal(t, "(d0, d1, d2, d3) -> (d2, d0)", inverse.String())
}

func TestUses(t *testing.T) {
	m := mustMap(t, header+" -> (d2 + s1, d0)")
	sum := m.Results[0]
	assert.Equal(t, []bool{true, false, true, false}, []bool{m.UsesDim(2), m.UsesDim(1), sum.UsesSymbol(1), sum.UsesSymbol(2)})
}

func TestEval(t *testing.T) {
	m := mustMap(t, "(a)[n] -> (a floordiv n, a ceildiv n, a mod n, a * n + 1)")
	got, ok := m.Eval([]int64{-7, 2})
	assert.True(t, ok)
	assert.Equal(t, []int64{-4, -3, 1, -13}, got)
	for _, inputs := range [][]int64{{1}, {1, 0}, {1, -2}, {math.MinInt64, -1}} {
		_, ok = m.Eval(inputs)
		assert.False(t, ok, inputs)
	}
}

func TestLargestKnownDivisor(t *testing.T) {
	for e, want := range map[string]int64{
		"0": 0, "-6": 6, "d0": 1, "d0 * 4 + d1 * 6": 2, "(d0 * 4 + d1 * 8) ceildiv 2": 2, "(d0 * 4) mod 6": 2,
		"(d0 * 4294967296 + 4294967296) * 4294967296": 1 << 32,
	} {
		assert.Equal(t, want, mustMap(t, header+" -> ("+e+")").Results[0].LargestKnownDivisor(), e)
	}
}

func TestStrides(t *testing.T) {
	want := []int64{dynamic, 0, -4, 1}
	m := affinemap.StridedMap(want, dynamic)
	assert.Equal(t, "(d0, d1, d2, d3)[s0, s1] -> (d0 * s1 + s0 - d2 * 4 + d3)", m.String())
	strides, offset, ok := m.Strides([]int64{2, 2, 2, 2})
	assert.True(t, ok)
	assert.Equal(t, want, strides)
	assert.Equal(t, dynamic, offset)

	strides, _, _ = affinemap.Identity(3).Strides([]int64{2, dynamic, 5})
	assert.Equal(t, []int64{dynamic, 5, 1}, strides)
	for _, src := range []string{"(a, b) -> (b, a)", "(a, b) -> (a mod 2 + b)", "(a) -> (a)"} {
		_, _, ok = mustMap(t, src).Strides([]int64{2, 2})
		assert.False(t, ok, src)
	}
}
