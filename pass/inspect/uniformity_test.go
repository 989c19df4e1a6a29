package inspect_test

import (
	"context"
	"fmt"
	"os"

	"github.com/gomlir/gomlir/asm"
	llvmfacts "github.com/gomlir/gomlir/dialects/llvm/facts"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/pass/inspect"
)

func Example_uniformity() {
	module, _ := asm.Parse(mlir.NewContext(llvmfacts.Plugin), "kernel.mlir", `
llvm.func amdgpu_kernelcc @k(%shared: !llvm.ptr<1>, %own: !llvm.ptr<5>) {
  %same = llvm.load %shared : !llvm.ptr<1> -> i1
  %differs = llvm.load %own : !llvm.ptr<5> -> i1
  llvm.cond_br %differs, ^end(%same : i1), ^end(%differs : i1)
^end(%either: i1):
  llvm.return
}`)
	manager := pass.Manager{Log: os.Stdout}
	if err := manager.Run(context.Background(), module, inspect.Uniformity); err != nil {
		fmt.Println(err)
	}
	// Output:
	// divergent in @k:
	//   4:14: result #0 of 'llvm.load' of type i1
	//   5:3: branch 'llvm.cond_br'
	//   6:6: block argument #0 of type i1
}
