package apmath

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestPiecesKeepTheirBounds(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for name, use := range map[string]struct {
		curve     *curve
		low, high float64
	}{
		"exp": {&expCurve, -0.35, 0.35}, "log": {&logCurve, -0.3, 0.42}, "sin": {&sinCurve, -0.79, 0.79}, "cos": {&cosCurve, -0.79, 0.79},
		"atan": {&atanCurve, 0, 1}, "erf": {&erfCurve, 0, 1}, "erfc": {&erfcCurve, 0, 1},
	} {
		worst := 0.0
		for i := math.Round(use.low * piecesPerUnit); i < use.high*piecesPerUnit; i++ {
			// Errors are greatest at the ends of a piece.
			for _, offset := range []float64{-0.5, rng.Float64() - 0.5, 0.499} {
				x := pair{hi: (i + offset + rng.Float64()/1000) / piecesPerUnit}.over(3).times(3).plus(0x1p-57)
				want, got := x.wide().along(use.curve), x.along(use.curve)
				worst = max(worst, math.Abs(got.wide().sub(want).near())/got.err)
				assert.Less(t, math.Abs(x.plus(1e-6).along(use.curve).hi-got.hi), 1e-6*maxSlope, name)
			}
		}
		t.Log(name, worst)
		assert.Less(t, worst, 0.25, name)
	}
}
