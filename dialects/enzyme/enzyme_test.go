package enzyme_test

import (
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/enzyme"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/tool"
)

func TestExamples(t *testing.T) {
	mlirtest.Checker{Surround: func(op *mlir.OpDef) string {
		const callee, open = "func.func private @f(f64) -> %s\n", "func.func @g(%x: f64, %t: f64, %seed: f64, %xs: tensor<4xf64>) {\n"
		switch {
		case op == enzyme.YieldDef:
			return open + strings.Replace(enzyme.FwdDiffRegionDef.Example, "%a", "%y", 2)[len("%dy = "):] + "\nreturn\n}"
		case op == enzyme.SplitReverseDef:
			return fmt.Sprintf(callee, "f64") + open + enzyme.SplitPrimalDef.Example + "\n" + op.Example + "\nreturn\n}"
		case op == enzyme.JacobianDef:
			return fmt.Sprintf(callee, "(f64, f64)") + open + op.Example + "\nreturn\n}"
		case strings.Contains(op.Example, "@f"):
			return fmt.Sprintf(callee, "f64") + open + op.Example + "\nreturn\n}"
		}
		return op.Example
	}}.Check(t, enzyme.Dialect)
}

func TestFiles(t *testing.T) {
	mlirtest.RunFiles(t, tool.New("gomlir", enzyme.Dialect, funcs.Dialect), "testdata/*.mlir")
}

// TestProgressRepeatsTheFewestSteps compares the schedule with the best that a search finds.
func TestProgressRepeatsTheFewestSteps(t *testing.T) {
	const steps, budget = 60, 6
	var best, ours [steps + 1][budget + 1]int64
	for n := int64(2); n <= steps; n++ {
		best[n][1], ours[n][1] = n*(n-1)/2, n*(n-1)/2
		assert.Equal(t, n-1, enzyme.Progress(n, 1))
		for c := int64(2); c <= budget; c++ {
			best[n][c] = n * n
			for m := int64(1); m < n; m++ {
				best[n][c] = min(best[n][c], m+best[n-m][c-1]+best[m][c])
			}
			m := enzyme.Progress(n, c)
			ours[n][c] = m + ours[n-m][c-1] + ours[m][c]
		}
	}
	assert.Equal(t, best, ours)
}

func Example() {
	module, err := asm.Parse(mlir.NewContext(enzyme.Dialect, funcs.Dialect), "old.mlir", `
		func.func private @f(f64) -> f64
		func.func @slope(%x: f64, %dx: f64) -> f64 {
		  %dy = enzyme.fwddiff @f(%x, %dx) {activity = [#enzyme<activity enzyme_dup>], ret_activity = [#enzyme<activity enzyme_dupnoneed>]} : (f64, f64) -> f64
		  return %dy : f64
		}`)
	if err != nil {
		log.Fatal(err)
	}
	for op := range mlir.All[*enzyme.FwdDiffOp](module) {
		fmt.Println(op.Op())
	}
	// Output:
	// %0 = enzyme.fwddiff @f(%arg0, %arg1) <{activity = [#enzyme.activity<enzyme_dup>], ret_activity = [#enzyme.activity<enzyme_dupnoneed>]}> : (f64, f64) -> f64
}
