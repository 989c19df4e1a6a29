package gputorocdl_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/amdgpu/chipset"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/lower"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/tool/standard"
)

func TestAnAssertionTrapsWithoutTheCLibrary(t *testing.T) {
	module, err := asm.Parse(mlir.NewContext(standard.Plugins()), "in.mlir", `
		gpu.module @kernels {
			func.func @check(%holds: i1) {
				cf.assert %holds, "it does not hold"
				return
			}
		}`)
	require.NoError(t, err)
	require.NoError(t, pass.Apply(module, lower.ToAMDGPU.With(chipset.Option.Is("gfx90a"))))
	_, err = interp.New(module).Call("check", true)
	require.NoError(t, err)
	_, err = interp.New(module).Call("check", false)
	assert.ErrorContains(t, err, "trap")
}
