package small

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/dialects/arith/unsigned"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/intrange"
)

func onRanges(module mlir.OpLike) error { return pass.Apply(module, unsigned.Pass, intrange.Pass) }

func checkPairs(t *testing.T, f *family, transform func(mlir.OpLike) error) {
	c := newChecker(t, f, transform)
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
}

func TestPassesOnRangesRefine(t *testing.T) {
	for _, f := range []*family{integers(2), resizes()} {
		t.Run(f.name, func(t *testing.T) {
			t.Parallel()
			checkPairs(t, f, onRanges)
		})
	}
}

// The index dialect lets the width be chosen after the passes have run.
func TestRangesOfIndicesHoldAtAWidthThatIsChosenLater(t *testing.T) {
	t.Parallel()
	f := indices(32)
	f.forms = slices.DeleteFunc(f.forms, func(each form) bool { return !strings.HasPrefix(each.text, "index.") })
	checkPairs(t, f, func(module mlir.OpLike) error {
		layout := module.Op().Attr("dlti.dl_spec")
		module.Op().SetAttr("dlti.dl_spec", nil)
		defer module.Op().SetAttr("dlti.dl_spec", layout)
		return onRanges(module)
	})
}
