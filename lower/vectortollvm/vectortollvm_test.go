package vectortollvm_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/lower/coretollvm"
	"github.com/gomlir/gomlir/lower/functollvm"
	"github.com/gomlir/gomlir/lower/memreftollvm"
	"github.com/gomlir/gomlir/lower/tollvm"
	"github.com/gomlir/gomlir/lower/vectortollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/cleanup"
	"github.com/gomlir/gomlir/tool"
	"github.com/gomlir/gomlir/tool/standard"
)

// The vectors come from functions, so that nothing folds.
const constants = `
func.func @constants() -> (i32, vector<4xi32>, vector<2xi32>, vector<2x4xi32>) {
  %x = arith.constant 7 : i32
  %a = arith.constant dense<[1, -2, 3, 4]> : vector<4xi32>
  %b = arith.constant dense<[5, 6]> : vector<2xi32>
  %m = arith.constant dense<[[10, 11, 12, 13], [14, 15, 16, 17]]> : vector<2x4xi32>
  return %x, %a, %b, %m : i32, vector<4xi32>, vector<2xi32>, vector<2x4xi32>
}
`

// The values that each case may use.
const inputs = `
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %x, %a, %b, %m = call @constants() : () -> (i32, vector<4xi32>, vector<2xi32>, vector<2x4xi32>)
  %f = arith.constant dense<[1.5, -2.0, 0.25, 8.0]> : vector<4xf32>
  %some = arith.constant dense<[true, false, true, false]> : vector<4xi1>
  %lanes = arith.constant dense<[3, 1, 0, 2]> : vector<4xi32>
  %memory = memref.alloca() : memref<2x4xi32>
  vector.store %m, %memory[%c0, %c0] : memref<2x4xi32>, vector<2x4xi32>
`

const readBack = "\n%r = vector.load %memory[%c0, %c0] : memref<2x4xi32>, vector<2x4xi32>"

var cases = []struct{ ops, want string }{
	{"%r = vector.extract %m[1, %c2] : i32 from vector<2x4xi32>", "16 : i32"},
	{"%r = vector.insert %a, %m[0] : vector<4xi32> into vector<2x4xi32>", "dense<[[1, -2, 3, 4], [14, 15, 16, 17]]> : vector<2x4xi32>"},
	{"%r = vector.insert %x, %m[1, %c1] : i32 into vector<2x4xi32>", "dense<[[10, 11, 12, 13], [14, 7, 16, 17]]> : vector<2x4xi32>"},
	{"%r = vector.broadcast %x : i32 to vector<2x2xi32>", "dense<7> : vector<2x2xi32>"},
	{"%s = vector.shape_cast %b : vector<2xi32> to vector<2x1xi32>\n%r = vector.broadcast %s : vector<2x1xi32> to vector<1x2x2xi32>",
		"dense<[[[5, 5], [6, 6]]]> : vector<1x2x2xi32>"},
	{"%s = vector.broadcast %x : i32 to vector<i32>\n%r = vector.extract %s[] : i32 from vector<i32>", "7 : i32"},
	{"%r = vector.shuffle %a, %b [5, 0, 4] : vector<4xi32>, vector<2xi32>", "dense<[6, 1, 5]> : vector<3xi32>"},
	{"%r = vector.shuffle %m, %m [3, 0] : vector<2x4xi32>, vector<2x4xi32>", "dense<[[14, 15, 16, 17], [10, 11, 12, 13]]> : vector<2x4xi32>"},
	{"%r = vector.transpose %m, [1, 0] : vector<2x4xi32> to vector<4x2xi32>",
		"dense<[[10, 14], [11, 15], [12, 16], [13, 17]]> : vector<4x2xi32>"},
	{"%r = vector.extract_strided_slice %m {offsets = [1, 1], sizes = [1, 2], strides = [1, 1]} : vector<2x4xi32> to vector<1x2xi32>",
		"dense<[[15, 16]]> : vector<1x2xi32>"},
	{"%r = vector.insert_strided_slice %b, %m {offsets = [1, 1], strides = [1]} : vector<2xi32> into vector<2x4xi32>",
		"dense<[[10, 11, 12, 13], [14, 5, 6, 17]]> : vector<2x4xi32>"},
	{"%p, %q = vector.deinterleave %a : vector<4xi32> -> vector<2xi32>\n%r = vector.interleave %q, %p : vector<2xi32> -> vector<4xi32>",
		"dense<[-2, 1, 4, 3]> : vector<4xi32>"},
	{"%e:2 = vector.to_elements %b : vector<2xi32>\n%r = vector.from_elements %e#1, %x : vector<2x1xi32>",
		"dense<[[6], [7]]> : vector<2x1xi32>"},
	{"%r = vector.bitcast %b : vector<2xi32> to vector<4xi16>", "dense<[5, 0, 6, 0]> : vector<4xi16>"},
	{"%r = vector.step : vector<3xindex>", "dense<[0, 1, 2]> : vector<3xindex>"},
	{"%r = vector.fma %f, %f, %f : vector<4xf32>", "dense<[3.75, 2.0, 0.3125, 72.0]> : vector<4xf32>"},
	{"%r = vector.create_mask %c1, %c2 : vector<2x3xi1>", "dense<[[true, true, false], [false, false, false]]> : vector<2x3xi1>"},
	{"%r = vector.constant_mask [1, 2] : vector<2x3xi1>", "dense<[[true, true, false], [false, false, false]]> : vector<2x3xi1>"},

	{"%r = vector.reduction <add>, %a, %x : vector<4xi32> into i32", "13 : i32"},
	{"%r = vector.reduction <maxui>, %a : vector<4xi32> into i32", "-2 : i32"},
	{"%r = vector.reduction <mul>, %f : vector<4xf32> into f32", "-6.0 : f32"},
	{"%r = vector.multi_reduction <add>, %m, %a [0] : vector<2x4xi32> to vector<4xi32>", "dense<[25, 24, 31, 34]> : vector<4xi32>"},
	{"%r = vector.mask %some { vector.reduction <add>, %a : vector<4xi32> into i32 } : vector<4xi1> -> i32", "4 : i32"},
	{"%r = vector.mask %some, %a { vector.transfer_read %memory[%c1, %c0], %x : memref<2x4xi32>, vector<4xi32> } : " +
		"vector<4xi1> -> vector<4xi32>", "dense<[14, -2, 16, 4]> : vector<4xi32>"},
	{"%r = vector.outerproduct %b, %a, %m : vector<2xi32>, vector<4xi32>", "dense<[[15, 1, 27, 33], [20, 3, 34, 41]]> : vector<2x4xi32>"},
	{`%r = vector.contract {indexing_maps = [affine_map<(k, i) -> (i, k)>, affine_map<(k, i) -> (k)>, affine_map<(k, i) -> (i)>],
		iterator_types = ["reduction", "parallel"]} %m, %a, %b : vector<2x4xi32>, vector<4xi32> into vector<2xi32>`,
		"dense<[81, 106]> : vector<2xi32>"},

	{"%r = vector.load %memory[%c1, %c1] : memref<2x4xi32>, vector<2xi32>", "dense<[15, 16]> : vector<2xi32>"},
	{"%r = vector.maskedload %memory[%c1, %c0], %some, %a : memref<2x4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>",
		"dense<[14, -2, 16, 4]> : vector<4xi32>"},
	{"%r = vector.expandload %memory[%c1, %c0], %some, %a : memref<2x4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>",
		"dense<[14, -2, 15, 4]> : vector<4xi32>"},
	{"%r = vector.gather %memory[%c1, %c0] [%lanes], %some, %a : memref<2x4xi32>, vector<4xi32>, vector<4xi1>, " +
		"vector<4xi32> into vector<4xi32>", "dense<[17, -2, 14, 4]> : vector<4xi32>"},
	{"%r = vector.transfer_read %memory[%c1, %c2], %x : memref<2x4xi32>, vector<2x3xi32>",
		"dense<[[16, 17, 7], [7, 7, 7]]> : vector<2x3xi32>"},
	{"vector.maskedstore %memory[%c0, %c0], %some, %a : memref<2x4xi32>, vector<4xi1>, vector<4xi32>" + readBack,
		"dense<[[1, 11, 3, 13], [14, 15, 16, 17]]> : vector<2x4xi32>"},
	{"vector.compressstore %memory[%c0, %c0], %some, %a : memref<2x4xi32>, vector<4xi1>, vector<4xi32>" + readBack,
		"dense<[[1, 3, 12, 13], [14, 15, 16, 17]]> : vector<2x4xi32>"},
	{"vector.scatter %memory[%c0, %c0] [%lanes], %some, %a : memref<2x4xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32>" + readBack,
		"dense<[[3, 11, 12, 1], [14, 15, 16, 17]]> : vector<2x4xi32>"},
	{"vector.transfer_write %a, %memory[%c0, %c2], %some : vector<4xi32>, memref<2x4xi32>" + readBack,
		"dense<[[10, 11, 1, 13], [14, 15, 16, 17]]> : vector<2x4xi32>"},
}

// comparison returns a function that gives whether the ops compute the wanted value.
func comparison(name, ops, want string) string {
	_, t, _ := strings.Cut(want, " : ")
	compare, verdict := "arith.cmpi eq", "%same = arith.andi %equal, %equal : i1"
	if strings.Contains(t, "f32") {
		compare = "arith.cmpf oeq"
	}
	last := strings.LastIndexAny(t, "if")
	if strings.HasPrefix(t, "vector") {
		mask, rank := t[:last]+"i1>", strings.Count(t[:last], "x")
		verdict = "%yes = arith.constant true\n%same = vector.multi_reduction <and>, %equal, %yes [" +
			"0, 1, 2"[:3*rank-2] + "] : " + mask + " to i1"
	}
	return fmt.Sprintf("func.func @%s() -> i32 {%s%s\n%%want = arith.constant %s\n%%equal = %s, %%r, %%want : %s\n"+
		"%s\n%%code = arith.extui %%same : i1 to i32\nreturn %%code : i32\n}\n",
		name, inputs, ops, want, compare, t, verdict)
}

func TestValues(t *testing.T) {
	// The first comparison is wrong, and shows that one can fail.
	text := constants + comparison("f", "%r = arith.addi %b, %b : vector<2xi32>", "dense<[10, 13]> : vector<2xi32>")
	declarations, calls := "int f(void);", "putchar('0' + f());"
	for i, c := range cases {
		text += comparison(fmt.Sprint("f", i), c.ops, c.want)
		declarations += fmt.Sprintf("int f%d(void);", i)
		calls += fmt.Sprintf("putchar('0' + f%d());", i)
	}
	module, err := asm.Parse(mlir.NewContext(vectortollvm.Plugin, coretollvm.Arith, functollvm.Plugin, memreftollvm.Plugin), "cases", text)
	require.NoError(t, err)
	require.NoError(t, pass.Apply(module, tollvm.Pass, cleanup.ReconcileCasts))
	var ir bytes.Buffer
	require.NoError(t, llvmir.Export(&ir, module))

	irFile, program := filepath.Join(t.TempDir(), "cases.ll"), filepath.Join(t.TempDir(), "cases")
	require.NoError(t, os.WriteFile(irFile, ir.Bytes(), 0o600))
	driver := "int putchar(int);" + declarations + "int main(void) {" + calls + "}"
	oracle.Run(t, "clang", driver, "-w", irFile, "-x", "c", "-", "-o", program)
	out, err := exec.CommandContext(t.Context(), program).Output()
	require.NoError(t, err)
	require.Len(t, out, 1+len(cases))
	assert.EqualValues(t, '0', out[0])
	for i, c := range cases {
		assert.EqualValues(t, '1', out[1+i], "%s\nshould give %s", c.ops, c.want)
	}
}

func TestInterpreterAgrees(t *testing.T) {
	ctx := mlir.NewContext(standard.Plugins())
	for _, c := range cases {
		module, err := asm.Parse(ctx, "case", constants+comparison("f", c.ops, c.want))
		require.NoError(t, err)
		results, err := interp.New(module).Call("f")
		require.NoError(t, err, c.ops)
		assert.Equal(t, "1", results[0].String(), "%s\nshould give %s", c.ops, c.want)
	}
}

func TestFiles(t *testing.T) {
	opt := tool.New("gomlir", vectortollvm.Plugin, funcs.Dialect)
	opt.Passes = append(opt.Passes, vectortollvm.Pass, vectortollvm.ToSCF)
	mlirtest.RunFiles(t, opt, "testdata/*.mlir")
}

func TestToSCFAsUpstream(t *testing.T) {
	for _, options := range []string{"", "=lower-tensors", "=full-unroll lower-tensors", "=target-rank=2"} {
		oracle.SameFile(t, standard.New("gomlir"), "testdata/upstream/transfers.mlir", "--convert-vector-to-scf"+options)
	}
}
