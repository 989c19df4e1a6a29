package standard_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"unsafe"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir"
	"github.com/gomlir/gomlir/internal/test/tooltest"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool/standard"
)

const everyKindOfString = `#file = loc("a.c":1:2)
"d.op"() {key = "text", ref = @a::@b, attr = #d.attr<1>, type = !d.type<2>, strings = dense<["x", "y"]> : tensor<2x!d.s>,
  blob = dense_resource<w> : tensor<1xi8>, struct = !llvm.struct<"name", (i8)>} : () -> () loc("name"(#file))
{-# dialect_resources: {builtin: {w: "0x0100000007"}}, external_resources: {app: {note: "text"}} #-}`

const llvmText = `%pair = type { i8, i8 }
@g = global %pair zeroinitializer, section "data"
define void @f() "key"="value" {
  call void asm "nop", ""()
  ret void
}`

func TestContextDoesNotKeepSourceText(t *testing.T) {
	ctx := mlir.NewContext(standard.Plugins(), mlir.AllowUnregistered, llvmir.Imported)
	sources := map[string]weak.Pointer[byte]{}
	watched := func(name, text string) string {
		text = strings.Clone(text)
		sources[name] = weak.Make(unsafe.StringData(text))
		return text
	}
	_, err := asm.Parse(ctx, "in.mlir", watched("in.mlir", everyKindOfString))
	require.NoError(t, err)
	_, err = llvmir.Import(ctx, "in.ll", watched("in.ll", llvmText))
	require.NoError(t, err)
	paths, _ := filepath.Glob("../../tests/release/testdata/1/text/*.mlir")
	require.NotEmpty(t, paths)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		for part := range strings.SplitSeq(string(data), "// -----") {
			// Parts may clash in one context, and an error must not keep the text either.
			_, _ = asm.Parse(ctx, path, watched(path+": "+part, part))
		}
	}
	runtime.GC()
	runtime.GC()
	for name, source := range sources {
		assert.Nil(t, source.Value(), "%.200s", name)
	}
	runtime.KeepAlive(ctx)
}

func TestPartsToFormatHaveTheirOwnStructs(t *testing.T) {
	const want = "llvm.func @a(!llvm.struct<\"s\", (i32)>)\n// -----\nllvm.func @b(!llvm.struct<\"s\", (i64)>)\n"
	assert.Equal(t, want, tooltest.Output(t, strings.ReplaceAll(want, " @", "   @"), "fmt"))
}

func TestKernelKeptAsTextCanBeLaunched(t *testing.T) {
	const text = `module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k() kernel {
      foreign.barrier
      gpu.return
    }
  }
  func.func @main(%n: index) {
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}`
	assert.Contains(t, tooltest.Output(t, text, "opt", "--keep-unknown-syntax", "--symbol-dce"), "foreign.barrier")
}
