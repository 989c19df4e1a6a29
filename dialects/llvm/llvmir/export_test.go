package llvmir_test

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir"
	"github.com/gomlir/gomlir/internal/test/tooltest"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/tool/standard"
)

// needsContext lists the ops whose examples LLVM's verifier refuses on their own. The file context.mlir has them.
const needsContext = "coro.id coro.begin coro.end coro.free coro.suspend assume lifetime.start lifetime.end threadlocal.address vastart"

func TestExportExamples(t *testing.T) {
	module := tooltest.LLVMSymbols
	context, err := os.ReadFile("testdata/export/context.mlir")
	require.NoError(t, err)
	for op := range llvm.Dialect.Defs.AllOps() {
		if slices.Contains(strings.Fields(needsContext), strings.TrimPrefix(op.Def.Name, "llvm.intr.")) {
			assert.Contains(t, string(context), op.Def.Name)
		} else if op.Def != llvm.CallBrDef { // MLIR 22 lacks it.
			module += tooltest.LLVMExample(t, op.Def)
		}
	}
	tooltest.CompareExport(t, module)
}

func TestExportFiles(t *testing.T) {
	paths, err := filepath.Glob("testdata/export/*.mlir")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text, err := os.ReadFile(path)
			require.NoError(t, err)
			tooltest.CompareExport(t, string(text))
		})
	}
}

func TestExportCommand(t *testing.T) {
	mlirtest.RunFiles(t, standard.New("gomlir"), "testdata/export/command/*.mlir")
}

func TestExportErrors(t *testing.T) {
	inFunc := func(body string) string {
		return "llvm.func @f(%i: i32, %p: !llvm.ptr) {\n" + body + "\nllvm.return\n}"
	}
	for text, want := range map[string]string{
		inFunc("%r = arith.addi %i, %i : i32"):                                                 "in.mlir:2:6: error: 'arith.addi' op has no translation",
		inFunc("%r = llvm.trunc %i : i32 to i64"):                                              "cannot cast i32 to i64",
		inFunc("%r = llvm.bitcast %i : i32 to f64"):                                            "cannot cast i32 to f64",
		inFunc("%r = llvm.alloca %i x index : (i32) -> !llvm.ptr"):                             "the type index",
		inFunc("llvm.store %i, %p {alignment = 3} : i32, !llvm.ptr"):                           "the alignment 3",
		inFunc("llvm.switch %i : i32, ^a [1: ^a, 1: ^a]\n^a:"):                                 "twice",
		"func.func private @f()":                                                               "has no translation",
		"llvm.mlir.global @g(1.0 : f32) : f64":                                                 "cannot give 1.000000e+00 : f32 the type f64",
		"llvm.mlir.global @g(dense<[1, 2]> : tensor<2xi8>) : !llvm.array<3 x i8>":              "has 2 elements",
		"llvm.mlir.global @g(dense<1> : tensor<4000000000xi8>) : !llvm.array<4000000000 x i8>": "more than 268435456 elements",
		"llvm.mlir.global private hidden @g(0) : i64":                                          "cannot be 'hidden'",
		`llvm.func @f() attributes {passthrough = [["noinline", "1"]]}`:                        "takes none",
		`llvm.func @f() attributes {passthrough = [1]}`:                                        "neither a string",
		"llvm.func @f() attributes {personality = @missing} { llvm.return }":                   "@missing, which is not defined",
		"llvm.mlir.global @g() : i64 {\n%p = llvm.mlir.addressof @g : !llvm.ptr\n%n = llvm.ptrtoint %p : !llvm.ptr to i64\n" +
			"%r = llvm.mul %n, %n : i64\nllvm.return %r : i64\n}": "in.mlir:4:6: error: 'llvm.mul' op cannot be evaluated",
	} {
		module, err := asm.Parse(mlir.NewContext(standard.Plugins()), "in.mlir", text)
		require.NoError(t, err)
		var out strings.Builder
		assert.ErrorContains(t, llvmir.Export(&out, module), want)
		assert.Empty(t, out.String())
	}
}

func BenchmarkExport(b *testing.B) {
	text, err := os.ReadFile("testdata/export/metadata.mlir")
	require.NoError(b, err)
	module, err := asm.Parse(mlir.NewContext(standard.Plugins()), "in.mlir", string(text))
	require.NoError(b, err)
	for b.Loop() {
		require.NoError(b, llvmir.Export(io.Discard, module))
	}
}
