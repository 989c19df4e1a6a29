package gradcheck

import (
	"math"
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// An estimate is a number with a bound on its error.
type estimate struct{ value, margin float64 }

// precision returns the relative rounding error of the narrowest float type in fn and in what it refers to.
func (s *subject) precision() float64 {
	bits, seen := 53, map[*mlir.Op]bool{}
	narrow := func(values []*mlir.Value) {
		for _, v := range values {
			t := mlir.ElemType(v.Type())
			if pair, ok := t.(*mlir.ComplexType); ok {
				t = pair.Elem()
			}
			if float, ok := t.(*mlir.FloatType); ok {
				bits = min(bits, float.Format().Precision())
			}
		}
	}
	for queue := []*mlir.Op{s.fn.Op()}; len(queue) > 0; queue = queue[1:] {
		for op := range queue[0].Walk() {
			narrow(op.Operands())
			narrow(op.Results())
			for ref := range mlir.SymbolRefs(op) {
				if next := s.module.Symbols.Lookup(ref.Root()); next != nil && !seen[next] {
					seen[next], queue = true, append(queue, next)
				}
			}
		}
	}
	return math.Ldexp(1, 1-bits)
}

// central returns the central difference of each output along a direction.
func (s *subject) central(direction []float64, step float64) ([]float64, error) {
	var sides [2][]float64
	for side, offset := range []float64{step, -step} {
		point := slices.Clone(s.point)
		for i, d := range direction {
			point[i] += offset * d
		}
		run, err := s.run(s.original(), point)
		if err != nil {
			return nil, err
		}
		if sides[side] = s.outputsOf(run.results, run.args); len(sides[side]) != len(s.value) {
			return nil, s.fn.Op().Errorf("gives results of another size when an argument changes by %g", offset)
		}
	}
	for i := range sides[0] {
		sides[0][i] = (sides[0][i] - sides[1][i]) / (2 * step)
	}
	return sides[0], nil
}

// slopes estimates the derivative of each output along a direction. It shrinks the step until rounding
// outweighs what that gains, and so also gets past a kink or a pole that is near but not at the point.
func (k *checker) slopes(direction []float64) ([]estimate, error) {
	const shrink, rungs = 8, 16
	size := 1.0
	for i, d := range direction {
		size = max(size, math.Abs(d*k.point[i]))
	}
	// A power of two moves the point without rounding.
	step := math.Exp2(math.Ceil(math.Log2(size * k.tolerance)))
	coarse, err := k.central(direction, step)
	best := slices.Repeat([]estimate{{math.NaN(), math.Inf(1)}}, len(k.value))
	for rung, promising := 0, true; rung < rungs && promising && err == nil; rung++ {
		var fine []float64
		fine, err = k.central(direction, step/shrink)
		promising = false
		for i := range fine {
			rounding := 4 * k.epsilon * max(math.Abs(k.value[i]), 1) / step
			if margin := 2*math.Abs(fine[i]-coarse[i]) + rounding; margin < best[i].margin {
				best[i] = estimate{coarse[i], margin}
			}
			promising = promising || best[i].margin > max(shrink*rounding, k.tolerance*math.Abs(coarse[i])) || math.IsInf(best[i].margin, 1)
		}
		coarse, step = fine, step/shrink
	}
	return best, err
}
