package deriv_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/internal/test/tooltest"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool/standard"
)

func TestWhatHasNoDerivativeIsRefused(t *testing.T) {
	for name, body := range map[string]string{
		"bufferization.clone": `%m = memref.alloca() : memref<f64>
			memref.store %x, %m[] : memref<f64>
			%clone = bufferization.clone %m : memref<f64> to memref<f64>
			%y = memref.load %clone[] : memref<f64>`,
		"bufferization.to_buffer": `%m = bufferization.to_buffer %xs read_only : tensor<2xf64> to memref<2xf64>
			%i = arith.constant 0 : index
			%y = memref.load %m[%i] : memref<2xf64>`,
	} {
		for _, mode := range []autodiff.Mode{autodiff.Forward, autodiff.Reverse} {
			module := tooltest.Parse(t, "func.func @f(%x: f64) -> f64 {\n%xs = tensor.splat %x : tensor<2xf64>\n"+body+"\nreturn %y : f64\n}")
			_, err := autodiff.Differentiate(module.Region(0).Entry().First(), autodiff.Request{Mode: mode})
			assert.ErrorContains(t, err, "'"+name+"' is active, but has no rule")
		}
	}
}

// The gradient of a product is two more structured ops, and no loops.
func Example() {
	module, err := asm.Parse(mlir.NewContext(standard.Plugins()), "example.mlir", `
		!m = tensor<8x8xf32>
		func.func @f(%a: !m, %b: !m, %c: !m) -> !m {
		  %r = linalg.matmul ins(%a, %b : !m, !m) outs(%c : !m) -> !m
		  return %r : !m
		}`)
	if err != nil {
		panic(err)
	}
	derivative, err := autodiff.Differentiate(module.Region(0).Entry().First(), autodiff.Request{Mode: autodiff.Reverse})
	if err != nil {
		panic(err)
	}
	text := derivative.Func.String()
	fmt.Println(strings.Count(text, "linalg.generic"), strings.Count(text, "scf.for"))
	// Output: 2 0
}
