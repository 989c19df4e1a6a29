package autodiff_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/amdgpu/chipset"
	enzymederiv "github.com/gomlir/gomlir/dialects/enzyme/deriv"
	"github.com/gomlir/gomlir/dialects/enzyme/tape"
	"github.com/gomlir/gomlir/lower"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/tool/standard"
)

func launchingFunctions(t *testing.T) (text string, names []string) {
	t.Helper()
	bytes, err := os.ReadFile("testdata/parallel/launches.mlir")
	require.NoError(t, err)
	for _, match := range regexp.MustCompile(`(?m)^func.func @(\w+)`).FindAllStringSubmatch(string(bytes), -1) {
		names = append(names, match[1])
	}
	return string(bytes), names
}

func TestLaunches(t *testing.T) {
	text, names := launchingFunctions(t)
	ctx := mlir.NewContext(standard.Plugins())
	args := []any{0.7, []float64{0.2, 0.9, -0.6, 0.35, -0.8, 0.55, 0.7, -0.45}, []float64{1, -0.2, 0.5, 0.3, -1, 0.25, 0.6, -0.5}}
	for _, name := range names {
		for _, v := range variantsNamed("wide", "by-one", "over-forward", "over-reverse") {
			t.Run(name+"-"+v.name, func(t *testing.T) { assert.NoError(t, v.check(functionIn(t, ctx, text, name, nil), args)) })
		}
	}
}

func TestTheDerivativesOfLaunchedKernelsCompile(t *testing.T) {
	text, names := launchingFunctions(t)
	module := functionIn(t, mlir.NewContext(standard.Plugins()), text, names[0], nil).Parent()
	for _, name := range names {
		for _, mode := range everyMode[:2] {
			_, err := autodiff.Differentiate(mlir.NewSymbolTable(module).Lookup(name), autodiff.Request{Mode: mode})
			require.NoError(t, err)
		}
	}
	require.NoError(t, pass.Apply(module, tape.ToMemRef, lower.ToAMDGPU.With(chipset.Option.Is("gfx90a"))))
	assert.Equal(t, 1, strings.Count(compileForDevice(t, module), "amdgpu_kernel void @gradient_mix("))
}

func TestARequestInALaunchAddsAtomically(t *testing.T) {
	const request = `enzyme.autodiff @f(%x, %dx, %one) <{
		activity = [#enzyme.activity<enzyme_dup>], ret_activity = [#enzyme.activity<enzyme_activenoneed>]
	}> : (memref<f64>, memref<f64>, f64) -> ()`
	module := functionIn(t, mlir.NewContext(standard.Plugins()), `
		func.func @f(%x: memref<f64>) -> f64 {
			%v = memref.load %x[] : memref<f64>
			return %v : f64
		}
		func.func @main(%x: memref<f64>, %dx: memref<f64>, %one: f64, %n: index) {
			`+request+`
			gpu.launch blocks(%a, %b, %c) in (%d = %n, %e = %n, %f = %n) threads(%g, %h, %i) in (%j = %n, %k = %n, %l = %n) {
				`+request+`
				gpu.terminator
			}
			return
		}`, "main", pass.Pipeline{enzymederiv.Pass}).Parent()
	assert.Equal(t, 1, strings.Count(module.String(), "memref.atomic_rmw"), "the host's derivative adds plainly")
	assert.Equal(t, 1, strings.Count(module.String(), "memref.store"))
}

func TestLaunchesThatCannotRunAgainAreRefused(t *testing.T) {
	for body, message := range map[string]string{
		"%r = memref.atomic_rmw addf %v, %x[%n] : (f64, memref<?xf64>) -> f64\n memref.store %r, %x[%g] : memref<?xf64>": "order",
		"%r = func.call @unknown() : () -> index\n" +
			" memref.store %v, %x[%r] : memref<?xf64>": "may not do the same again",
		"func.call @keep(%v) : (f64) -> ()":                                    "pass it to the kernel",
		"%r = memref.atomic_rmw mulf %v, %x[%n] : (f64, memref<?xf64>) -> f64": "order",
	} {
		fn := functionIn(t, mlir.NewContext(standard.Plugins()), `
			func.func private @unknown() -> index
			memref.global "private" @kept : memref<f64>
			func.func @keep(%v: f64) {
				%kept = memref.get_global @kept : memref<f64>
				memref.store %v, %kept[] : memref<f64>
				return
			}
			func.func @f(%x: memref<?xf64>, %n: index) {
				gpu.launch blocks(%a, %b, %c) in (%d = %n, %e = %n, %f = %n) threads(%g, %h, %i) in (%j = %n, %k = %n, %l = %n) {
					%v = memref.load %x[%g] : memref<?xf64>
					`+body+`
					gpu.terminator
				}
				return
			}`, "f", nil)
		_, err := autodiff.Differentiate(fn, autodiff.Request{Mode: autodiff.Reverse})
		assert.ErrorContains(t, err, message, body)
	}
}

// launchOf returns a launch of one work-item.
func launchOf(body string) string {
	return `gpu.launch blocks(%a, %b, %c) in (%d = %c1, %e = %c1, %f = %c1) threads(%g, %h, %i) in (%j = %c1, %k = %c1, %l = %c1) {
		` + body + `
		gpu.terminator
	}
	`
}

func TestALaunchReadsConstantMemory(t *testing.T) {
	fn := functionIn(t, mlir.NewContext(standard.Plugins()), `
		func.func @f(%x: memref<2xf64>, %y: memref<2xf64>, %order: memref<2xi32>) {
			%c1 = arith.constant 1 : index
			`+launchOf(`
				%place = memref.load %order[%g] : memref<2xi32>
				%at = arith.index_cast %place : i32 to index
				%v = memref.load %x[%at] : memref<2xf64>
				%s = math.sin %v : f64
				memref.store %s, %y[%g] : memref<2xf64>`)+`
			return
		}
		func.func @g(%x: memref<2xf64>, %y: memref<2xf64>) {
			%order = memref.get_global @order : memref<2xi32>
			call @f(%x, %y, %order) : (memref<2xf64>, memref<2xf64>, memref<2xi32>) -> ()
			return
		}
		memref.global @order : memref<2xi32> = dense<[1, 0]>`, "g", nil)
	assert.NoError(t, variantsNamed("wide")[0].check(fn, []any{[]float64{0.2, 0.9}, []float64{1, -0.2}}))
	_, err := autodiff.Differentiate(mlir.NewSymbolTable(fn.Parent()).Lookup("f"),
		autodiff.Request{Mode: autodiff.Reverse, Args: []autodiff.Activity{autodiff.Dup, autodiff.Dup, autodiff.Const}})
	assert.NoError(t, err)
}

func TestBitsOfFloatsAreNotLostInALaunch(t *testing.T) {
	const store = "%bits = arith.bitcast %x : f64 to i64\n memref.store %bits, %t[] : memref<i64>\n"
	relay := launchOf("%v = memref.load %t[] : memref<i64>\n memref.store %v, %u[] : memref<i64>")
	for _, first := range []string{store, launchOf(store)} {
		fn := functionIn(t, mlir.NewContext(standard.Plugins()), `
			func.func @f(%x: f64) -> f64 {
				%c1 = arith.constant 1 : index
				%t = memref.alloc() : memref<i64>
				%u = memref.alloc() : memref<i64>
				`+first+relay+`
				%w = memref.load %u[] : memref<i64>
				%r = arith.bitcast %w : i64 to f64
				return %r : f64
			}`, "f", nil)
		_, err := autodiff.Differentiate(fn, autodiff.Request{Mode: autodiff.Reverse})
		assert.ErrorContains(t, err, "bits", first)
	}
}
