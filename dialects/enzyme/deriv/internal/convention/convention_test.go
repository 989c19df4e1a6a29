package convention_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/tool"
	"github.com/gomlir/gomlir/tool/standard"
)

func gomlir(input string, args ...string) (output, errors string, status int) {
	var out, errs strings.Builder
	streams := tool.Streams{Stdin: strings.NewReader(input), Stdout: &out, Stderr: &errs}
	status = standard.New("gomlir").Run(context.Background(), streams, args...)
	return out.String(), errs.String(), status
}

func succeed(t *testing.T, input string, args ...string) string {
	t.Helper()
	output, errors, status := gomlir(input, args...)
	require.Zero(t, status, errors)
	return output
}

// imported compiles a program, which may include the header that gomlir prints.
func imported(t *testing.T, source string, args ...string) string {
	t.Helper()
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "enzyme.h"), []byte(succeed(t, "", "header")), 0o600))
	text := oracle.Run(t, "clang", source, append(args, "-I", dir, "-Werror", "-S", "-emit-llvm", "-o", "-")...)
	return succeed(t, text, "translate", "--import-llvm", fmt.Sprint("--mlir-print-debuginfo=", slices.Contains(args, "-g")))
}

func TestPrograms(t *testing.T) {
	for _, file := range []string{"markers.c", "sweeps.c", "structs.c", "rules.c", "templates.cpp"} {
		for _, level := range []string{"-O0", "-O2 -g"} {
			t.Run(file+level, func(t *testing.T) {
				t.Parallel()
				text := imported(t, "", append(strings.Fields(level), "testdata/"+file)...)
				text = succeed(t, succeed(t, text, "opt", "--enzyme", "--mlir-print-debuginfo"), "translate", "--mlir-to-llvmir")
				program := filepath.Join(t.TempDir(), "program")
				oracle.Run(t, "clang", text, "-w", "-x", "ir", "-", "-lm", "-lstdc++", "-o", program)
				out, err := exec.Command(program).CombinedOutput()
				require.NoError(t, err)
				assert.Equal(t, "done\n", string(out))
			})
		}
	}
}

func TestMarkersMayBeMetadata(t *testing.T) {
	text := succeed(t, `
		declare double @__enzyme_autodiff(ptr, ...)
		define double @product(double %x, double %y) {
		  %z = fmul double %x, %y
		  ret double %z
		}
		define double @main() {
		  %d = call double (ptr, ...) @__enzyme_autodiff(ptr @product, metadata !"enzyme_const", double 2.0, double 3.0)
		  ret double %d
		}`, "translate", "--import-llvm")
	assert.Contains(t, succeed(t, text, "translate", "--mlir-to-llvmir"), `(ptr @product, metadata !"enzyme_const", double 2`)
	assert.Equal(t, "2.0\n", succeed(t, succeed(t, text, "opt", "--canonicalize", "--enzyme"), "run", "-"))
}

func TestKeptFunctionsAreOptimisedAfterwards(t *testing.T) {
	text := imported(t, `#include "enzyme.h"
		__attribute__((enzyme_inactive)) double stop(double x) { return x; }
		double f(double x) { ENZYME_CHECKPOINT(0); return stop(x); }
		double g(double x) { return __enzyme_ignore_derivatives(x); }`, "-O2", "-x", "c", "-")
	assert.Contains(t, text, "optimize_none")
	text = succeed(t, text, "opt", "--enzyme")
	assert.NotContains(t, text, "optimize_none")
	assert.NotContains(t, text, "__enzyme_")
}

func TestComplexDoubleIsNotTakenForTwoArguments(t *testing.T) {
	const program = `#include "enzyme.h"
		typedef _Complex double number;
		double f(const number z) { return __real__ z * __imag__ z; }
		double slope(void) { number z = {2, 3}, dz = {1, 0}; return __enzyme_fwddiff(f, enzyme_dup, z, %s dz); }`
	_, errors, _ := gomlir(imported(t, fmt.Sprintf(program, ""), "-O2", "-g", "-x", "c", "-"), "opt", "--enzyme")
	assert.Contains(t, errors, "may pass a _Complex double for argument #0")
	text := imported(t, fmt.Sprintf(program, "enzyme_interleave,"), "-O2", "-g", "-x", "c", "-")
	assert.Equal(t, "3.0\n", succeed(t, succeed(t, text, "opt", "--enzyme"), "run", "-e", "slope", "-"))
}

// Each program in the file is refused with the message in its first line.
func TestRefusals(t *testing.T) {
	programs, err := os.ReadFile("testdata/refused.txt")
	require.NoError(t, err)
	const common = `#include "enzyme.h"
		struct pair { double a, b; };
		static double product(double x, double y) { return x * y; }
		static double area(struct pair p) { return p.a * p.b; }
		static double first(double *x) { return *x; }
	`
	for program := range strings.SplitSeq(strings.TrimSpace(string(programs)), "\n\n") {
		message, _, _ := strings.Cut(strings.TrimPrefix(program, "// "), "\n")
		t.Run(message, func(t *testing.T) {
			t.Parallel()
			_, errors, status := gomlir(imported(t, common+program, "-O2", "-x", "c", "-"), "opt", "--enzyme")
			assert.Equal(t, 1, status)
			assert.Regexp(t, `^\S+:[1-9]\d*:\d+: error: `, errors)
			assert.Contains(t, errors, message)
		})
	}
}
