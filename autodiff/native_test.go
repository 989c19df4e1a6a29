package autodiff_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/autodiff/internal/randprog"
	enzymederiv "github.com/gomlir/gomlir/dialects/enzyme/deriv"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/tool/standard"
)

var cSeedCount = flag.Uint64("c-seeds", 12, "the number of random programs in C")

// differentiateC compiles C, which may include differences.h, and answers its requests.
func differentiateC(t *testing.T, source string, flags ...string) (*mlir.Op, error) {
	t.Helper()
	flags = slices.Concat(strings.Fields("-w -Itestdata -S -emit-llvm -o - -xc"), flags, []string{"-"})
	module, err := llvmir.Import(mlir.NewContext(standard.Plugins()), "test.ll", oracle.Run(t, "clang", source, flags...))
	require.NoError(t, err)
	return module.Op(), pass.Apply(module, enzymederiv.Pass)
}

// gradientInC returns C that asks for the gradient of a function with the given body.
func gradientInC(declarations, body string) string {
	return "#include \"differences.h\"\n" + declarations + "\ndouble f(double *x, int n) {\n" + body + "\nreturn x[0];\n}\n" +
		"void gradient(double *x, double *dx, int n) { __enzyme_autodiff((void *)f, x, dx, n); }"
}

// linkNatively returns the path of a program with a module's code.
func linkNatively(t *testing.T, module *mlir.Op, flags ...string) string {
	t.Helper()
	var text strings.Builder
	require.NoError(t, llvmir.Export(&text, module))
	program := filepath.Join(t.TempDir(), "program")
	oracle.Run(t, "clang", text.String(), slices.Concat(flags, []string{"-w", "-x", "ir", "-", "-lm", "-o", program})...)
	return program
}

// expectDone runs a program that prints what is wrong, and then "done".
func expectDone(t *testing.T, program string, environment ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program)
	cmd.Env = append(os.Environ(), environment...)
	out, err := cmd.CombinedOutput()
	assert.NoError(t, err)
	assert.Equal(t, "done\n", string(out))
}

// cOptions returns ways to compile, with the widest vectors that this machine is known to have.
func cOptions() []string {
	// Infinities stay, since a vectorized maximum starts from one.
	const reordering = " -fassociative-math -fno-signed-zeros -fno-trapping-math -fno-honor-nans -fno-math-errno"
	wide := ""
	if cpu, _ := os.ReadFile("/proc/cpuinfo"); runtime.GOARCH == "amd64" && strings.Contains(string(cpu), " avx2") {
		wide = " -march=x86-64-v3"
	}
	return []string{
		"-O0", "-O3" + reordering + wide, "-O1 -fvectorize -fslp-vectorize -g", "-O2", "-O2" + reordering, "-O3 -fno-math-errno" + wide,
	}
}

// TestRandomProgramsInC compiles programs two at a time, in the way that their seeds choose.
func TestRandomProgramsInC(t *testing.T) {
	const batch = 2
	options := cOptions()
	for first := *firstSeed / batch * batch; first < *firstSeed+*cSeedCount; first += batch {
		flags := strings.Fields(options[first/batch%uint64(len(options))])
		t.Run(fmt.Sprintf("%d%s", first, flags[0]), func(t *testing.T) {
			t.Parallel()
			source, checks := "#include \"differences.h\"\n"+randprog.CPrelude, ""
			for seed := first; seed < first+batch; seed++ {
				name := fmt.Sprint("program", seed)
				source, checks = source+randprog.C(seed, name), checks+"CHECK("+name+");\n"
			}
			source += "int main(void) {\n" + checks + "puts(\"done\");\n}\n"
			defer func() {
				if t.Failed() {
					t.Logf("clang %s\n%s", flags, source)
				}
			}()
			module, err := differentiateC(t, source, flags...)
			require.NoError(t, err)
			expectDone(t, linkNatively(t, module, "-O"+fmt.Sprint(first/batch%5/4*2)))
		})
	}
}
