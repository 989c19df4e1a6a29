package facts_test

import (
	"fmt"

	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/analysis/cost/targets"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/index/facts"
	"github.com/gomlir/gomlir/mlir"
)

func Example_costs() {
	ops, _ := asm.ParseFragment(mlir.NewContext(facts.Plugin), "in.mlir", `%r = index.mul %a, %b`)
	model := cost.Model{Target: new(targets.GFX90A())}
	fmt.Println(model.Op(ops.Last().Last()))
	// Output: 20
}
