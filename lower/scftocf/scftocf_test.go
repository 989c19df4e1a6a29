package scftocf_test

import (
	"fmt"
	"testing"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/memref"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/lower/scftocf"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/tool"
)

func newTool() *tool.Tool {
	opt := tool.New("gomlir", scf.Dialect, funcs.Dialect, memref.Dialect, llvm.Dialect)
	opt.Passes = append(opt.Passes, scftocf.Pass)
	return opt
}

func TestFiles(t *testing.T) { mlirtest.RunFiles(t, newTool(), "testdata/*.mlir") }

func TestAsUpstream(t *testing.T) {
	oracle.SameFile(t, newTool(), "testdata/loops.mlir", "--convert-scf-to-cf")
	oracle.Same(t, newTool(), irtest.WithoutSwitches(irtest.StructuredFunctions(120)), "--convert-scf-to-cf")
}

func Example() {
	module, err := asm.Parse(mlir.NewContext(scf.Dialect, funcs.Dialect), "example.mlir", `
		func.func @f(%c: i1) {
		  scf.if %c {
		    func.call @f(%c) : (i1) -> ()
		  }
		  return
		}`)
	if err == nil {
		err = pass.Apply(module, scftocf.Pass)
	}
	fmt.Println(module, err)
	// Output:
	// module {
	//   func.func @f(%arg0: i1) {
	//     cf.cond_br %arg0, ^bb1, ^bb2
	//   ^bb1:  // pred: ^bb0
	//     call @f(%arg0) : (i1) -> ()
	//     cf.br ^bb2
	//   ^bb2:  // 2 preds: ^bb0, ^bb1
	//     return
	//   }
	// } <nil>
}
