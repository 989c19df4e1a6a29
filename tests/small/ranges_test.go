package small

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/dialects/arith/unsigned"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/intrange"
)

func TestPassesOnRangesRefine(t *testing.T) {
	both := func(module mlir.OpLike) error { return pass.Apply(module, unsigned.Pass, intrange.Pass) }
	for _, f := range []*family{integers(2), resizes()} {
		t.Run(f.name, func(t *testing.T) {
			t.Parallel()
			c := newChecker(t, f, both)
			random, ops := rand.New(rand.NewPCG(*seed, 0)), 2
			if *every {
				random, ops = nil, *size
			}
			f.enumerate(random, ops, func(fn function) bool {
				unchanged, err := c.check(fn)
				require.NoError(t, err)
				return unchanged
			})
			assert.Positive(t, c.changed)
		})
	}
}
