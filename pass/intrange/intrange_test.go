package intrange_test

import (
	"fmt"
	"testing"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/funcs"
	indexfacts "github.com/gomlir/gomlir/dialects/index/facts"
	memreffacts "github.com/gomlir/gomlir/dialects/memref/facts"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/intrange"
	"github.com/gomlir/gomlir/tool"
)

func Example() {
	module, _ := asm.Parse(mlir.NewContext(funcs.Dialect, scf.Dialect), "in.mlir", `
		func.func @f(%x: i8) -> i1 {
			%wide = arith.extui %x : i8 to i32
			%limit = arith.constant 256 : i32
			%fits = arith.cmpi slt, %wide, %limit : i32
			return %fits : i1
		}`)
	if err := pass.Apply(module, intrange.Pass); err != nil {
		fmt.Println(err)
	}
	fmt.Println(module)
	// Output:
	// module {
	//   func.func @f(%arg0: i8) -> i1 {
	//     %true = arith.constant true
	//     return %true : i1
	//   }
	// }
}

var commands = tool.New("opt", funcs.Dialect, cf.Dialect, scf.Dialect, indexfacts.Plugin, memreffacts.Plugin, tool.Passes(intrange.Pass))

func TestFiles(t *testing.T) { mlirtest.RunFiles(t, commands, "testdata/*.mlir") }

func TestSameAsUpstream(t *testing.T) {
	oracle.SameFile(t, commands, "testdata/shared.mlir", "--int-range-optimizations")
}
