package affinemap_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/mlir/affinemap"
)

const header = "(d0, d1, d2)[s0, s1, s2]"

// A generator writes random affine expressions over the variables of header.
type generator struct {
	*rand.Rand
	constants []string
	pure      bool // multiply and divide by constants only
	divides   bool
	recent    []string // reused, since many rules need equal operands
}

func newGenerator(seed uint64) *generator {
	return &generator{
		Rand:      rand.New(rand.NewPCG(seed, 0)),
		constants: []string{"1", "2", "2", "3", "4", "4", "6", "8", "16"},
		divides:   true,
	}
}

func (g *generator) pick(from ...string) string { return from[g.IntN(len(from))] }

func (g *generator) result() string {
	g.recent = nil
	return g.expr(1+g.IntN(4), false)
}

func (g *generator) expr(depth int, symbolic bool) string {
	switch {
	case !symbolic && len(g.recent) > 0 && g.IntN(6) == 0:
		return g.pick(g.recent...)
	case depth <= 0 && g.IntN(4) == 0:
		return g.pick(g.constants...)
	case depth <= 0 && (symbolic || g.IntN(3) == 0):
		return g.pick("s0", "s1", "s2")
	case depth <= 0:
		return g.pick("d0", "d1", "d2")
	}
	x, y, q := g.expr(depth-1, symbolic), g.expr(g.IntN(depth), symbolic), g.pick(g.constants...)
	if !g.pure && g.IntN(3) == 0 {
		q = g.expr(g.IntN(depth)-1, true)
	}
	forms := []string{"%[1]s + %[2]s", "%[2]s + %[1]s", "%[1]s - %[2]s", "%[2]s - %[1]s", "-%[1]s", "%[1]s * %[3]s", "%[3]s * %[1]s"}
	if g.divides {
		forms = append(forms, "%[1]s mod %[3]s", "%[1]s floordiv %[3]s", "%[1]s ceildiv %[3]s",
			g.pick("%[1]s - (%[1]s floordiv %[3]s) * %[3]s", "%[2]s + %[1]s - %[1]s floordiv %[3]s * %[3]s", "%[1]s - %[1]s mod %[3]s"))
	}
	e := "(" + fmt.Sprintf(g.pick(forms...), x, y, q) + ")"
	g.recent = append(g.recent, e)
	return e
}

func mustMap(t testing.TB, src string) affinemap.Map {
	t.Helper()
	m, n, err := affinemap.ParseMap(src)
	require.NoError(t, err, src)
	require.Equal(t, len(src), n)
	return m
}

// agree reports whether two maps over header give the same results at a sample
// of points, passing over those where the first has no value.
func agree(a, b affinemap.Map) bool {
	r := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		point := []int64{r.Int64N(99) - 30, r.Int64N(99) - 30, r.Int64N(99) - 30, r.Int64N(13) - 4, r.Int64N(13) - 4, r.Int64N(13) - 4}
		if want, ok := a.Results[0].Eval(point[:3], point[3:]); ok {
			if got, ok := b.Results[0].Eval(point[:3], point[3:]); !ok || got != want {
				return false
			}
		}
	}
	return true
}
