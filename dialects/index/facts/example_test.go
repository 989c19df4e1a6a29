package facts_test

import (
	"fmt"

	"github.com/gomlir/gomlir/analysis/opcode"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/index/facts"
	"github.com/gomlir/gomlir/mlir"
)

func Example() {
	ops, _ := asm.ParseFragment(mlir.NewContext(facts.Plugin), "in.mlir", `%r = index.cmp uge(%a, %b)`)
	fmt.Println(opcode.Of(ops.Last().Last().Result(0)).Predicate == opcode.Unsigned|opcode.Greater|opcode.Equal)
	// Output: true
}
