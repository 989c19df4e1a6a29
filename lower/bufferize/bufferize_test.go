package bufferize_test

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/linalg/passes"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/internal/test/tooltest"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/lower/bufferize"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/tool/standard"
)

var expectation = regexp.MustCompile(`(?m)^// allocates (\d+), copies (\d+)\n\S+ @(\w+)`)

// call runs a function, and fails if it leaves memory that its results do not point to.
func call(t *testing.T, module *mlir.Op, name string) string {
	t.Helper()
	m := interp.New(module)
	results, err := m.Call(name)
	require.NoError(t, err, "%s", module)
	assert.Empty(t, m.Leaks(results...), "@%s leaks in\n%s", name, module)
	return fmt.Sprint(results)
}

func count(fn *mlir.Op, def *mlir.OpDef) string {
	n := 0
	for op := range fn.Walk() {
		if op.Def() == def {
			n++
		}
	}
	return strconv.Itoa(n)
}

func TestProgramsKeepTheirResults(t *testing.T) {
	text, err := os.ReadFile("testdata/programs.mlir")
	require.NoError(t, err)
	before, whole := tooltest.Parse(t, string(text)), bufferize.Pass.With(bufferize.Functions.Is(true))
	for _, p := range []*pass.Pass{
		whole, bufferize.Pass, whole.With(bufferize.AlwaysCopy.Is(true)), whole.With(bufferize.Arguments.Is(bufferize.IdentityLayout)),
	} {
		after := tooltest.Parse(t, string(text))
		require.NoError(t, pass.Apply(after, p))
		for _, c := range expectation.FindAllStringSubmatch(string(text), -1) {
			name := c[3]
			assert.Equal(t, call(t, before, name), call(t, after, name), "@%s after %s", name, p)
			if fn := mlir.NewSymbolTable(after).Lookup(name); p == whole {
				assert.Equal(t, c[1:3], []string{count(fn, memref.AllocDef), count(fn, memref.CopyDef)}, "%s", fn)
				assert.NotContains(t, fn.String(), "tensor")
			}
		}
	}
}

func TestBranchesHandBuffersOn(t *testing.T) {
	text, err := os.ReadFile("testdata/branches.mlir")
	require.NoError(t, err)
	module := tooltest.Parse(t, string(text))
	require.NoError(t, pass.Apply(module, bufferize.Pass.With(bufferize.Functions.Is(true))))
	assert.NotContains(t, module.String(), "tensor")
	assert.Equal(t, "[[2, 2] [10, 10] [1, 1]]", call(t, module, "all"))
}

func TestRefusals(t *testing.T) {
	mlirtest.RunFiles(t, standard.New("gomlir"), "testdata/refused.mlir")
}

func TestCallsWithoutRank(t *testing.T) {
	mlirtest.RunFiles(t, standard.New("gomlir"), "testdata/unranked.mlir")
}

func TestEmptyTensors(t *testing.T) { tooltest.RunPasses(t, "testdata/empty.mlir") }

func TestLowering(t *testing.T) { tooltest.RunPasses(t, "testdata/lowered.mlir") }

// An op of another dialect joins by a rule. This one works in its operand's buffer, since nothing reads that again.
func ExampleDefine() {
	clearDef := &mlir.OpDef{
		Name: "demo.clear", Doc: "sets the first element to 0.",
		Operands: mlir.Fields{{Name: "dest"}}, Results: mlir.Fields{{Name: "result"}},
	}
	demo := &mlir.Dialect{
		Name: "demo", Defs: &mlir.Definitions{Syntax: asm.Syntax, Ops: []mlir.OpEntry{{Def: clearDef}}},
		Attach: func(r *mlir.Registry) {
			bufferize.Define(r, bufferize.Rule[*mlir.Op]{Build: func(s *bufferize.State, op *mlir.Op) {
				buffer := s.Update(0, op.Result(0))
				memref.Store(s, arith.ConstantInt(s, mlir.I8, 0), buffer, arith.ConstantIndex(s, 0))
			}}, clearDef)
		},
	}

	module, err := asm.Parse(mlir.NewContext(bufferize.Plugin, demo), "example.mlir", `
		func.func @f(%x: i8) -> tensor<4xi8> {
		  %t = tensor.splat %x : tensor<4xi8>
		  %r = "demo.clear"(%t) : (tensor<4xi8>) -> tensor<4xi8>
		  return %r : tensor<4xi8>
		}`)
	if err == nil {
		err = pass.Apply(module, bufferize.Pass.With(bufferize.Functions.Is(true)))
	}
	fmt.Println(module, err)
	// Output:
	// module {
	//   func.func @f(%arg0: i8) -> memref<4xi8> {
	//     %alloc = memref.alloc() {alignment = 64 : i64} : memref<4xi8>
	//     linalg.fill ins(%arg0 : i8) outs(%alloc : memref<4xi8>)
	//     %c0_i8 = arith.constant 0 : i8
	//     %c0 = arith.constant 0 : index
	//     memref.store %c0_i8, %alloc[%c0] : memref<4xi8>
	//     return %alloc : memref<4xi8>
	//   }
	// } <nil>
}

func BenchmarkLiveSlices(b *testing.B) {
	const n = 20_000
	var slices, updates strings.Builder
	for i := range n {
		fmt.Fprintf(&slices, "%%s%d = tensor.extract_slice %%t[%[1]d] [1] [1] : tensor<?xi8> to tensor<1xi8>\n", i)
		fmt.Fprintf(&updates, "%%u%d = tensor.insert %%x into %%s%[1]d[%%i] : tensor<1xi8>\nfunc.call @use(%%u%[1]d) : (tensor<1xi8>) -> ()\n", i)
	}
	text := "func.func private @use(tensor<1xi8>)\nfunc.func @f(%x: i8, %i: index) {\n%t = tensor.splat %x[%i] : tensor<?xi8>\n" +
		slices.String() + updates.String() + "return\n}"
	for b.Loop() {
		require.NoError(b, pass.Apply(tooltest.Parse(b, text), bufferize.Pass.With(bufferize.Functions.Is(true))))
	}
}

func BenchmarkTensorsToLoops(b *testing.B) {
	var text strings.Builder
	text.WriteString("!m = tensor<8x8xf32>")
	for i := range 1000 {
		fmt.Fprintf(&text, `
			func.func @f%d(%%x: !m, %%w: !m) -> !m {
			  %%p = linalg.matmul ins(%%x, %%w : !m, !m) outs(%%w : !m) -> !m
			  %%s = linalg.add ins(%%p, %%x : !m, !m) outs(%%x : !m) -> !m
			  %%r = linalg.max ins(%%s, %%w : !m, !m) outs(%%s : !m) -> !m
			  return %%r : !m
			}`, i)
	}
	for b.Loop() {
		require.NoError(b, pass.Apply(tooltest.Parse(b, text.String()), passes.Generalize, passes.Fuse, bufferize.Pass, passes.ToLoops))
	}
}
