package follows

import (
	"math"
	"sync"
)

// A guarded has a buffer that goroutines take turns with.
type guarded struct {
	sync.Mutex
	buffer [1]float64
}

//gomlir:grad x
func Locked(x []float64, s *guarded) float64 {
	s.Lock()
	defer s.Unlock()
	sum := 0.0
	for _, v := range x {
		sum += s.buffer[0] * v * v
	}
	return sum
}

//gomlir:grad x y
func ScaleFirst(x, y []float64) float64 {
	x[0] *= y[1]
	return x[0] * y[0]
}

//gomlir:grad x
func Into(x, out []float64) float64 {
	out[0] = x[0] * x[1]
	return out[0] * x[0]
}

//gomlir:grad x y
//gomlir:tangent x y
func Dot(x, y, weights []float64) float64 { return x[0] * y[0] * weights[0] }

//gomlir:grad m
func Named(m map[string]float64) float64 { return m["a"] * m["b"] }

//gomlir:grad x
func Extended(x []float64) float64 {
	longer := append(x, x[0]*x[1])
	return longer[2] * longer[0]
}

//gomlir:grad p distance
func Clamped(p, distance float64) float64 {
	sum := math.Max(math.Log(p), -100) + max(math.Log(2*p), -100)
	if root := math.Sqrt(distance); root > 0 {
		for range 2 {
			sum += 1 / root
		}
	}
	return sum + p + distance
}
