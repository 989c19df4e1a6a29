package complextostandard_test

import (
	"fmt"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/complex"
	"github.com/gomlir/gomlir/dialects/math"
	"github.com/gomlir/gomlir/lower/complextostandard"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
)

func Example() {
	module, err := asm.Parse(mlir.NewContext(complex.Dialect, math.Dialect), "example", `%z = ub.poison : complex<f32>
		%y = complex.angle %z : complex<f32>`)
	if err == nil {
		err = pass.Apply(module, complextostandard.Pass)
	}
	if err != nil {
		panic(err)
	}
	for op := range module.Region(0).Ops() {
		fmt.Println(op.Name())
	}
	// Output:
	// ub.poison
	// complex.re
	// complex.im
	// math.atan2
}
