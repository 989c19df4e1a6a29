package licm_test

import (
	"fmt"
	"testing"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/licm"
	"github.com/gomlir/gomlir/tool"
)

func Example() {
	module, _ := asm.Parse(mlir.NewContext(funcs.Dialect, arith.Dialect, scf.Dialect), "in.mlir", `
		func.func @f(%n: i32) {
			scf.for %i = %n to %n step %n : i32 {
				%fixed = arith.muli %n, %n : i32
				%varying = arith.addi %fixed, %i : i32
			}
			return
		}`)
	if err := pass.Apply(module, licm.Pass); err != nil {
		fmt.Println(err)
	}
	fmt.Println(module)
	// Output:
	// module {
	//   func.func @f(%arg0: i32) {
	//     %0 = arith.muli %arg0, %arg0 : i32
	//     scf.for %arg1 = %arg0 to %arg0 step %arg0  : i32 {
	//       %1 = arith.addi %0, %arg1 : i32
	//     }
	//     return
	//   }
	// }
}

func TestFiles(t *testing.T) {
	commands := tool.New("opt", funcs.Dialect, arith.Dialect, scf.Dialect, memref.Dialect)
	commands.Passes = append(commands.Passes, licm.Pass)
	mlirtest.RunFiles(t, commands, "testdata/*.mlir")
}
