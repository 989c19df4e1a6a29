// Command mlp trains a small neural net to tell whether two numbers have the same sign.
// The net is linalg in net.mlir, and its gradient comes from --enzyme.
package main

import (
	_ "embed"
	"fmt"
	"log"
	"math"
	"math/rand/v2"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/enzyme/deriv"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/canonicalize"
	"github.com/gomlir/gomlir/tool/standard"
)

//go:embed net.mlir
var net string

func main() {
	module, err := asm.Parse(mlir.NewContext(standard.Plugins()), "net.mlir", net)
	if err == nil {
		err = pass.Apply(module, deriv.Pass, canonicalize.Pass)
	}
	if err == nil {
		err = train(interp.New(module))
	}
	if err != nil {
		log.Fatal(err)
	}
}

func train(machine *interp.Machine) error {
	const steps, rate = 400, 0.01
	points, labels := samples()
	params := []any{[][]float64{scattered(0), scattered(8)}, scattered(16), scattered(24)}
	for step := range steps {
		if step%100 == 0 {
			loss, err := machine.Call("loss", append(params, points, labels)...)
			if err != nil {
				return err
			}
			fmt.Printf("step %3d: loss %.2f\n", step, loss[0].Float())
		}
		next, err := machine.Call("step", append(params, points, labels, rate)...)
		if err != nil {
			return err
		}
		params = []any{next[0].Value, next[1].Value, next[2].Value}
	}
	answers, err := machine.Call("predict", append(params, points)...)
	if err != nil {
		return err
	}
	right := 0
	for i, answer := range answers[0].Floats() {
		if answer*labels[i] > 0 {
			right++
		}
	}
	fmt.Printf("%d of %d are right\n", right, len(labels))
	return nil
}

// samples returns the points of a grid, each with 1 if its coordinates have the same sign and -1 if not.
func samples() (points [][]float64, labels []float64) {
	grid := []float64{-1, -0.5, 0.5, 1}
	for _, x := range grid {
		for _, y := range grid {
			points, labels = append(points, []float64{x, y}), append(labels, math.Copysign(1, x*y))
		}
	}
	return points, labels
}

// scattered returns starting weights, which differ from unit to unit but not from run to run.
func scattered(seed uint64) []float64 {
	random, weights := rand.New(rand.NewPCG(seed, 0)), make([]float64, 8)
	for i := range weights {
		weights[i] = random.Float64() - 0.5
	}
	return weights
}
