// Command stablehlo builds a small classifier as StableHLO, prints it, runs it and takes its gradient, with nothing but Go.
package main

import (
	"fmt"
	"log"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/funcs"
	hlo "github.com/gomlir/gomlir/dialects/stablehlo"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool/standard"
	"github.com/gomlir/gomlir/verify"
)

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	ctx := mlir.NewContext(standard.Plugins())
	b := mlir.NewBuilder(ctx)
	module := mlir.NewModule(b)
	matrix := func(rows, columns int64) mlir.Type { return ctx.TensorType([]int64{rows, columns}, mlir.F32, nil) }
	loss := funcs.Define(b.At(mlir.AtEnd(module.Body())), "loss", []mlir.Type{matrix(2, 3), matrix(4, 2), matrix(4, 3)}, crossEntropy)
	if err := verify.Op(module); err != nil {
		return err
	}
	fmt.Println(loss.Op())

	weights := []float32{0, 0, 0, 0, 0, 0}
	points := [][]float32{{1, 0}, {0, 1}, {-1, -1}, {2, 0}}
	labels := [][]float32{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 0}}
	value, err := interp.New(module).Call("loss", weights, points, labels)
	if err != nil {
		return err
	}
	fmt.Printf("loss: %.3f\n", value[0].Floats())

	byWeights := []autodiff.Activity{autodiff.Active, autodiff.Const, autodiff.Const}
	if _, err := autodiff.Differentiate(loss, autodiff.Request{Mode: autodiff.Reverse, Name: "gradient", Args: byWeights}); err != nil {
		return err
	}
	// The last argument seeds the result.
	gradient, err := interp.New(module).Call("gradient", weights, points, labels, []float32{1})
	if err != nil {
		return err
	}
	fmt.Printf("gradient: %.3f\n", gradient[len(gradient)-1].Floats())
	return nil
}

// crossEntropy builds the loss of a linear layer with a softmax. No type is spelled out, as each builder infers its own.
func crossEntropy(b *mlir.Builder, args []*mlir.Value) []*mlir.Value {
	weights, points, labels := args[0], args[1], args[2]
	zero := hlo.Full(b, mlir.F32, 0)
	sum := func(x *mlir.Value, dims ...int64) *mlir.Value {
		return hlo.Reduce(b, []*mlir.Value{x}, []*mlir.Value{zero}, dims, hlo.Applying(hlo.Add))[0]
	}
	scores := hlo.Dot(b, points, weights)
	all := hlo.Log(b, sum(hlo.Exponential(b, scores), 1))
	right := sum(hlo.Multiply(b, scores, labels), 1)
	return []*mlir.Value{sum(hlo.Subtract(b, all, right), 0)}
}
