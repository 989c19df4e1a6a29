package align

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPairs(t *testing.T) {
	assert.Equal(t, []int{0, None, 2, 3, None}, Pairs([]byte("abcde"), []byte("axcdyz")))
}

func TestFewEditsLeaveMostPaired(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, kinds := range []int{3, 1000, 1 << 30} {
		a := make([]int, 5000)
		for i := range a {
			a[i] = random.IntN(kinds)
		}
		b := slices.Insert(slices.Delete(slices.Clone(a), 4000, 4003), 100, -1, -1)
		last, paired := None, 0
		for i, j := range Pairs(a, b) {
			if j != None {
				require.Greater(t, j, last)
				require.Equal(t, a[i], b[j])
				last, paired = j, paired+1
			}
		}
		assert.Greater(t, paired, 4900, kinds)
	}
}
