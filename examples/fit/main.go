// Command fit finds the parameters of a damped oscillation from noisy samples, with gonum's optimiser and a generated gradient.
package main

import (
	"fmt"
	"log"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/optimize"
)

//go:generate gomlir derive

// A Sample is a measurement at some time.
type Sample struct{ Time, Value float64 }

// An oscillation dies away at some rate.
type oscillation struct{ amplitude, rate, frequency, phase float64 }

func (o oscillation) at(time float64) float64 {
	return o.amplitude * math.Exp(-o.rate*time) * math.Cos(o.frequency*time+o.phase)
}

//gomlir:grad p
func Loss(p []float64, samples []Sample) (sum float64) {
	model := oscillation{p[0], p[1], p[2], p[3]}
	for _, s := range samples {
		sum += math.Pow(model.at(s.Time)-s.Value, 2)
	}
	return sum
}

func measure(truth oscillation) []Sample {
	noise := rand.New(rand.NewPCG(1, 2))
	samples := make([]Sample, 500)
	for i := range samples {
		time := float64(i) / 50
		samples[i] = Sample{time, truth.at(time) + 0.01*noise.NormFloat64()}
	}
	return samples
}

func main() {
	samples := measure(oscillation{amplitude: 2, rate: 0.3, frequency: 3, phase: 0.5})
	problem := optimize.Problem{
		Func: func(p []float64) float64 { return Loss(p, samples) },
		Grad: func(gradient, p []float64) {
			clear(gradient) // LossGrad adds to it
			LossGrad(p, gradient, samples)
		},
	}
	result, err := optimize.Minimize(problem, []float64{1, 0.5, 2.7, 0}, &optimize.Settings{GradientThreshold: 1e-6}, &optimize.LBFGS{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("amplitude %.2f, rate %.2f, frequency %.2f, phase %.2f\n", result.X[0], result.X[1], result.X[2], result.X[3])
}
