package autodiff_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/autodiff"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool/standard"
)

// A stage takes %v and gives %next, by a loop over memory of its own.
const stage = `
	%t = memref.alloc(%n) : memref<?xf64>
	memref.copy %m, %t : memref<?xf64> to memref<?xf64>
	%next = scf.for %i = %zero to %n step %one iter_args(%a = %v) -> f64 {
	  %x = memref.load %t[%i] : memref<?xf64>
	  %y = arith.mulf %a, %x : f64
	  memref.store %y, %t[%i] : memref<?xf64>
	  scf.yield %y : f64
	}
	memref.dealloc %t : memref<?xf64>
`

func staged(name, body, result string) string {
	return "func.func @" + name + `(%v0: f64, %m: memref<?xf64>, %n: index) -> f64 {
		%zero = arith.constant 0 : index
		%one = arith.constant 1 : index` + body + "return " + result + " : f64\n}\n"
}

func stageAt(i int) string {
	return strings.NewReplacer("%v", "%v"+strconv.Itoa(i), "%next", "%v"+strconv.Itoa(i+1), "%t", "%t"+strconv.Itoa(i)).Replace(stage)
}

// BenchmarkGrowth shows whether the time for each loop or callee stays level as their number grows.
func BenchmarkGrowth(b *testing.B) {
	for _, kind := range []string{"loops", "callees"} {
		for _, n := range []int{1000, 4000} {
			var callees, body strings.Builder
			for i := range n {
				if kind == "loops" {
					body.WriteString(stageAt(i))
					continue
				}
				callees.WriteString(staged(fmt.Sprint("g", i), stageAt(0), "%v1"))
				fmt.Fprintf(&body, "\n%%v%d = call @g%d(%%v%[2]d, %%m, %%n) : (f64, memref<?xf64>, index) -> f64\n", i+1, i)
			}
			text := callees.String() + staged("f", body.String(), "%v"+strconv.Itoa(n))
			b.Run(fmt.Sprint(kind, "/", n), func(b *testing.B) {
				for b.Loop() {
					module, err := asm.Parse(mlir.NewContext(standard.Plugins()), "f.mlir", text)
					require.NoError(b, err)
					_, err = autodiff.Differentiate(mlir.NewSymbolTable(module).Lookup("f"), autodiff.Request{Mode: autodiff.Reverse})
					require.NoError(b, err)
				}
				b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*n), "µs/stage")
			})
		}
	}
}

// ladder is a loop with n ways to a block, after each of which another value needs an adjoint.
func ladder(n int, to string) string {
	var text strings.Builder
	text.WriteString("func.func @f(%x: f64) -> f64 {\ncf.br ^again(%x : f64)\n^again(%v0: f64):\n")
	for i := range n {
		fmt.Fprintf(&text, `%%v%[2]d = arith.mulf %%v%[1]d, %%x : f64
			%%c%[1]d = arith.cmpf olt, %%v%[2]d, %%x : f64
			cf.cond_br %%c%[1]d, ^%[3]s(%%v%[2]d : f64), ^next%[1]d
			^next%[1]d:
			`, i, i+1, to)
	}
	fmt.Fprintf(&text, "cf.cond_br %%c0, ^again(%%v%d : f64), ^done(%%v%[1]d : f64)\n^done(%%r: f64):\nreturn %%r : f64\n}", n)
	return text.String()
}

func TestLoopsWithManyBranchesGiveDerivativesOfProportionalSize(t *testing.T) {
	t.Parallel()
	for _, to := range []string{"again", "done"} {
		size := func(n int) (operands int) {
			module, err := asm.Parse(mlir.NewContext(standard.Plugins()), "f.mlir", ladder(n, to))
			require.NoError(t, err)
			_, err = autodiff.Differentiate(mlir.NewSymbolTable(module).Lookup("f"), autodiff.Request{Mode: autodiff.Reverse})
			require.NoError(t, err)
			for op := range module.Walk() {
				operands += len(op.Operands())
			}
			return operands
		}
		require.Less(t, size(400), size(200)*5/2, to)
	}
}
