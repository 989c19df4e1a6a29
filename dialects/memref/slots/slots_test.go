package slots_test

import (
	"fmt"
	"testing"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/arith"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/memref/slots"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/memslot"
	"github.com/gomlir/gomlir/tool"
)

func Example() {
	module, _ := asm.Parse(mlir.NewContext(funcs.Dialect, arith.Dialect, slots.Plugin), "in.mlir", `
		func.func @f(%x: f32) -> f32 {
			%one = arith.constant 1 : index
			%pair = memref.alloca() : memref<2xf32>
			memref.store %x, %pair[%one] : memref<2xf32>
			%y = memref.load %pair[%one] : memref<2xf32>
			return %y : f32
		}`)
	if err := pass.Apply(module, memslot.SROA); err != nil {
		fmt.Println(err)
	}
	fmt.Println(module)
	// Output:
	// module {
	//   func.func @f(%arg0: f32) -> f32 {
	//     %c1 = arith.constant 1 : index
	//     %alloca = memref.alloca() : memref<f32>
	//     memref.store %arg0, %alloca[] : memref<f32>
	//     %0 = memref.load %alloca[] : memref<f32>
	//     return %0 : f32
	//   }
	// }
}

func TestFiles(t *testing.T) {
	commands := tool.New("opt", funcs.Dialect, arith.Dialect, scf.Dialect, slots.Plugin)
	commands.Passes = append(commands.Passes, memslot.SROA, memslot.Mem2Reg)
	mlirtest.RunFiles(t, commands, "testdata/*.mlir")
}
