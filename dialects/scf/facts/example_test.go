package facts_test

import (
	"fmt"

	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/analysis/cost/targets"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/scf/facts"
	"github.com/gomlir/gomlir/mlir"
)

func Example() {
	ops, _ := asm.ParseFragment(mlir.NewContext(facts.Plugin), "in.mlir", `scf.for %i = %a to %b step %c : i32 {}`)
	model := cost.Model{Target: new(targets.GFX90A())}
	fmt.Println(model.Op(ops.Last().Last()))
	// Output: 9
}
