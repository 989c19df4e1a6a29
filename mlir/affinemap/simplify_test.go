package affinemap_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gomlir/gomlir/mlir/affinemap"
)

func TestSimplify(t *testing.T) {
	for e, want := range map[string]string{
		"(d1 + d0) * 2 - d1":                  "d0 * 2 + d1",
		"(d0 * 2 + d1 * 6) ceildiv 4":         "(d0 + d1 * 3) ceildiv 2",
		"(d0 * s0 + s0) floordiv s0":          "d0 + 1",
		"(d0 - d0 mod (s0 + 1)) mod (s0 + 1)": "0",
		"d0 floordiv 0 + d1 + d0":             "d0 floordiv 0 + d1 + d0",
		// MLIR 22 changes the value of these.
		"d0 floordiv s0 + d0 * s0 + d1 + d2 + d1":                   "d0 floordiv s0 + d0 * s0 + d1 * 2 + d2",
		"((d0 * s0) floordiv 2) floordiv s0":                        "((d0 * s0) floordiv 2) floordiv s0",
		"((d0 * s0) mod (s0 * s1)) floordiv s0":                     "((d0 * s0) mod (s0 * s1)) floordiv s0",
		"(d0 - d0 mod s0) floordiv s0":                              "(d0 - d0 mod s0) floordiv s0",
		"((d0 * s0) floordiv 2 + (d1 * s0) floordiv 2) floordiv s0": "((d0 * s0) floordiv 2 + (d1 * s0) floordiv 2) floordiv s0",
	} {
		assert.Equal(t, want, mustMap(t, header+" -> ("+e+")").Results[0].Simplify().String(), e)
	}
}

func TestSimplifyKeepsValues(t *testing.T) {
	for _, src := range randomMaps(newGenerator(6)) {
		m := mustMap(t, src)
		assert.True(t, agree(m, m.Simplify()), m)
	}
}

func TestSimplifyDeclinesToExplode(t *testing.T) {
	e := affinemap.Dim(0)
	for i := range int64(200) {
		e = e.Mul(affinemap.Const(-1)).Add(affinemap.Dim(1)).Mod(affinemap.Const(1001 + 2*i))
	}
	assert.True(t, e.Simplify().Equal(e))
}

// Each expression has a value that fits, although collecting its numbers would overflow.
func TestNumbersThatOverflowAreNotCollected(t *testing.T) {
	const large = 1 << 62
	for _, c := range []struct {
		expr     string
		d0, want int64
	}{
		{"((d0 - 4611686018427387904) * 6 + d1 * 4) floordiv 4", large + 2, 3},
		{"(d0 + 4611686018427387904 + 4611686018427387904) floordiv 2", -large, large / 2},
	} {
		parsed := mustMap(t, header+" -> ("+c.expr+")").Results[0]
		for _, e := range []affinemap.Expr{parsed, parsed.Simplify()} {
			got, ok := e.Eval([]int64{c.d0, 0}, nil)
			assert.True(t, ok, e.String())
			assert.Equal(t, c.want, got, e.String())
		}
	}
}
