package facts_test

import (
	"fmt"

	"github.com/gomlir/gomlir/analysis/known"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/llvm/facts"
	"github.com/gomlir/gomlir/mlir"
)

func Example() {
	ops, _ := asm.ParseFragment(mlir.NewContext(facts.Plugin), "in.mlir",
		`%r = llvm.intr.fabs(%a) {fastmathFlags = #llvm.fastmath<ninf>} : (f32) -> f32`)
	fmt.Println(known.ClassOf(ops.Last().Last().Result(0)))
	// Output: 0|positive|nan
}
