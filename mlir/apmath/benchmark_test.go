package apmath_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gomlir/gomlir/mlir/apfloat"
)

func BenchmarkFunctions(b *testing.B) {
	all := allFunctions()
	for _, format := range []*apfloat.Format{apfloat.F32, apfloat.F64, apfloat.F80, apfloat.F128} {
		for _, name := range slices.Sorted(maps.Keys(all)) {
			b.Run(format.Name()+"/"+name, func(b *testing.B) {
				f, rng := all[name], rand.New(rand.NewPCG(1, 2))
				calls := tuples(4096, f.operands, func() float { return scattered(rng, format, -4, 4) })
				calls = slices.DeleteFunc(calls, func(x []float) bool { return f.apply(x)[0].IsNaN() })
				for i := 0; b.Loop(); i++ {
					f.apply(calls[i%len(calls)])
				}
			})
		}
	}
}
