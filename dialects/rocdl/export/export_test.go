package export_test

import (
	"fmt"
	"io"
	"log"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir"
	"github.com/gomlir/gomlir/dialects/rocdl"
	"github.com/gomlir/gomlir/dialects/rocdl/export"
	"github.com/gomlir/gomlir/internal/test/tooltest"
	"github.com/gomlir/gomlir/mlir"
)

func Example() {
	ctx := mlir.NewContext(rocdl.Dialect, export.Plugin)
	module, err := asm.Parse(ctx, "kernel.mlir", `
		llvm.func @size() -> i32 {
			%n = rocdl.workgroup.dim.y : i32
			llvm.return %n : i32
		}`)
	if err != nil {
		log.Fatal(err)
	}
	var text strings.Builder
	if err := llvmir.Export(&text, module); err != nil {
		log.Fatal(err)
	}
	fmt.Println(regexp.MustCompile(`(?s)define.*?}`).FindString(text.String()))
	// Output:
	// define i32 @size() {
	// bb0:
	//   %v1 = call i64 @__ockl_get_local_size(i32 1)
	//   %v2 = trunc i64 %v1 to i32
	//   ret i32 %v2
	// }
}

func TestExamples(t *testing.T) {
	var module strings.Builder
	for op := range rocdl.Dialect.Defs.AllOps() {
		if op.Def != rocdl.ExpDef {
			module.WriteString(tooltest.LLVMExample(t, op.Def, rocdl.Dialect))
		}
	}
	tooltest.CompareExport(t, module.String(), rocdl.Dialect, export.Plugin)
}

func TestAttributes(t *testing.T) {
	tooltest.CompareExport(t, `
		llvm.func @plain() attributes {rocdl.kernel} { llvm.return }
		llvm.func @bounded() attributes {rocdl.kernel, rocdl.max_flat_work_group_size = 1024 : index, rocdl.waves_per_eu = 2 : i32} { llvm.return }
		llvm.func @sized(%p: !llvm.ptr, %x: f32) attributes {
			rocdl.kernel, rocdl.flat_work_group_size = "128,128", rocdl.reqd_work_group_size = array<i32: 16, 4, 2>,
			rocdl.uniform_work_group_size = false, rocdl.unsafe_fp_atomics = true
		} {
			%a = llvm.load %p {rocdl.last_use} : !llvm.ptr -> f32
			%b = llvm.atomicrmw fadd %p, %x monotonic {rocdl.ignore_denormal_mode, rocdl.no_fine_grained_memory, rocdl.no_remote_memory} : !llvm.ptr, f32
			llvm.return
		}`, rocdl.Dialect, export.Plugin)
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]string{
		`llvm.func @f() attributes {rocdl.waves_per_eu = "2"}`:                "needs an integer",
		`llvm.func @f() attributes {rocdl.reqd_work_group_size = [1]}`:        "needs an array<i32>",
		"llvm.func @f() { llvm.return {rocdl.waves_per_eu = 2} }":             "is for an 'llvm.func'",
		"llvm.func @f() { %n = rocdl.grid.dim.x : f32\nllvm.return }":         "needs an integer",
		"llvm.func @f(%x: f32) { %y = rocdl.exp %x f32 -> f32\nllvm.return }": "has no intrinsic",

		"llvm.func @f(%i: i32) { %r = rocdl.ds_swizzle %i, %i : (i32, i32) -> i32\nllvm.return }":        "constant number as argument 1",
		"llvm.func @f(%x: f32) { %r = rocdl.mfma.f32.4x4x1f32 %x, %x : (f32, f32) -> f32\nllvm.return }": "too few arguments",
	} {
		module, err := asm.Parse(mlir.NewContext(rocdl.Dialect, export.Plugin), "in.mlir", text)
		require.NoError(t, err)
		assert.ErrorContains(t, llvmir.Export(io.Discard, module), want)
	}
}
