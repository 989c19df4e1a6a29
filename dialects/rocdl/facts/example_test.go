package facts_test

import (
	"fmt"

	"github.com/gomlir/gomlir/analysis/uniformity"
	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/rocdl/facts"
	"github.com/gomlir/gomlir/mlir"
)

func Example() {
	module, _ := asm.Parse(mlir.NewContext(facts.Plugin), "in.mlir", `
		%own = rocdl.workitem.id.x : i32
		%shared = rocdl.readfirstlane %own : i32`)
	info, body := uniformity.Analyze(module, uniformity.Declared), module.Region(0).Entry()
	fmt.Println(info.Divergent(body.First().Result(0)), info.Divergent(body.Last().Result(0)))
	// Output: true false
}
