package dependence

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSolverAgainstSearch(t *testing.T) {
	const reach = 4
	random := rand.New(rand.NewPCG(1, 2))
	someForms := func(n int) (forms []form) {
		for range n {
			forms = append(forms, form{random.Int64N(21) - 10, random.Int64N(9) - 4, random.Int64N(9) - 4, random.Int64N(9) - 4})
		}
		return forms
	}
	unsolvable, refuted := 0, 0
	for range 3000 {
		zero, natural := someForms(random.IntN(3)), someForms(random.IntN(5))
		found := false
		for n := range int64((2*reach + 1) * (2*reach + 1) * (2*reach + 1)) {
			x, y, z := n%(2*reach+1)-reach, n/(2*reach+1)%(2*reach+1)-reach, n/(2*reach+1)/(2*reach+1)-reach
			value := func(f form) int64 { return f[0] + f[1]*x + f[2]*y + f[3]*z }
			found = found || !slices.ContainsFunc(zero, func(f form) bool { return value(f) != 0 }) &&
				!slices.ContainsFunc(natural, func(f form) bool { return value(f) < 0 })
		}
		s := system{zero: slices.Clone(zero), natural: slices.Clone(natural)}
		for range 3 {
			x := s.unknown()
			s.atMost(form{-reach}, x)
			s.atMost(x, form{reach})
		}
		solvable := s.solvable()
		require.True(t, solvable || !found, "%v are 0 and %v are not negative", zero, natural)
		if !found {
			unsolvable++
		}
		if !solvable {
			refuted++
		}
	}
	assert.Greater(t, 100*refuted, 95*unsolvable)
}

func TestOverflowOnlyAddsSolutions(t *testing.T) {
	const huge = math.MaxInt64
	for _, s := range []system{ // Each holds where both unknowns are 1.
		{unknowns: 2, zero: []form{{-1, huge, 1 - huge}}, natural: []form{{-1, 1 - huge, huge}, {huge, -huge}}},
		{unknowns: 2, natural: []form{{-huge, huge - 2, 2}, {huge, -3, 3 - huge}, {1, -huge, huge - 1}}},
	} {
		assert.True(t, s.solvable())
	}
}
