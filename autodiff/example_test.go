package autodiff_test

import (
	"fmt"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool/standard"
)

func ExampleDifferentiate() {
	module, err := asm.Parse(mlir.NewContext(standard.Plugins()), "f.mlir", `
		func.func @f(%x: f64, %y: f64) -> f64 {
		  %square = arith.mulf %x, %x : f64
		  %r = arith.mulf %square, %y : f64
		  return %r : f64
		}`)
	if err != nil {
		panic(err)
	}
	f := mlir.NewSymbolTable(module).Lookup("f")
	for _, request := range []autodiff.Request{{Mode: autodiff.Forward, Name: "slope"}, {Mode: autodiff.Reverse, Name: "gradient"}} {
		if _, err := autodiff.Differentiate(f, request); err != nil {
			panic(err)
		}
	}
	m := interp.New(module)
	// Each argument is followed by its tangent, and so is the result.
	fmt.Println(m.Call("slope", 3, 1, 5, 0))
	// The arguments are followed by a seed, and the result by the derivatives.
	fmt.Println(m.Call("gradient", 3, 5, 1))
	// Output:
	// [45.0 30.0] <nil>
	// [45.0 30.0 9.0] <nil>
}

// A rule gives a derivative to a function that has no body.
func ExampleUnary() {
	module, err := asm.Parse(mlir.NewContext(standard.Plugins()), "f.mlir", `
		func.func private @cube(f64) -> f64
		func.func @f(%x: f64) -> f64 {
		  %r = call @cube(%x) : (f64) -> f64
		  return %r : f64
		}`)
	if err != nil {
		panic(err)
	}
	request := autodiff.Request{Mode: autodiff.Reverse, Name: "gradient"}
	request.Calls = map[string]autodiff.Rule{
		"cube": autodiff.Unary(func(d, x, _ autodiff.Num) autodiff.Num { return d.Mul(x).Mul(x).Scale(3) }),
	}
	if _, err := autodiff.Differentiate(mlir.NewSymbolTable(module).Lookup("f"), request); err != nil {
		panic(err)
	}
	m := interp.New(module)
	m.Register("cube", func(x float64) float64 { return x * x * x })
	fmt.Println(m.Call("gradient", 2, 1))
	// Output: [8.0 12.0] <nil>
}
