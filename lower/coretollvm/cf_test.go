package coretollvm_test

import (
	"fmt"
	"testing"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/lower/coretollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/tool"
)

func TestBranches(t *testing.T) {
	opt := tool.New("gomlir", coretollvm.CF, funcs.Dialect)
	opt.Passes = append(opt.Passes, coretollvm.CFPass)
	mlirtest.RunFiles(t, opt, "testdata/*.mlir")
	oracle.SameFile(t, opt, "testdata/branches.mlir", "--convert-cf-to-llvm=index-bitwidth=32")
}

func Example_cf() {
	module, err := asm.Parse(mlir.NewContext(coretollvm.CF, funcs.Dialect), "example.mlir", `
		func.func @spin() {
		  cf.br ^again
		^again:
		  cf.br ^again
		}`)
	if err == nil {
		err = pass.Apply(module, coretollvm.CFPass)
	}
	fmt.Println(module, err)
	// Output:
	// module {
	//   func.func @spin() {
	//     llvm.br ^bb1
	//   ^bb1:  // 2 preds: ^bb0, ^bb1
	//     llvm.br ^bb1
	//   }
	// } <nil>
}
