package inspect_test

import (
	"log"
	"os"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass/inspect"
)

func Example_opGraph() {
	module, err := asm.Parse(mlir.NewContext(mlir.AllowUnregistered), "in.mlir", `
		%a = "demo.make"() {text = "a|<b>"} : () -> i64
		"demo.use"(%a) : (i64) -> ()`)
	if err == nil {
		err = inspect.Write(os.Stdout, module, inspect.Style{})
	}
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// digraph G {
	//   node [shape = Mrecord, style = filled, fillcolor = white];
	//   subgraph cluster_1 {
	//     v2 [label = "{builtin.module\l}", fillcolor = "0.000 0.3 0.95"];
	//     subgraph cluster_3 {
	//       v4 [label = "{demo.make\ltext: \"a\|\<b\>\"\l|{<out0> i64}}", fillcolor = "0.618 0.3 0.95"];
	//       v5 [label = "{{<in0> }|demo.use\l}", fillcolor = "0.236 0.3 0.95"];
	//     }
	//   }
	//   v4:out0:s -> v5:in0:n;
	// }
}
