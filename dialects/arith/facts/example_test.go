package facts_test

import (
	"fmt"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/arith/facts"
	"github.com/gomlir/gomlir/mlir"
)

func Example() {
	ops, _ := asm.ParseFragment(mlir.NewContext(facts.Plugin), "in.mlir", `%r = arith.index_cast %a : i32 to index`)
	fmt.Println(opcode.Of(ops.Last().Last().Result(0)).Code)
	// Output: sext
}
