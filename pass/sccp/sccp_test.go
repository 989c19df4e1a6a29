package sccp_test

import (
	"fmt"
	"testing"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/funcs"
	llvmfacts "github.com/gomlir/gomlir/dialects/llvm/facts"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/sccp"
	"github.com/gomlir/gomlir/tool"
)

func Example() {
	module, _ := asm.Parse(mlir.NewContext(funcs.Dialect, arith.Dialect, cf.Dialect), "in.mlir", `
		func.func @f(%c: i1) -> i32 {
			%one = arith.constant 1 : i32
			cf.br ^loop(%one : i32)
		^loop(%x: i32):
			%square = arith.muli %x, %x : i32
			cf.cond_br %c, ^loop(%square : i32), ^end
		^end:
			return %square : i32
		}`)
	if err := pass.Apply(module, sccp.Pass); err != nil {
		fmt.Println(err)
	}
	fmt.Println(module)
	// Output:
	// module {
	//   func.func @f(%arg0: i1) -> i32 {
	//     %c1_i32 = arith.constant 1 : i32
	//     cf.br ^bb1(%c1_i32 : i32)
	//   ^bb1(%0: i32):  // 2 preds: ^bb0, ^bb1
	//     cf.cond_br %arg0, ^bb1(%c1_i32 : i32), ^bb2
	//   ^bb2:  // pred: ^bb1
	//     return %c1_i32 : i32
	//   }
	// }
}

var commands = func() *tool.Tool {
	t := tool.New("opt", funcs.Dialect, arith.Dialect, cf.Dialect, scf.Dialect, llvmfacts.Plugin)
	t.Passes = append(t.Passes, sccp.Pass)
	return t
}()

func TestFiles(t *testing.T) { mlirtest.RunFiles(t, commands, "testdata/*.mlir") }

func TestSameAsUpstream(t *testing.T) { oracle.SameFile(t, commands, "testdata/sccp.mlir", "--sccp") }
