package tests

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/internal/test/tooltest"
)

// bothModes gives the gradient of @F in reverse mode, and then its slope along (x, y) in forward mode.
const bothModes = `
func.func @both(%x: f64, %y: f64) -> (f64, f64, f64) {
  %one = arith.constant 1.0 : f64
  %dx, %dy = enzyme.autodiff @F(%x, %y, %one) <{
    activity = [#enzyme.activity<enzyme_active>, #enzyme.activity<enzyme_active>], ret_activity = [#enzyme.activity<enzyme_activenoneed>]
  }> : (f64, f64, f64) -> (f64, f64)
  %slope = enzyme.fwddiff @F(%x, %x, %y, %y) <{
    activity = [#enzyme.activity<enzyme_dup>, #enzyme.activity<enzyme_dup>], ret_activity = [#enzyme.activity<enzyme_dupnoneed>]
  }> : (f64, f64, f64, f64) -> f64
  return %dx, %dy, %slope : f64, f64, f64
}`

func valuesAt(t *testing.T, program, name string, x, y float64) (values []float64) {
	t.Helper()
	out, errs, status := tooltest.Run(program, "run", "--check-leaks", "-e", name, "-", fmt.Sprint(x), fmt.Sprint(y))
	require.Zero(t, status, errs)
	for field := range strings.FieldsSeq(out) {
		value, err := strconv.ParseFloat(field, 64)
		require.NoError(t, err)
		values = append(values, value)
	}
	return values
}

func TestAffineAndTensorDerivatives(t *testing.T) {
	const x, y, h = 0.7, 0.9, 1e-6
	lowered := []string{"opt", "--enzyme", "--remove-unnecessary-enzyme-ops", "--convert-enzyme-to-memref"}
	bufferized := append(slices.Clone(lowered), "--one-shot-bufferize=bufferize-function-boundaries")
	for dialect, command := range map[string][]string{"affine": lowered, "tensor": lowered, "linalg": bufferized} {
		text, err := os.ReadFile("testdata/derivatives/" + dialect + ".mlir")
		require.NoError(t, err)
		for _, match := range regexp.MustCompile(`func.func @(\w+)`).FindAllStringSubmatch(string(text), -1) {
			t.Run(match[1], func(t *testing.T) {
				f := func(x, y float64) float64 { return valuesAt(t, string(text), match[1], x, y)[0] }
				dx, dy := (f(x+h, y)-f(x-h, y))/(2*h), (f(x, y+h)-f(x, y-h))/(2*h)
				program, errs, status := tooltest.Run(string(text)+strings.ReplaceAll(bothModes, "@F", "@"+match[1]), command...)
				require.Zero(t, status, errs)
				assert.InEpsilonSlice(t, []float64{dx, dy, dx*x + dy*y}, valuesAt(t, program, "both", x, y), 1e-6)
			})
		}
	}
}

func TestGradientByATensorOfDynamicSize(t *testing.T) {
	const program = `func.func @f(%xs: tensor<?xf64>, %unused: tensor<?xf64>) -> f64 {
		%c1 = arith.constant 1 : index
		%squares = arith.mulf %xs, %xs : tensor<?xf64>
		%r = tensor.extract %squares[%c1] : tensor<?xf64>
		return %r : f64
	}`
	out, errs, status := tooltest.Run(program, "grad", "-e", "f", "-", "[1.0, 3.0, 5.0]", "[2.0, 4.0]")
	require.Zero(t, status, errs)
	assert.Equal(t, "9.0\nd/d%arg0 = [0.0, 6.0, 0.0]\nd/d%arg1 = [0.0, 0.0]\n", out)
}
