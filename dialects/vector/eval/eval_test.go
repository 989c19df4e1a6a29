package eval_test

import (
	"fmt"
	"testing"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/tool/standard"
)

func TestFiles(t *testing.T) { mlirtest.RunFiles(t, standard.New("gomlir"), "testdata/*.mlir") }

func Example() {
	module, err := asm.Parse(mlir.NewContext(standard.Plugins()), "example", `func.func @sum(%m: memref<?xf32>, %i: index) -> f32 {
		%v = vector.load %m[%i] : memref<?xf32>, vector<2xf32>
		%r = vector.reduction <add>, %v : vector<2xf32> into f32
		return %r : f32
	}`)
	if err != nil {
		panic(err)
	}
	results, _ := interp.New(module).Call("sum", []float32{1, 2, 4}, 1)
	_, err = interp.New(module).Call("sum", []float32{1, 2, 4}, 2)
	fmt.Println(results[0].Float(), err != nil)
	// Output: 6 true
}
