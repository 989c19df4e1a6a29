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
	"github.com/gomlir/gomlir/lower"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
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

func TestCopiesMayOverlap(t *testing.T) {
	const program = `
		!view = memref<3xi32, strided<[STEP], offset: ?>>
		func.func private @copy(%from: !view, %to: !view) {
		  COPY
		  return
		}
		func.func @f() {
		  %c0 = arith.constant 0 : index
		  %step = arith.constant STEP : index
		  %m = memref.alloca() : memref<8xi32>
		  %numbers = arith.constant dense<[1, 2, 3, 4, 5, 6, 7, 8]> : vector<8xi32>
		  vector.store %numbers, %m[%c0] : memref<8xi32>, vector<8xi32>
		  %from = memref.subview %m[%c0] [3] [STEP] : memref<8xi32> to !view
		  %to = memref.subview %m[%step] [3] [STEP] : memref<8xi32> to !view
		  call @copy(%from, %to) : (!view, !view) -> ()
		  %all = vector.load %m[%c0] : memref<8xi32>, vector<8xi32>
		  vector.print %all : vector<8xi32>
		  return
		}`
	const unranked = `%a = memref.cast %from : !view to memref<*xi32>
		%b = memref.cast %to : !view to memref<*xi32>
		`
	for step, want := range map[string]string{"1": "( 1, 1, 2, 3, 5, 6, 7, 8 )\n", "2": "( 1, 2, 1, 4, 3, 6, 5, 8 )\n"} {
		for _, op := range []string{
			"memref.copy %from, %to : !view to !view",
			unranked + "memref.copy %a, %b : memref<*xi32> to memref<*xi32>",
			unranked + "memref.copy %a, %to : memref<*xi32> to !view",
		} {
			text := strings.NewReplacer("STEP", step, "COPY", op).Replace(program)
			assert.Equal(t, want, call(t, text, "lower-to-llvm"), op)
			assert.Equal(t, want, compiled(t, text), op)
		}
	}
}

// compiled returns what @f prints under lli.
func compiled(t *testing.T, text string) string {
	lowered, _ := tooltest.Opt(t, text, "--lower-to-llvm")
	main := "define i32 @main() {\ncall void @f()\nret i32 0\n}\n"
	return runLLI(t, tooltest.Export(t, lowered)+main)
}

// Each number is just over a tie between two bf16, and on it once it is an f32.
func TestBF16IsRoundedOnce(t *testing.T) {
	const program = `
		func.func private @round(%x: f64, %n: i64, %a: bf16, %b: bf16, %c: bf16) {
		  %r0 = arith.truncf %x : f64 to bf16
		  %r1 = arith.truncf %x fastmath<nnan> : f64 to bf16
		  %r2 = arith.sitofp %n : i64 to bf16
		  %r3 = arith.uitofp %n : i64 to bf16
		  %r4 = math.fma %a, %b, %c : bf16
		  %va = vector.broadcast %a : bf16 to vector<1xbf16>
		  %vb = vector.broadcast %b : bf16 to vector<1xbf16>
		  %vc = vector.broadcast %c : bf16 to vector<1xbf16>
		  %v = vector.fma %va, %vb, %vc : vector<1xbf16>
		  %r5 = vector.extract %v[0] : bf16 from vector<1xbf16>
		  %all = vector.from_elements %r0, %r1, %r2, %r3, %r4, %r5 : vector<6xbf16>
		  %bits = arith.bitcast %all : vector<6xbf16> to vector<6xi16>
		  vector.print %bits : vector<6xi16>
		  return
		}
		func.func @f() {
		  %x = arith.constant 1.0039062501 : f64
		  %n = arith.constant 1077936129 : i64
		  %a = arith.constant 1.0625 : bf16
		  %c = arith.constant 1.0e-20 : bf16
		  call @round(%x, %n, %a, %a, %c) : (f64, i64, bf16, bf16, bf16) -> ()
		  return
		}`
	const want = "( 16257, 16257, 20097, 20097, 16273, 16273 )\n"
	assert.Equal(t, want, call(t, program, "symbol-dce"))
	assert.Equal(t, want, call(t, program, "lower-to-llvm"))
	assert.Equal(t, want, compiled(t, program))
}

func TestBlocksOfTypesWithoutCounterpart(t *testing.T) {
	const start = "func.func @f(%c: i1, %i: i32, %n: index) {\n"
	const blocks = "\n^good(%m: index):\nreturn\n^bad(%y: tf32):\ncf.br ^good(%n : index)\n}"
	for _, text := range []string{
		"%x = ub.poison : tf32\ncf.switch %i : i32, [default: ^good(%n : index), 1: ^bad(%x : tf32)]",
		"%x = ub.poison : tf32\ncf.cond_br %c, ^good(%n : index), ^bad(%x : tf32)",
		"return",
	} {
		err := pass.Apply(tooltest.Parse(t, start+text+blocks), lower.ToLLVM)
		assert.ErrorContains(t, err, "has no lowering to the LLVM dialect, which has no counterpart of tf32", text)
	}
	lowered, _ := tooltest.Opt(t, start+"return\n^never(%m: index):\n%x = arith.addi %m, %n : index\nreturn\n}", "--lower-to-llvm")
	assert.Contains(t, lowered, "^bb1(%0: i64)")
}

func TestTheFirstSparseValueOfAPlaceIsExported(t *testing.T) {
	got := tooltest.Export(t, "llvm.mlir.global @g(sparse<[[0], [0]], [1, 2]> : tensor<2xi32>) : !llvm.array<2 x i32>")
	assert.Contains(t, got, "[i32 1, i32 0]")
}
