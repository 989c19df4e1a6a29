package deriv_test

import (
	"context"
	"fmt"
	"log"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/dialects/enzyme/deriv"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/tool"
	"github.com/gomlir/gomlir/tool/standard"
)

func TestFiles(t *testing.T) {
	for _, name := range []string{"refused", "plan"} {
		mlirtest.RunFiles(t, standard.New("gomlir"), "testdata/"+name+".mlir")
	}
}

func gomlir(t *testing.T, input string, args ...string) string {
	t.Helper()
	var out, errs strings.Builder
	status := standard.New("gomlir").Run(context.Background(), tool.Streams{Stdin: strings.NewReader(input), Stdout: &out, Stderr: &errs},
		args...)
	require.Zero(t, status, errs.String())
	return out.String()
}

const allOff = "mincut=false rematerialize=false inactive-dynamic=false"

func TestRequestsGiveTheirClosedForms(t *testing.T) {
	for _, flags := range [][]string{{"--enzyme"}, {"--enzyme=" + allOff, "--remove-unnecessary-enzyme-ops", "--convert-enzyme-to-memref"}} {
		module, err := asm.Parse(mlir.NewContext(standard.Plugins()), "out.mlir",
			gomlir(t, "", append([]string{"opt", "testdata/requests.mlir"}, flags...)...))
		require.NoError(t, err)
		ran := 0
		for fn := range mlir.All[mlir.Function](module) {
			if name, _ := mlir.SymbolNameOf(fn); strings.HasPrefix(name, "expect") {
				machine := interp.New(module)
				results, err := machine.CallFunction(fn)
				require.NoError(t, err, name)
				got := results[0].Floats()
				want := results[1].Floats()
				assert.InDeltaSlice(t, want, got, 1e-9, "%s with %s: %v", name, flags, got)
				assert.Empty(t, machine.Leaks(results...), name)
				ran++
			}
		}
		assert.Equal(t, 7, ran)
	}
}

func TestProgramsInC(t *testing.T) {
	for _, c := range []struct{ file, compiler, options string }{
		{"convention.c", "-O0", ""},
		{"convention.c", "-O2 -g", ""},
		{"convention.c", "-O1 -fno-math-errno", allOff},
		{"containers.cpp", "-O2", ""},
	} {
		t.Run(c.file+c.compiler, func(t *testing.T) {
			t.Parallel()
			text := oracle.Run(t, "clang", "", append(strings.Fields(c.compiler), "-w", "-S", "-emit-llvm", "-o", "-", "testdata/"+c.file)...)
			text = gomlir(t, text, "translate", "--import-llvm", "--mlir-print-debuginfo")
			text = gomlir(t, text, "opt", "--enzyme="+c.options, "--mlir-print-debuginfo")
			assert.NotContains(t, text, "enzyme.")
			program := filepath.Join(t.TempDir(), "program")
			oracle.Run(t, "clang", gomlir(t, text, "translate", "--mlir-to-llvmir"), "-O1", "-w", "-x", "ir", "-", "-lm", "-lstdc++", "-o", program)
			out, err := exec.Command(program).CombinedOutput()
			assert.NoError(t, err)
			assert.Equal(t, "done\n", string(out))
		})
	}
}

func ExamplePassWith() {
	module, err := asm.Parse(mlir.NewContext(deriv.Plugin), "in.mlir", `
		func.func private @triple(f64) -> f64
		func.func private @f(%x: f64) -> f64 {
		  %y = call @triple(%x) : (f64) -> f64
		  return %y : f64
		}
		func.func @slope(%x: f64, %dx: f64) -> f64 {
		  %dy = enzyme.fwddiff @f(%x, %dx) <{
		    activity = [#enzyme.activity<enzyme_dup>], ret_activity = [#enzyme.activity<enzyme_dupnoneed>]
		  }> : (f64, f64) -> f64
		  return %dy : f64
		}`)
	if err != nil {
		log.Fatal(err)
	}
	triple := autodiff.Custom{Forward: func(s *autodiff.Sweep, call *mlir.Op) {
		s.SetShadow(call.Result(0), s.Num(s.Shadow(call.Operand(0))).Scale(3).Value)
	}}
	if err := pass.Apply(module, deriv.PassWith(map[string]autodiff.Rule{"triple": triple})); err != nil {
		log.Fatal(err)
	}
	fmt.Println(module.Region(0).Entry().Last())
	// Output:
	// func.func private @forward_f(%arg0: f64, %arg1: f64) -> f64 {
	//   %cst = arith.constant 3.000000e+00 : f64
	//   %0 = call @triple(%arg0) : (f64) -> f64
	//   %1 = arith.mulf %arg1, %cst fastmath<reassoc,nsz,arcp,contract> : f64
	//   return %1 : f64
	// }
}
