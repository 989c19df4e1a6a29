package reductions_test

import (
	"fmt"
	"testing"

	"github.com/gomlir/gomlir/asm"
	llvmfacts "github.com/gomlir/gomlir/dialects/llvm/facts"
	"github.com/gomlir/gomlir/dialects/llvm/reductions"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/tool/standard"
)

func Example() {
	module, _ := asm.Parse(mlir.NewContext(llvmfacts.Plugin), "in.mlir", `
		llvm.func @product(%v: vector<2xi32>) -> i32 {
			%zero = llvm.mlir.constant(0 : i32) : i32
			%0 = llvm.shufflevector %v, %v [1, -1] : vector<2xi32>
			%1 = llvm.mul %v, %0 : vector<2xi32>
			%2 = llvm.extractelement %1[%zero : i32] : vector<2xi32>
			llvm.return %2 : i32
		}`)
	if err := pass.Apply(module, reductions.Pass); err != nil {
		fmt.Println(err)
	}
	fmt.Println(module)
	// Output:
	// module {
	//   llvm.func @product(%arg0: vector<2xi32>) -> i32 {
	//     %0 = llvm.mlir.constant(0 : i32) : i32
	//     %1 = "llvm.intr.vector.reduce.mul"(%arg0) : (vector<2xi32>) -> i32
	//     llvm.return %1 : i32
	//   }
	// }
}

func TestFiles(t *testing.T) { mlirtest.RunFiles(t, standard.New("gomlir"), "testdata/*.mlir") }
