package buffers_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/internal/test/tooltest"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/interp/libc"
	"github.com/gomlir/gomlir/lower/buffers"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/tool/standard"
)

var opt = standard.New("gomlir")

func after(t *testing.T, text, pipeline string) *mlir.Op {
	t.Helper()
	steps, err := opt.Passes.Parse(pipeline)
	require.NoError(t, err)
	module := tooltest.Parse(t, text)
	require.NoError(t, pass.Apply(module, steps...), "%s of\n%s", pipeline, text)
	return module
}

// run returns the results of a function, and the number of buffers that it has lost.
func run(t *testing.T, module *mlir.Op, name string, args ...any) (string, int) {
	t.Helper()
	m := interp.New(module, libc.Library())
	results, err := m.Call(name, args...)
	require.NoError(t, err, "%s", module)
	return fmt.Sprint(results), len(m.Leaks(results...))
}

func TestFiles(t *testing.T) { tooltest.RunPasses(t, "testdata/*.mlir") }

func TestRefusals(t *testing.T) { mlirtest.RunFiles(t, opt, "testdata/errors/*.mlir") }

func TestNothingLeaks(t *testing.T) {
	for path, passes := range map[string]string{
		"testdata/pipeline.mlir":              "buffer-deallocation-pipeline,convert-bufferization-to-memref",
		"testdata/owned.mlir":                 "buffer-deallocation-pipeline",
		"testdata/results.mlir":               "buffer-results-to-out-params,buffer-deallocation-pipeline",
		"../bufferize/testdata/programs.mlir": "one-shot-bufferize{bufferize-function-boundaries},buffer-deallocation-pipeline",
	} {
		text := tooltest.Read(t, path)
		for _, pipeline := range []string{passes, strings.Replace(passes, "boundaries", "boundaries deallocate=false", 1)} {
			before, module := tooltest.Parse(t, text), after(t, text, pipeline)
			for fn := range mlir.All[*funcs.FuncOp](before) {
				if len(fn.FunctionType().Inputs()) == 0 && mlir.VisibilityOf(fn) == mlir.Public {
					want, _ := run(t, before, fn.SymName())
					got, leaks := run(t, module, fn.SymName())
					assert.Equal(t, want, got, "@%s after %s", fn.SymName(), pipeline)
					assert.Zero(t, leaks, "@%s after %s", fn.SymName(), pipeline)
				}
			}
		}
	}
}

func TestBufferizedProgramsGetNoCopies(t *testing.T) {
	const bufferize = "one-shot-bufferize{bufferize-function-boundaries}"
	text := tooltest.Read(t, "../bufferize/testdata/programs.mlir")
	assert.NotContains(t, after(t, text, bufferize+",buffer-deallocation-pipeline").String(), "bufferization.clone")
}

func TestAChainOfChoicesNeedsNoComparisons(t *testing.T) {
	text := "func.func @f(%c: i1) {\n%r0 = memref.alloc() : memref<i1>\n"
	for i := range 3 {
		text += fmt.Sprintf(`%%r%d = scf.if %%c -> memref<i1> {
			  %%new = memref.alloc() : memref<i1>
			  scf.yield %%new : memref<i1>
			} else {
			  scf.yield %%r%d : memref<i1>
			}
			memref.store %%c, %%r%[1]d[] : memref<i1>
			`, i+1, i)
	}
	freed := after(t, text+"return\n}", "buffer-deallocation-pipeline").String()
	assert.Equal(t, 4, strings.Count(freed, "memref.dealloc"))
	assert.NotContains(t, freed, "cmpi")
}

func TestOutParamsOfPublicFunctions(t *testing.T) {
	module := after(t, `
		func.func @f(%x: i8) -> memref<i8> {
		  %m = memref.alloc() : memref<i8>
		  memref.store %x, %m[] : memref<i8>
		  return %m : memref<i8>
		}`, "buffer-results-to-out-params{modify-public-functions hoist-static-allocs add-result-attr}")
	assert.Contains(t, module.String(), "(%arg0: i8, %arg1: memref<i8> {bufferize.result}) {\n    memref.store %arg0, %arg1[]")
}

func TestABufferOutlastsARegionThatMayRunLater(t *testing.T) {
	text, _ := tooltest.Opt(t, `
		func.func @f(%x: i8) {
		  %m = memref.alloc() : memref<i8>
		  %token = "async.execute"() ({
		    memref.store %x, %m[] : memref<i8>
		    "async.yield"() : () -> ()
		  }) : () -> !async.token
		  "async.await"(%token) : (!async.token) -> ()
		  memref.dealloc %m : memref<i8>
		  return
		}`, "--allow-unregistered-dialect", "--optimize-allocation-liveness")
	assert.Regexp(t, `async.await.*\s+memref.dealloc`, text)
}

func Example() {
	module, err := asm.Parse(mlir.NewContext(buffers.Plugin), "example.mlir", `
		func.func @f(%x: i8) -> i8 {
		  %m = memref.alloc() : memref<i8>
		  memref.store %x, %m[] : memref<i8>
		  %y = memref.load %m[] : memref<i8>
		  return %y : i8
		}`)
	if err == nil {
		err = pass.Apply(module, buffers.Pipeline)
	}
	fmt.Println(module, err)
	// Output:
	// module {
	//   func.func @f(%arg0: i8) -> i8 {
	//     %alloc = memref.alloc() : memref<i8>
	//     memref.store %arg0, %alloc[] : memref<i8>
	//     %0 = memref.load %alloc[] : memref<i8>
	//     memref.dealloc %alloc : memref<i8>
	//     return %0 : i8
	//   }
	// } <nil>
}
