package funcs_test

import (
	"fmt"
	"testing"

	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/tool"
)

var opt = tool.New("gomlir", funcs.Dialect)

func TestExamples(t *testing.T) { mlirtest.Checker{Upstream: true}.Check(t, funcs.Dialect) }

func TestFiles(t *testing.T) { mlirtest.RunFiles(t, opt, "testdata/*.mlir") }

func TestAsUpstream(t *testing.T) {
	oracle.SameFile(t, opt, "testdata/invalid.mlir")
	oracle.SameFile(t, opt, "testdata/canonicalize.mlir", "--canonicalize")
}

func ExampleDefine() {
	b := mlir.NewBuilder(mlir.NewContext(funcs.Dialect))
	module := mlir.NewModule(b)
	b.Point = mlir.AtEnd(module.Body())

	sin := funcs.Declare(b, "sin", []mlir.Type{mlir.F64}, []mlir.Type{mlir.F64})
	funcs.Define(b, "twice", []mlir.Type{mlir.F64}, func(b *mlir.Builder, args []*mlir.Value) []*mlir.Value {
		return funcs.CallFunc(b, sin, funcs.CallFunc(b, sin, args...)...)
	})
	fmt.Println(module.Op())
	// Output:
	// module {
	//   func.func private @sin(f64) -> f64
	//   func.func @twice(%arg0: f64) -> f64 {
	//     %0 = call @sin(%arg0) : (f64) -> f64
	//     %1 = call @sin(%0) : (f64) -> f64
	//     return %1 : f64
	//   }
	// }
}
