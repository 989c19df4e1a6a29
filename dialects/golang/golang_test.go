package golang_test

import (
	"fmt"
	"testing"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/golang"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
)

func TestDefinitions(t *testing.T) { mlirtest.CheckDialect(t, golang.Dialect) }

func ExampleText() {
	ops, _ := asm.ParseFragment(mlir.NewContext(golang.Dialect), "in.mlir", `go.store %p, %x : (!go.ref<"*metres", true>, f64) -> ()`)
	fmt.Println(golang.Text(ops.Last().Last()))
	// Output: *$0 = metres($1)
}
