package lower_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/internal/test/tooltest"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/interp/libc"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool/standard"
)

func TestEdgeValues(t *testing.T) {
	tooltest.Evaluate(t, "testdata/run/values.mlir")
	tooltest.EvaluateLowered(t, "testdata/run/values.mlir")
}

// call returns what @f prints after a pipeline, with little memory to do it in.
func call(t *testing.T, text, pipeline string) string {
	t.Helper()
	module, err := asm.Parse(mlir.NewContext(standard.Plugins()), "test.mlir", text)
	require.NoError(t, err, text)
	var out strings.Builder
	m := interp.New(suite{module: module}.after(t, pipeline), libc.Library())
	m.Stdout, m.Limits.Memory = &out, 64<<10
	_, err = m.Call("f")
	assert.NoError(t, err, "after %s:\n%s", pipeline, text)
	return out.String()
}

func TestLoopsKeepTheStack(t *testing.T) {
	const program = `
		func.func private @same(%%u: memref<*xi8>) -> memref<*xi8> {
		  return %%u : memref<*xi8>
		}
		func.func @f() {
		  %%c0 = arith.constant 0 : index
		  %%c1 = arith.constant 1 : index
		  %%n = arith.constant 3000 : index
		  %%m = memref.alloca() : memref<7x7xi8>
		  %%shape = memref.alloca(%%c1) : memref<?xindex>
		  %%all = arith.constant 49 : index
		  memref.store %%all, %%shape[%%c0] : memref<?xindex>
		  %%u = memref.cast %%m : memref<7x7xi8> to memref<*xi8>
		  %%last = memref.alloca() : memref<index>
		  %s {
		    %%d = arith.andi %%i, %%c1 : index
		    %s
		    memref.store %%size, %%last[] : memref<index>
		  }
		  %%r = memref.load %%last[] : memref<index>
		  vector.print %%r : index
		  return
		}`
	const sizeOfNew = "\n%size = memref.dim %new, %c0 : memref<*xi8>"
	for body, want := range map[string]string{
		"%b = memref.alloca() : memref<2x64xi8>\n%size = memref.dim %b, %d : memref<2x64xi8>":                                  "64\n",
		"%b = memref.alloca() : memref<2x4000xi8>\n%size = memref.dim %b, %d : memref<2x4000xi8>":                              "4000\n",
		"%b = memref.alloca(%i) : memref<2x?xi8>\n%size = memref.dim %b, %d : memref<2x?xi8>":                                  "2999\n",
		"%size = memref.dim %m, %d : memref<7x7xi8>":                                                                           "7\n",
		"%new = memref.cast %m : memref<7x7xi8> to memref<*xi8>" + sizeOfNew:                                                   "7\n",
		"%new = func.call @same(%u) : (memref<*xi8>) -> memref<*xi8>" + sizeOfNew:                                              "7\n",
		"%new = memref.reshape %m(%shape) : (memref<7x7xi8>, memref<?xindex>) -> memref<*xi8>" + sizeOfNew:                     "49\n",
		"%far = memref.memory_space_cast %u : memref<*xi8> to memref<*xi8, 1>\n%size = memref.dim %far, %c0 : memref<*xi8, 1>": "7\n",
	} {
		for _, loop := range []string{
			"scf.for %i = %c0 to %n step %c1", "scf.parallel (%i) = (%c0) to (%n) step (%c1)",
			"scf.forall (%i) in (%n)", "affine.for %i = 0 to %n",
		} {
			for _, pipeline := range []string{"lower-to-llvm", "finalize-memref-to-llvm,lower-to-llvm"} {
				assert.Equal(t, want, call(t, fmt.Sprintf(program, loop, body), pipeline))
			}
		}
	}
}

func TestAllocasInWhileStayApart(t *testing.T) {
	const program = `
		func.func @f() {
		  %c0 = arith.constant 0 : index
		  %c2 = arith.constant 2 : index
		  %c1 = arith.constant 1 : index
		  scf.for %round = %c0 to %c1 step %c1 {
		    %first = memref.alloca() : memref<index>
		    memref.store %c2, %first[] : memref<index>
		    scf.while (%i = %c0, %old = %first) : (index, memref<index>) -> (index, memref<index>) {
		      %new = memref.alloca() : memref<index>
		      memref.store %i, %new[] : memref<index>
		      %before = memref.load %old[] : memref<index>
		      vector.print %before : index punctuation <comma>
		      %more = arith.cmpi ult, %i, %c2 : index
		      %next = arith.addi %i, %c1 : index
		      scf.condition(%more) %next, %new : index, memref<index>
		    } do {
		    ^bb0(%j: index, %m: memref<index>):
		      scf.yield %j, %m : index, memref<index>
		    }
		  }
		  return
		}`
	assert.Equal(t, "2, 0, 1, ", call(t, program, "lower-to-llvm"))
}

func TestPrintedText(t *testing.T) {
	const program = `
		func.func @f() {
		  %bits = arith.constant dense<[true, false]> : vector<2xi1>
		  %floats = arith.constant dense<[[1.0, 0.1], [1.0e8, 0xFF800000]]> : vector<2x2xf32>
		  %wide = arith.constant -100000000000000000000 : i128
		  %lone = arith.constant dense<-1> : vector<index>
		  vector.print %bits : vector<2xi1> punctuation <comma>
		  vector.print %floats : vector<2x2xf32>
		  vector.print str "wide: "
		  vector.print %wide : i128
		  vector.print %lone : vector<index>
		  return
		}`
	const want = "( 1, 0 ), ( ( 1, 0.1 ), ( 1e+08, -inf ) )\nwide: -100000000000000000000\n( 18446744073709551615 )\n"
	for _, pipeline := range []string{"cse", "convert-vector-to-scf", "lower-to-llvm"} {
		assert.Equal(t, want, call(t, program, pipeline), pipeline)
	}
}

func TestSmallArgumentsKeepTheirDigits(t *testing.T) {
	const program = `
		func.func @g(%x: f64) {
		  %a = math.log1p %x : f64
		  %b = math.expm1 %x : f64
		  vector.print %a : f64 punctuation <comma>
		  vector.print %b : f64
		  return
		}
		func.func @f() {
		  %x = arith.constant 3.0e-16 : f64
		  call @g(%x) : (f64) -> ()
		  return
		}`
	assert.Equal(t, "3e-16, 3e-16\n", call(t, program, "convert-to-llvm"))
}
