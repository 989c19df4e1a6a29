package slots_test

import (
	"fmt"
	"testing"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/llvm/slots"
	"github.com/gomlir/gomlir/internal/test/tooltest"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/memslot"
	"github.com/gomlir/gomlir/tool"
)

func Example() {
	module, _ := asm.Parse(mlir.NewContext(slots.Plugin), "in.mlir", `
		llvm.func @f(%x: f32) -> i32 {
			%one = llvm.mlir.constant(1 : i32) : i32
			%pair = llvm.alloca %one x !llvm.struct<(i64, i32)> : (i32) -> !llvm.ptr
			%second = llvm.getelementptr %pair[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i64, i32)>
			llvm.store %x, %second : f32, !llvm.ptr
			%bits = llvm.load %second : !llvm.ptr -> i32
			llvm.return %bits : i32
		}`)
	if err := pass.Apply(module, memslot.SROA, memslot.Mem2Reg); err != nil {
		fmt.Println(err)
	}
	fmt.Println(module)
	// Output:
	// module {
	//   llvm.func @f(%arg0: f32) -> i32 {
	//     %0 = llvm.mlir.constant(1 : i32) : i32
	//     %1 = llvm.bitcast %arg0 : f32 to i32
	//     llvm.return %1 : i32
	//   }
	// }
}

func TestFiles(t *testing.T) {
	commands := tool.New("opt", slots.Plugin)
	commands.Passes = append(commands.Passes, memslot.SROA, memslot.Mem2Reg)
	mlirtest.RunFiles(t, commands, "testdata/*.mlir")
}

func TestProgramsKeepTheirResults(t *testing.T) { tooltest.RunPasses(t, "testdata/run/*.mlir") }
