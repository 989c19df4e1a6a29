package deriv_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/tool/standard"
)

func TestPassesPrint(t *testing.T) {
	for _, name := range []string{"batch", "simplify", "unanswered"} {
		mlirtest.RunFiles(t, standard.New("gomlir"), "testdata/"+name+".mlir")
	}
}

// checkExpectations runs each function of a file whose name starts with "expect", after some passes.
func checkExpectations(t *testing.T, file string, passes ...string) {
	t.Helper()
	text := gomlir(t, "", append([]string{"opt", "testdata/" + file}, passes...)...)
	module, err := asm.Parse(mlir.NewContext(standard.Plugins()), file, text)
	require.NoError(t, err)
	ran := 0
	for fn := range mlir.All[mlir.Function](module) {
		if name, _ := mlir.SymbolNameOf(fn); strings.HasPrefix(name, "expect") {
			machine := interp.New(module)
			results, err := machine.CallFunction(fn)
			require.NoError(t, err, name)
			assert.Equal(t, results[1].Floats(), results[0].Floats(), "%s after %s", name, passes)
			assert.Empty(t, machine.Leaks(results...), name)
			ran++
		}
	}
	assert.Positive(t, ran)
}

func TestSweepsAndAccesses(t *testing.T) {
	checkExpectations(t, "sweeps.mlir", "--enzyme")
	checkExpectations(t, "sweeps.mlir",
		"--enzyme", "--remove-unnecessary-enzyme-ops", "--enzyme-simplify-math", "--convert-enzyme-to-memref")
}

func TestBatchesGiveTheirClosedForms(t *testing.T) {
	checkExpectations(t, "batch.mlir", "--enzyme-batch")
}

func TestSimplifyingKeepsTheSignsOfZeros(t *testing.T) {
	for _, x := range []string{"0.0", "-0.0", "1.5"} {
		run := func(passes ...string) []string {
			text := gomlir(t, "", append([]string{"opt", "testdata/simplify.mlir"}, passes...)...)
			results := strings.Fields(gomlir(t, text, "run", "-e", "zeros", "-", "--", x))
			const mayLoseItsSign = 2
			results[mayLoseItsSign] = strings.TrimPrefix(results[mayLoseItsSign], "-")
			return results
		}
		assert.Equal(t, run(), run("--enzyme-simplify-math"), x)
	}
}
