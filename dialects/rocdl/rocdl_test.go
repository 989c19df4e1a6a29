package rocdl_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/rocdl"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
)

func Example() {
	ctx := mlir.NewContext(rocdl.Dialect)
	b := mlir.NewBuilder(ctx)
	fn := llvm.Func(b, "widen", llvm.NewFuncType(ctx, mlir.F32, []mlir.Type{mlir.I32}, false))
	b = fn.Define(b)
	first := rocdl.ReadFirstLane(b, fn.Args()[0])
	wide := rocdl.Build(b, rocdl.Lookup(ctx, "cvt.f32.fp8"), mlir.F32, []*mlir.Value{first}, rocdl.Immediate("byteSel", 2))
	llvm.Return(b, wide.Result(0))
	fmt.Println(fn.Op())
	// Output:
	// llvm.func @widen(%arg0: i32) -> f32 {
	//   %0 = rocdl.readfirstlane %arg0 : i32
	//   %1 = rocdl.cvt.f32.fp8 %0[2] : f32
	//   llvm.return %1 : f32
	// }
}

func TestExamples(t *testing.T) {
	mlirtest.Checker{Upstream: true}.Check(t, rocdl.Dialect)
}

func TestInvalid(t *testing.T) {
	for text, want := range map[string]string{
		"module attributes {rocdl.kernel} {}":                     "is for an 'llvm.func'",
		"module attributes {a.b = #rocdl.target<O = 4>} {}":       "0, 1, 2 or 3",
		`module attributes {a.b = #rocdl.target<chip = "">} {}`:   "not empty",
		`module attributes {a.b = #rocdl.target<abi = "300">} {}`: `"400", "500" or "600"`,
		"module attributes {a.b = #rocdl.target<link = [1]>} {}":  "'link'",
	} {
		_, err := asm.Parse(mlir.NewContext(rocdl.Dialect), "in.mlir", text)
		assert.ErrorContains(t, err, want)
	}
}
