package tests

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// The first release knew none of these dialects, so its users' files may have any of their ops.
func TestPartialDialectsPassWhatTheyLack(t *testing.T) {
	const text = `module {
  func.func @f(%arg0: tensor<2xf32>, %arg1: !transform.any_value) -> tensor<2xf32> {
    %0 = "stablehlo.einsum"(%arg0, %arg0) {a = #stablehlo.new<1>, b = #stablehlo<newer 2>} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    "transform.gpu.other"(%arg1) : (!transform.any_value) -> ()
    return %0 : tensor<2xf32>
  }
}

`
	code, output := gomlir(t, text, "opt", "--allow-unregistered-dialect", "--verify-roundtrip")
	assert.Zero(t, code)
	assert.Equal(t, text, output)

	code, output = gomlir(t, text, "opt")
	assert.Equal(t, 1, code)
	assert.Contains(t, output, "unknown type '!transform.any_value'")

	const custom = "func.func @f(%h: !transform.any_op) {\n  transform.gpu.other %h   as written\n  return\n}\n"
	_, output = gomlir(t, custom, "fmt")
	assert.Equal(t, custom, output)
}

func TestRoundTripOfAnImplicitTerminator(t *testing.T) {
	assertRuns(t, "func.func @f(%n: index) {\n scf.for %i = %n to %n step %n {\n scf.yield\n }\n return\n}", "opt", "--verify-roundtrip")
}
