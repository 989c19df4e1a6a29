package autodiff_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	amdgpueval "github.com/gomlir/gomlir/dialects/amdgpu/eval"
	enzymederiv "github.com/gomlir/gomlir/dialects/enzyme/deriv"
	gpueval "github.com/gomlir/gomlir/dialects/gpu/eval"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/tool/standard"
)

const workItems = 8

// deviceModule compiles C for AMDGPU, and imports it.
func deviceModule(t *testing.T, source string, flags ...string) *mlir.Op {
	t.Helper()
	flags = append(flags, "-w", "--target=amdgcn-amd-amdhsa", "-mcpu=gfx90a", "-nogpulib", "-S", "-emit-llvm", "-o", "-", "-x", "c", "-")
	module, err := llvmir.Import(mlir.NewContext(standard.Plugins()), "kernel.ll", oracle.Run(t, "clang", source, flags...))
	require.NoError(t, err)
	return module.Op()
}

// launch runs a kernel of a module on two groups of four work-items. Its last argument is that four.
func launch(module *mlir.Op, name string, buffers ...[]float64) error {
	var args []any
	for _, buffer := range buffers {
		args = append(args, buffer)
	}
	kernel, _ := mlir.As[mlir.Function](mlir.NewSymbolTable(module).Lookup(name))
	grid := gpueval.Grid{Blocks: [3]int64{2, 1, 1}, Threads: [3]int64{4, 1, 1}}
	return amdgpueval.Launch(interp.New(module, amdgpueval.Library(module)), kernel, grid, append(args, 4)...)
}

// checkKernels compares the kernels name_forward and name_reverse with central differences of name_primal.
func checkKernels(t *testing.T, module *mlir.Op, name string, h, tolerance float64) {
	t.Helper()
	point, seed := []float64{0.2, 0.9, -0.6, 0.35, -0.8, 0.55, 0.7, -0.45}, []float64{1, -2, 0.5, 3, -1, 0.25, 2, -0.5}
	zeros := func() []float64 { return make([]float64, workItems) }
	wantGradient, wantTangent := zeros(), zeros()
	for i := range point {
		for _, step := range []float64{h, -h} {
			x, y := slices.Clone(point), zeros()
			x[i] += step
			require.NoError(t, launch(module, name+"_primal", x, y))
			for j := range y {
				wantGradient[i] += seed[j] * y[j] / (2 * step)
				wantTangent[j] += seed[i] * y[j] / (2 * step)
			}
		}
	}
	gradient, tangent := zeros(), zeros()
	require.NoError(t, launch(module, name+"_reverse", slices.Clone(point), gradient, zeros(), slices.Clone(seed)))
	require.NoError(t, launch(module, name+"_forward", slices.Clone(point), slices.Clone(seed), zeros(), tangent))
	assert.NotEqual(t, zeros(), wantGradient)
	assert.InDeltaSlice(t, wantGradient, gradient, tolerance, "the gradient of %s", name)
	assert.InDeltaSlice(t, wantTangent, tangent, tolerance, "the tangent of %s", name)
}

// compileForDevice returns a module as LLVM IR, once llc has compiled that.
func compileForDevice(t *testing.T, module *mlir.Op) string {
	t.Helper()
	var text strings.Builder
	require.NoError(t, llvmir.Export(&text, module))
	_, messages, err := oracle.Try(t, "llc", text.String(), "-mcpu=gfx90a", "-filetype=obj", "-o", os.DevNull)
	require.NoError(t, err, messages)
	assert.Empty(t, regexp.MustCompile(`@(malloc|calloc|free|abort|puts)\(`).FindString(text.String()), "a device has no C library")
	return text.String()
}

func TestKernelsInC(t *testing.T) {
	source, err := os.ReadFile("testdata/parallel/kernels.c")
	require.NoError(t, err)
	for _, level := range []string{"-O0", "-O2"} {
		t.Run(level, func(t *testing.T) {
			t.Parallel()
			module := deviceModule(t, string(source), level)
			require.NoError(t, pass.Apply(module, enzymederiv.Pass))
			require.NoError(t, rewrite.Canonicalize(module))
			for _, match := range regexp.MustCompile(`(?m)^KERNELS\((\w+)\)`).FindAllStringSubmatch(string(source), -1) {
				t.Run(match[1], func(t *testing.T) { checkKernels(t, module, match[1], 1e-6, 1e-5) })
			}
			assert.Contains(t, compileForDevice(t, module), "atomicrmw fadd")
		})
	}
}

// kernelsOf returns C with the three kernels of a device function @f that has the given body.
func kernelsOf(t *testing.T, declarations, body string) string {
	t.Helper()
	source, err := os.ReadFile("testdata/parallel/kernels.c")
	require.NoError(t, err)
	macros, _, _ := strings.Cut(string(source), "SHARED double partial")
	return fmt.Sprintf("%s%s\nstatic void f(double *x, double *y, int n) { %s }\nKERNELS(f)", macros, declarations, body)
}

func TestMovesBetweenLanesInC(t *testing.T) {
	module := deviceModule(t, kernelsOf(t, "", `
		float own = x[GLOBAL];
		float other = __builtin_bit_cast(float, __builtin_amdgcn_ds_bpermute(4 * (LOCAL / 2 + 1), __builtin_bit_cast(int, own)));
		float first = __builtin_bit_cast(float, __builtin_amdgcn_readfirstlane(__builtin_bit_cast(int, own * other)));
		y[GLOBAL] = own * other + first;`), "-O2")
	require.NoError(t, pass.Apply(module, enzymederiv.Pass))
	checkKernels(t, module, "f", 1e-2, 5e-3)
	compileForDevice(t, module)
}

func TestApproximateInstructions(t *testing.T) {
	module := deviceModule(t, kernelsOf(t, "", `
		float v = x[GLOBAL] + 2;
		y[GLOBAL] = __builtin_amdgcn_rcpf(v) + __builtin_amdgcn_rsqf(v) + __builtin_amdgcn_sqrtf(v) + __builtin_amdgcn_exp2f(v / 2) +
			__builtin_amdgcn_logf(v) + __builtin_amdgcn_sinf(v / 8) + __builtin_amdgcn_cosf(v / 6);`), "-O2")
	require.NoError(t, pass.Apply(module, enzymederiv.Pass))
	checkKernels(t, module, "f", 1e-2, 5e-3)
	assert.NotContains(t, compileForDevice(t, module), "ocml", "the kernel needed no library, and its derivative needs none")
}

func TestGradientsComeBackInAStructInAKernel(t *testing.T) {
	module := deviceModule(t, `
		typedef struct { float a, b; } two;
		two __enzyme_autodiff(void *, ...);
		static float f(float a, float b) { return a * b * b; }
		__attribute__((amdgpu_kernel)) void kernel(double *x, double *y, int n) {
			two gradient = __enzyme_autodiff(f, x[0], x[1]);
			y[0] = gradient.a, y[1] = gradient.b;
		}`, "-O2")
	require.NoError(t, pass.Apply(module, enzymederiv.Pass))
	gradient := make([]float64, 2)
	require.NoError(t, launch(module, "kernel", []float64{2, 3}, gradient))
	assert.Equal(t, []float64{9, 12}, gradient)
	compileForDevice(t, module)
}

func TestAKernelsTapeHasTheRoomThatItNeedsOrMayHave(t *testing.T) {
	loop := func(trips string) string {
		return kernelsOf(t, "", "double s = 1;\n#pragma nounroll\nfor (int i = 0; i < "+trips+
			"; i++) s = s * s * x[GLOBAL] / 4 + 1; y[GLOBAL] = s;")
	}
	module := deviceModule(t, loop("20"), "-O2")
	require.NoError(t, pass.Apply(module, enzymederiv.Pass))
	assert.Regexp(t, `alloca \[[24]\d x double\]`, compileForDevice(t, module))

	module = deviceModule(t, loop("5 * n"), "-O2")
	require.NoError(t, pass.Apply(module, enzymederiv.Pass.With(enzymederiv.KernelTape.Is(64))))
	buffer := func() []float64 { return make([]float64, workItems) }
	assert.ErrorContains(t, launch(module, "f_reverse", buffer(), buffer(), buffer(), buffer()), "trap")
}

func TestWhatWorkItemsCannotDoIsRefused(t *testing.T) {
	for _, c := range []struct{ declarations, body, message string }{
		{"", "y[GLOBAL] = __atomic_fetch_add(x, 1.0, __ATOMIC_RELAXED);", "depends on their order"},
		{"SHARED volatile double v[4];", "v[LOCAL] = x[GLOBAL]; y[GLOBAL] = v[3 - LOCAL];", "with no barrier"},
		{"", `y[GLOBAL] = x[GLOBAL]; __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent");`, "without a barrier"},
		{"extern __attribute__((address_space(3))) double d[];", "d[LOCAL] = x[GLOBAL]; synchronize(); y[GLOBAL] = d[0];", "size is unknown"},
		{"double kept[8];", "y[GLOBAL] = kept[GLOBAL] += x[GLOBAL];", "left over from an earlier launch"},
		{"", "double a[n]; for (int i = 0; i < n; i++) a[i] = x[i]; y[GLOBAL] = a[LOCAL];", "only if its size is fixed"},
		{"", `long bits = __builtin_bit_cast(long, x[GLOBAL] * 2);
			long low = (unsigned)__builtin_amdgcn_ds_bpermute(4 * n, bits), high = __builtin_amdgcn_ds_bpermute(4 * LOCAL, bits >> 32);
			y[GLOBAL] = __builtin_bit_cast(double, high << 32 | low);`, "active float"},
		{"SHARED double v[4];", `v[LOCAL] = x[GLOBAL]; synchronize(); volatile unsigned address = (unsigned long)v + 8 * LOCAL;
			y[GLOBAL] = *(__attribute__((address_space(3))) double *)(unsigned long)address;`, "short pointer"},
	} {
		err := pass.Apply(deviceModule(t, kernelsOf(t, c.declarations, c.body), "-O1"), enzymederiv.Pass)
		assert.ErrorContains(t, err, c.message, c.body)
	}
}
