package cf_test

import (
	"fmt"
	"testing"

	"github.com/gomlir/gomlir/dialects/cf"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlir/apint"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/tool"
)

var opt = tool.New("gomlir", cf.Dialect, funcs.Dialect)

func TestExamples(t *testing.T) { mlirtest.Checker{Upstream: true}.Check(t, cf.Dialect) }

func TestFiles(t *testing.T) { mlirtest.RunFiles(t, opt, "testdata/*.mlir") }

func TestAsUpstream(t *testing.T) {
	oracle.SameFile(t, opt, "testdata/invalid.mlir")
	oracle.SameFile(t, opt, "testdata/canonicalize.mlir", "--canonicalize")
}

func ExampleSwitch() {
	b := mlir.NewBuilder(mlir.NewContext(cf.Dialect, funcs.Dialect))
	fn := funcs.Func(b, "f", b.Context().FunctionType([]mlir.Type{mlir.I8, mlir.I1}, nil))
	entry, loop, exit := b.AddBlock(fn.Body(), mlir.I8, mlir.I1), b.AddBlock(fn.Body(), mlir.I1), b.AddBlock(fn.Body())

	cf.Switch(b.At(mlir.AtEnd(entry)), entry.Arg(0), cf.To(exit), []cf.Case{{Value: apint.New(8, 7), Target: cf.To(loop, entry.Arg(1))}})
	cf.CondBr(b.At(mlir.AtEnd(loop)), loop.Arg(0), cf.To(loop, loop.Arg(0)), cf.To(exit))
	funcs.Return(b.At(mlir.AtEnd(exit)), nil)
	fmt.Println(fn.Op())
	// Output:
	// func.func @f(%arg0: i8, %arg1: i1) {
	//   cf.switch %arg0 : i8, [
	//     default: ^bb2,
	//     7: ^bb1(%arg1 : i1)
	//   ]
	// ^bb1(%0: i1):  // 2 preds: ^bb0, ^bb1
	//   cf.cond_br %0, ^bb1(%0 : i1), ^bb2
	// ^bb2:  // 2 preds: ^bb0, ^bb1
	//   return
	// }
}
