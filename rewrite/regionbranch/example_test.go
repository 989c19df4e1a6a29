package regionbranch_test

import (
	"fmt"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/scf"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/rewrite/regionbranch"
)

func ExamplePatterns() {
	module, err := asm.Parse(mlir.NewContext(scf.Dialect, funcs.Dialect), "example.mlir", `
		func.func @f(%n: index) -> (index, index, index) {
		  %r:3 = scf.for %i = %n to %n step %n iter_args(%same = %n, %a = %n, %twin = %n) -> (index, index, index) {
		    scf.yield %same, %i, %i : index, index, index
		  }
		  return %r#0, %r#1, %r#2 : index, index, index
		}`)
	if err == nil {
		err = pass.Apply(module, pass.Patterns("simplify-loops", "", regionbranch.Patterns(scf.ForDef)...))
	}
	fmt.Println(module, err)
	// Output:
	// module {
	//   func.func @f(%arg0: index) -> (index, index, index) {
	//     %0 = scf.for %arg1 = %arg0 to %arg0 step %arg0 iter_args(%arg2 = %arg0) -> (index) {
	//       scf.yield %arg1 : index
	//     }
	//     return %arg0, %0, %0 : index, index, index
	//   }
	// } <nil>
}
