package follows

import "math"

// cube cannot be followed, and so has a rule.
//
//gomlir:rule cubeGrad
func cube(v float64) float64 { return math.Float64frombits(math.Float64bits(v * v * v)) }

func cubeGrad(v float64) (value, dv float64) { return cube(v), 3 * v * v }

//gomlir:rule normGrad
func norm(v []float64, power int) (sum float64) {
	terms := make(chan float64, len(v))
	for _, each := range v {
		terms <- math.Pow(each, float64(power))
		sum += <-terms
	}
	return sum
}

func normGrad(v, dv []float64, power int) float64 {
	for i, each := range v {
		dv[i] += float64(power) * math.Pow(each, float64(power-1))
	}
	return norm(v, power)
}

//gomlir:grad x
//gomlir:tangent x
func Rules(x []float64) float64 { return cube(x[0]*x[1]) * norm(x[1:], 4) }

//gomlir:inactive
func frozen(v float64) float64 { return v }

//gomlir:inactive
func fill(to []float64, v float64) {
	for i := range to {
		to[i] = v
	}
}

//gomlir:grad a b
func Frozen(a, b float64) float64 {
	cells := []float64{a, b}
	fill(cells[1:], a)
	return frozen(a) * cells[0] * cells[1]
}

type point struct{ x, y float32 }

type model struct {
	weights [][]float64
	bias    float64
	labels  []int
	extra   map[string]float64
}

//gomlir:grad m at
func (m *model) loss(at point, scales ...float64) (float64, error) {
	m.weights[0], m.weights[1] = m.weights[1], m.weights[0]
	m.bias *= m.weights[0][m.labels[0]]
	return m.bias * m.extra["gain"] * float64(at.x*at.y) * scales[0], nil
}

//gomlir:tangent state rate
func step(state []float64, rate float64) []float64 {
	state[0] *= rate
	return []float64{state[0] * state[1]}
}

//gomlir:grad x
func Temporaries(x []float64, rounds int) (sum float64) {
	for range rounds {
		squares := make([]float64, len(x))
		for i, v := range x {
			squares[i] = v * v
		}
		sum += math.Sin(squares[0] * squares[len(x)-1])
	}
	return sum
}

// The package uses a derivative before that is generated.
var _ = TemporariesGrad

func same(labels []int) []int { return labels }

//gomlir:grad m
func relabel(m *model) (sum float64) {
	for range 2 {
		sum += m.weights[0][m.labels[0]] * m.bias
		same(m.labels)[0]++
	}
	return sum
}
