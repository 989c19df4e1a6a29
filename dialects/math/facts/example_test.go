package facts_test

import (
	"fmt"

	"github.com/gomlir/gomlir/analysis/cost"
	"github.com/gomlir/gomlir/analysis/cost/targets"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/math/facts"
	"github.com/gomlir/gomlir/mlir"
)

func Example_costs() {
	ops, _ := asm.ParseFragment(mlir.NewContext(facts.Plugin), "in.mlir", `%r = math.rsqrt %a : f32`)
	model := cost.Model{Target: new(targets.X86V3())}
	fmt.Println(model.Op(ops.Last().Last()))
	// Output: 14
}
