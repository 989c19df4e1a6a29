package loops

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/internal/test/tooltest"
)

// inFunction gives the ops two arguments, two allocations and some numbers. "M" stands for the type of the memrefs.
func inFunction(ops string) string {
	return strings.ReplaceAll(`func.func private @other()
func.func @f(%p: M, %q: M, %n: index, %x: f32) -> (M, M) {
  %a = memref.alloc() : M
  %b = memref.alloc() : M
`+ops+`
  return %a, %b : M, M
}`, "M", "memref<64xf32>")
}

func copying(bounds, from, to string) string {
	return fmt.Sprintf("affine.for %%i = %s {\n%%v = affine.load %s : M\naffine.store %%v, %s : M\n}\n", bounds, from, to)
}

func summing(flags string) string {
	return `%s = affine.for %i = 0 to 8 iter_args(%t = %x) -> f32 {
  %v = affine.load %p[%i] : M
  %u = arith.addf %t, %v ` + flags + ` : f32
  affine.yield %u : f32
}`
}

func TestWhatChanges(t *testing.T) {
	const fuse, parallelize, hoist = "--affine-loop-fusion", "--affine-parallelize=parallel-reductions", "--affine-loop-invariant-code-motion"
	const call = "func.call @other() : () -> ()\n"
	produce := copying("0 to 8", "%p[%i]", "%a[%i + 1]")
	for _, c := range []struct {
		name, flag, ops string
		changes         bool
	}{
		{"reads what is written by then", fuse, produce + copying("0 to 8", "%a[%i]", "%b[%i]"), true},
		{"reads ahead", fuse, produce + copying("0 to 8", "%a[%i + 2]", "%b[%i]"), false},
		{"writes an argument that may be the other", fuse, produce + copying("0 to 8", "%a[%i]", "%q[%i]"), false},
		{"a call between", fuse, produce + call + copying("0 to 8", "%a[%i]", "%b[%i]"), false},
		{"even and odd", parallelize, copying("0 to %n", "%p[%i * 2 + 1]", "%p[%i * 4]"), true},
		{"apart by the step", parallelize, copying("0 to %n step 2", "%p[%i + 1]", "%p[%i]"), true},
		{"apart by the bounds", parallelize, copying("0 to %n", "%p[%i + symbol(%n)]", "%p[%i]"), true},
		{"a remainder that does not repeat", parallelize, copying("0 to 8", "%a[%i]", "%p[%i mod 8]"), true},
		{"a remainder that repeats", parallelize, copying("0 to 9", "%a[%i]", "%p[%i mod 8]"), false},
		{"two arguments", parallelize, copying("0 to 8", "%p[%i]", "%q[%i]"), false},
		{"a sum of floats", parallelize, summing(""), false},
		{"a sum of floats in any order", parallelize, summing("fastmath<fast>"), true},
		{"a loop that runs", hoist, copying("0 to 8", "%p[0]", "%a[%i]"), true},
		{"a loop that may not run", hoist, copying("0 to %n", "%p[0]", "%a[%i]"), false},
		{"an element that is not written", hoist, copying("1 to 8", "%p[0]", "%p[%i]"), true},
		{"an element that may be written", hoist, copying("1 to 8", "%p[0]", "%q[%i]"), false},
		{"a call after a store", "--affine-scalrep", "affine.store %x, %p[0] : M\n" + call + "%v = affine.load %p[0] : M", false},
	} {
		text := optimize(t, inFunction(c.ops))
		assert.Equal(t, c.changes, optimize(t, text, c.flag) != text, c.name)
	}
}

func TestFusionInterchanges(t *testing.T) {
	text := optimize(t, `func.func @f(%x: f32) -> memref<4x6xf32> {
  %a = memref.alloca() : memref<6x4xf32>
  %b = memref.alloc() : memref<4x6xf32>
  affine.for %i = 0 to 6 { affine.for %j = 0 to 4 { affine.store %x, %a[%i, %j] : memref<6x4xf32> } }
  affine.for %i = 0 to 4 { affine.for %j = 0 to 6 {
    %v = affine.load %a[%j, %i] : memref<6x4xf32>
    affine.store %v, %b[%i, %j] : memref<4x6xf32>
  } }
  return %b : memref<4x6xf32>
}`, "--affine-loop-fusion", "--affine-scalrep")
	assert.Equal(t, 2, strings.Count(text, "affine.for"))
	assert.NotContains(t, text, "alloca")
}

// Only the inner loop has the range of the last, and it may not become the outer one
// if an element comes from the row above and to the right.
func TestFusionKeepsANestWhoseOrderMatters(t *testing.T) {
	for column, fuses := range map[string]bool{"%j": true, "%j + 1": false} {
		text := optimize(t, strings.ReplaceAll(`func.func @f(%x: f32, %n: index) {
  %a = memref.alloca() : memref<8x8xf32>
  affine.for %i = 0 to 6 { affine.for %j = 0 to 4 {
    %v = affine.load %a[%i, COLUMN] : memref<8x8xf32>
    affine.store %v, %a[%i + 1, %j] : memref<8x8xf32>
  } }
  affine.for %j = 0 to 4 { affine.store %x, %a[7, %j] : memref<8x8xf32> }
  return
}`, "COLUMN", column))
		assert.Equal(t, fuses, optimize(t, text, "--affine-loop-fusion") != text, column)
	}
}

func TestAStrideOfZeroIsADependence(t *testing.T) {
	for stride, parallel := range map[string]bool{"2": true, "0": false} {
		text := strings.ReplaceAll(`func.func @f(%m: memref<8xindex, strided<[STRIDE]>>) {
  %any = memref.cast %m : memref<8xindex, strided<[STRIDE]>> to memref<8xindex, strided<[?]>>
  affine.for %i = 0 to 8 { affine.store %i, %any[%i] : memref<8xindex, strided<[?]>> }
  return
}`, "STRIDE", stride)
		assert.Equal(t, parallel, strings.Contains(optimize(t, text, "--affine-parallelize"), "affine.parallel"), stride)
	}
}

func TestPeelingSimplifiesMin(t *testing.T) {
	const text = `func.func @main(%n: index, %m: index) -> index {
  %four = arith.constant 4 : index
  %sum = scf.for %i = %n to %m step %four iter_args(%old = %four) -> index {
    %size = affine.min affine_map<(i)[m] -> (4, m - i)>(%i)[%m]
    %more = arith.muli %old, %four : index
    %new = arith.addi %more, %size : index
    scf.yield %new : index
  }
  return %sum : index
}`
	arguments := [][2]int64{{0, 10}, {0, 8}, {-3, 0}, {9, 2}, {math.MaxInt64 - 6, math.MaxInt64}}
	want, peeled := outcomes(t, text, arguments), optimize(t, text, "--scf-for-loop-peeling")
	require.NotContains(t, want, "")
	assert.NotContains(t, peeled, "affine.min")
	requireSame(t, want, text, peeled, arguments)
}

func TestErrors(t *testing.T) {
	text := inFunction(copying("0 to 1000000000", "%p[0]", "%q[0]"))
	for flag, want := range map[string]string{
		"--affine-loop-unroll=unroll-factor=-1":      ":5:1: error: 'affine.for' op is too large to unroll",
		"--affine-loop-unroll=unroll-factor=0":       "must be positive",
		"--affine-loop-tile=tile-sizes=4,0":          "want an integer from 1",
		"--affine-loop-tile=separate":                "separate",
		"--affine-loop-fusion=compute-tolerance=0.5": "compute-tolerance",
	} {
		message, ok := try(t, text, flag)
		assert.False(t, ok, flag)
		assert.Contains(t, message, want)
	}
}

func TestReductionsOfFloatsWithoutInfinities(t *testing.T) {
	const text = `func.func @f() -> (f8E4M3FN, f8E8M0FNU) {
  %one = arith.constant 1.0 : f8E4M3FN
  %two = arith.constant 2.0 : f8E4M3FN
  %half = arith.constant 0.5 : f8E8M0FNU
  %four = arith.constant 4.0 : f8E8M0FNU
  %r:2 = affine.for %i = 0 to 4 iter_args(%a = %two, %b = %half) -> (f8E4M3FN, f8E8M0FNU) {
    %least = arith.minimumf %a, %one : f8E4M3FN
    %greatest = arith.maximumf %b, %four : f8E8M0FNU
    affine.yield %least, %greatest : f8E4M3FN, f8E8M0FNU
  }
  return %r#0, %r#1 : f8E4M3FN, f8E8M0FNU
}`
	parallel := optimize(t, text, "--affine-parallelize=parallel-reductions")
	require.Contains(t, parallel, "affine.parallel")
	for _, after := range []string{parallel, optimize(t, parallel, "--lower-affine")} {
		got, err := tooltest.Call(tooltest.Parse(t, after), "f")
		require.NoError(t, err)
		assert.Equal(t, "1.0, 4.0", got)
	}
}
