package mlir_test

import (
	"testing"

	"github.com/gomlir/gomlir/mlir"
)

const chainLength = 10_000

// chain builds a module in which every op uses the one before it, and the returned value.
func chain() (*sketch, *mlir.Value) {
	s := newSketch()
	first := s.constant(1)
	for v, i := first, 1; i < chainLength; i++ {
		v = s.add(v, first)
	}
	return s, first
}

func perOp(b *testing.B, run func()) {
	b.ReportAllocs()
	for b.Loop() {
		run()
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/chainLength, "ns/ir-op")
}

func BenchmarkBuild(b *testing.B) { perOp(b, func() { chain() }) }

func BenchmarkWalk(b *testing.B) {
	s, _ := chain()
	perOp(b, func() {
		for op := range s.module.Op().Walk() {
			op.Operands()
		}
	})
}

func BenchmarkClone(b *testing.B) {
	s, _ := chain()
	perOp(b, func() { s.At(mlir.Point{}).Clone(s.module, nil) })
}

func BenchmarkReplaceUses(b *testing.B) {
	s, from := chain()
	to := s.constant(2)
	perOp(b, func() {
		from.ReplaceUses(to)
		from, to = to, from
	})
}
