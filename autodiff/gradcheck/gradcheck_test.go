package gradcheck_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/autodiff/gradcheck"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
)

var allModes = []autodiff.Mode{autodiff.Forward, autodiff.Reverse, autodiff.Split}

func TestGradient(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		wrt  []int
		args []any
		want string
	}{
		"through a buffer that is not in Wrt": {`func.func @f(%x: f32, %m: memref<f32>) -> f32 {
			memref.store %x, %m[] : memref<f32>
			%y = memref.load %m[] : memref<f32>
			%r = arith.mulf %y, %y : f32
			return %r : f32 }`, []int{0}, []any{3, []float32{7}}, "[9.0] [6.0]"},
		"several results, in the order of Wrt": {`func.func @f(%x: f64, %y: f64, %n: i32) -> (f64, i32, f64) {
			%r = arith.mulf %x, %y : f64
			return %r, %n, %x : f64, i32, f64 }`, []int{1, 0}, []any{2, 5, 1}, "[10.0 1 2.0] [2.0 6.0]"},
		"vectors": {`func.func @f(%x: vector<2xf64>) -> vector<2xf64> {
			%r = arith.mulf %x, %x : vector<2xf64>
			return %r : vector<2xf64> }`, nil, []any{[]float64{2, 3}}, "[[4.0, 9.0]] [[4.0, 6.0]]"},
		"tensors": {`func.func @f(%x: tensor<2xf64>) -> tensor<2xf64> {
			%r = arith.mulf %x, %x : tensor<2xf64>
			return %r : tensor<2xf64> }`, nil, []any{[]float64{2, 3}}, "[[4.0, 9.0]] [[4.0, 6.0]]"},
		"pointers": {`llvm.func @f(%p: !llvm.ptr, %x: f64) -> f64 {
			%y = llvm.load %p : !llvm.ptr -> f64
			%r = llvm.fmul %x, %y : f64
			llvm.store %r, %p : f64, !llvm.ptr
			llvm.return %r : f64 }`, nil, []any{[]float64{2, 3}, 4}, "[8.0] [[4.0, 0.0] 2.0]"},
	} {
		t.Run(name, func(t *testing.T) {
			f, config := function(c.text), gradcheck.Config{Wrt: c.wrt, Modes: allModes, Width: 2}
			before := fmt.Sprint(f.Parent(), c.args)
			result, err := config.Gradient(f, c.args...)
			require.NoError(t, err)
			assert.Equal(t, c.want, fmt.Sprint(result.Values, result.Gradient))
			require.NoError(t, config.Check(f, c.args...))
			assert.Equal(t, before, fmt.Sprint(f.Parent(), c.args))
		})
	}
}

// squares replaces each element with what @square makes of it.
const squares = `func.func private @square(f64) -> f64
func.func @f(%m: memref<?xf64>) {
	%c0 = arith.constant 0 : index
	%c1 = arith.constant 1 : index
	%n = memref.dim %m, %c0 : memref<?xf64>
	scf.for %i = %c0 to %n step %c1 {
		%x = memref.load %m[%i] : memref<?xf64>
		%y = func.call @square(%x) : (f64) -> f64
		memref.store %y, %m[%i] : memref<?xf64>
	}
	return
}`

func checkSquares(mode autodiff.Mode, n int, rule func(d, x, y autodiff.Num) autodiff.Num) error {
	return gradcheck.Config{
		Modes:     []autodiff.Mode{mode},
		Libraries: []interp.Library{{"square": interp.Func(func(x float64) float64 { return x * x })}},
		Options:   autodiff.Options{Calls: map[string]autodiff.Rule{"square": autodiff.Unary(rule)}},
	}.Check(function(squares), slices.Repeat([]float64{1.5}, n))
}

func TestCheckFindsASlightlyWrongRule(t *testing.T) {
	times := func(factor float64) func(d, x, y autodiff.Num) autodiff.Num {
		return func(d, x, _ autodiff.Num) autodiff.Num { return d.Mul(x).Scale(factor) }
	}
	for _, mode := range allModes {
		for _, n := range []int{2, 100} {
			require.NoError(t, checkSquares(mode, n, times(2)))
			require.ErrorIs(t, checkSquares(mode, n, times(2.0001)), gradcheck.ErrMismatch)
		}
	}
	assert.ErrorContains(t, checkSquares(autodiff.Reverse, 2, times(1)),
		"the derivative of %arg0[1] by %arg0[1] is 1.5, but finite differences give 3")
}

func TestCheckFindsALeak(t *testing.T) {
	err := checkSquares(autodiff.Reverse, 1, func(d, x, _ autodiff.Num) autodiff.Num {
		s := d.Sweep
		m := memref.Alloc(s, s.Context().MemRefType(nil, mlir.F64, nil, nil))
		memref.Store(s, d.Value, m)
		return s.Num(memref.Load(s, m)).Mul(x).Scale(2)
	})
	require.ErrorIs(t, err, gradcheck.ErrMismatch)
	assert.ErrorContains(t, err, "never freed")
}

func unary(op string) *mlir.Op {
	return function("func.func @f(%x: f64) -> f64 {\n %r = " + op + " %x : f64\n return %r : f64 }")
}

func TestCheckNearTrouble(t *testing.T) {
	var config gradcheck.Config
	assert.NoError(t, config.Check(unary("math.absf"), 1e-6))
	assert.NoError(t, config.Check(unary("math.log"), 1e-8))
	assert.NoError(t, config.Check(unary("math.log"), 1e8))
	assert.ErrorIs(t, config.Check(unary("math.floor"), 1.0), gradcheck.ErrNotSmooth)
	assert.ErrorIs(t, config.Check(unary("math.sqrt"), -1.0), gradcheck.ErrNotSmooth)
}

func TestBadCalls(t *testing.T) {
	f := function(`func.func @f(%x: f64, %n: i32) -> i32 { return %n : i32 }`)
	for want, wrt := range map[string][]int{
		"has no argument #2": {2}, "of type i32, which holds no floats": {1}, "argument #0 twice": {0, 0}, "returns no floats": nil,
	} {
		_, err := gradcheck.Config{Wrt: wrt}.Gradient(f, 1.0, 1)
		assert.ErrorContains(t, err, want)
	}
	assert.ErrorContains(t, gradcheck.Config{}.Check(f, 1.0, 1), "has no derivative to check")
	assert.ErrorContains(t, gradcheck.Config{}.Check(f, 1.0), "takes 2 arguments, not 1")
	assert.ErrorContains(t, gradcheck.Config{}.Check(f.Parent()), "is not a function in a module")
}
