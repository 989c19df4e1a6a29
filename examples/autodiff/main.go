// Command autodiff fits the curve y = a * exp(b * x) + c to some points by gradient descent.
// It builds the loss, differentiates it and runs the derivative with nothing but Go.
package main

import (
	"fmt"
	"log"
	"math"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool/standard"
)

func main() {
	var xs, ys []float64
	for x := 0.0; x < 4; x += 0.5 {
		xs, ys = append(xs, x), append(ys, 2*math.Exp(-1.3*x)+0.5)
	}
	params, err := fit(xs, ys)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("y = %.3f * exp(%.3f * x) + %.3f\n", params[0], params[1], params[2])
}

// fit returns a, b and c.
func fit(xs, ys []float64) ([]float64, error) {
	const steps, rate, momentum = 300, 0.02, 0.9
	loss := buildLoss(mlir.NewContext(standard.Plugins()))
	_, err := autodiff.Differentiate(loss, autodiff.Request{
		Mode: autodiff.Reverse,
		Name: "gradient",
		Args: []autodiff.Activity{autodiff.Dup, autodiff.Const, autodiff.Const},
	})
	if err != nil {
		return nil, err
	}
	machine := interp.New(loss.Parent())
	params, velocity := []float64{1, -1, 0}, make([]float64, 3)
	for range steps {
		// The shadow of params follows it and receives the gradient. The last argument seeds the result.
		gradient := make([]float64, len(params))
		if _, err := machine.Call("gradient", params, gradient, xs, ys, 1.0); err != nil {
			return nil, err
		}
		for i, slope := range gradient {
			velocity[i] = momentum*velocity[i] - rate*slope
			params[i] += velocity[i]
		}
	}
	return params, nil
}
