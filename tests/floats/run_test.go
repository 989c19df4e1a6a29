package floats

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/cpu"

	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/internal/test/tooltest"
)

// differentiate compiles a file of testdata and answers its requests.
func differentiate(t *testing.T, file, flags string) (text, messages string, status int) {
	t.Helper()
	text = oracle.Run(t, "clang", "", append(strings.Fields(flags), "-w", "-S", "-emit-llvm", "-o", "-", "testdata/"+file)...)
	text, messages, status = tooltest.Run(text, "translate", "--import-llvm", "--mlir-print-debuginfo")
	require.Zero(t, status, messages)
	return tooltest.Run(text, "opt", "--enzyme", "--canonicalize")
}

// run builds the program of a file, with the flags for each of the two compilations, and returns what it prints.
func run(t *testing.T, file, before, after string) (string, error) {
	t.Helper()
	text, messages, status := differentiate(t, file, before)
	require.Zero(t, status, messages)
	text, messages, status = tooltest.Run(text, "translate", "--mlir-to-llvmir")
	require.Zero(t, status, messages)
	program := filepath.Join(t.TempDir(), "program")
	oracle.Run(t, "clang", text, append([]string{"-w", "-x", "ir", "-", "-o", program, "-lm", "-lstdc++"}, strings.Fields(after)...)...)
	out, err := exec.Command(program).CombinedOutput()
	return string(out), err
}

// passes checks that a program, compiled in each of some ways, finds nothing wrong.
func passes(t *testing.T, file, after string, ways ...string) {
	t.Helper()
	t.Parallel()
	for _, before := range ways {
		t.Run(before, func(t *testing.T) {
			t.Parallel()
			out, err := run(t, file, before, after)
			assert.NoError(t, err)
			assert.Equal(t, "done\n", out)
		})
	}
}

func TestFloatsInIntegers(t *testing.T) { passes(t, "bits.c", "-O1", "-O0", "-O1 -g", "-O3") }

func TestLostDerivativesAreRefused(t *testing.T) {
	t.Parallel()
	source, err := os.ReadFile("testdata/lost.c")
	require.NoError(t, err)
	functions := regexp.MustCompile(`(?m)^double (\w+)\(double \*x, int n\)`).FindAllStringSubmatch(string(source), -1)
	require.NotEmpty(t, functions)
	for _, flags := range []string{"-O0 -DMODE=autodiff", "-O2 -DMODE=autodiff", "-O1 -DMODE=fwddiff"} {
		_, messages, status := differentiate(t, "lost.c", flags)
		assert.Equal(t, 1, status)
		for _, function := range functions {
			assert.Contains(t, messages, "in @"+function[1]+", which is being differentiated", flags)
		}
	}
}

func TestMaskThatTearsAFloatStopsTheProgram(t *testing.T) {
	t.Parallel()
	out, err := run(t, "torn.c", "-O1", "-O1")
	assert.Error(t, err)
	assert.Regexp(t, `^3 0\n.*error in a derivative: a mask changes the digits of an active float`, out)
}

func TestRealFunctionsOverTheWholeRange(t *testing.T) { passes(t, "real.c", "-O2", "-O1") }

func TestComplexFunctionsOverTheWholeRange(t *testing.T) { passes(t, "complex.c", "-O2", "-O1") }

// x86Ways returns those of some sets of flags whose instructions this machine has.
func x86Ways(t *testing.T, ways ...string) []string {
	t.Helper()
	if runtime.GOARCH != "amd64" {
		t.Skip("the program uses the instructions of x86-64")
	}
	return slices.DeleteFunc(ways, func(flags string) bool {
		return strings.Contains(flags, "-mavx2") && (!cpu.X86.HasAVX2 || !cpu.X86.HasFMA) ||
			strings.Contains(flags, "-mavx512") && (!cpu.X86.HasAVX512DQ || !cpu.X86.HasAVX512VL)
	})
}

func TestSIMD(t *testing.T) {
	passes(t, "simd.c", "-O0", x86Ways(t, "-O2", "-O0 -mavx2 -mfma", "-O3 -mavx2 -mfma", "-O2 -mavx512dq -mavx512vl -mfma")...)
}

// needs skips a test unless clang can build a program with some flags. In CI it fails instead.
func needs(t *testing.T, what, program, flags string) {
	t.Helper()
	args := append([]string{"-w", "-x", "c++", "-", "-o", filepath.Join(t.TempDir(), "probe")}, strings.Fields(flags)...)
	_, messages, err := oracle.Try(t, "clang", program, args...)
	if err != nil && os.Getenv("CI") != "true" {
		t.Skipf("%s is not installed", what)
	}
	require.NoError(t, err, messages)
}

func TestBLAS(t *testing.T) {
	needs(t, "OpenBLAS", "int main() {}", "-lopenblas")
	needs(t, "OpenMP's runtime", "int main() {}", "-fopenmp")
	const countHeap = " ../tape/testdata/heap.c -Wl,--wrap=malloc,--wrap=calloc,--wrap=free"
	passes(t, "blas.c", "-O0 -lopenblas -fopenmp -x c testdata/blas_wide.c"+countHeap,
		"-O2 -fopenmp", "-O0 -DFORTRAN", "-O2 -DFORTRAN -DSINGLE -fopenmp", "-O1 -DSINGLE", "-O1 -DWIDE", "-O1 -DWIDE -DFORTRAN")
}

func TestWhatBLASCannotDoStopsTheProgram(t *testing.T) {
	t.Parallel()
	needs(t, "OpenBLAS", "int main() {}", "-lopenblas")
	for flag, message := range map[string]string{"-DINFINITE": "needs the inputs of BLAS to be finite", "-DREPEATED": "increment is zero"} {
		out, err := run(t, "blas_stopped.c", "-O1 "+flag, "-lopenblas")
		assert.Error(t, err)
		assert.Regexp(t, `^3 4\n.*error in a derivative: .*`+message, out)
	}
}

func TestOtherRoutinesOfBLASAreRefused(t *testing.T) {
	t.Parallel()
	_, messages, status := differentiate(t, "blas_refused.c", "-O1 -g")
	assert.Equal(t, 1, status)
	for _, routine := range []string{"cblas_dtrsv", "dsymv_", "cblas_zscal", "sdot_"} {
		assert.Regexp(t, `blas_refused.c:\d+:\d+: error: the call of @`+routine+` is active, but has no rule`, messages)
	}
	assert.NotContains(t, messages, "idamax")
}

func TestEigen(t *testing.T) {
	const include = "-I/usr/include/eigen3 "
	needs(t, "Eigen", "#if __has_include(<Eigen/Dense>)\nint main() {}\n#endif", include)
	passes(t, "eigen.cpp", "-O0", x86Ways(t, include+"-O2 -DREAL=double -DPART=1", include+"-O2 -mavx2 -mfma -DREAL=float -DPART=1")...)
}
