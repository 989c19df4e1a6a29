package gputorocdl_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/dialects/amdgpu/chipset"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool"
	"github.com/gomlir/gomlir/tool/standard"
)

func chipNamed(t *testing.T, name string) chipset.Version {
	chip, err := chipset.Parse(name)
	require.NoError(t, err)
	return chip
}

// The interpreter runs each op of the LLVM dialect rightly, so these tests also check that what LLVM gets wrong is gone.
func TestArithmetic(t *testing.T) {
	for _, c := range []struct {
		op, params, result, gone string
		// runs has arguments and their result.
		runs map[string]string
	}{
		{"math.fpowi %a, %b : f32, i32", "%a: f32, %b: i32", "f32", "llvm.intr.pow",
			map[string]string{"-2 3": "-8.0", "-2 -2": "0.25", "0 0": "1.0", "-0.0 -1": "-inf"}},
		{"math.fpowi %a, %b : bf16, i8", "%a: bf16, %b: i8", "bf16", "llvm.intr.pow", map[string]string{"-2 -1": "-0.5"}},
		{"math.fpowi %a, %b : f64, i64", "%a: f64, %b: i64", "f64", "llvm.intr.pow",
			map[string]string{"-1 9223372036854775807": "-1.0", "-2 4294967299": "-inf", "-2 3": "-8.0", "-2 -4294967299": "-0.0"}},
		{"llvm.intr.powi(%a, %b) : (f32, i32) -> f32", "%a: f32, %b: i32", "f32", "llvm.intr.pow", map[string]string{"-2 3": "-8.0"}},
		{"llvm.intr.pow(%a, %b) : (f32, f32) -> f32", "%a: f32, %b: f32", "f32", "llvm.intr.pow", map[string]string{"-2 3": "-8.0"}},
		{"arith.remf %a, %b : bf16", "%a: bf16, %b: bf16", "bf16", `frem .*bf16`, map[string]string{"7.5 2": "1.5", "-7.5 2": "-1.5"}},
		{"arith.minimumf %a, %b : bf16", "%a: bf16, %b: bf16", "bf16", `minimum.*bf16`, map[string]string{"0 -0.0": "-0.0"}},
		{"vector.from_elements %a, %b : vector<2xbf16> %w = vector.reduction <maximumf>, %r fastmath<nnan> : vector<2xbf16> into bf16",
			"%a: bf16, %b: bf16", "bf16", `fmaximum.*bf16`, map[string]string{"-3 2": "2.0"}},
		{"arith.fptosi %a : bf16 to i8", "%a: bf16", "i8", `fptosi .*bf16`, map[string]string{"-7.5": "-7"}},
		// 2^32 + 2^24 lies halfway between two bf16, and f32 would round the number after it to that.
		{"arith.sitofp %a : i64 to bf16 %w = arith.fptosi %r : bf16 to i64", "%a: i64", "i64", `sitofp .*bf16`, map[string]string{
			"4311744513": "4328521728", "4311744512": "4294967296", "-4311744513": "-4328521728", "-4311744511": "-4294967296", "-3": "-3",
		}},
		{"arith.uitofp %a : i32 to bf16 %w = arith.fptoui %r : bf16 to i64", "%a: i32", "i64", `uitofp .*bf16`,
			map[string]string{"1077936129": "1082130432", "-1": "4294967296", "0": "0"}},
		// The products 273 and 267 lie halfway between two bf16, so the least addend decides.
		{"math.fma %a, %b, %c : bf16", "%a: bf16, %b: bf16, %c: bf16", "bf16", "llvm.intr.fma", map[string]string{
			"13 21 1e-30": "274.0", "13 21 0": "272.0", "3 89 -1e-30": "266.0", "3 89 0": "268.0",
			"-13 21 -1e-30": "-274.0", "inf 1 1": "inf",
		}},
	} {
		last := "%r"
		if strings.Contains(c.op, "%w") {
			last = "%w"
		}
		code := fmt.Sprintf("func.func @f(%s) -> %s { %%r = %s return %s : %[2]s }", c.params, c.result, c.op, last)
		module, err := lowerDevice(mlir.NewContext(standard.Plugins()), chipNamed(t, "gfx90a"), code)
		require.NoError(t, err)
		assert.NotRegexp(t, c.gone, module.String())
		file := filepath.Join(t.TempDir(), "lowered.mlir")
		require.NoError(t, os.WriteFile(file, []byte(module.String()), 0o600))
		for args, want := range c.runs {
			var out strings.Builder
			command := append([]string{"run", "-e", "f", file}, strings.Fields(args)...)
			standard.New("gomlir").Run(t.Context(), tool.Streams{Stdout: &out, Stderr: &out}, command...)
			assert.Equal(t, want+"\n", out.String(), "%s of %s", c.op, args)
		}
	}
}
