package autodiff_test

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/autodiff"
	enzymederiv "github.com/gomlir/gomlir/dialects/enzyme/deriv"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/tool/standard"
)

func TestNothingIsLostOrLeaked(t *testing.T) {
	const leaks, races = "--leak-check=full", "--tool=helgrind"
	for _, c := range []struct{ file, level, tool string }{
		{"memory.c", "-O0", leaks}, {"memory.c", "-O2", leaks},
		{"objects.cpp", "-O0", leaks}, {"objects.cpp", "-O2", leaks},
		{"records.cpp", "-O2", leaks},
		{"handed_out.c", "-O1", leaks}, {"threads.c", "-O2", races},
	} {
		t.Run(c.file+c.level, func(t *testing.T) {
			t.Parallel()
			source, err := os.ReadFile("testdata/sound/" + c.file)
			require.NoError(t, err)
			language := "-xc"
			if strings.HasSuffix(c.file, ".cpp") {
				language = "-xc++"
			}
			module, err := differentiateC(t, string(source), c.level, language)
			require.NoError(t, err)
			program := linkNatively(t, module, "-lstdc++")
			expectDone(t, program)
			if _, err := exec.LookPath("valgrind"); err != nil && os.Getenv("CI") != "true" {
				t.Skip("valgrind is not installed, so leaks and races go unseen")
			}
			out, err := exec.CommandContext(t.Context(), "valgrind", "-q", "--error-exitcode=1", c.tool, program).CombinedOutput()
			assert.NoError(t, err, string(out))
		})
	}
}

func TestWhatCannotBeFollowedIsRefused(t *testing.T) {
	for _, c := range []struct{ declarations, body, message string }{
		{"void each(void (*)(int)); static double *from, sum; static void step(int i) { sum += from[i]; }",
			"from = x; each(step); x[0] = sum;", "@each is active"},
		{"__attribute__((const)) double *pick(double *);", "double t[] = {x[0] * x[1]}; x[0] = *pick(t);", "@pick is active"},
		{"void keep(double *); double get(void);", "double t; keep(&t); t = x[1]; x[0] = get();", "@keep is active"},
		{"void relay(long *, long *); static long bits(double v) { long b; memcpy(&b, &v, 8); return b; }",
			"long b = bits(x[1]) * 3, c; relay(&b, &c); x[0] = c;", "the bits of an active float"},
		{"#include <pthread.h>\nstatic void *work(void *p) { *(double *)p *= 2; return 0; }",
			"pthread_t t; pthread_create(&t, 0, work, x); pthread_join(t, 0);", "@pthread_create is active"},
		{"", `char b[30]; sprintf(b, "%lu", (long)x); x[0] = ((double *)strtoul(b, 0, 10))[1];`, "may make a pointer to active memory"},
		{"", `char b[30]; double t = x[1], *p; sprintf(b, "%p", &t); sscanf(b, "%p", &p); x[0] = *p;`, "sscanf is active"},
		{"", `char b[30]; sprintf(b, "%g", x[1]); x[0] = atof(b);`, "may read a number that was written out"},
		{"FILE *file;", "fwrite(x, 8, 1, file); double t; for (int i = 0; i < n; i++) ((char *)&t)[i] = fgetc(file); x[0] = t;",
			"@fgetc may read a number that was written out"},
		{"", "double t = 0; strncpy((char *)&t, (char *)x, n); x[0] = t * x[1];", "@strncpy may move the bytes of an active float"},
		{"", "double t[] = {x[1], 0}; x[0] = *(double *)strdup((char *)t) * strlen((char *)t);", "@strdup may move the bytes"},
		{"", `char b[30]; unsigned long u; memcpy(&u, x, 8); sprintf(b, "%lx", u); u = strtoul(b, 0, 16); memcpy(x + 1, &u, 8); x[0] *= x[1];`,
			"strtoul may read a number that was written out"},
		{"", "static void *to[] = {&&a, &&b}; goto *to[n]; a: x[0] *= x[1]; b:;", "jumps to the address of a label"},
		{"", `double v = x[1]; asm goto("op %0" : "+r"(v) : : : out); v = sin(v); out: x[0] = v;`, "'llvm.callbr'"},
		{"double g[2];", `g[0] = x[1]; asm volatile("op g" : : : "memory"); x[0] = g[1];`, "'llvm.inline_asm' is active"},
		{"#include <setjmp.h>\njmp_buf back;", "if (!setjmp(back)) x[0] *= x[1];", "may return twice"},
	} {
		t.Run(c.message, func(t *testing.T) {
			t.Parallel()
			for _, level := range []string{"-O0", "-O2"} {
				_, err := differentiateC(t, gradientInC(c.declarations, c.body), level)
				assert.ErrorContains(t, err, c.message, level)
			}
		})
	}
}

func TestAShadowThatEndsWithTheRunIsNotReturned(t *testing.T) {
	_, err := differentiateC(t, `
		double *workspace, *__enzyme_fwddiff(void *, ...);
		double *f(double x) { *workspace = x * x; return workspace; }
		double slope(double x) { return *__enzyme_fwddiff(f, x, 1.0); }`, "-O1")
	assert.ErrorContains(t, err, "result #0 may refer to active values")
}

func TestAWorkspaceWithTangentsIsNotLeftToTheCaller(t *testing.T) {
	_, err := differentiateC(t, `
		void __enzyme_fwddiff(void *, ...);
		double *workspace;
		struct job { double *out, x; };
		void f(struct job *job) { *workspace = job->x * job->x; job->out = workspace; }
		void slope(struct job *job, struct job *tangent) { __enzyme_fwddiff(f, job, tangent); }`, "-O1")
	assert.ErrorContains(t, err, "gives the caller a pointer to active values")
}

func TestWhatOnlyARunCanTellStopsIt(t *testing.T) {
	source, err := os.ReadFile("testdata/sound/stopped.cpp")
	require.NoError(t, err)
	module, err := differentiateC(t, string(source), "-O2", "-xc++")
	require.NoError(t, err)
	program := linkNatively(t, module, "-lstdc++")
	for choice, message := range map[string]string{
		"shared": "this pointer to floats is the same in the shadow",
		"result": "the result points to constant memory",
		"string": "the bytes of an active float as text",
	} {
		out, err := exec.CommandContext(t.Context(), program, choice).CombinedOutput()
		assert.Error(t, err, choice)
		assert.Contains(t, string(out), message)
	}
	expectDone(t, program)
}

func TestAGlobalMemRefThatTheCallerGetsHasNoTangents(t *testing.T) {
	const program = `
		memref.global @table : memref<f64> = dense<3.0>
		func.func @f(%x: f64) -> memref<f64> {
			%table = memref.get_global @table : memref<f64>
			// memref.store %x, %table[] : memref<f64>
			return %table : memref<f64>
		}
		func.func @main(%x: f64) -> f64 {
			%shadow = enzyme.fwddiff @f(%x, %x) <{
				activity = [#enzyme.activity<enzyme_dup>], ret_activity = [#enzyme.activity<enzyme_dupnoneed>]
			}> : (f64, f64) -> memref<f64>
			%slope = memref.load %shadow[] : memref<f64>
			return %slope : f64
		}`
	ctx := mlir.NewContext(standard.Plugins())
	module := functionIn(t, ctx, program, "main", pass.Pipeline{enzymederiv.Pass}).Parent()
	assert.NotContains(t, module.String(), "memref.store", "runs share the shadow, so none may write it")
	slope, err := interp.New(module).Call("main", 2.0)
	require.NoError(t, err)
	assert.Equal(t, "[0.0]", fmt.Sprint(slope))

	written := functionIn(t, ctx, strings.Replace(program, "// ", "", 1), "main", nil).Parent()
	assert.ErrorContains(t, pass.Apply(written, enzymederiv.Pass), "whose shadow all runs would share")
}

func TestAFunctionWithoutAPrototypeHasItsRule(t *testing.T) {
	module, err := differentiateC(t, gradientInC("double ddot_();", "int one = 1; x[0] = ddot_(&n, x, &one, x, &one);"),
		"-O1", "--target=x86_64-linux-gnu")
	require.NoError(t, err)
	assert.Contains(t, module.String(), "@daxpy_")
}

func TestRunsShareNoShadowOfAGlobalMemRef(t *testing.T) {
	text, err := os.ReadFile("testdata/structures/memref.mlir")
	require.NoError(t, err)
	for _, mode := range everyMode {
		fn := functionIn(t, mlir.NewContext(standard.Plugins()), string(text), "global", nil)
		_, err := autodiff.Differentiate(fn, autodiff.Request{Mode: mode})
		require.NoError(t, err)
		assert.Equal(t, strings.Count(string(text), "memref.global"), strings.Count(fn.Parent().String(), "memref.global"))
	}
}

func TestAGlobalThatIsPassedAndNamedStopsTheProgram(t *testing.T) {
	for _, request := range []string{"direct, weights, shadow", "nested, &(double *){weights}, &(double *){shadow}"} {
		module, err := differentiateC(t, `
			void __enzyme_autodiff(void *, ...);
			double weights[2] = {3, 2}, shadow[2];
			double direct(double *w) { return weights[0] * w[1]; }
			double nested(double **w) { return direct(*w); }
			int main(void) { __enzyme_autodiff(`+request+`); }`, "-O1")
		require.NoError(t, err)
		out, err := exec.CommandContext(t.Context(), linkNatively(t, module)).CombinedOutput()
		assert.Error(t, err)
		assert.Contains(t, string(out), "lies in the global @weights")
	}
}

func TestAGlobalMemRefThatIsPassedAndNamedStopsTheProgram(t *testing.T) {
	main := functionIn(t, mlir.NewContext(standard.Plugins()), `
		memref.global @weight : memref<f64> = dense<3.0>
		func.func @f(%unused: memref<f64>) -> f64 {
			%weight = memref.get_global @weight : memref<f64>
			%v = memref.load %weight[] : memref<f64>
			return %v : f64
		}
		func.func @main() {
			%weight = memref.get_global @weight : memref<f64>
			%shadow = memref.alloca() : memref<f64>
			%slope = enzyme.fwddiff @f(%weight, %shadow) <{
				activity = [#enzyme.activity<enzyme_dup>], ret_activity = [#enzyme.activity<enzyme_dupnoneed>]
			}> : (memref<f64>, memref<f64>) -> f64
			return
		}`, "main", pass.Pipeline{enzymederiv.Pass})
	_, err := interp.New(main.Parent()).Call("main")
	assert.ErrorContains(t, err, "lies in the global @weight")
}

func TestAnAddressInANaNStopsTheProgram(t *testing.T) {
	module, err := differentiateC(t, gradientInC("", `
		volatile union { double number; unsigned long box; } v[2];
		v[0].number = x[0];
		v[1].box = 0x7ffc000000000000 | (unsigned long)(x + 1);
		x[0] = v[n - 1].number * *(double *)(v[n].box & 0xffffffffffff);`)+`
		int main(void) { gradient((double[]){2, 3}, (double[]){0, 0}, size - N + 1); }`, "-O0")
	require.NoError(t, err)
	out, err := exec.CommandContext(t.Context(), linkNatively(t, module)).CombinedOutput()
	assert.Error(t, err)
	assert.Contains(t, string(out), "error in a derivative: an address with a tag in its top bits")
}
