package facts_test

import (
	"fmt"
	"log"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/llvm/facts"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/inline"
)

func Example_inlining() {
	module, err := asm.Parse(mlir.NewContext(facts.Plugin), "in.mlir", `
		llvm.func @clobber(%p: !llvm.ptr {llvm.byval = i32}, %x: i32) attributes {sym_visibility = "private"} {
		  llvm.store %x, %p : i32, !llvm.ptr
		  llvm.return
		}
		llvm.func @f(%p: !llvm.ptr, %x: i32) {
		  llvm.call @clobber(%p, %x) : (!llvm.ptr, i32) -> ()
		  llvm.return
		}`)
	if err == nil {
		err = pass.Apply(module, inline.Pass)
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(module)
	// Output:
	// module {
	//   llvm.func @f(%arg0: !llvm.ptr, %arg1: i32) {
	//     %0 = llvm.mlir.constant(4 : i64) : i64
	//     %1 = llvm.mlir.constant(1 : i64) : i64
	//     %2 = llvm.alloca %1 x i32 {alignment = 4 : i64} : (i64) -> !llvm.ptr
	//     "llvm.intr.memcpy"(%2, %arg0, %0) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
	//     llvm.store %arg1, %2 : i32, !llvm.ptr
	//     llvm.return
	//   }
	// }
}
