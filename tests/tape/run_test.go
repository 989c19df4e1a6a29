package tape

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/tool"
	"github.com/gomlir/gomlir/tool/standard"
)

const (
	scalarO2  = "-O2 -fno-vectorize -fno-slp-vectorize -fno-unroll-loops"
	countHeap = " -w -O1 testdata/heap.c -x ir - -lm -pthread -Wl,--wrap=malloc,--wrap=calloc,--wrap=free"
)

func gomlir(input string, args ...string) (stdout, stderr string, status int) {
	var out, errs strings.Builder
	status = standard.New("gomlir").Run(context.Background(), tool.Streams{Stdin: strings.NewReader(input), Stdout: &out, Stderr: &errs},
		args...)
	return out.String(), errs.String(), status
}

// differentiate compiles a program and answers its requests.
func differentiate(t *testing.T, source, flags string) (text, messages string, status int) {
	t.Helper()
	text = oracle.Run(t, "clang", source, append(strings.Fields(flags), "-w", "-Itestdata", "-S", "-emit-llvm", "-o", "-", "-x", "c", "-")...)
	text, messages, status = gomlir(text, "translate", "--import-llvm", "--mlir-print-debuginfo")
	require.Zero(t, status, messages)
	return gomlir(text, "opt", "--enzyme", "--canonicalize")
}

func read(t *testing.T, file string) string {
	t.Helper()
	source, err := os.ReadFile(filepath.Join("testdata", file))
	require.NoError(t, err)
	return string(source)
}

// findsNothingWrong runs a program that checks its own gradients.
func findsNothingWrong(t *testing.T, source, flags string) {
	t.Helper()
	text, messages, status := differentiate(t, source, flags)
	if !assert.Zero(t, status, messages) {
		return
	}
	text, messages, status = gomlir(text, "translate", "--mlir-to-llvmir")
	require.Zero(t, status, messages)
	program := filepath.Join(t.TempDir(), "program")
	oracle.Run(t, "clang", text, append(strings.Fields(flags+countHeap), "-o", program)...)
	run := exec.CommandContext(t.Context(), program)
	run.Env = append(os.Environ(), "OMP_NUM_THREADS=3", "OMP_WAIT_POLICY=passive")
	out, err := run.CombinedOutput()
	assert.NoError(t, err)
	assert.Equal(t, "done\n", string(out))
}

// passes checks that a program, compiled in each of some ways, finds nothing wrong.
func passes(t *testing.T, file string, ways ...string) {
	t.Helper()
	t.Parallel()
	for _, flags := range ways {
		t.Run(flags, func(t *testing.T) {
			t.Parallel()
			findsNothingWrong(t, read(t, file), flags)
		})
	}
}

func TestTemporaryMemoryIsRebuilt(t *testing.T) { passes(t, "replay.c", "-O1", scalarO2, "-O3 -g") }

func TestLoopsKeepCheckpoints(t *testing.T) { passes(t, "checkpoint.c", "-O0", scalarO2, "-O3 -g") }

func TestLittleIsCached(t *testing.T) { passes(t, "lean.c", "-O1", scalarO2) }

func TestTanhDiffersOnlyWhereNobodySeesIt(t *testing.T) { passes(t, "tanh.c", "-O1") }

func TestSlopeOfTanhCallsExpOnlyWhenSaturated(t *testing.T) {
	t.Parallel()
	text, messages, status := differentiate(t, read(t, "tanh.c"), "-O1")
	require.Zero(t, status, messages)
	assert.Regexp(t, `\^bb\d+:.*\n.*llvm.intr.exp\(.*\n *llvm.br `, text)
}

func TestShadowsOfWholePages(t *testing.T) { passes(t, "pages.c", "-O1", scalarO2) }

func TestThreadsRunLoopsAgain(t *testing.T) { passes(t, "threads.c", "-fopenmp -O1", "-fopenmp -O2") }

func TestLoopsThatCannotRunTwiceAreRefused(t *testing.T) {
	t.Parallel()
	for _, program := range strings.Split(read(t, "refused.c"), "\n// -----\n") {
		message, _, _ := strings.Cut(strings.TrimPrefix(program, "// "), "\n")
		t.Run(message, func(t *testing.T) {
			t.Parallel()
			const request = "\nvoid request(double *x, double *dx, int n) { __enzyme_autodiff((void *)f, x, dx, n); }\n"
			_, messages, status := differentiate(t, "#include \"check.h\"\n"+program+request, "-O1 -g -fopenmp")
			assert.Equal(t, 1, status)
			assert.Regexp(t, `<stdin>:\d+:\d+: error: .*`+message, messages)
		})
	}
}

func TestLoopsAreTunedByTheirShape(t *testing.T) {
	t.Parallel()
	text, messages, status := differentiate(t, read(t, "lean.c"), scalarO2)
	require.Zero(t, status, messages)
	var scalar []string
	for _, match := range regexp.MustCompile(`@(\w+)\(.*no_inline.*"noimplicitfloat"`).FindAllStringSubmatch(text, -1) {
		scalar = append(scalar, match[1])
	}
	assert.Equal(t, []string{"gradient_oscillator"}, scalar)
	for _, side := range []string{"above", "below"} {
		assert.Contains(t, text, "llvm.call @__autodiff_tape_prefetch_"+side)
	}
}
