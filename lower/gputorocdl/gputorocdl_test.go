package gputorocdl_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/amdgpu/chipset"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/lower"
	"github.com/gomlir/gomlir/lower/gputorocdl"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/tool/standard"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFiles(t *testing.T) { mlirtest.RunFiles(t, standard.New("gomlir"), "testdata/*.mlir") }

func parseKernels(t *testing.T) *mlir.Op {
	text, err := os.ReadFile("testdata/kernels.mlir")
	require.NoError(t, err)
	module, err := asm.Parse(mlir.NewContext(standard.Plugins()), "kernels.mlir", string(text))
	require.NoError(t, err)
	return module
}

func TestKernelsCompile(t *testing.T) {
	for chip, runtime := range map[string]gputorocdl.Runtime{"gfx90a": gputorocdl.HIP, "gfx1100": gputorocdl.OpenCL} {
		module := parseKernels(t)
		require.NoError(t, pass.Apply(module, lower.ToAMDGPU.With(chipset.Option.Is(chip), gputorocdl.RuntimeOption.Is(runtime))))
		var ir strings.Builder
		require.NoError(t, llvmir.Export(&ir, module))
		assembly := oracle.Run(t, "llc", ir.String(), "-mcpu="+chip)
		assert.Contains(t, assembly, ".amdhsa_kernel tiled")
		assert.Contains(t, assembly, "ds_bpermute_b32")
		assert.NotContains(t, ir.String(), "@host")
	}
}

func TestAMDGPUOpsCompile(t *testing.T) {
	text, err := os.ReadFile("testdata/amdgpu.mlir")
	require.NoError(t, err)
	module, err := asm.Parse(mlir.NewContext(standard.Plugins()), "amdgpu.mlir", string(text))
	require.NoError(t, err)
	require.NoError(t, pass.Apply(module, lower.ToAMDGPU.With(chipset.Option.Is("gfx90a"))))
	var ir strings.Builder
	require.NoError(t, llvmir.Export(&ir, module))
	assembly := oracle.Run(t, "llc", ir.String(), "-mcpu=gfx90a")
	for _, instruction := range []string{"buffer_load_dwordx2", "v_mfma_f32_16x16x16f16", "s_barrier", "buffer_store_dword"} {
		assert.Contains(t, assembly, instruction)
	}
}

func TestCopiesNeedNoHeap(t *testing.T) {
	const text = `!buffer = memref<SIZExf32, strided<[2]>, #amdgpu.address_space<fat_raw_buffer>>
	gpu.module @kernels {
		gpu.func @kernel(%a: memref<SIZExf32, strided<[2]>>, %b: memref<SIZExf32, strided<[2]>>) kernel {
			memref.copy %a, %b : memref<SIZExf32, strided<[2]>> to memref<SIZExf32, strided<[2]>>
			%c = amdgpu.fat_raw_buffer_cast %a : memref<SIZExf32, strided<[2]>> to !buffer
			memref.copy %b, %c : memref<SIZExf32, strided<[2]>> to !buffer
			gpu.return
		}
	}`
	for _, size := range []string{"4", "4096", "?"} {
		module, err := asm.Parse(mlir.NewContext(standard.Plugins()), "kernel", strings.ReplaceAll(text, "SIZE", size))
		require.NoError(t, err)
		require.NoError(t, pass.Apply(module, lower.ToAMDGPU.With(chipset.Option.Is("gfx90a"))))
		var ir strings.Builder
		require.NoError(t, llvmir.Export(&ir, module))
		require.NotContains(t, ir.String(), "malloc", size)
		t.Run(size, func(t *testing.T) {
			assert.Contains(t, oracle.Run(t, "llc", ir.String(), "-mcpu=gfx90a"), "buffer_store_dword")
		})
	}
}

func TestUnknownChipset(t *testing.T) {
	assert.ErrorContains(t, pass.Apply(parseKernels(t), lower.ToAMDGPU.With(chipset.Option.Is("gfx999"))), "unknown chipset gfx999")
}

func Example() {
	module, err := asm.Parse(mlir.NewContext(gputorocdl.Plugin), "example", `gpu.module @kernels {
		gpu.func @wait() kernel {
			gpu.barrier
			gpu.return
		}
	}`)
	if err == nil {
		err = pass.Apply(module, gputorocdl.Pass.With(chipset.Option.Is("gfx90a")))
	}
	if err != nil {
		panic(err)
	}
	for fn := range mlir.All[*llvm.FuncOp](module) {
		fmt.Println(fn.Op())
	}
	// Output:
	// llvm.func @wait() attributes {gpu.kernel, rocdl.kernel, rocdl.max_flat_work_group_size = 1024 : i32} {
	//   rocdl.barrier
	//   llvm.return
	// }
}
