package follows

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestMemoryThatChangesAfterUnlock(t *testing.T) {
	s, done := new(guarded), make(chan bool)
	defer close(done)
	go func() {
		for {
			select {
			case <-done:
				return
			default:
				s.Lock()
				s.buffer[0]++
				s.Unlock()
			}
		}
	}()
	x := make([]float64, 1<<16)
	for i := range x {
		x[i] = 1
	}
	for range 50 {
		dx := make([]float64, len(x))
		value := LockedGrad(x, dx, s)
		if want := 2 * value / float64(len(x)); slices.Min(dx) != want || slices.Max(dx) != want {
			t.Fatalf("the gradient is from %v to %v, not %v", slices.Min(dx), slices.Max(dx), want)
		}
	}
}

func TestOverlapsThatWouldGiveWrongDerivatives(t *testing.T) {
	x, y, dx, dy, long := []float64{2, 3}, []float64{3, 5}, make([]float64, 2), make([]float64, 2), make([]float64, 3)
	m := map[string]float64{"a": 2, "b": 3}
	for i, call := range []func(){
		func() { ScaleFirstGrad(x, dx, x, dy) },
		func() { ScaleFirstGrad(x, dx, y, dx) },
		func() { ScaleFirstGrad(long[:2], dx, long[1:], dx) },
		func() { NamedGrad(m, m) },
		func() { NamedGrad(m, nil) },
		func() { IntoGrad(x, dx, x) },
		func() { IntoGrad(long[:2], long[1:], y) },
		func() { DotGrad(x, dx, y, dy, dx) },
		func() { DotHVP(x, dx, dx, y, long[:2], dy, y) },
	} {
		func() {
			defer func() {
				if reason := fmt.Sprint(recover()); !strings.Contains(reason, " must ") {
					t.Errorf("call %d ends with %s", i, reason)
				}
			}()
			call()
		}()
	}
}

func TestHarmlessOverlaps(t *testing.T) {
	x, dx := []float64{2, 3}, make([]float64, 2)
	equal(t, []any{DotGrad(x, dx, x, dx, x), dx}, []any{8.0, []float64{8, 0}})
	clear(dx)
	equal(t, []any{ScaleFirstGrad(x, dx, x, dx), dx}, []any{36.0, []float64{36, 24}})
}

func TestAppendWhereOnlyTheParameterHasRoom(t *testing.T) {
	x, dx := []float64{2, 3, 0}, []float64{1, 1}
	equal(t, []any{ExtendedGrad(x[:2], dx), dx, x}, []any{12.0, []float64{13, 5}, []float64{2, 3, 6}})
}

func TestDroppedInfinities(t *testing.T) {
	value, dp, ddistance := ClampedGrad(0, 0)
	equal(t, []any{value, dp, ddistance}, []any{-200.0, 1.0, 1.0})
}
