package eval_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/math/eval"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apfloat"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/canonicalize"
)

var operands = []float64{0, math.Copysign(0, -1), 1, -1, 0.5, -2.5, 0.84, 88.5, 709.6, 1e-310, 1e300, math.Inf(1), math.Inf(-1), math.NaN()}

// onConstants returns a function that applies an op to each of the operands, or to each two of them.
func onConstants(name string, binary bool, format *apfloat.Format) string {
	var body strings.Builder
	var results, types []string
	apply := func(arguments string) {
		results, types = append(results, fmt.Sprint("%r", len(results))), append(types, format.Name())
		fmt.Fprintf(&body, "%s = math.%s %s : %s\n", results[len(results)-1], name, arguments, format)
	}
	for i, v := range operands {
		fmt.Fprintf(&body, "%%c%d = arith.constant %s : %s\n", i, apfloat.FromFloat64(format, v), format)
	}
	for i := range operands {
		if !binary {
			apply(fmt.Sprintf("%%c%d", i))
			continue
		}
		for j := range operands {
			apply(fmt.Sprintf("%%c%d, %%c%d", i, j))
		}
	}
	return fmt.Sprintf("func.func @f() -> (%s) {\n%s return %s : %[1]s }", strings.Join(types, ", "), &body, strings.Join(results, ", "))
}

func TestFoldedValuesAreTheInterpretedOnes(t *testing.T) {
	const unary = `absf acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 expm1 floor log log10 log1p log2
		round roundeven rsqrt sin sinh sqrt tan tanh trunc`
	const binary = " atan2 copysign powf"
	folded := 0
	for name := range strings.FieldsSeq(unary + binary) {
		for _, format := range []*apfloat.Format{apfloat.F8E4M3FN, apfloat.F16, apfloat.F32, apfloat.F64, apfloat.F128} {
			text := onConstants(name, strings.Contains(binary+" ", " "+name+" "), format)
			module, err := asm.Parse(mlir.NewContext(eval.Plugin, funcs.Dialect), "constants.mlir", text)
			require.NoError(t, err)
			want, err := interp.New(module).Call("f")
			require.NoError(t, err)
			require.NoError(t, pass.Apply(module, canonicalize.Pass))
			got, err := interp.New(module).Call("f")
			require.NoError(t, err)
			for i := range want {
				assert.Equal(t, want[i].Value.Float(format), got[i].Value.Float(format), "result %d of %s in %s", i, name, format)
			}
			folded += len(want) - strings.Count(module.String(), "math.")
		}
	}
	assert.Greater(t, folded, 2000)
}
