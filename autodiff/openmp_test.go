package autodiff_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOpenMP(t *testing.T) {
	source, err := os.ReadFile("testdata/parallel/openmp.c")
	require.NoError(t, err)
	for _, level := range []string{"-O0", "-O2 -g"} {
		t.Run(level, func(t *testing.T) {
			t.Parallel()
			module, err := differentiateC(t, string(source), strings.Fields("-fopenmp "+level)...)
			require.NoError(t, err)
			program := linkNatively(t, module, "-fopenmp")
			for _, threads := range []string{"1", "5"} {
				expectDone(t, program, "OMP_NUM_THREADS="+threads, "OMP_WAIT_POLICY=passive")
			}
		})
	}
}

func TestThreadsAddAtomicallyOnlyToWhatTheyShare(t *testing.T) {
	module, err := differentiateC(t, gradientInC("", `
		#pragma omp parallel for
		for (int i = 1; i < n; i++) {
			double own[2] = {x[0], 1};
			x[i] *= own[i % 2];
		}
		x[0] = x[1];`), "-fopenmp", "-O1")
	require.NoError(t, err)
	assert.Equal(t, 1, strings.Count(module.String(), "llvm.atomicrmw fadd"), "only x[0] is read by several threads")
	assert.Contains(t, module.String(), "llvm.mlir.addressof @reverse___autodiff_omp_thread.f.omp_outlined.each", "the reverse sweep forks")
}

func TestARequestInAParallelRegionAddsAtomically(t *testing.T) {
	module, err := differentiateC(t, `#include "differences.h"
		static double term(double *x, int i) { return x[0] * i; }
		void gradient(double *x, double *dx, int n) {
			#pragma omp parallel for
			for (int i = 0; i < n; i++)
				__enzyme_autodiff((void *)term, x, dx, i);
		}`, "-fopenmp", "-O1")
	require.NoError(t, err)
	assert.Equal(t, 1, strings.Count(module.String(), "llvm.atomicrmw fadd"))
}

func TestTheRestOfOpenMPIsRefused(t *testing.T) {
	for _, c := range []struct{ declarations, body, message string }{
		{"", "#pragma omp task\nx[0] *= x[1];\n#pragma omp taskwait", "@__kmpc_omp_task_alloc cannot be differentiated"},
		{"", "#pragma omp teams\nx[0] = x[1];", "@__kmpc_fork_teams cannot be differentiated"},
		{"", "#pragma omp parallel\n{\n#pragma omp cancel parallel\nx[0] = x[1];\n}", "@__kmpc_cancel cannot be differentiated"},
		{"double own[2];\n#pragma omp threadprivate(own)",
			"#pragma omp parallel for\nfor (int i = 0; i < n; i++) own[i % 2] = x[i], x[i] = own[0];",
			"each thread has its own"},
		{"double shared[2];", "#pragma omp for\nfor (int i = 0; i < 2; i++) shared[i] = x[i];\nx[0] = shared[1];",
			"started outside the derivative"},
	} {
		_, err := differentiateC(t, gradientInC(c.declarations, c.body), "-fopenmp", "-O1")
		assert.ErrorContains(t, err, c.message, c.body)
	}
}
