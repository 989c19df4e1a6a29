package cftollvm_test

import (
	"fmt"
	"testing"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/internal/parity"
	"github.com/gomlir/gomlir/lower/cftollvm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/tool"
)

func TestBranches(t *testing.T) {
	opt := tool.New("gomlir", cftollvm.Plugin, funcs.Dialect)
	opt.Passes = append(opt.Passes, cftollvm.Pass)
	mlirtest.RunFiles(t, opt, "testdata/*.mlir")
	parity.SameFile(t, opt, "testdata/branches.mlir", "--convert-cf-to-llvm=index-bitwidth=32")
}

func Example() {
	module, err := asm.Parse(mlir.NewContext(cftollvm.Plugin, funcs.Dialect), "example.mlir", `
		func.func @spin() {
		  cf.br ^again
		^again:
		  cf.br ^again
		}`)
	if err == nil {
		err = pass.Apply(module, cftollvm.Pass)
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
