package libcalls_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/dialects/amdgpu/eval"
	"github.com/gomlir/gomlir/dialects/amdgpu/libcalls"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/tool/standard"
)

// operands computes what the calls of [TestPowersKeepTheirValues] choose from.
const operands = `
	%abs = call float @llvm.fabs.f32(float %x)
	%whole = call float @llvm.floor.f32(float %y)
	%short = trunc i64 %k to i16
	%n = trunc i64 %k to i32
	%extended = sext i16 %short to i32
	%fromShort = sitofp i32 %extended to float
	%fromUnsignedShort = uitofp i32 %extended to float
	%fromInt = sitofp i32 %n to float
	%fromUnsigned = uitofp i32 %n to float
	%fromLong = sitofp i64 %k to float`

func powerCalls() (calls []string) {
	floats := "%y %whole %fromShort %fromUnsignedShort %fromInt %fromUnsigned %fromLong 0.0 -1.0 0.5 2.5 3.0 -4.0 15.0 2147483648.0"
	for _, x := range []string{"%x", "%abs", "0.0", "1.0", "3.0", "-2.0"} {
		for y := range strings.FieldsSeq(floats) {
			calls = append(calls, fmt.Sprintf("_Z3powff(float %s, float %s)", x, y), fmt.Sprintf("_Z4powrff(float %s, float %s)", x, y))
		}
		for n := range strings.FieldsSeq("%n 0 2 -2 3 -4 13") {
			calls = append(calls, fmt.Sprintf("_Z4pownfi(float %s, i32 %s)", x, n), fmt.Sprintf("_Z5rootnfi(float %s, i32 %s)", x, n))
		}
	}
	return calls
}

func machineFor(t *testing.T, ir string, steps ...pass.Step) *interp.Machine {
	module, err := llvmir.Import(mlir.NewContext(standard.Plugins(), llvmir.Imported), "calls.ll", ir)
	require.NoError(t, err)
	require.NoError(t, pass.Apply(module, steps...))
	return interp.New(module, eval.Library(module))
}

func TestPowersKeepTheirValues(t *testing.T) {
	inf := math.Inf(1)
	edges := []float64{0, math.Copysign(0, -1), 1, -1, -3, 0.5, 1e10, -3e38, inf, -inf, math.NaN()}
	counts := []int64{0, 1, -1, 2, -7, 40001, math.MaxInt32, math.MinInt32, 4e9, 5e9, 1<<24 + 1}
	for _, flags := range []string{"", "nnan", "nnan ninf", "afn", "nnan ninf afn", "fast"} {
		ir := `declare float @_Z3powff(float, float)  declare float @_Z4powrff(float, float)
			declare float @_Z4pownfi(float, i32)  declare float @_Z5rootnfi(float, i32)`
		calls := powerCalls()
		for i, call := range calls {
			ir += fmt.Sprintf("\ndefine float @f%d(float %%x, float %%y, i64 %%k) {%s\n", i, operands)
			ir += fmt.Sprintf("%%r = call %s float @%s\nret float %%r }", flags, call)
		}
		before, after := machineFor(t, ir), machineFor(t, ir, libcalls.Simplify.With(libcalls.Prelink.Is(true)))
		has := func(flag string) bool { return flags == "fast" || strings.Contains(flags, flag) }
		ruledOut := func(v float64) bool { return has("nnan") && math.IsNaN(v) || has("ninf") && math.IsInf(v, 0) }
		for i, call := range calls {
			for point := range len(edges) * len(edges) {
				x, y, k := edges[point/len(edges)], edges[point%len(edges)], counts[point%len(edges)]
				results, err := before.Call(fmt.Sprint("f", i), x, y, k)
				require.NoError(t, err)
				want := results[0].Float()
				if slices.ContainsFunc([]float64{x, y, want}, ruledOut) {
					continue
				}
				results, err = after.Call(fmt.Sprint("f", i), x, y, k)
				require.NoError(t, err)
				got := results[0].Float()
				// An approximation of powr may give a zero the sign of x.
				signed := !has("nsz") && (!has("afn") || !strings.Contains(call, "powr"))
				same := got == want && (!signed || math.Signbit(got) == math.Signbit(want)) || math.IsNaN(got) && math.IsNaN(want)
				near := has("afn") && want != 0 && math.Abs(got-want) <= 1e-4*math.Abs(want)+1e-37
				if results[0].Value.IsPoison() || !same && !near {
					t.Fatalf("call %s %s at x = %v, y = %v, k = %d gives %v, not %v", flags, call, x, y, k, results[0], want)
				}
			}
		}
	}
}

func TestConstantsFoldAtTheExtremes(t *testing.T) {
	for call, want := range map[string]float64{
		"_Z3expd(double 709.6)":                   1.4974914744969295e+308,
		"_Z3logd(double 1.0e-310)":                -713.8013788281542,
		"_Z5log10d(double 1.0e15)":                15,
		"_Z5sinpid(double 3.0)":                   0,
		"_Z5cospid(double 1.5)":                   0,
		"_Z5rootndi(double 1.0e300, i32 100)":     1000,
		"_Z4powndi(double -1.0, i32 -2147483647)": -1,
	} {
		types := operand.ReplaceAllString(call[strings.Index(call, "(")+1:len(call)-1], "$1")
		name, _, _ := strings.Cut(call, "(")
		ir := fmt.Sprintf("declare double @%s(%s)\ndefine double @f() {\n%%r = call fast double @%s\nret double %%r }", name, types, call)
		module, err := llvmir.Import(mlir.NewContext(standard.Plugins(), llvmir.Imported), "call.ll", ir)
		require.NoError(t, err)
		results, err := interp.New(module, eval.Library(module)).Call("f")
		require.NoError(t, err)
		assert.Equal(t, want, results[0].Float(), "interpreting %s", call)

		require.NoError(t, pass.Apply(module, libcalls.Simplify))
		results, err = interp.New(module).Call("f")
		require.NoError(t, err)
		assert.Equal(t, want, results[0].Float(), call)
	}
}
